#include "shell/gallery.h"

#include <glib/gi18n.h>

#include "canvas/back-buffer.h"
#include "common/widgets.h"
#include "draw/picture.h"
#include "scene/library.h"

enum { PICTURE_WIDTH = 256, PICTURE_HEIGHT = 160 };

struct _SlGallery {
    AdwWindow parent;
    GtkFlowBox *tiles;
};

typedef struct {
    int index;
    int scale;
    bool dark;
    GWeakRef gallery; // A closed gallery must not outlive the window that it stood over.
} Thumbnail;

G_DEFINE_FINAL_TYPE(SlGallery, sl_gallery, ADW_TYPE_WINDOW)

static void paint_thumbnail(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    const Thumbnail *thumbnail = data;
    g_autoptr(Scene) scene = library_scene(thumbnail->index);
    cairo_surface_t *surface = scene_thumbnail(scene, PICTURE_WIDTH * thumbnail->scale,
                                               PICTURE_HEIGHT * thumbnail->scale, thumbnail->dark);
    g_task_return_pointer(task, texture_from_image(surface), g_object_unref);
    cairo_surface_destroy(surface);
}

static void request_thumbnail(SlGallery *self, int index);

static void on_painted(GObject *source, GAsyncResult *result, gpointer data)
{
    Thumbnail *thumbnail = g_task_get_task_data(G_TASK(result));
    g_autoptr(SlGallery) self = g_weak_ref_get(&thumbnail->gallery);
    g_autoptr(GdkPaintable) texture = g_task_propagate_pointer(G_TASK(result), NULL);
    if (!self || !gtk_widget_get_visible(GTK_WIDGET(self)))
        return;
    int index = thumbnail->index;
    GObject *tile = G_OBJECT(gtk_flow_box_get_child_at_index(self->tiles, index));
    gtk_picture_set_paintable(g_object_get_data(tile, "picture"), texture);
    if (index + 1 < library_count_scenes())
        request_thumbnail(self, index + 1);
}

static void thumbnail_free(gpointer data)
{
    Thumbnail *thumbnail = data;
    g_weak_ref_clear(&thumbnail->gallery);
    g_free(thumbnail);
}

// One at a time, so that the first ones come first and closing the gallery ends the work.
static void request_thumbnail(SlGallery *self, int index)
{
    Thumbnail *thumbnail = g_new(Thumbnail, 1);
    *thumbnail = (Thumbnail){index, gtk_widget_get_scale_factor(GTK_WIDGET(self)), style_is_dark()};
    g_weak_ref_init(&thumbnail->gallery, self);
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_painted, NULL);
    g_task_set_task_data(task, thumbnail, thumbnail_free);
    g_task_run_in_thread(task, paint_thumbnail);
}

static GtkWidget *make_tile(int index)
{
    g_autoptr(Scene) scene = library_scene(index);
    GtkWidget *picture = g_object_new(GTK_TYPE_PICTURE, "content-fit", GTK_CONTENT_FIT_COVER, NULL);
    // An overlay keeps the size of the picture out of the layout.
    GtkWidget *frame = g_object_new(GTK_TYPE_OVERLAY, "width-request", PICTURE_WIDTH,
                                    "height-request", PICTURE_HEIGHT, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(frame), picture);

    GtkBox *parts = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    gtk_box_append(parts, frame);
    gtk_box_append(parts, paragraph_new(_(scene->title), "heading"));
    gtk_box_append(parts, paragraph_new(_(scene->description), "caption dim-label"));
    GtkWidget *tile =
        g_object_new(GTK_TYPE_FLOW_BOX_CHILD, "child", parts, "overflow", GTK_OVERFLOW_HIDDEN,
                     "css-classes", (const char *[]){"card", "activatable", NULL}, NULL);
    widget_set_name(tile, _(scene->title));
    g_object_set_data(G_OBJECT(tile), "picture", picture);
    return tile;
}

static void on_picked(SlGallery *self, GtkFlowBoxChild *tile)
{
    GtkWidget *parent = GTK_WIDGET(gtk_window_get_transient_for(GTK_WINDOW(self)));
    int index = gtk_flow_box_child_get_index(tile);
    gtk_window_close(GTK_WINDOW(self));
    gtk_widget_activate_action(parent, "win.open-built-in", "i", index);
}

static void sl_gallery_class_init(SlGalleryClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget_class, "/app/steerlab/shell/gallery.ui");
    gtk_widget_class_bind_template_child(widget_class, SlGallery, tiles);
    gtk_widget_class_bind_template_callback(widget_class, on_picked);
}

static void sl_gallery_init(SlGallery *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    window_close_on_escape(GTK_WINDOW(self));
    widget_set_name(self->tiles, _("Scenes"));
    for (int i = 0; i < library_count_scenes(); i++)
        gtk_flow_box_append(self->tiles, make_tile(i));
}

void sl_gallery_show(GtkWindow *parent)
{
    int width = gtk_widget_get_width(GTK_WIDGET(parent)) - 100;
    int height = gtk_widget_get_height(GTK_WIDGET(parent)) - 60;
    SlGallery *self =
        g_object_new(SL_TYPE_GALLERY, "transient-for", parent, "default-width",
                     CLAMP(width, 600, 1400), "default-height", CLAMP(height, 400, 900), NULL);
    gtk_window_present(GTK_WINDOW(self));
    request_thumbnail(self, 0);
}
