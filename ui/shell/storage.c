#include "shell/storage.h"

#include <glib/gi18n.h>

#include "common/file-dialog.h"
#include "common/message.h"
#include "scene/file.h"
#include "shell/autosave.h"
#include "shell/recent.h"

/// What waits for unsaved changes to be saved or discarded: at most one of these.
typedef struct {
    GFile *open;
    Scene *replace;
    bool close;
} PendingAction;

struct _SlStorage {
    GObject parent;
    GtkWidget *window;
    SlDocument *document;
    SlDiskWatch *watch;
    Autosave *autosave;
    PendingAction pending;
    bool is_asking;
};

G_DEFINE_FINAL_TYPE(SlStorage, sl_storage, G_TYPE_OBJECT)

static Scene *read_or_complain(SlStorage *self, GFile *file)
{
    g_autoptr(GError) error = NULL;
    Scene *scene = scene_load(file, &error);
    if (!scene)
        message_show_error(self->window, _("Could Not Open"), error);
    return scene;
}

static void take_scene(SlStorage *self, Scene *scene, GFile *file, const char *stamp)
{
    sl_document_load(self->document, scene, file);
    sl_disk_watch_set_stamp(self->watch, stamp);
}

static void load(SlStorage *self, GFile *file)
{
    g_autofree char *stamp = file_stamp(file);
    Scene *scene = read_or_complain(self, file);
    if (!scene)
        return;
    take_scene(self, scene, file, stamp);
    recent_add(file);
}

static void drop_pending(SlStorage *self)
{
    g_clear_object(&self->pending.open);
    g_clear_pointer(&self->pending.replace, scene_free);
    self->pending.close = false;
    self->is_asking = false;
}

static void run_pending(SlStorage *self)
{
    PendingAction pending = self->pending;
    self->pending = (PendingAction){0};
    self->is_asking = false;
    g_autoptr(GFile) file = pending.open;
    if (file)
        load(self, file);
    else if (pending.replace)
        take_scene(self, pending.replace, NULL, NULL);
    else if (pending.close)
        gtk_window_destroy(GTK_WINDOW(self->window));
}

static void write_to(SlStorage *self, GFile *file);

static void on_answer(SlStorage *self, const char *answer)
{
    if (g_str_equal(answer, "save"))
        sl_storage_save(self);
    else if (g_str_equal(answer, "save-as"))
        sl_storage_save_as(self);
    else if (g_str_equal(answer, "overwrite"))
        write_to(self, sl_document_get_file(self->document));
    else if (g_str_equal(answer, "discard"))
        run_pending(self);
    else
        drop_pending(self);
}

static void ask(SlStorage *self, AdwMessageDialog *dialog)
{
    self->is_asking = true;
    g_signal_connect_object(dialog, "response", G_CALLBACK(on_answer), self, G_CONNECT_SWAPPED);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void write_to(SlStorage *self, GFile *file)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Scene) scene = scene_copy(sl_document_get_scene(self->document));
    sl_document_rebase(self->document, scene, file);
    if (!scene_save(scene, file, &error)) {
        AdwMessageDialog *dialog = message_new(self->window, _("Could Not Save"), error->message);
        message_add_answer(dialog, "save-as", _("Save _As…"), ADW_RESPONSE_SUGGESTED);
        ask(self, dialog);
        return;
    }
    g_autofree char *stamp = file_stamp(file);
    sl_document_mark_saved(self->document, file);
    sl_disk_watch_set_stamp(self->watch, stamp);
    recent_add(file);
    run_pending(self);
}

static void on_save_chosen(GFile *file, gpointer self)
{
    if (file)
        write_to(self, file);
    else
        drop_pending(self);
}

void sl_storage_save_as(SlStorage *self)
{
    const char *title = sl_document_get_title(self->document);
    g_autofree char *name = sl_document_get_file(self->document)
                                ? g_strdup(title)
                                : sl_document_suggest_name(self->document, "json");
    g_autoptr(GFile) folder = sl_document_dup_folder(self->document);
    self->is_asking = true;
    file_dialog_show(self->window,
                     (FileDialog){FILE_DIALOG_SAVE, _("Save Scene"), folder, name, "json"},
                     on_save_chosen, self);
}

