// The legend, and the scale of the grid.
#include <glib/gi18n.h>

#include "draw/painting.h"
#include "draw/sight.h"
#include "scene/settings.h"

// Pixels.
static const double MARGIN = 12;
static const double PADDING = 10;
static const double ROW_HEIGHT = 20;
static const double GAP = 6;

static const double LEAST_FOR_TWO_ROWS = 420; // Of the picture's height.

double legend_margin(const View *view)
{
    return MARGIN + 14 + ROW_HEIGHT * (view->height >= LEAST_FOR_TWO_ROWS ? 2 : 1);
}

// It goes by the scene's settings and not by the moment, so that the legend holds still.
static Marks group_marks(const Painting *painting, int group)
{
    const Preset *preset = &painting->scene->groups[group].preset;
    bool is_chosen = group == painting->frame->chosen.group;
    Marks marks = MARK_BIT(MARK_VELOCITY);
    if (is_chosen)
        marks |= MARK_BIT(MARK_DESIRED) | MARK_BIT(MARK_STEERING) | MARK_BIT(MARK_PATH_AHEAD);
    if (painting->frame->n_ghosts > 0)
        marks |= MARK_BIT(MARK_GHOST);
    if (catches_are_counted(painting->scene, group))
        marks |= MARK_BIT(MARK_CATCH);
    for (int state = 0; state < MAX(preset->n_states, 1); state++)
        marks |= sight_range(preset, state) > 0 ? MARK_BIT(MARK_SIGHT) : 0;
    for (int b = 0; b < preset->n_behaviors; b++)
        marks |= behavior_marks(painting, &preset->behaviors[b], is_chosen);
    return painting->scene->groups[group].count > 0 ? marks : 0;
}

// A mark has the color of the chosen group, or else of the first that has it.
static Marks find_marks(const Painting *painting, Color colors[N_MARKS])
{
    Marks all = 0;
    for (int i = 0; i < painting->scene->n_groups; i++) {
        int group = (MAX(painting->frame->chosen.group, 0) + i) % painting->scene->n_groups;
        Marks added = group_marks(painting, group) & ~all;
        for (Mark mark = 0; mark < N_MARKS; mark++)
            if (added & MARK_BIT(mark))
                colors[mark] = group_color(group, painting->view->dark);
        all |= added;
    }
    colors[MARK_DESIRED] = painting->theme->pencil;
    colors[MARK_STEERING] = painting->theme->ink;
    return all;
}

static double swatch_width(Mark mark)
{
    return mark_info(mark)->swatch <= SWATCH_LINE || mark == MARK_TARGET ? 24 : 16;
}

static void paint_swatch(const Painting *painting, Mark mark, Color color, Point left)
{
    View pixels = view_of_pixels(painting->view);
    Stroke stroke = mark_stroke(mark, color, mark == MARK_DASH ? 0.35 : 1);
    Point right = {left.x + swatch_width(mark), left.y};
    Point middle = {left.x + swatch_width(mark) / 2, left.y};
    switch (mark_info(mark)->swatch) {
    case SWATCH_ARROW:
        draw_arrow(painting->cr, &pixels, left, right, stroke);
        break;
    case SWATCH_LINE:
        draw_line(painting->cr, &pixels, left, right, stroke);
        break;
    case SWATCH_RING:
        draw_ring(painting->cr, &pixels, middle, 6.5, stroke);
        if (mark == MARK_WANDER)
            draw_pin(painting->cr, &pixels, (Point){middle.x + 4.6, middle.y - 4.6}, PIN_DOT, color,
                     1);
        break;
    case SWATCH_CONE: {
        Point cone[] = {left, {right.x - 2, left.y - 6}, right, {right.x - 2, left.y + 6}, left};
        draw_polygon(painting->cr, &pixels, cone, G_N_ELEMENTS(cone), color, 0.15);
        draw_polyline(painting->cr, &pixels, cone, G_N_ELEMENTS(cone), stroke);
        break;
    }
    case SWATCH_HOLLOW_DART:
        draw_hollow_dart(painting->cr, &pixels, (Pose){middle, {1, 0}}, color, 1);
        break;
    case SWATCH_GHOST:
        draw_ghost(painting->cr, &pixels, (Pose){middle, {1, 0}}, color, 1);
        break;
    case SWATCH_PIN:
        draw_pin(painting->cr, &pixels, middle, mark_info(mark)->pin, color, 1);
        break;
    }
}

