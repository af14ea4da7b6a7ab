#include "canvas/snap.h"

#include "draw/obstacles.h"

static const double CORNER_REACH = 8; // Pixels: less than any snap_step().

double snap_step(const View *view)
{
    return round_size_above(grid_spacing(view) / 5.01);
}

double tidy_number(const View *view, double number, bool to_grid)
{
    double step = to_grid ? snap_step(view) : round_size_above(1 / view->zoom);
    double steps = round(number / step);
    // Dividing by 10 gives the nearest double to 0.3, where multiplying by 0.1 does not.
    double tidy = step < 1 ? steps / round(1 / step) : steps * step;
    return CLAMP(tidy, -MAX_COORDINATE, MAX_COORDINATE) + 0.0;
}

Point tidy_point(const View *view, Point point, bool to_grid)
{
    return (Point){tidy_number(view, point.x, to_grid), tidy_number(view, point.y, to_grid)};
}

Point snap_point(const Scene *scene, const View *view, Point point, bool snaps)
{
    Point snapped = tidy_point(view, point, snaps);
    double nearest = CORNER_REACH / view->zoom;
    for (int i = 0; i < scene->n_obstacles && snaps; i++) {
        int count = 0;
        const Point *corners = obstacle_points(&scene->obstacles[i], &count);
        if (!obstacle_drawing(&scene->obstacles[i])->has_corners)
            continue;
        for (const Point *corner = corners; corner < corners + count; corner++) {
            if (point_distance(*corner, point) < nearest) {
                nearest = point_distance(*corner, point);
                snapped = *corner;
            }
        }
    }
    return snapped;
}

Point tidy_sum(Point point, Point shift)
{
    const double places = 1e9;
    Point sum = point_add(point, shift);
    return (Point){round(sum.x * places) / places, round(sum.y * places) / places};
}
