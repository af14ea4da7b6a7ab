#include "exporter/dialog.h"

#include <glib/gi18n.h>

#include "common/file-dialog.h"
#include "common/message.h"
#include "common/preferences.h"
#include "common/widgets.h"
#include "export/folder.h"
#include "exporter/link-bar.h"
#include "exporter/preview.h"
#include "exporter/source.h"
#include "panel/own-presets.h"
#include "scene/settings.h"

struct _SlExportDialog {
    AdwWindow parent;
    GtkBox *formats, *fit;
    GtkSpinButton *scale;
    GtkToggleButton *y_up, *y_down;
    SlExportPreview *preview;
    GtkLabel *folder_name;
    GtkSwitch *keep;

    const Workbench *workbench;
    const char *group;
    ExportOptions options;
    GFile *folder; ///< NULL until one is chosen.
    GPtrArray *files;
    bool is_showing_options;
};

G_DEFINE_FINAL_TYPE(SlExportDialog, sl_export_dialog, ADW_TYPE_WINDOW)

static const Scene *scene_of(SlExportDialog *self)
{
    return sl_document_get_scene(self->workbench->document);
}

// The scale and y direction are remembered for each format and each unit of scenes.
static char *options_section(SlExportDialog *self, ExportFormat format)
{
    return g_strjoin("-", "export", export_format_keyword(format),
                     quantity_symbol(QUANTITY_LENGTH, scene_of(self)->units), NULL);
}

static ExportFormat last_format(void)
{
    g_autofree char *keyword = preference_get_string("export", "format", "");
    ExportFormat format;
    return export_format_parse(keyword, &format, NULL) ? format : EXPORT_GODOT;
}

static ExportOptions last_options(SlExportDialog *self, ExportFormat format)
{
    g_autofree char *section = options_section(self, format);
    double scale = preference_get_number(section, "scale", 0);
    if (!(scale >= MIN_UNITS_PER_METER && scale <= MAX_UNITS_PER_METER))
        return export_usual_options(format, scene_of(self)->units);
    return (ExportOptions){format, scale, preference_get_flag(section, "y-down", false)};
}

static void remember_choices(SlExportDialog *self)
{
    g_autofree char *section = options_section(self, self->options.format);
    preference_set_string("export", "format", export_format_keyword(self->options.format));
    preference_set_folder("export", "folder", self->folder);
    preference_set_number(section, "scale", self->options.units_per_meter);
    preference_set_flag(section, "y-down", self->options.y_down);
    g_autoptr(GFile) preset = export_place(self->files->pdata[self->files->len - 1], self->folder);
    own_presets_remember(preset);
}

static void update_preview(SlExportDialog *self)
{
    g_clear_pointer(&self->files, g_ptr_array_unref);
    self->files =
        export_files(scene_of(self), scene_find_group(scene_of(self), self->group), self->options);
    sl_export_preview_show(self->preview, self->files);
}

static void show_options(SlExportDialog *self, ExportOptions options)
{
    self->options = options;
    self->is_showing_options = true;
    gtk_spin_button_set_value(self->scale, options.units_per_meter);
    gtk_toggle_button_set_active(options.y_down ? self->y_down : self->y_up, TRUE);
    self->is_showing_options = false;
    gtk_widget_set_sensitive(GTK_WIDGET(self->fit), options.format != EXPORT_PRESET);
    update_preview(self);
}

static void on_fit_changed(SlExportDialog *self)
{
    if (self->is_showing_options)
        return;
    self->options.units_per_meter = gtk_spin_button_get_value(self->scale);
    self->options.y_down = gtk_toggle_button_get_active(self->y_down);
    update_preview(self);
}

static gboolean show_scale(GtkSpinButton *scale)
{
    g_autofree char *text = g_strdup_printf("%g", gtk_spin_button_get_value(scale));
    gtk_editable_set_text(GTK_EDITABLE(scale), text);
    return TRUE;
}

static void on_format_toggled(GtkToggleButton *button, SlExportDialog *self)
{
    ExportFormat format = GPOINTER_TO_INT(g_object_get_data(G_OBJECT(button), "format"));
    if (gtk_toggle_button_get_active(button))
        show_options(self, last_options(self, format));
}

static void add_formats(SlExportDialog *self, ExportFormat chosen)
{
    GtkToggleButton *first = NULL;
    for (ExportFormat format = 0; format < N_EXPORT_FORMATS; format++) {
        GtkToggleButton *button =
            GTK_TOGGLE_BUTTON(gtk_toggle_button_new_with_label(export_format_label(format)));
        gtk_toggle_button_set_group(button, first);
        first = first ? first : button;
        gtk_toggle_button_set_active(button, format == chosen);
        g_object_set_data(G_OBJECT(button), "format", GINT_TO_POINTER(format));
        g_signal_connect(button, "toggled", G_CALLBACK(on_format_toggled), self);
        gtk_box_append(self->formats, GTK_WIDGET(button));
    }
}

static void set_folder(SlExportDialog *self, GFile *folder)
{
    g_set_object(&self->folder, folder);
    g_autofree char *name = folder ? g_file_get_parse_name(folder) : NULL;
    gtk_label_set_text(self->folder_name, name ? name : _("Choose…"));
}

static void write_export(SlExportDialog *self, bool force);

static void on_replace(SlExportDialog *self)
{
    write_export(self, true);
}

