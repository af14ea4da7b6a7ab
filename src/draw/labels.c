#include "draw/labels.h"

#include "draw/shapes.h"

// Pixels.
enum { FONT_SIZE = 12, WIDEST_TEXT = 200 };
static const Point PADDING = {4, 1};

static const Point SIDES[] = {{0, -1}, {0, 1}, {1, 0}, {-1, 0}, {1, -1}, {-1, -1}, {1, 1}, {-1, 1}};

PangoLayout *text_new(cairo_t *cr, const char *text, bool bold)
{
    g_autoptr(PangoFontDescription) font = pango_font_description_new();
    pango_font_description_set_family_static(font, "Adwaita Sans,Cantarell,Sans");
    pango_font_description_set_absolute_size(font, FONT_SIZE * PANGO_SCALE);
    pango_font_description_set_weight(font, bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);

    PangoLayout *layout = pango_cairo_create_layout(cr);
    // Colored fringes would be wrong in a saved picture, and on most screens.
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(pango_layout_get_context(layout), options);
    cairo_font_options_destroy(options);
    pango_layout_set_font_description(layout, font);
    pango_layout_set_single_paragraph_mode(layout, true);
    pango_layout_set_auto_dir(layout, false);
    pango_layout_set_width(layout, WIDEST_TEXT * PANGO_SCALE);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_text(layout, text, -1);
    return layout;
}

Point text_size(PangoLayout *text)
{
    int width = 0;
    int height = 0;
    pango_layout_get_pixel_size(text, &width, &height);
    return (Point){width, height};
}

void text_show(cairo_t *cr, PangoLayout *text, Point corner, Color color)
{
    set_color(cr, color, 1);
    cairo_move_to(cr, round(corner.x), round(corner.y));
    pango_cairo_show_layout(cr, text);
    cairo_new_path(cr);
}

static Box box_on_side(const Label *label, Point size, int side, double distance)
{
    Point center = point_along(label->anchor, point_unit(SIDES[side]), distance);
    center.x += SIDES[side].x * size.x / 2;
    center.y += SIDES[side].y * size.y / 2;
    return box_around(center, size);
}

static bool has_room(const View *view, Box box, GArray *taken)
{
    for (guint i = 0; i < taken->len; i++)
        if (box_overlaps(box, g_array_index(taken, Box, i)))
            return false;
    return box_contains(view_screen(view), box.min) && box_contains(view_screen(view), box.max);
}

// Where no side has room, it looks one line farther out.
static int find_room(const View *view, const Label *label, Point size, int side, GArray *taken,
                     Box *box)
{
    for (int lines = 0; lines <= 1; lines++) {
        for (int attempt = -1; attempt < (int)G_N_ELEMENTS(SIDES); attempt++) {
            int tried = attempt < 0 ? side : attempt;
            *box = box_on_side(label, size, tried, label->clearance + lines * size.y);
            if (has_room(view, *box, taken))
                return tried;
        }
    }
    return -1;
}

int place_label(cairo_t *cr, const View *view, const Label *label, int side, GArray *taken)
{
    if (!box_contains(view_screen(view), label->anchor))
        return -1;
    g_autoptr(PangoLayout) text = text_new(cr, label->text, label->bold);
    Box box;
    side = find_room(view, label, point_along(text_size(text), PADDING, 2), side, taken, &box);
    if (side < 0)
        return -1;
    const Theme *theme = theme_colors(view->dark);
    trace_rounded_box(cr, box, 5);
    set_color(cr, theme->paper, 0.85);
    cairo_fill(cr);
    text_show(cr, text, point_add(box.min, PADDING), color_mix(label->color, theme->ink, 0.25));
    g_array_append_val(taken, box);
    return side;
}
