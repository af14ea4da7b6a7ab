#include "canvas/back-buffer.h"

#include "draw/raster.h"

void back_buffer_clear(BackBuffer *buffer)
{
    g_clear_pointer(&buffer->images[0], cairo_surface_destroy);
    g_clear_pointer(&buffer->images[1], cairo_surface_destroy);
}

cairo_t *back_buffer_begin(BackBuffer *buffer, const View *view, int scale)
{
    cairo_surface_t *image = buffer->images[1];
    buffer->images[1] = buffer->images[0];
    if (image && (cairo_surface_get_reference_count(image) > 1 ||
                  cairo_image_surface_get_width(image) != view->width * scale ||
                  cairo_image_surface_get_height(image) != view->height * scale))
        g_clear_pointer(&image, cairo_surface_destroy);
    buffer->images[0] = image ? image : image_new(view->width, view->height, scale);
    cairo_surface_set_device_scale(buffer->images[0], scale, scale);
    return cairo_create(buffer->images[0]);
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

void back_buffer_show(BackBuffer *buffer, GtkWidget *widget, GtkSnapshot *snapshot)
{
    graphene_rect_t bounds = {
        .size = {(float)gtk_widget_get_width(widget), (float)gtk_widget_get_height(widget)}};
    // The software renderer would convert a texture pixel by pixel, which takes longer than
    // painting it.
    if (GSK_IS_CAIRO_RENDERER(gtk_native_get_renderer(gtk_widget_get_native(widget)))) {
        cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &bounds);
        cairo_set_source_surface(cr, buffer->images[0], 0, 0);
        cairo_paint(cr);
        cairo_destroy(cr);
        return;
    }
    g_autoptr(GdkTexture) texture = texture_from_image(buffer->images[0]);
    gtk_snapshot_append_texture(snapshot, texture, &bounds);
}
