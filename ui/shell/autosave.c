#include "shell/autosave.h"

#include <glib/gi18n.h>

#include "common/message.h"
#include "shell/draft.h"

/// A lone edit is written at once; those of a drag, this often.
enum { INTERVAL_MS = 250 };

struct Autosave {
    SlDocument *document;
    SlDiskWatch *watch;
    AdwToastOverlay *toasts;
    Draft *draft;
    guint timer;
    bool is_behind, has_failed;
    GThread *writer;
    Work *work;
    int is_written; // The writer sets it, atomically.
};

static gpointer write_work(gpointer data)
{
    Autosave *self = data;
    GError *error = NULL;
    draft_write(self->draft, self->work, &error);
    g_atomic_int_set(&self->is_written, TRUE);
    return error;
}

static void start_writing(Autosave *self)
{
    if (!self->draft)
        self->draft = draft_new();
    GFile *file = sl_document_get_file(self->document);
    self->work = g_new(Work, 1);
    *self->work =
        (Work){scene_copy(sl_document_get_scene(self->document)), file ? g_object_ref(file) : NULL,
               g_strdup(sl_disk_watch_get_stamp(self->watch))};
    self->is_behind = false;
    self->is_written = FALSE;
    self->writer = g_thread_new("autosave", write_work, self);
}

static GError *join_writer(Autosave *self)
{
    GError *error = self->writer ? g_thread_join(g_steal_pointer(&self->writer)) : NULL;
    g_clear_pointer(&self->work, work_free);
    return error;
}

static void finish_writing(Autosave *self)
{
    if (!self->writer)
        return;
    g_autoptr(GError) error = join_writer(self);
    if (error && !self->has_failed) {
        g_debug("%s", error->message);
        message_toast(self->toasts, _("Could not write a recovery copy. Save your work soon."));
    }
    self->has_failed = error != NULL;
}

static gboolean on_tick(gpointer data)
{
    Autosave *self = data;
    if (!g_atomic_int_get(&self->is_written))
        return G_SOURCE_CONTINUE;
    finish_writing(self);
    if (!self->is_behind) {
        self->timer = 0;
        return G_SOURCE_REMOVE;
    }
    start_writing(self);
    return G_SOURCE_CONTINUE;
}

static void drop_draft(Autosave *self)
{
    g_clear_handle_id(&self->timer, g_source_remove);
    GError *error = join_writer(self);
    g_clear_error(&error);
    g_clear_pointer(&self->draft, draft_free);
    self->is_behind = false;
}

static void on_changed(Autosave *self)
{
    if (!sl_document_is_modified(self->document)) {
        drop_draft(self);
    } else if (self->timer) {
        self->is_behind = true;
    } else {
        bool is_first = !self->draft;
        start_writing(self);
        if (is_first) // No window shows unsaved work of which there is no copy.
            finish_writing(self);
        self->timer = g_timeout_add(INTERVAL_MS, on_tick, self);
    }
}

bool autosave_flush(Autosave *autosave)
{
    finish_writing(autosave);
    if (autosave->is_behind) {
        start_writing(autosave);
        finish_writing(autosave);
    }
    return !autosave->has_failed;
}

Autosave *autosave_new(SlDocument *document, SlDiskWatch *watch, AdwToastOverlay *toasts)
{
    Autosave *self = g_new(Autosave, 1);
    *self = (Autosave){document, watch, toasts};
    g_signal_connect_swapped(document, "changed", G_CALLBACK(on_changed), self);
    g_signal_connect_swapped(document, "notify::modified", G_CALLBACK(on_changed), self);
    return self;
}

void autosave_free(Autosave *autosave)
{
    g_signal_handlers_disconnect_by_data(autosave->document, autosave);
    drop_draft(autosave);
    g_free(autosave);
}
