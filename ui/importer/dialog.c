#include "importer/dialog.h"

#include <glib/gi18n.h>

#include "common/background-task.h"
#include "common/drop-down.h"
#include "common/widgets.h"
#include "draw/shapes.h"
#include "import/apply.h"
#include "import/load.h"
#include "importer/place.h"

enum { MARGIN = 16 }; // Pixels.

typedef struct {
    GFile *file;
    const char *name;
    Level *level;
    GError *error;
} Loading;

struct _SlImportDialog {
    AdwWindow parent;
    const Workbench *workbench;
    BackgroundTask task;
    GFile *file;
    const char *name; ///< Of the level that is wanted; NULL for the first.
    GStrv solid;      ///< The choices to give it, where they fit.
    Level *level;
    AdwWindowTitle *heading;
    GtkWidget *accept, *preview;
    GtkBox *choices, *parts;
    GtkDropDown *levels;
    GtkLabel *status;
    GtkCheckButton *keep;
};

G_DEFINE_FINAL_TYPE(SlImportDialog, sl_import_dialog, ADW_TYPE_WINDOW)

static void trace_points(cairo_t *cr, const Point *points, int count)
{
    cairo_new_sub_path(cr);
    for (int i = 0; i < count; i++)
        cairo_line_to(cr, points[i].x, points[i].y);
}

// Shapes are filled one by one, since cairo is slow on a path of very many.
static void paint_part(cairo_t *cr, const LevelPart *part)
{
    for (guint i = 0; i < part->boxes->len; i++) {
        Box box = g_array_index(part->boxes, Box, i);
        cairo_rectangle(cr, box.min.x, box.min.y, box_size(box).x, box_size(box).y);
        cairo_fill(cr);
    }
    for (guint i = 0; i < part->obstacles->len; i++) {
        const Obstacle *obstacle = &g_array_index(part->obstacles, Obstacle, i);
        int count = 0;
        const Point *points = obstacle_points(obstacle, &count);
        if (count == 1)
            cairo_arc(cr, points->x, points->y, obstacle->radius, 0, 2 * G_PI);
        else
            trace_points(cr, points, count);
        (count == 2 ? cairo_stroke : cairo_fill)(cr);
    }
}

static void paint(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    const Level *level = SL_IMPORT_DIALOG(data)->level;
    if (!level || MIN(width, height) <= 2 * MARGIN)
        return;
    const Theme *theme = theme_colors(style_is_dark());
    Point size = box_size(level->bounds), middle = box_center(level->bounds);
    double zoom = fmin((width - 2 * MARGIN) / size.x, (height - 2 * MARGIN) / size.y);
    cairo_translate(cr, width / 2.0, height / 2.0);
    cairo_scale(cr, zoom, zoom);
    cairo_translate(cr, -middle.x, -middle.y);
    cairo_set_line_width(cr, 2 / zoom);
    cairo_set_antialias(cr, CAIRO_ANTIALIAS_NONE);
    cairo_rectangle(cr, level->bounds.min.x, level->bounds.min.y, size.x, size.y);
    set_color(cr, theme->pencil, 1);
    cairo_stroke(cr);
    for (int is_solid = 0; is_solid < 2; is_solid++) {
        set_color(cr, is_solid ? theme->ink : theme->pencil, is_solid ? 1 : 0.16);
        for (guint i = 0; i < level->parts->len; i++)
            if (((LevelPart *)level->parts->pdata[i])->is_solid == is_solid)
                paint_part(cr, level->parts->pdata[i]);
    }
    cairo_set_antialias(cr, CAIRO_ANTIALIAS_DEFAULT);
    set_color(cr, group_color(0, style_is_dark()), 1);
    for (guint i = 0; i < level->paths->len; i++) {
        const PointList *path = g_array_index(level->paths, Path, i).points;
        trace_points(cr, path->points, path->count);
        cairo_stroke(cr);
    }
}

static void show_status(SlImportDialog *self, const GError *error)
{
    const Level *level = self->level;
    bool is_ready = level && level_has_solid(level);
    Point size = level ? box_size(level->bounds) : (Point){0, 0};
    g_autofree char *about = g_strdup_printf(_("%.0f × %.0f px. It takes the place of the scene’s "
                                               "obstacles, and named polylines become paths."),
                                             size.x, size.y);
    const char *text = level ? _("Nothing is solid yet. Choose a layer.") : _("Reading…");
    gtk_label_set_text(self->status, error ? error->message : is_ready ? about : text);
    widget_set_css_class(self->status, "error", error != NULL);
    widget_set_css_class(self->status, "dim-label", !error);
    gtk_widget_set_sensitive(self->accept, is_ready);
    gtk_widget_queue_draw(self->preview);
}

static void on_toggled(GtkCheckButton *button, SlImportDialog *self)
{
    LevelPart *part = g_object_get_data(G_OBJECT(button), "part");
    part->is_solid = gtk_check_button_get_active(button);
    g_strfreev(self->solid);
    self->solid = level_choices(self->level);
    show_status(self, NULL);
}

static void add_part(SlImportDialog *self, LevelPart *part)
{
    g_autofree char *name = g_strjoin(" › ", part->layer, part->value, NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_CHECK_BUTTON, "child", name_label_new(name), "active",
                                     part->is_solid, "tooltip-text", name, NULL);
    widget_set_name(button, name);
    g_object_set_data(G_OBJECT(button), "part", part);
    g_signal_connect(button, "toggled", G_CALLBACK(on_toggled), self);
    gtk_box_append(self->parts, button);
}

