#include "shell/autosave.h"

#include <glib/gi18n.h>

#include "common/background-task.h"
#include "common/message.h"
#include "shell/draft.h"

/// A lone edit is written at once; those of a drag, this often.
enum { INTERVAL_MS = 250 };

struct Autosave {
    SlDocument *document;
    SlDiskWatch *watch;
    AdwToastOverlay *toasts;
    BackgroundTask task;
    Draft *draft;
    guint timer;
    bool is_behind, has_failed;
};

typedef struct {
    Draft *draft;
    UnsavedScene *unsaved;
    bool has_failed;
} DraftWrite;

static gpointer prepare_write(gpointer owner)
{
    Autosave *self = owner;
    if (!self->draft)
        self->draft = draft_new();
    self->is_behind = false;
    GFile *file = sl_document_get_file(self->document);
    UnsavedScene unsaved = {scene_copy(sl_document_get_scene(self->document)),
                            file ? g_object_ref(file) : NULL,
                            g_strdup(sl_disk_watch_get_stamp(self->watch))};
    DraftWrite write = {self->draft, g_memdup2(&unsaved, sizeof unsaved)};
    return g_memdup2(&write, sizeof write);
}

static void write_draft(gpointer data, GCancellable *cancellable)
{
    DraftWrite *write = data;
    write->has_failed = !draft_write(write->draft, write->unsaved, NULL);
    unsaved_scene_free(write->unsaved);
}

static void finish_write(gpointer owner, gpointer data)
{
    Autosave *self = owner;
    g_autofree DraftWrite *write = data;
    if (write->has_failed && !self->has_failed)
        message_toast(self->toasts, _("Could not write a recovery copy. Save your work soon."));
    self->has_failed = write->has_failed;
}

static const BackgroundTaskType WRITING = {prepare_write, write_draft, finish_write, g_free};

static gboolean on_tick(gpointer data)
{
    Autosave *self = data;
    if (!self->is_behind) {
        self->timer = 0;
        return G_SOURCE_REMOVE;
    }
    if (!self->task.running)
        background_task_request(&self->task);
    return G_SOURCE_CONTINUE;
}

static void drop_draft(Autosave *self)
{
    g_clear_handle_id(&self->timer, g_source_remove);
    self->is_behind = false;
    self->has_failed = true;           // A copy that is no longer needed may fail in silence.
    background_task_wait(&self->task); // Or it would bring the file back.
    self->has_failed = false;
    g_clear_pointer(&self->draft, draft_free);
}

bool autosave_flush(Autosave *autosave)
{
    if (autosave->is_behind)
        background_task_request(&autosave->task);
    background_task_wait(&autosave->task);
    return !autosave->has_failed;
}

static void on_changed(Autosave *self)
{
    if (!sl_document_is_modified(self->document)) {
        drop_draft(self);
        return;
    }
    self->is_behind = true;
    if (self->timer)
        return;
    if (self->draft)
        on_tick(self);
    else // No window shows unsaved work of which there is no copy.
        autosave_flush(self);
    self->timer = g_timeout_add(INTERVAL_MS, on_tick, self);
}

Autosave *autosave_new(SlDocument *document, SlDiskWatch *watch, AdwToastOverlay *toasts)
{
    Autosave *self = g_new(Autosave, 1);
    *self = (Autosave){document, watch, toasts, {&WRITING, self}};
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
