#include "exporter/preview.h"

#include <glib/gi18n.h>

#include "common/message.h"
#include "common/widgets.h"
#include "export/export.h"

struct _SlExportPreview {
    AdwBin parent;
    AdwToastOverlay *toasts;
    GtkBox *tabs;
    GtkTextView *code;

    GPtrArray *files;
    const ExportFile *shown;
};

G_DEFINE_FINAL_TYPE(SlExportPreview, sl_export_preview, ADW_TYPE_BIN)

static void show_file(SlExportPreview *self, const ExportFile *file)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(self->code);
    g_auto(GStrv) lines = g_strsplit(file->text, "\n", -1);
    GtkTextIter end;
    self->shown = file;
    gtk_text_buffer_set_text(buffer, "", 0);
    gtk_text_buffer_get_end_iter(buffer, &end);
    for (char **line = lines; line[1]; line++) {
        const char *start = *line + strspn(*line, " \t");
        bool is_comment = file->comment && g_str_has_prefix(start, file->comment);
        gtk_text_buffer_insert_with_tags_by_name(buffer, &end, *line, -1,
                                                 is_comment ? "comment" : NULL, NULL);
        gtk_text_buffer_insert(buffer, &end, "\n", 1);
    }
    gtk_text_buffer_get_start_iter(buffer, &end);
    gtk_text_buffer_place_cursor(buffer, &end);
}

static void on_tab_toggled(GtkToggleButton *tab, SlExportPreview *self)
{
    if (gtk_toggle_button_get_active(tab))
        show_file(self, g_object_get_data(G_OBJECT(tab), "file"));
}

static GtkToggleButton *add_tab(SlExportPreview *self, ExportFile *file)
{
    GtkToggleButton *tab = GTK_TOGGLE_BUTTON(gtk_toggle_button_new_with_label(file->name));
    gtk_label_set_ellipsize(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(tab))),
                            PANGO_ELLIPSIZE_MIDDLE);
    gtk_widget_add_css_class(GTK_WIDGET(tab), "flat");
    gtk_toggle_button_set_group(
        tab, GTK_TOGGLE_BUTTON(gtk_widget_get_first_child(GTK_WIDGET(self->tabs))));
    g_object_set_data(G_OBJECT(tab), "file", file);
    g_signal_connect(tab, "toggled", G_CALLBACK(on_tab_toggled), self);
    gtk_box_append(self->tabs, GTK_WIDGET(tab));
    return tab;
}

void sl_export_preview_show(SlExportPreview *self, GPtrArray *files)
{
    g_autoptr(GPtrArray) old = g_steal_pointer(&self->files);
    self->files = g_ptr_array_ref(files);
    box_clear(self->tabs);

    // A new scale stays on the file that was shown. A new format starts from its first.
    bool is_same_format = old && g_str_equal(((ExportFile *)old->pdata[0])->name,
                                             ((ExportFile *)files->pdata[0])->name);
    GtkToggleButton *chosen = NULL;
    for (guint i = 0; i < files->len; i++) {
        ExportFile *file = files->pdata[i];
        GtkToggleButton *tab = add_tab(self, file);
        if (i == 0 || (is_same_format && g_str_equal(file->name, self->shown->name)))
            chosen = tab;
    }
    gtk_toggle_button_set_active(chosen, TRUE);
}

static void copy(GtkWidget *widget, const char *action, GVariant *parameter)
{
    SlExportPreview *self = SL_EXPORT_PREVIEW(widget);
    gdk_clipboard_set_text(gtk_widget_get_clipboard(widget), self->shown->text);
    adw_toast_set_timeout(message_toast(self->toasts, _("Copied %s"), self->shown->name), 2);
}

static void sl_export_preview_dispose(GObject *object)
{
    g_clear_pointer(&SL_EXPORT_PREVIEW(object)->files, g_ptr_array_unref);
    G_OBJECT_CLASS(sl_export_preview_parent_class)->dispose(object);
}

static void sl_export_preview_class_init(SlExportPreviewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = sl_export_preview_dispose;
    gtk_widget_class_set_template_from_resource(widget_class, "/app/steerlab/exporter/preview.ui");
    gtk_widget_class_bind_template_child(widget_class, SlExportPreview, toasts);
    gtk_widget_class_bind_template_child(widget_class, SlExportPreview, tabs);
    gtk_widget_class_bind_template_child(widget_class, SlExportPreview, code);
    gtk_widget_class_install_action(widget_class, "preview.copy", NULL, copy);
}

static void sl_export_preview_init(SlExportPreview *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_text_buffer_create_tag(gtk_text_view_get_buffer(self->code), "comment", "foreground",
                               style_is_dark() ? "#8fbf9f" : "#26734d", NULL);
}