static gpointer prepare(gpointer owner)
{
    SlImportDialog *self = owner;
    box_clear(self->parts);
    g_clear_pointer(&self->level, level_free);
    show_status(self, NULL);
    return g_memdup2(&(Loading){g_object_ref(self->file), self->name}, sizeof(Loading));
}

// A level that was renamed since the last import gives way to the first, and the list shows the
// rest.
static void work(gpointer data, GCancellable *cancellable)
{
    Loading *loading = data;
    loading->level = loading->name ? level_load(loading->file, loading->name, NULL) : NULL;
    if (!loading->level)
        loading->level = level_load(loading->file, NULL, &loading->error);
}

static void loading_free(gpointer data)
{
    Loading *loading = data;
    g_object_unref(loading->file);
    g_clear_pointer(&loading->level, level_free);
    g_clear_error(&loading->error);
    g_free(loading);
}

static void finish(gpointer owner, gpointer data)
{
    SlImportDialog *self = owner;
    Loading *loading = data;
    Level *level = self->level = g_steal_pointer(&loading->level);
    if (level) {
        if (!level_choose(level, self->solid, NULL))
            level_choose(level, NULL, NULL);
        for (guint i = 0; i < level->parts->len; i++)
            add_part(self, level->parts->pdata[i]);
        g_autofree const char **names = g_new0(const char *, level->names->len + 1);
        for (guint i = 0; i < level->names->len; i++)
            names[i] = level->names->pdata[i];
        drop_down_show(self->levels, names, (int)level->index);
        gtk_widget_set_visible(GTK_WIDGET(self->levels), level->names->len > 1);
    }
    show_status(self, loading->error);
    loading_free(loading);
}

static void on_level_picked(gpointer data, int index)
{
    SlImportDialog *self = data;
    GtkStringList *names = GTK_STRING_LIST(gtk_drop_down_get_model(self->levels));
    self->name = g_intern_string(gtk_string_list_get_string(names, index));
    background_task_cancel(&self->task);
    background_task_request(&self->task);
}

static void on_accepted(SlImportDialog *self)
{
    g_autoptr(GError) error = NULL;
    if (place_level(self->workbench, self->level, gtk_check_button_get_active(self->keep), &error))
        gtk_window_destroy(GTK_WINDOW(self));
    else
        show_status(self, error);
}

static void dispose(GObject *object)
{
    SlImportDialog *self = SL_IMPORT_DIALOG(object);
    background_task_cancel(&self->task);
    g_clear_object(&self->file);
    g_clear_pointer(&self->solid, g_strfreev);
    g_clear_pointer(&self->level, level_free);
    G_OBJECT_CLASS(sl_import_dialog_parent_class)->dispose(object);
}

static void sl_import_dialog_class_init(SlImportDialogClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    gtk_widget_class_set_template_from_resource(widget_class, "/app/steerlab/importer/dialog.ui");
    gtk_widget_class_bind_template_child(widget_class, SlImportDialog, heading);
    gtk_widget_class_bind_template_child(widget_class, SlImportDialog, accept);
    gtk_widget_class_bind_template_child(widget_class, SlImportDialog, preview);
    gtk_widget_class_bind_template_child(widget_class, SlImportDialog, choices);
    gtk_widget_class_bind_template_child(widget_class, SlImportDialog, parts);
    gtk_widget_class_bind_template_child(widget_class, SlImportDialog, status);
    gtk_widget_class_bind_template_child(widget_class, SlImportDialog, keep);
    gtk_widget_class_bind_template_callback(widget_class, on_accepted);
}

static void sl_import_dialog_init(SlImportDialog *self)
{
    static const BackgroundTaskType LOADING = {prepare, work, finish, loading_free};
    self->task = (BackgroundTask){&LOADING, self};
    gtk_widget_init_template(GTK_WIDGET(self));
    window_close_on_escape(GTK_WINDOW(self));
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->preview), paint, self, NULL);
    self->levels = drop_down_new(_("Level"), 24, on_level_picked, self);
    gtk_widget_hide(GTK_WIDGET(self->levels));
    gtk_box_prepend(self->choices, GTK_WIDGET(self->levels));
}

GtkWindow *sl_import_dialog_new(const Workbench *workbench, GFile *file)
{
    SlImportDialog *self =
        g_object_new(SL_TYPE_IMPORT_DIALOG, "transient-for", workbench->window, NULL);
    self->workbench = workbench;
    self->file = g_object_ref(file);
    g_autofree char *base = g_file_get_basename(file), *name = g_filename_display_name(base);
    adw_window_title_set_subtitle(self->heading, name);

    SlDocument *document = workbench->document;
    const Scene *scene = sl_document_get_scene(document);
    g_autoptr(GFile) folder = sl_document_dup_folder(document);
    g_autoptr(GFile) former = scene_level_file(scene, folder);
    if (former && g_file_equal(former, file)) {
        self->name = scene->level.name;
        self->solid = g_strdupv(scene->level.solid);
    }
    bool is_modified = sl_document_is_modified(document);
    gtk_check_button_set_active(self->keep, is_modified || folder);
    gtk_widget_set_sensitive(GTK_WIDGET(self->keep), !is_modified);
    background_task_request(&self->task);
    return GTK_WINDOW(self);
}
