// How each mark looks and what it is called, and the scale of the grid.
#include <glib/gi18n.h>

#include "draw/painting.h"
#include "scene/settings.h"

// Pixels.
static const double MARGIN = 12;
static const double PADDING = 10;
static const double ROW_HEIGHT = 20;
static const double GAP = 6;

static const double LINGER_SECONDS = 1.5;

typedef enum { SWATCH_ARROW, SWATCH_LINE, SWATCH_RING, SWATCH_GHOST, SWATCH_PIN } Swatch;

static const struct {
    const char *label;
    Overlay overlay;
    Swatch swatch;
    double width;
    Dash dash;
    Pin pin;
} MARKS[N_MARKS] = {
    [MARK_VELOCITY] = {N_("Velocity"), OVERLAY_VELOCITY, SWATCH_ARROW, 2.2},
    [MARK_DESIRED] = {N_("Desired"), OVERLAY_DESIRED, SWATCH_ARROW, 1.4, DASH_LONG},
    [MARK_STEERING] = {N_("Steering"), OVERLAY_STEERING, SWATCH_ARROW, 1.3},
    [MARK_TARGET] = {N_("Target point"), OVERLAY_LEGEND, SWATCH_PIN, .pin = PIN_TARGET},
    [MARK_PREDICTION] = {N_("Predicted position"), OVERLAY_PREDICTION, SWATCH_GHOST},
    [MARK_SLOWING] = {N_("Slowing radius"), OVERLAY_SLOWING, SWATCH_LINE, 1.4, DASH_LONG},
    [MARK_STOP] = {N_("Stop radius"), OVERLAY_SLOWING, SWATCH_RING, 1.4},
    [MARK_PANIC] = {N_("Panic radius"), OVERLAY_PANIC, SWATCH_LINE, 1.8, DASH_DOTS},
    [MARK_SIGHT] = {N_("Sight radius"), OVERLAY_GUIDES, SWATCH_LINE, 1.2, DASH_MIXED},
    [MARK_NEIGHBORHOOD] = {N_("Neighborhood"), OVERLAY_GUIDES, SWATCH_RING, 1},
    [MARK_WANDER] = {N_("Wander"), OVERLAY_GUIDES, SWATCH_RING, 1.2},
    [MARK_FEELER] = {N_("Feelers"), OVERLAY_GUIDES, SWATCH_LINE, 1},
    [MARK_BLOCK] = {N_("In the way"), OVERLAY_GUIDES, SWATCH_PIN, .pin = PIN_CROSS},
    [MARK_PATH_POINT] = {N_("Point on the path"), OVERLAY_GUIDES, SWATCH_PIN, .pin = PIN_RING},
    [MARK_CENTER] = {N_("Neighbors’ center"), OVERLAY_GUIDES, SWATCH_PIN, .pin = PIN_DOT},
    [MARK_SLOT] = {N_("Slot"), OVERLAY_GUIDES, SWATCH_PIN, .pin = PIN_DIAMOND},
    [MARK_MIDPOINT] = {N_("Midpoint"), OVERLAY_GUIDES, SWATCH_PIN, .pin = PIN_RING},
    [MARK_HIDING_PLACE] = {N_("Hiding place"), OVERLAY_GUIDES, SWATCH_PIN, .pin = PIN_DIAMOND},
};

bool mark_is_on(const Painting *painting, Mark mark)
{
    return overlay_is_on(painting, MARKS[mark].overlay);
}

Stroke mark_stroke(Mark mark, Color color, double alpha)
{
    return (Stroke){color, alpha, MARKS[mark].width, MARKS[mark].dash};
}

Pin mark_pin(Mark mark)
{
    return MARKS[mark].pin;
}

void mark_seen(Painting *painting, Mark mark, Color color)
{
    if (!painting->sightings[mark].is_current)
        painting->sightings[mark] = (Sighting){true, true, frame_time(painting->frame), color};
}

static bool is_listed(const Painting *painting, Mark mark)
{
    const Sighting *sighting = &painting->sightings[mark];
    double age = frame_time(painting->frame) - sighting->time;
    return sighting->is_current || (painting->shown->is_moving && sighting->was_seen &&
                                    mark_is_on(painting, mark) && age >= 0 && age < LINGER_SECONDS);
}

static double swatch_width(Mark mark)
{
    return MARKS[mark].swatch <= SWATCH_LINE || mark == MARK_TARGET ? 24 : 16;
}

static void paint_swatch(const Painting *painting, Mark mark, Point left)
{
    View pixels = view_of_pixels(painting->view);
    Color color = painting->sightings[mark].color;
    Stroke stroke = mark_stroke(mark, color, 1);
    Point right = {left.x + swatch_width(mark), left.y};
    Point middle = {left.x + swatch_width(mark) / 2, left.y};
    switch (MARKS[mark].swatch) {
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
    case SWATCH_GHOST:
        draw_ghost(painting->cr, &pixels, (Pose){middle, {1, 0}}, color, 1);
        break;
    case SWATCH_PIN:
        draw_pin(painting->cr, &pixels, middle, MARKS[mark].pin, color, 1);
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

// Entries flow into rows, in a card in the bottom left corner.
static void paint_entries(Painting *painting, double right)
{
    PangoLayout *texts[N_MARKS] = {0};
    Point places[N_MARKS];
    Point next = {0, 0};
    double width = 0;
    for (Mark mark = 0; mark < N_MARKS; mark++) {
        if (!is_listed(painting, mark))
            continue;
        texts[mark] = text_new(painting->cr, _(MARKS[mark].label), false);
        double entry = swatch_width(mark) + GAP + text_size(texts[mark]).x;
        if (next.x > 0 && next.x + entry > right - MARGIN - 2 * PADDING)
            next = (Point){0, next.y + ROW_HEIGHT};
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
        paint_swatch(painting, mark, left);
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
