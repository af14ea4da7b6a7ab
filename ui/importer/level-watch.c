#include "importer/level-watch.h"

#include <glib/gi18n.h>

#include "common/background-task.h"
#include "common/widgets.h"
#include "import/apply.h"
#include "import/load.h"
#include "importer/dialog.h"
#include "importer/place.h"

// Editors save in several moves; the files are read once they have been quiet this long.
enum { QUIET_MS = 300 };

typedef struct {
    Scene *scene;
    GFile *file, *folder;
    guint64 since; ///< Files that are no newer than this, in microseconds, hold no news.
    Level *level;  ///< NULL if it could not be read, or lacks the chosen layers.
    bool has_news;
} LevelCheck;

struct _SlLevelWatch {
    GtkBox parent;
    const Workbench *workbench;
    BackgroundTask task;
    GFile *file;
    const char *name;
    guint64 since;
    GPtrArray *monitors;
    guint timer;
    Level *offered;
    GtkLabel *message;
};

G_DEFINE_FINAL_TYPE(SlLevelWatch, sl_level_watch, GTK_TYPE_BOX)

static guint64 time_modified(GFile *file)
{
    g_autoptr(GFileInfo) info =
        g_file_query_info(file, "time::*", G_FILE_QUERY_INFO_NONE, NULL, NULL);
    if (!info)
        return 0;
    return g_file_info_get_attribute_uint64(info, G_FILE_ATTRIBUTE_TIME_MODIFIED) * G_USEC_PER_SEC +
           g_file_info_get_attribute_uint32(info, G_FILE_ATTRIBUTE_TIME_MODIFIED_USEC);
}

static gpointer prepare(gpointer owner)
{
    SlLevelWatch *self = owner;
    SlDocument *document = self->workbench->document;
    LevelCheck check = {scene_copy(sl_document_get_scene(document)), g_object_ref(self->file),
                        sl_document_dup_folder(document), self->since};
    return g_memdup2(&check, sizeof check);
}

static void work(gpointer data, GCancellable *cancellable)
{
    LevelCheck *check = data;
    check->level = level_load(check->file, check->scene->level.name, NULL);
    check->has_news = time_modified(check->file) > check->since;
    for (guint i = 1; check->level && i < check->level->files->len; i++)
        check->has_news |= time_modified(check->level->files->pdata[i]) > check->since;
    if (check->level && !level_choose(check->level, check->scene->level.solid, NULL))
        g_clear_pointer(&check->level, level_free);
    if (!check->level || !check->has_news)
        return;
    g_autoptr(Scene) scene = scene_with_level(check->scene, check->level, check->folder, NULL);
    if (scene)
        scene->level.file = check->scene->level.file;
    check->has_news = !scene || !scene_equal(scene, check->scene);
}

static void check_free(gpointer data)
{
    LevelCheck *check = data;
    scene_free(check->scene);
    g_object_unref(check->file);
    g_clear_object(&check->folder);
    g_clear_pointer(&check->level, level_free);
    g_free(check);
}

static void on_quiet(gpointer data)
{
    SlLevelWatch *self = data;
    self->timer = 0;
    self->since = 0; // A copied file may keep an old time.
    background_task_request(&self->task);
}

static void on_file_changed(SlLevelWatch *self)
{
    g_clear_handle_id(&self->timer, g_source_remove);
    self->timer = g_timeout_add_once(QUIET_MS, on_quiet, self);
}

static void watch_file(gpointer file, gpointer data)
{
    SlLevelWatch *self = data;
    GFileMonitor *monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (!monitor)
        return;
    g_signal_connect_object(monitor, "changed", G_CALLBACK(on_file_changed), self,
                            G_CONNECT_SWAPPED);
    g_ptr_array_add(self->monitors, monitor);
}

static void monitor_free(gpointer monitor)
{
    g_file_monitor_cancel(monitor);
    g_object_unref(monitor);
}

static void withdraw(SlLevelWatch *self)
{
    g_clear_pointer(&self->offered, level_free);
    gtk_widget_hide(GTK_WIDGET(self));
}

