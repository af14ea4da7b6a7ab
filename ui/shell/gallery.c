#include "shell/gallery.h"

#include <glib/gi18n.h>

#include "canvas/back-buffer.h"
#include "common/background-task.h"
#include "common/widgets.h"
#include "draw/picture.h"
#include "scene/library.h"

enum { PICTURE_WIDTH = 256, PICTURE_HEIGHT = 160 };

struct _SlGallery {
    AdwWindow parent;
    GtkBox *sections;
    GPtrArray *pictures;
    guint n_painted;
    BackgroundTask painting;
};

typedef struct {
    int index;
    int scale;
    bool dark;
    GdkTexture *texture;
} Thumbnail;

G_DEFINE_FINAL_TYPE(SlGallery, sl_gallery, ADW_TYPE_WINDOW)

static gpointer prepare_thumbnail(gpointer owner)
{
    SlGallery *self = owner;
    Thumbnail next = {(int)self->n_painted, gtk_widget_get_scale_factor(owner), style_is_dark()};
    return self->n_painted < self->pictures->len ? g_memdup2(&next, sizeof next) : NULL;
}

static void paint_thumbnail(gpointer data, GCancellable *cancellable)
{
    Thumbnail *thumbnail = data;
    g_autoptr(Scene) scene = library_scene(thumbnail->index);
    cairo_surface_t *surface = scene_thumbnail(scene, PICTURE_WIDTH * thumbnail->scale,
                                               PICTURE_HEIGHT * thumbnail->scale, thumbnail->dark);
    thumbnail->texture = texture_from_image(surface);
    cairo_surface_destroy(surface);
}

static void thumbnail_free(gpointer data)
{
    g_object_unref(((Thumbnail *)data)->texture);
    g_free(data);
}

// One at a time, so that the first ones come first and closing the gallery ends the work.
static void show_thumbnail(gpointer owner, gpointer data)
{
    SlGallery *self = owner;
    gtk_picture_set_paintable(self->pictures->pdata[self->n_painted++],
                              GDK_PAINTABLE(((Thumbnail *)data)->texture));
    thumbnail_free(data);
    background_task_request(&self->painting);
}

static const BackgroundTaskType PAINTING = {prepare_thumbnail, paint_thumbnail, show_thumbnail,
                                            thumbnail_free};

static GtkWidget *make_tile(SlGallery *self, int index)
{
    g_autoptr(Scene) scene = library_scene(index);
    GtkWidget *picture =
        g_object_new(GTK_TYPE_PICTURE, "content-fit", GTK_CONTENT_FIT_CONTAIN, NULL);
    g_ptr_array_add(self->pictures, picture);
    // An overlay keeps the size of the picture out of the layout.
    GtkWidget *frame = g_object_new(GTK_TYPE_OVERLAY, "width-request", PICTURE_WIDTH,
                                    "height-request", PICTURE_HEIGHT, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(frame), picture);

    GtkBox *parts = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    gtk_box_append(parts, frame);
    gtk_box_append(parts, paragraph_new(_(scene->title), "heading"));
    gtk_box_append(parts, paragraph_new(_(scene->description), "body"));
    GtkWidget *tile =
        g_object_new(GTK_TYPE_FLOW_BOX_CHILD, "child", parts, "overflow", GTK_OVERFLOW_HIDDEN,
                     "css-classes", (const char *[]){"card", "activatable", NULL}, NULL);
    widget_set_name(tile, _(scene->title));
    g_object_set_data(G_OBJECT(tile), "index", GINT_TO_POINTER(index));
    return tile;
}

static void on_picked(SlGallery *self, GtkFlowBoxChild *tile)
{
    GtkWidget *parent = GTK_WIDGET(gtk_window_get_transient_for(GTK_WINDOW(self)));
    int index = GPOINTER_TO_INT(g_object_get_data(G_OBJECT(tile), "index"));
    gtk_window_close(GTK_WINDOW(self));
    gtk_widget_activate_action(parent, "win.open-built-in", "i", index);
}

static GtkFlowBox *add_section(SlGallery *self, const char *title)
{
    GtkFlowBox *tiles =
        g_object_new(GTK_TYPE_FLOW_BOX, "homogeneous", TRUE, "selection-mode", GTK_SELECTION_NONE,
                     "column-spacing", 12, "row-spacing", 12, NULL);
    widget_set_name(tiles, title);
    g_signal_connect_swapped(tiles, "child-activated", G_CALLBACK(on_picked), self);
    gtk_box_append(self->sections, paragraph_new(title, "title-3"));
    gtk_box_append(self->sections, GTK_WIDGET(tiles));
    return tiles;
}

static void dispose(GObject *object)
{
    SlGallery *self = SL_GALLERY(object);
    background_task_cancel(&self->painting);
    g_clear_pointer(&self->pictures, g_ptr_array_unref);
    G_OBJECT_CLASS(sl_gallery_parent_class)->dispose(object);
}

static void sl_gallery_class_init(SlGalleryClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    gtk_widget_class_set_template_from_resource(widget_class, "/app/steerlab/shell/gallery.ui");
    gtk_widget_class_bind_template_child(widget_class, SlGallery, sections);
}

static void sl_gallery_init(SlGallery *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    window_close_on_escape(GTK_WINDOW(self));
    self->painting = (BackgroundTask){&PAINTING, self};
    self->pictures = g_ptr_array_new();
    GtkFlowBox *tiles = NULL;
    for (int i = 0; i < library_count_scenes(); i++) {
        if (library_section_begun_by(i))
            tiles = add_section(self, library_section_begun_by(i));
        gtk_flow_box_append(tiles, make_tile(self, i));
    }
}

void sl_gallery_show(GtkWindow *parent)
{
    int width = gtk_widget_get_width(GTK_WIDGET(parent)) - 100;
    int height = gtk_widget_get_height(GTK_WIDGET(parent)) - 60;
    SlGallery *self =
        g_object_new(SL_TYPE_GALLERY, "transient-for", parent, "default-width",
                     CLAMP(width, 600, 1400), "default-height", CLAMP(height, 400, 900), NULL);
    gtk_window_present(GTK_WINDOW(self));
    background_task_request(&self->painting);
}
