#include "draw/gif.h"

#include <gif_lib.h>
#include <gio/gio.h>
#include <glib/gi18n.h>

#include "draw/raster.h"

enum {
    N_COLORS = 256,
    UNCHANGED = N_COLORS - 1, // The transparent index.
    CACHE_BITS = 16,
};

struct Gif {
    GifFileType *file;
    GByteArray *bytes;
    bool is_ok;
    int width, height;
    GifColorType palette[N_COLORS];
    int n_colors;
    guint32 cache[1 << CACHE_BITS]; // A color, with its index in place of alpha.
    guint8 *shown, *changes;        // Indexes, by pixel.
};

static void add_shades(Gif *gif, Color from, Color to, int count)
{
    for (int i = 1; i <= count; i++) {
        guint32 color = raster_color(color_mix(from, to, (double)i / count));
        gif->palette[gif->n_colors++] =
            (GifColorType){color >> 16 & 255, color >> 8 & 255, color & 255};
    }
}

// One palette serves every frame, so that flat colors stay exact and nothing shimmers.
static void choose_palette(Gif *gif, bool dark, int n_groups)
{
    const Theme *theme = theme_colors(dark);
    add_shades(gif, theme->outside, theme->paper, 2);
    add_shades(gif, theme->paper, theme->outside, 1);
    add_shades(gif, theme->paper, theme->ink, 20);
    add_shades(gif, theme->paper, theme->stone, 4);
    add_shades(gif, theme->stone, theme->pencil, 5);
    int hues = CLAMP(n_groups, 1, N_GROUP_COLORS), shades = (UNCHANGED - gif->n_colors) / hues;
    for (int group = 0; group < hues; group++) {
        Color color = group_color(group, dark), tint = color_mix(theme->paper, color, 0.2);
        add_shades(gif, theme->paper, tint, shades / 4);
        add_shades(gif, tint, color, shades / 2);
        add_shades(gif, color, color_mix(color, theme->ink, 0.55), shades / 8);
        add_shades(gif, theme->stone, color_mix(theme->stone, color, 0.5), shades / 8);
    }
}

static guint8 index_of(Gif *gif, guint32 pixel)
{
    guint32 color = pixel & 0xffffff;
    guint32 *known = &gif->cache[(guint32)(color * 2654435761U) >> (32 - CACHE_BITS)];
    if ((*known & 0xffffff) == color && *known >> 24 != UNCHANGED)
        return *known >> 24;
    for (int i = 0, least = G_MAXINT; i < gif->n_colors; i++) {
        int red = gif->palette[i].Red - (int)(color >> 16);
        int green = gif->palette[i].Green - (int)(color >> 8 & 255);
        int blue = gif->palette[i].Blue - (int)(color & 255);
        int distance = 2 * red * red + 3 * green * green + blue * blue;
        if (distance < least) {
            least = distance;
            *known = color | (guint32)i << 24;
        }
    }
    return *known >> 24;
}

static int append_bytes(GifFileType *file, const GifByteType *data, int length)
{
    g_byte_array_append(file->UserData, data, length);
    return length;
}

static bool put_header(Gif *gif)
{
    static const guint8 loops_forever[] = {1, 0, 0};
    EGifSetGifVersion(gif->file, true);
    return EGifPutScreenDesc(gif->file, gif->width, gif->height, 8, 0,
                             &(ColorMapObject){N_COLORS, 8, false, gif->palette}) &&
           EGifPutExtensionLeader(gif->file, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(gif->file, 11, "NETSCAPE2.0") &&
           EGifPutExtensionBlock(gif->file, sizeof loops_forever, loops_forever) &&
           EGifPutExtensionTrailer(gif->file);
}

Gif *gif_new(int width, int height, bool dark, int n_groups)
{
    Gif *gif = g_new0(Gif, 1);
    gif->width = width;
    gif->height = height;
    gif->shown = memset(g_malloc_n(width, height), UNCHANGED, (gsize)width * height);
    gif->changes = g_malloc_n(width, height);
    memset(gif->cache, UNCHANGED, sizeof gif->cache);
    choose_palette(gif, dark, n_groups);
    gif->bytes = g_byte_array_new();
    gif->file = EGifOpen(gif->bytes, append_bytes, NULL);
    gif->is_ok = gif->file && put_header(gif);
    return gif;
}

// Only what differs from the frame before is kept, which packs far smaller.
void gif_add_frame(Gif *gif, cairo_surface_t *image)
{
    cairo_surface_flush(image);
    const guint32 *pixels = (const guint32 *)cairo_image_surface_get_data(image);
    for (int i = 0; i < gif->width * gif->height; i++) {
        guint8 index = index_of(gif, pixels[i]);
        gif->changes[i] = index == gif->shown[i] ? UNCHANGED : index;
        gif->shown[i] = index;
    }
    GifByteType control[4];
    EGifGCBToExtension(
        &(GraphicsControlBlock){DISPOSE_DO_NOT, false, 100 / GIF_FRAME_RATE, UNCHANGED}, control);
    gif->is_ok = gif->is_ok &&
                 EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE, sizeof control, control) &&
                 EGifPutImageDesc(gif->file, 0, 0, gif->width, gif->height, false, NULL) &&
                 EGifPutLine(gif->file, gif->changes, gif->width * gif->height);
}

const GByteArray *gif_finish(Gif *gif, GError **error)
{
    if (gif->is_ok && EGifCloseFile(g_steal_pointer(&gif->file), NULL))
        return gif->bytes;
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, _("Could not make the GIF."));
    return NULL;
}

void gif_free(Gif *gif)
{
    if (gif->file)
        EGifCloseFile(gif->file, NULL);
    g_byte_array_unref(gif->bytes);
    g_free(gif->shown);
    g_free(gif->changes);
    g_free(gif);
}
