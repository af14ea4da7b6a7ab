#include "exporter/preview.h"

#include <glib/gi18n.h>

#include "common/message.h"
#include "common/widgets.h"
#include "export/export.h"

enum { MAX_SHOWN_LINES = 500 };

struct _SlExportPreview {
    AdwBin parent;
    AdwToastOverlay *toasts;
    GtkDropDown *chooser;
    GtkScrolledWindow *scroller;
    GtkLabel *code; // A text view can resize its scrollbar while it is painted, which GTK rejects.

    GPtrArray *files;
    const ExportFile *shown;
};

G_DEFINE_FINAL_TYPE(SlExportPreview, sl_export_preview, ADW_TYPE_BIN)

static void append_line(GString *markup, const char *line, const char *comment)
{
    g_autofree char *text = g_markup_escape_text(line, -1);
    if (comment && g_str_has_prefix(line + strspn(line, " \t"), comment))
        g_string_append_printf(markup, "<span foreground='%s'>%s</span>\n",
                               style_is_dark() ? "#8fbf9f" : "#26734d", text);
    else
        g_string_append_printf(markup, "%s\n", text);
}

static void show_file(SlExportPreview *self, const ExportFile *file)
{
    g_auto(GStrv) lines = g_strsplit(file->text, "\n", -1);
    g_autoptr(GString) markup = g_string_new(NULL);
    int n_lines = (int)g_strv_length(lines) - 1;
    for (int i = 0; i < MIN(n_lines, MAX_SHOWN_LINES); i++)
        append_line(markup, lines[i], file->comment);
    if (n_lines > MAX_SHOWN_LINES)
        g_string_append_printf(markup, _("\n<i>The first %d of %d lines. Copy takes them all.</i>"),
                               MAX_SHOWN_LINES, n_lines);
    self->shown = file;
    gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
    gtk_label_set_markup(self->code, markup->str);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->code), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Code"), -1);
}

static void on_file_chosen(SlExportPreview *self)
{
    guint index = gtk_drop_down_get_selected(self->chooser);
    if (self->files && index < self->files->len)
        show_file(self, self->files->pdata[index]);
}

void sl_export_preview_show(SlExportPreview *self, GPtrArray *files)
{
    // A new scale stays on the file that was shown. A new format starts from its first.
    bool is_same_format = self->files && g_str_equal(((ExportFile *)self->files->pdata[0])->name,
                                                     ((ExportFile *)files->pdata[0])->name);
    g_clear_pointer(&self->files, g_ptr_array_unref);
    if (!is_same_format) {
        g_autoptr(GtkStringList) names = gtk_string_list_new(NULL);
        for (guint i = 0; i < files->len; i++)
            gtk_string_list_append(names, ((ExportFile *)files->pdata[i])->name);
        gtk_drop_down_set_model(self->chooser, G_LIST_MODEL(names));
        gtk_drop_down_set_selected(self->chooser, 0);
    }
    self->files = g_ptr_array_ref(files);
    on_file_chosen(self);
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
    gtk_widget_class_bind_template_child(widget_class, SlExportPreview, chooser);
    gtk_widget_class_bind_template_child(widget_class, SlExportPreview, scroller);
    gtk_widget_class_bind_template_child(widget_class, SlExportPreview, code);
    gtk_widget_class_bind_template_callback(widget_class, on_file_chosen);
    gtk_widget_class_install_action(widget_class, "preview.copy", NULL, copy);
}

static void sl_export_preview_init(SlExportPreview *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