static void ask_to_replace(SlExportDialog *self, const GError *error)
{
    AdwMessageDialog *question = message_new(GTK_WIDGET(self), _("Replace Files?"), error->message);
    message_add_answer(question, "replace", _("_Replace"), ADW_RESPONSE_DESTRUCTIVE);
    g_signal_connect_object(question, "response::replace", G_CALLBACK(on_replace), self,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    gtk_window_present(GTK_WINDOW(question));
}

static void write_export(SlExportDialog *self, bool force)
{
    const Workbench *workbench = self->workbench;
    g_autoptr(GError) error = NULL;
    SlLinkBar *link = sl_link_bar_find(workbench, self->group);
    if (link)
        sl_link_bar_flush(link, NULL);
    ExportSource source = document_export_source(workbench->document);
    if (!export_write(self->files, self->folder, source, force, &error)) {
        if (!force && g_error_matches(error, G_IO_ERROR, G_IO_ERROR_EXISTS))
            ask_to_replace(self, error);
        else
            message_show_error(GTK_WIDGET(self), _("Could Not Export"), error);
        return;
    }

    if (link)
        sl_link_bar_remove(link);
    remember_choices(self);
    if (gtk_switch_get_active(self->keep))
        sl_link_bar_start(workbench, self->group, self->options, self->folder);
    else
        message_toast(workbench->toasts, _("Exported “%s”"), self->group);
    gtk_window_destroy(GTK_WINDOW(self));
}

static void on_folder_chosen(GFile *folder, gpointer self)
{
    if (folder)
        set_folder(self, folder);
}

static void on_destination_chosen(GFile *folder, gpointer self)
{
    on_folder_chosen(folder, self);
    if (folder)
        write_export(self, false);
}

static void ask_for_folder(SlExportDialog *self, FileChosen chosen)
{
    FileDialog request = {FILE_DIALOG_FOLDER, _("Export to Folder"), self->folder};
    file_dialog_show(GTK_WIDGET(self), request, chosen, self);
}

static void choose_folder(GtkWidget *widget, const char *action, GVariant *parameter)
{
    ask_for_folder(SL_EXPORT_DIALOG(widget), on_folder_chosen);
}

static void export(GtkWidget *widget, const char *action, GVariant *parameter)
{
    SlExportDialog *self = SL_EXPORT_DIALOG(widget);
    gtk_spin_button_update(self->scale);
    if (self->folder)
        write_export(self, false);
    else
        ask_for_folder(self, on_destination_chosen);
}

static void on_scene_changed(SlExportDialog *self)
{
    if (scene_find_group(scene_of(self), self->group) < 0)
        gtk_window_destroy(GTK_WINDOW(self));
    else
        update_preview(self);
}

void sl_export_dialog_present(const Workbench *workbench)
{
    SlExportDialog *self =
        g_object_new(SL_TYPE_EXPORT_DIALOG, "transient-for", workbench->window, NULL);
    self->workbench = workbench;
    self->group = scene_of(self)->groups[sl_document_get_chosen_group(workbench->document)].name;
    g_autofree char *title = g_strdup_printf(_("Export “%s”"), self->group);
    gtk_window_set_title(GTK_WINDOW(self), title);

    SlLinkBar *link = sl_link_bar_find(workbench, self->group);
    ExportOptions options =
        link ? sl_link_bar_get_options(link) : last_options(self, last_format());
    g_autoptr(GFile) usual_folder = preference_get_folder("export", "folder");
    add_formats(self, options.format);
    show_options(self, options);
    set_folder(self, link ? sl_link_bar_get_folder(link) : usual_folder);
    gtk_switch_set_active(self->keep, link != NULL);

    g_signal_connect_object(workbench->document, "changed", G_CALLBACK(on_scene_changed), self,
                            G_CONNECT_SWAPPED);
    int height = gtk_widget_get_height(GTK_WIDGET(workbench->window));
    gtk_window_set_default_size(GTK_WINDOW(self), 900, CLAMP(height - 60, 420, 860));
    gtk_window_present(GTK_WINDOW(self));
}

static void sl_export_dialog_dispose(GObject *object)
{
    SlExportDialog *self = SL_EXPORT_DIALOG(object);
    self->is_showing_options = true; // The spin button takes its text when it loses the focus.
    g_clear_object(&self->folder);
    g_clear_pointer(&self->files, g_ptr_array_unref);
    G_OBJECT_CLASS(sl_export_dialog_parent_class)->dispose(object);
}

static void sl_export_dialog_class_init(SlExportDialogClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = sl_export_dialog_dispose;
    g_type_ensure(SL_TYPE_EXPORT_PREVIEW);
    style_add_resource("/app/steerlab/exporter/exporter.css");
    gtk_widget_class_set_template_from_resource(widget_class, "/app/steerlab/exporter/dialog.ui");
    gtk_widget_class_bind_template_child(widget_class, SlExportDialog, formats);
    gtk_widget_class_bind_template_child(widget_class, SlExportDialog, fit);
    gtk_widget_class_bind_template_child(widget_class, SlExportDialog, scale);
    gtk_widget_class_bind_template_child(widget_class, SlExportDialog, y_up);
    gtk_widget_class_bind_template_child(widget_class, SlExportDialog, y_down);
    gtk_widget_class_bind_template_child(widget_class, SlExportDialog, preview);
    gtk_widget_class_bind_template_child(widget_class, SlExportDialog, folder_name);
    gtk_widget_class_bind_template_child(widget_class, SlExportDialog, keep);
    gtk_widget_class_bind_template_callback(widget_class, on_fit_changed);
    gtk_widget_class_bind_template_callback(widget_class, show_scale);
    gtk_widget_class_install_action(widget_class, "dialog.choose-folder", NULL, choose_folder);
    gtk_widget_class_install_action(widget_class, "dialog.export", NULL, export);
}

static void sl_export_dialog_init(SlExportDialog *self)
{
    self->is_showing_options = true;
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_spin_button_set_range(self->scale, MIN_UNITS_PER_METER, MAX_UNITS_PER_METER);
    window_close_on_escape(GTK_WINDOW(self));
}
