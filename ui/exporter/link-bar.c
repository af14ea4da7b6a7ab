#include "exporter/link-bar.h"

#include <glib/gi18n.h>

#include "common/background-task.h"
#include "common/message.h"
#include "common/widgets.h"
#include "exporter/source.h"

// A drag changes the scene far more often than a game looks at the file.
enum { PRESET_DELAY_MS = 40, CODE_DELAY_MS = 400, RETRY_DELAY_MS = 2000 };

struct _SlLinkBar {
    GtkBox parent;
    GtkImage *icon;
    GtkLabel *message;

    const Workbench *workbench;
    const char *group;
    ExportOptions options;
    GFile *folder;
    GFile *scene_file;   ///< NULL for a scene that has none.
    Scene *scene;        ///< The last one that had the group; NULL once the link has ended.
    GFile *written_from; ///< `scene_file` as it was at the last write.
    char *scene_id;
    bool is_code_due;
    guint preset_timer, code_timer;
    BackgroundTask writing;
    GError *failure; ///< Of the last write.
};

typedef struct {
    GPtrArray *files;
    GFile *folder, *scene_file, *former_file;
    char *scene_id;
    bool has_code;
    GError *failure;
} Write;

G_DEFINE_FINAL_TYPE(SlLinkBar, sl_link_bar, GTK_TYPE_BOX)

static void show_state(SlLinkBar *self, const char *problem)
{
    g_autofree char *where = g_file_get_parse_name(self->folder);
    g_autofree char *text =
        problem ? g_strdup_printf(_("“%s” is not being exported. %s"), self->group, problem)
                : g_strdup_printf(_("Keeping “%s” exported to %s"), self->group, where);
    if (label_update(self->message, text))
        gtk_widget_set_tooltip_text(GTK_WIDGET(self->message), text);
    widget_set_css_class(self, "urgent", problem != NULL);
    widget_set_css_class(self->icon, "success", !problem);
    gtk_image_set_from_icon_name(self->icon,
                                 problem ? "dialog-warning-symbolic" : "media-record-symbolic");
}

static gpointer prepare_write(gpointer owner)
{
    SlLinkBar *self = owner;
    ExportOptions options = self->options;
    options.format = self->is_code_due ? options.format : EXPORT_PRESET;
    Write *write = g_new0(Write, 1);
    write->files = export_files(self->scene, scene_find_group(self->scene, self->group), options);
    write->folder = g_object_ref(self->folder);
    g_set_object(&write->scene_file, self->scene_file);
    g_set_object(&write->former_file, self->written_from);
    write->scene_id = g_strdup(self->scene_id);
    write->has_code = self->is_code_due;
    self->is_code_due = false;
    return write;
}

static void run_write(gpointer data, GCancellable *cancellable)
{
    Write *write = data;
    ExportSource source = {write->scene_file, write->former_file, write->scene_id};
    export_write(write->files, write->folder, source, false, &write->failure);
}

static void free_write(gpointer data)
{
    Write *write = data;
    g_ptr_array_unref(write->files);
    g_object_unref(write->folder);
    g_clear_object(&write->scene_file);
    g_clear_object(&write->former_file);
    g_free(write->scene_id);
    g_clear_error(&write->failure);
    g_free(write);
}

static bool has_group(SlLinkBar *self)
{
    return scene_find_group(sl_document_get_scene(self->workbench->document), self->group) >= 0;
}

static void write_code(gpointer data);

static void finish_write(gpointer owner, gpointer data)
{
    SlLinkBar *self = owner;
    Write *write = data;
    if (!write->failure)
        g_set_object(&self->written_from, write->scene_file);
    // A preset file that was written says nothing of code that could not be.
    if (write->failure || write->has_code) {
        g_clear_error(&self->failure);
        self->failure = g_steal_pointer(&write->failure);
    }
    if (has_group(self))
        show_state(self, self->failure ? self->failure->message : NULL);
    // Whatever was in the way, such as a program that held a file open, may soon be gone.
    if (self->failure && self->scene && !self->code_timer)
        self->code_timer = g_timeout_add_once(RETRY_DELAY_MS, write_code, self);
    free_write(write);
}

static const BackgroundTaskType WRITING = {prepare_write, run_write, finish_write, free_write};

static void write_preset(gpointer data)
{
    SlLinkBar *self = data;
    self->preset_timer = 0;
    background_task_request(&self->writing);
}

static void write_code(gpointer data)
{
    SlLinkBar *self = data;
    self->code_timer = 0;
    self->is_code_due = true;
    background_task_request(&self->writing);
}

static void stop_timers(SlLinkBar *self)
{
    g_clear_handle_id(&self->preset_timer, g_source_remove);
    g_clear_handle_id(&self->code_timer, g_source_remove);
}

bool sl_link_bar_flush(SlLinkBar *self, GError **error)
{
    stop_timers(self);
    write_code(self);
    background_task_wait(&self->writing);
    if (self->failure)
        g_propagate_error(error, g_error_copy(self->failure));
    return !self->failure;
}

static void on_changed(SlLinkBar *self)
{
    if (!has_group(self)) {
        show_state(self, _("No group has that name now."));
        return;
    }
    g_set_object(&self->scene_file, sl_document_get_file(self->workbench->document));
    g_clear_pointer(&self->scene, scene_free);
    self->scene = scene_copy(sl_document_get_scene(self->workbench->document));
    if (!self->preset_timer)
        self->preset_timer = g_timeout_add_once(PRESET_DELAY_MS, write_preset, self);
    g_clear_handle_id(&self->code_timer, g_source_remove);
    self->code_timer = g_timeout_add_once(CODE_DELAY_MS, write_code, self);
}