void sl_storage_save(SlStorage *self)
{
    GFile *file = sl_document_get_file(self->document);
    if (!file) {
        sl_storage_save_as(self);
    } else if (!sl_disk_watch_check(self->watch)) {
        write_to(self, file);
    } else {
        g_autofree char *body = g_strdup_printf(
            _("“%s” was changed by another program or window. Overwriting it loses those changes."),
            sl_document_get_title(self->document));
        AdwMessageDialog *dialog = message_new(self->window, _("Overwrite Changed File?"), body);
        message_add_answer(dialog, "overwrite", _("_Overwrite"), ADW_RESPONSE_DESTRUCTIVE);
        message_add_answer(dialog, "save-as", _("Save _As…"), ADW_RESPONSE_SUGGESTED);
        ask(self, dialog);
    }
}

/// Takes the action, and runs it once no unsaved changes stand in its way.
static void settle_changes(SlStorage *self, PendingAction pending)
{
    if (self->is_asking) {
        g_clear_object(&pending.open);
        g_clear_pointer(&pending.replace, scene_free);
        return;
    }
    self->pending = pending;
    if (!sl_document_is_modified(self->document)) {
        run_pending(self);
        return;
    }
    g_autofree char *body =
        g_strdup_printf(_("“%s” has unsaved changes, which will be lost unless you save them."),
                        sl_document_get_title(self->document));
    AdwMessageDialog *dialog = message_new(self->window, _("Save Changes?"), body);
    message_add_answer(dialog, "discard", _("_Discard"), ADW_RESPONSE_DESTRUCTIVE);
    // Saving over the file that is about to be reloaded would lose the other version.
    GFile *file = sl_document_get_file(self->document);
    if (file && pending.open && g_file_equal(file, pending.open) &&
        sl_disk_watch_check(self->watch))
        message_add_answer(dialog, "save-as", _("Save _As…"), ADW_RESPONSE_SUGGESTED);
    else
        message_add_answer(dialog, "save", _("_Save"), ADW_RESPONSE_SUGGESTED);
    ask(self, dialog);
}

void sl_storage_open(SlStorage *self, GFile *file)
{
    // Nobody should be asked to give up changes for a file that will not open.
    if (sl_document_is_modified(self->document)) {
        g_autoptr(Scene) trial = read_or_complain(self, file);
        if (!trial)
            return;
    }
    settle_changes(self, (PendingAction){.open = g_object_ref(file)});
}

void sl_storage_replace(SlStorage *self, Scene *scene)
{
    settle_changes(self, (PendingAction){.replace = scene});
}

void sl_storage_reload(SlStorage *self)
{
    GFile *file = sl_document_get_file(self->document);
    if (file)
        sl_storage_open(self, file);
}

void sl_storage_close(SlStorage *self)
{
    settle_changes(self, (PendingAction){.close = true});
}

bool sl_storage_can_take(SlStorage *self, GFile *file)
{
    GFile *own = sl_document_get_file(self->document);
    return !sl_document_is_modified(self->document) && (!own || (file && g_file_equal(own, file)));
}

bool sl_storage_restore(SlStorage *self, const UnsavedScene *work)
{
    take_scene(self, scene_copy(work->scene), work->file, work->stamp);
    sl_document_mark_unsaved(self->document);
    return autosave_flush(self->autosave);
}

SlDiskWatch *sl_storage_get_watch(SlStorage *self)
{
    return self->watch;
}

static void dispose(GObject *object)
{
    SlStorage *self = SL_STORAGE(object);
    drop_pending(self);
    g_clear_pointer(&self->autosave, autosave_free);
    g_clear_object(&self->watch);
    g_clear_object(&self->document);
    G_OBJECT_CLASS(sl_storage_parent_class)->dispose(object);
}

static void sl_storage_class_init(SlStorageClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
}

static void sl_storage_init(SlStorage *self) {}

SlStorage *sl_storage_new(GtkWindow *window, SlDocument *document, AdwToastOverlay *toasts)
{
    SlStorage *self = g_object_new(SL_TYPE_STORAGE, NULL);
    self->window = GTK_WIDGET(window);
    self->document = g_object_ref(document);
    self->watch = sl_disk_watch_new(document);
    self->autosave = autosave_new(document, self->watch, toasts);
    return self;
}