static void finish(gpointer owner, gpointer data)
{
    SlLevelWatch *self = owner;
    LevelCheck *check = data;
    // The monitor of the level's own file stays, so that no change falls between two.
    if (check->level) {
        g_ptr_array_set_size(self->monitors, MIN((int)self->monitors->len, 1));
        for (guint i = 1; i < check->level->files->len; i++)
            watch_file(check->level->files->pdata[i], self);
    }
    withdraw(self);
    if (check->has_news) {
        g_autofree char *base = g_file_get_basename(self->file);
        g_autofree char *name = g_filename_display_name(base);
        g_autofree char *text = g_strdup_printf(_("The level %s has changed."), name);
        gtk_label_set_text(self->message, text);
        self->offered = g_steal_pointer(&check->level);
        gtk_widget_show(GTK_WIDGET(self));
    }
    check_free(check);
}

static void stop(SlLevelWatch *self)
{
    background_task_cancel(&self->task);
    g_clear_handle_id(&self->timer, g_source_remove);
    g_ptr_array_set_size(self->monitors, 0);
    g_clear_object(&self->file);
    withdraw(self);
}

static void follow_document(SlLevelWatch *self)
{
    SlDocument *document = self->workbench->document;
    const Scene *scene = sl_document_get_scene(document);
    g_autoptr(GFile) folder = sl_document_dup_folder(document);
    g_autoptr(GFile) file = scene_level_file(scene, folder);
    if (file && self->file && g_file_equal(file, self->file) && scene->level.name == self->name)
        return;
    stop(self);
    if (!file)
        return;
    self->file = g_object_ref(file);
    self->name = scene->level.name;
    // A scene that was just opened may have missed changes since it was saved.
    bool is_as_saved = folder && !sl_document_is_modified(document);
    self->since = is_as_saved ? time_modified(sl_document_get_file(document)) : G_MAXUINT64;
    watch_file(file, self);
    background_task_request(&self->task);
}

// Where the earlier choices no longer fit, the dialog asks afresh.
static void import_again(SlLevelWatch *self)
{
    g_autoptr(Level) level = g_steal_pointer(&self->offered);
    withdraw(self);
    const Scene *scene = sl_document_get_scene(self->workbench->document);
    if (!level || !level_choose(level, scene->level.solid, NULL) || !level_has_solid(level) ||
        !place_level(self->workbench, level, true, NULL))
        gtk_window_present(sl_import_dialog_new(self->workbench, self->file));
}

static void dispose(GObject *object)
{
    SlLevelWatch *self = SL_LEVEL_WATCH(object);
    if (self->monitors)
        stop(self);
    g_clear_pointer(&self->monitors, g_ptr_array_unref);
    G_OBJECT_CLASS(sl_level_watch_parent_class)->dispose(object);
}

static void sl_level_watch_class_init(SlLevelWatchClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
}

static void add_button(SlLevelWatch *self, const char *label, GCallback clicked)
{
    GtkWidget *button = gtk_button_new_with_label(label);
    gtk_widget_add_css_class(button, "flat");
    g_signal_connect_swapped(button, "clicked", clicked, self);
    gtk_box_append(GTK_BOX(self), button);
}

static void sl_level_watch_init(SlLevelWatch *self)
{
    static const BackgroundTaskType CHECKING = {prepare, work, finish, check_free};
    self->task = (BackgroundTask){&CHECKING, self};
    self->monitors = g_ptr_array_new_with_free_func(monitor_free);
    self->message = GTK_LABEL(name_label_new(""));
    gtk_widget_add_css_class(GTK_WIDGET(self), "notice");
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->message));
    add_button(self, _("Not Now"), G_CALLBACK(withdraw));
    add_button(self, _("Import Again"), G_CALLBACK(import_again));
}

GtkWidget *sl_level_watch_new(const Workbench *workbench)
{
    SlLevelWatch *self = g_object_new(SL_TYPE_LEVEL_WATCH, "spacing", 8, NULL);
    self->workbench = workbench;
    const struct {
        const char *signal;
        GCallback handler;
    } links[] = {{"loaded", G_CALLBACK(stop)},
                 {"changed", G_CALLBACK(follow_document)},
                 {"notify::file", G_CALLBACK(follow_document)}};
    for (size_t i = 0; i < G_N_ELEMENTS(links); i++)
        g_signal_connect_object(workbench->document, links[i].signal, links[i].handler, self,
                                G_CONNECT_SWAPPED);
    follow_document(self);
    return GTK_WIDGET(self);
}