static void paint_card(Painting *painting, Box box)
{
    trace_rounded_box(painting->cr, box, 8);
    set_color(painting->cr, painting->theme->paper, 0.9);
    cairo_fill(painting->cr);
    trace_rounded_box(painting->cr, box_grown(box, 0.5), 8.5);
    stroke_path(painting->cr, (Stroke){painting->theme->ink, 0.1, 1});
    g_array_append_val(painting->taken, box);
}

// A bar as long as a grid square, in the bottom right corner. Returns its left edge.
static double paint_scale(Painting *painting)
{
    const View *view = painting->view;
    double spacing = grid_spacing(view);
    g_autofree char *length = g_strdup_printf(
        "%.10g %s", spacing, quantity_symbol(QUANTITY_LENGTH, painting->scene->units));
    g_autoptr(PangoLayout) text = text_new(painting->cr, length, false);
    Point size = text_size(text);
    double right = view->width - MARGIN - PADDING - 0.5;
    double left = right - round(spacing * view->zoom);
    double y = view->height - MARGIN - 14.5;
    Box card = {{left - 0.5 - GAP - size.x - PADDING, view->height - MARGIN - ROW_HEIGHT - 8},
                {view->width - MARGIN, view->height - MARGIN}};
    paint_card(painting, card);
    View pixels = view_of_pixels(view);
    Point bar[] = {{left, y - 2}, {left, y + 3}, {right, y + 3}, {right, y - 2}};
    draw_polyline(painting->cr, &pixels, bar, G_N_ELEMENTS(bar),
                  (Stroke){painting->theme->pencil, 1, 1});
    text_show(painting->cr, text, (Point){card.min.x + PADDING, y - size.y / 2},
              painting->theme->pencil);
    return card.min.x;
}

// Entries flow into a row or two, in a card in the bottom left corner.
static void paint_entries(Painting *painting, double right)
{
    PangoLayout *texts[N_MARKS] = {0};
    Point places[N_MARKS];
    Point next = {0, 0};
    double width = 0;
    Color colors[N_MARKS];
    Marks marks = find_marks(painting, colors);
    double last_row = painting->view->height >= LEAST_FOR_TWO_ROWS ? ROW_HEIGHT : 0;
    for (Mark mark = 0; mark < N_MARKS; mark++) {
        if (!(marks & MARK_BIT(mark)) || !mark_is_on(painting, mark))
            continue;
        texts[mark] = text_new(painting->cr, _(mark_info(mark)->label), false);
        double entry = swatch_width(mark) + GAP + text_size(texts[mark]).x;
        if (next.x > 0 && next.x + entry > right - MARGIN - 2 * PADDING) {
            if (next.y == last_row) {
                g_clear_object(&texts[mark]);
                break;
            }
            next = (Point){0, next.y + ROW_HEIGHT};
        }
        places[mark] = next;
        width = fmax(width, next.x + entry);
        next.x += entry + 2.5 * GAP;
    }
    if (width == 0)
        return;
    double bottom = painting->view->height - MARGIN;
    Box card = {{MARGIN, bottom - next.y - ROW_HEIGHT - 8}, {MARGIN + width + 2 * PADDING, bottom}};
    paint_card(painting, card);
    for (Mark mark = 0; mark < N_MARKS; mark++) {
        if (!texts[mark])
            continue;
        Point left = point_add(places[mark], point_add(card.min, (Point){PADDING, 14}));
        paint_swatch(painting, mark, colors[mark], left);
        Point corner = {left.x + swatch_width(mark) + GAP, left.y - text_size(texts[mark]).y / 2};
        text_show(painting->cr, texts[mark], corner, painting->theme->pencil);
        g_object_unref(texts[mark]);
    }
}

void paint_legend(Painting *painting)
{
    // A small picture has no room to spare.
    if (painting->view->width < 320 || painting->view->height < 200)
        return;
    double right = painting->view->width;
    if (overlay_is_on(painting, OVERLAY_GRID))
        right = paint_scale(painting);
    if (overlay_is_on(painting, OVERLAY_LEGEND) && !painting->shown->is_faint)
        paint_entries(painting, right - MARGIN);
}
