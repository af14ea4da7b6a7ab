#include "canvas/easel.h"

#include "draw/raster.h"

// Beyond this, a picture shows nothing that could be made out.
static const double MOST_STRETCH = 64;

void easel_clear(Easel *easel)
{
    g_clear_object(&easel->texture);
    g_clear_pointer(&easel->images[0], cairo_surface_destroy);
    g_clear_pointer(&easel->images[1], cairo_surface_destroy);
}

cairo_t *easel_begin(Easel *easel, const View *view, int scale)
{
    g_clear_object(&easel->texture);
    cairo_surface_t *image = easel->images[1];
    easel->images[1] = easel->images[0];
    if (image && (cairo_surface_get_reference_count(image) > 1 ||
                  cairo_image_surface_get_width(image) != view->width * scale ||
                  cairo_image_surface_get_height(image) != view->height * scale))
        g_clear_pointer(&image, cairo_surface_destroy);
    easel->images[0] = image ? image : image_new(view->width, view->height, scale);
    easel->view = *view;
    cairo_surface_set_device_scale(easel->images[0], scale, scale);
    return cairo_create(easel->images[0]);
}

GdkTexture *texture_from_image(cairo_surface_t *image)
{
    cairo_surface_flush(image);
    int height = cairo_image_surface_get_height(image);
    gsize stride = cairo_image_surface_get_stride(image);
    g_autoptr(GBytes) bytes = g_bytes_new_with_free_func(
        cairo_image_surface_get_data(image), stride * height, (GDestroyNotify)cairo_surface_destroy,
        cairo_surface_reference(image));
    return gdk_memory_texture_new(cairo_image_surface_get_width(image), height, GDK_MEMORY_DEFAULT,
                                  bytes, stride);
}

static graphene_rect_t rect_of(Box box)
{
    return (graphene_rect_t){{(float)box.min.x, (float)box.min.y},
                             {(float)box_size(box).x, (float)box_size(box).y}};
}

static void show_with_cairo(const Easel *easel, GtkSnapshot *snapshot, const View *view, Box place)
{
    graphene_rect_t bounds = rect_of(view_screen(view));
    cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &bounds);
    double stretch = view->zoom / easel->view.zoom;
    cairo_translate(cr, place.min.x, place.min.y);
    cairo_scale(cr, stretch, stretch);
    cairo_set_source_surface(cr, easel->images[0], 0, 0);
    if (stretch != 1)
        cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_FAST);
    cairo_paint(cr);
    cairo_destroy(cr);
}

// Where the picture lies on the screen of another view, from a whole pixel on.
static Box place_in(const Easel *easel, const View *view)
{
    Point size = point_scale(view_screen(&easel->view).max, view->zoom / easel->view.zoom);
    Point corner = box_around(view_to_screen(view, easel->view.center), size).min;
    corner = (Point){round(corner.x), round(corner.y)};
    return (Box){corner, point_add(corner, size)};
}

void easel_show(Easel *easel, GtkWidget *widget, GtkSnapshot *snapshot, const View *view)
{
    Box screen = view_screen(view);
    if (!easel->images[0] || !view_equal(view, &easel->view)) {
        Color ground = theme_colors(view->dark)->outside;
        graphene_rect_t bounds = rect_of(screen);
        gtk_snapshot_append_color(
            snapshot, &(GdkRGBA){(float)ground.red, (float)ground.green, (float)ground.blue, 1},
            &bounds);
    }
    if (!easel->images[0] || view->y_up != easel->view.y_up ||
        fabs(log(view->zoom / easel->view.zoom)) > log(MOST_STRETCH))
        return;
    Box place = place_in(easel, view);
    if (!box_overlaps(place, screen))
        return;
    // The software renderer would convert a texture pixel by pixel, which takes longer than
    // painting it.
    if (GSK_IS_CAIRO_RENDERER(gtk_native_get_renderer(gtk_widget_get_native(widget)))) {
        show_with_cairo(easel, snapshot, view, place);
        return;
    }
    if (!easel->texture)
        easel->texture = texture_from_image(easel->images[0]);
    graphene_rect_t bounds = rect_of(place);
    gtk_snapshot_append_texture(snapshot, easel->texture, &bounds);
}
