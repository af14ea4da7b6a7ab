#include "draw/image-file.h"

#include <cairo-svg.h>
#include <glib/gi18n.h>

#include "scene/file.h"
#include "scene/text.h"

static bool check_size(double width, double height, GError **error)
{
    if (MIN(width, height) >= MIN_PICTURE_SIDE && MAX(width, height) <= MAX_PICTURE_SIDE)
        return true;
    return input_fail(error,
                      _("Each side of a picture must be %d to %d pixels, and %.0fx%.0f is not"),
                      MIN_PICTURE_SIDE, MAX_PICTURE_SIDE, width, height);
}

bool picture_size_parse(const char *text, int *width, int *height, GError **error)
{
    g_auto(GStrv) parts = g_regex_split_simple("^\\s*([0-9]+)\\s*[xX×]\\s*([0-9]+)\\s*$",
                                               g_utf8_validate(text, -1, NULL) ? text : "", 0, 0);
    if (g_strv_length(parts) != 4) {
        g_autofree char *quoted = text_quoted(text);
        return input_fail(error, _("%s is not a size; write it as WIDTHxHEIGHT, such as 1280x800"),
                          quoted);
    }
    double across = g_ascii_strtod(parts[1], NULL);
    double down = g_ascii_strtod(parts[2], NULL);
    if (!check_size(across, down, error))
        return false;
    *width = (int)across;
    *height = (int)down;
    return true;
}

bool file_ends_in(GFile *file, const char *extension)
{
    g_autofree char *name = g_file_get_basename(file);
    g_autofree char *lower = g_ascii_strdown(name ? name : "", -1);
    return g_str_has_suffix(lower, extension);
}

bool picture_check(GFile *file, int width, int height, GError **error)
{
    if (file_ends_in(file, ".png") || file_ends_in(file, ".svg"))
        return check_size(width, height, error);
    g_autofree char *name = g_file_get_parse_name(file);
    return input_fail(error, _("%s: the name of a picture must end in .png or .svg"), name);
}

static cairo_status_t append_bytes(void *bytes, const unsigned char *data, unsigned int length)
{
    g_byte_array_append(bytes, data, length);
    return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *svg_new(GByteArray *bytes, int width, int height)
{
    cairo_surface_t *svg = cairo_svg_surface_create_for_stream(append_bytes, bytes, width, height);
    cairo_svg_surface_set_document_unit(svg, CAIRO_SVG_UNIT_PX);
    return svg;
}

bool picture_save(GFile *file, int width, int height, PaintFunction paint, gpointer data,
                  GError **error)
{
    if (!picture_check(file, width, height, error))
        return false;
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    bool is_svg = file_ends_in(file, ".svg");
    cairo_surface_t *surface = is_svg
                                   ? svg_new(bytes, width, height)
                                   : cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    cairo_t *cr = cairo_create(surface);
    if (cairo_status(cr) == CAIRO_STATUS_SUCCESS)
        paint(cr, width, height, data);
    cairo_status_t status = cairo_status(cr);
    cairo_destroy(cr);
    if (status == CAIRO_STATUS_SUCCESS && !is_svg)
        status = cairo_surface_write_to_png_stream(surface, append_bytes, bytes);
    cairo_surface_finish(surface);
    cairo_surface_destroy(surface);
    if (status != CAIRO_STATUS_SUCCESS) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, _("Could not draw the picture: %s"),
                    cairo_status_to_string(status));
        return false;
    }
    return file_replace(file, (const char *)bytes->data, bytes->len, error);
}
