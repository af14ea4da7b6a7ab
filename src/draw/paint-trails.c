// Paints trails, fading from each agent back.
#include "draw/painting.h"
#include "draw/raster.h"

enum { FADE_STAGES = 12 };

// A trail's points, with the newest replaced by where its agent is shown. Returns their number.
static int shown_points(const Painting *painting, const Trail *trail, Point *points)
{
    int count = MAX(trail->count, 1);
    memcpy(points, trail->points, trail->count * sizeof(Point));
    Point head = shown_pose(painting->shown, trail->owner).at;
    if (count < 2 || !move_wraps(painting->scene, points[count - 2], head))
        points[count - 1] = head;
    return count;
}

static void stroke_trail(const Painting *painting, const Trail *trail, const Point *points,
                         int count)
{
    bool is_of_chosen_group = trail->owner.group == painting->frame->chosen.group;
    Color color = group_color(trail->owner.group, painting->view->dark);
    double strength = !trail->is_long ? 0.45 : is_of_chosen_group ? 0.6 : QUIET_ALPHA;
    int stages = trail->is_long ? FADE_STAGES : 2;
    for (int stage = 0; stage < stages; stage++) {
        int first = (count - 1) * stage / stages;
        int last = (count - 1) * (stage + 1) / stages;
        double youth = (stage + 1.0) / stages;
        Stroke stroke = {color, strength * (0.15 + 0.85 * youth),
                         trail->is_long ? 1.2 + 1.3 * youth : 1.2, .has_flat_ends = true};
        if (last > first)
            draw_polyline(painting->cr, painting->view, points + first, last - first + 1, stroke);
    }
}

static void plot_trail(const Painting *painting, const Raster *raster, const Trail *trail,
                       const Point *points, int count, int most)
{
    guint32 color = raster_color(group_color(trail->owner.group, painting->view->dark));
    Point to = view_to_screen(painting->view, points[count - 1]);
    for (int age = 1; age < MIN(count, most); age++) {
        Point from = view_to_screen(painting->view, points[count - 1 - age]);
        raster_line(raster, from, to, 1.2, color, 80 * (most - age) / most);
        to = from;
    }
}

// The more short trails there are, the less of each is shown.
static void plot_short_trails(const Painting *painting)
{
    const Trails *trails = painting->frame->trails;
    Point points[LONG_TRAIL_POINTS];
    int most = CLAMP(4000 / MAX(trails_count(trails), 1), 3, SHORT_TRAIL_POINTS);
    Raster raster = raster_begin(painting->cr, painting->view);
    for (int i = 0; i < trails_count(trails); i++) {
        const Trail *trail = trails_get(trails, i);
        if (!trail->is_long)
            plot_trail(painting, &raster, trail, points, shown_points(painting, trail, points),
                       most);
    }
    raster_end(&raster);
}

void paint_trails(Painting *painting)
{
    const Trails *trails = painting->frame->trails;
    if (!trails || !overlay_is_on(painting, OVERLAY_TRAILS))
        return;
    bool plots = draws_pixels(painting->cr);
    if (plots)
        plot_short_trails(painting);
    Point points[LONG_TRAIL_POINTS];
    for (int i = 0; i < trails_count(trails); i++) {
        const Trail *trail = trails_get(trails, i);
        if (trail->is_long || !plots)
            stroke_trail(painting, trail, points, shown_points(painting, trail, points));
    }
}
