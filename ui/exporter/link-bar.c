#include "exporter/link-bar.h"

#include <glib/gi18n.h>

#include "common/message.h"
#include "common/widgets.h"
#include "export/folder.h"

// A drag changes the scene far more often than a game looks at the file.
enum { WRITE_DELAY_MS = 40 };

struct _SlLinkBar {
    GtkBox parent;
    GtkImage *icon;
    GtkLabel *message;

    const Workbench *workbench;
    const char *group;
    ExportOptions options;
    GFile *folder;
    GFile *scene_file; ///< NULL for a scene that has none.
    Scene *scene;      ///< The last one that had the group; NULL once the link has ended.
    Preset in_code;
    guint timer;
};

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

static bool write_files(SlLinkBar *self, bool with_code, GError **error)
{
    int group = scene_find_group(self->scene, self->group);
    const Preset *preset = &self->scene->groups[group].preset;
    with_code = with_code || !export_code_can_follow(&self->in_code, preset);
    ExportOptions options = self->options;
    options.format = with_code ? options.format : EXPORT_PRESET;
    g_autoptr(GPtrArray) files = export_files(self->scene, group, options);
    if (!export_write(files, self->folder, false, error))
        return false;
    if (with_code)
        self->in_code = *preset;
    return true;
}

static void on_timer(gpointer data)
{
    SlLinkBar *self = data;
    g_autoptr(GError) error = NULL;
    self->timer = 0;
    show_state(self, write_files(self, false, &error) ? NULL : error->message);
}

static void on_changed(SlLinkBar *self)
{
    const Scene *scene = sl_document_get_scene(self->workbench->document);
    if (scene_find_group(scene, self->group) < 0) {
        g_clear_handle_id(&self->timer, g_source_remove);
        show_state(self, _("No group has that name now."));
        return;
    }
    g_set_object(&self->scene_file, sl_document_get_file(self->workbench->document));
    g_clear_pointer(&self->scene, scene_free);
    self->scene = scene_copy(scene);
    if (!self->timer)
        self->timer = g_timeout_add_once(WRITE_DELAY_MS, on_timer, self);
}

// Another scene may have a group of the same name, which must not replace this one in the game.
static void on_loaded(SlLinkBar *self)
{
    GFile *file = sl_document_get_file(self->workbench->document);
    if (!file || !self->scene_file || !g_file_equal(file, self->scene_file))
        sl_link_bar_stop(self);
}

static bool finish(SlLinkBar *self, GError **error)
{
    if (!self->scene)
        return true;
    g_signal_handlers_disconnect_by_data(self->workbench->document, self);
    g_clear_handle_id(&self->timer, g_source_remove);
    bool written = write_files(self, true, error);
    g_clear_pointer(&self->scene, scene_free);
    return written;
}

void sl_link_bar_stop(SlLinkBar *self)
{
    g_autoptr(GError) error = NULL;
    if (!finish(self, &error))
        message_show_error(GTK_WIDGET(self), _("Could Not Update the Code"), error);
    gtk_box_remove(self->workbench->notices, GTK_WIDGET(self));
}

void sl_link_bar_give_way(SlLinkBar *self, ExportOptions options, GFile *folder)
{
    if (g_file_equal(folder, self->folder)) {
        // Two formats can have a file in common, so the new export must have the last word.
        write_files(self, true, NULL);
        self->options = options;
    }
    sl_link_bar_stop(self);
}

void sl_link_bar_start(const Workbench *workbench, const char *group, ExportOptions options,
                       GFile *folder)
{
    const Scene *scene = sl_document_get_scene(workbench->document);
    SlLinkBar *self = g_object_new(SL_TYPE_LINK_BAR, NULL);
    self->workbench = workbench;
    self->group = group;
    self->options = options;
    self->folder = g_object_ref(folder);
    self->in_code = scene->groups[scene_find_group(scene, group)].preset;
    g_signal_connect_swapped(workbench->document, "changed", G_CALLBACK(on_changed), self);
    g_signal_connect_swapped(workbench->document, "notify::file", G_CALLBACK(on_changed), self);
    g_signal_connect_swapped(workbench->document, "loaded", G_CALLBACK(on_loaded), self);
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
    g_autoptr(GError) error = NULL;
    if (!finish(SL_LINK_BAR(widget), &error))
        g_printerr("%s\n", error->message);
    GTK_WIDGET_CLASS(sl_link_bar_parent_class)->unrealize(widget);
}

static void sl_link_bar_dispose(GObject *object)
{
    SlLinkBar *self = SL_LINK_BAR(object);
    finish(self, NULL);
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
    gtk_widget_class_bind_template_callback(widget_class, sl_link_bar_stop);
}

static void sl_link_bar_init(SlLinkBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