static void end_link(SlLinkBar *self)
{
    if (!self->scene)
        return;
    g_signal_handlers_disconnect_by_data(self->workbench->document, self);
    g_signal_handlers_disconnect_by_data(self->workbench->window, self);
    background_task_wait(&self->writing);
    stop_timers(self);
    g_clear_pointer(&self->scene, scene_free);
}

void sl_link_bar_remove(SlLinkBar *self)
{
    end_link(self);
    gtk_box_remove(self->workbench->notices, GTK_WIDGET(self));
}

static void stop(SlLinkBar *self)
{
    g_autoptr(GError) error = NULL;
    if (!sl_link_bar_flush(self, &error))
        message_show_error(GTK_WIDGET(self), _("The Export Is Out of Date"), error);
    sl_link_bar_remove(self);
}

// Another scene may have a group of the same name, which must not replace this one in the game.
static void on_loaded(SlLinkBar *self)
{
    GFile *file = sl_document_get_file(self->workbench->document);
    if (!file || !self->scene_file || !g_file_equal(file, self->scene_file))
        stop(self);
}

static void close_anyway(SlLinkBar *self)
{
    GtkWindow *window = GTK_WINDOW(self->workbench->window);
    sl_link_bar_remove(self);
    gtk_window_close(window);
}

static gboolean on_close_request(SlLinkBar *self)
{
    g_autoptr(GError) error = NULL;
    if (sl_link_bar_flush(self, &error))
        return GDK_EVENT_PROPAGATE;
    AdwMessageDialog *question =
        message_new(GTK_WIDGET(self), _("The Export Is Out of Date"), error->message);
    message_add_answer(question, "close-anyway", _("Close _Anyway"), ADW_RESPONSE_DESTRUCTIVE);
    g_signal_connect_object(question, "response::close-anyway", G_CALLBACK(close_anyway), self,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    gtk_window_present(GTK_WINDOW(question));
    return GDK_EVENT_STOP;
}

void sl_link_bar_start(const Workbench *workbench, const char *group, ExportOptions options,
                       GFile *folder)
{
    ExportSource source = document_export_source(workbench->document);
    SlLinkBar *self = g_object_new(SL_TYPE_LINK_BAR, NULL);
    self->workbench = workbench;
    self->group = group;
    self->options = options;
    self->folder = g_object_ref(folder);
    self->scene_id = g_strdup(source.id);
    self->writing = (BackgroundTask){&WRITING, self};
    g_set_object(&self->written_from, source.file);
    g_signal_connect_swapped(workbench->document, "changed", G_CALLBACK(on_changed), self);
    g_signal_connect_swapped(workbench->document, "notify::file", G_CALLBACK(on_changed), self);
    g_signal_connect_swapped(workbench->document, "loaded", G_CALLBACK(on_loaded), self);
    g_signal_connect_swapped(workbench->window, "close-request", G_CALLBACK(on_close_request),
                             self);
    on_changed(self);
    show_state(self, NULL);
    gtk_box_append(workbench->notices, GTK_WIDGET(self));
}

SlLinkBar *sl_link_bar_find(const Workbench *workbench, const char *group)
{
    GtkWidget *bar = gtk_widget_get_first_child(GTK_WIDGET(workbench->notices));
    while (bar && !(SL_IS_LINK_BAR(bar) && SL_LINK_BAR(bar)->group == group))
        bar = gtk_widget_get_next_sibling(bar);
    return (SlLinkBar *)bar;
}

ExportOptions sl_link_bar_get_options(SlLinkBar *self)
{
    return self->options;
}

GFile *sl_link_bar_get_folder(SlLinkBar *self)
{
    return self->folder;
}

// A closing window unrealizes its widgets while its document still lives.
static void sl_link_bar_unrealize(GtkWidget *widget)
{
    SlLinkBar *self = SL_LINK_BAR(widget);
    if (self->code_timer) // A value that was being typed is taken after the request to close.
        sl_link_bar_flush(self, NULL);
    end_link(self);
    GTK_WIDGET_CLASS(sl_link_bar_parent_class)->unrealize(widget);
}

static void sl_link_bar_dispose(GObject *object)
{
    SlLinkBar *self = SL_LINK_BAR(object);
    end_link(self);
    g_clear_object(&self->written_from);
    g_clear_pointer(&self->scene_id, g_free);
    g_clear_error(&self->failure);
    g_clear_object(&self->folder);
    g_clear_object(&self->scene_file);
    gtk_widget_dispose_template(GTK_WIDGET(self), SL_TYPE_LINK_BAR);
    G_OBJECT_CLASS(sl_link_bar_parent_class)->dispose(object);
}

static void sl_link_bar_class_init(SlLinkBarClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = sl_link_bar_dispose;
    widget_class->unrealize = sl_link_bar_unrealize;
    gtk_widget_class_set_template_from_resource(widget_class, "/app/steerlab/exporter/link-bar.ui");
    gtk_widget_class_bind_template_child(widget_class, SlLinkBar, icon);
    gtk_widget_class_bind_template_child(widget_class, SlLinkBar, message);
    gtk_widget_class_bind_template_callback(widget_class, stop);
}

static void sl_link_bar_init(SlLinkBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
