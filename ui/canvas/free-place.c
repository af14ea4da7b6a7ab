#include "canvas/free-place.h"

#include <math.h>

#include "scene/edit.h"

enum { PLACES_TRIED = 2000, PROBES = 8 };

bool place_is_open(const Scene *scene, const Solids *solids, Point place)
{
    return box_contains(world_box(scene), place) && !solids_enclose(solids, place);
}

static bool has_room(const Scene *scene, const Solids *solids, const GArray *taken, Point place,
                     double radius)
{
    for (int i = 0; i < PROBES; i++) {
        Point direction = {cos(2 * G_PI * i / PROBES), sin(2 * G_PI * i / PROBES)};
        if (!place_is_open(scene, solids, point_along(place, direction, radius)))
            return false;
    }
    for (guint i = 0; i < taken->len; i++)
        if (point_distance(place, g_array_index(taken, Point, i)) < 3 * radius)
            return false;
    return place_is_open(scene, solids, place);
}

// Goes outward as a sunflower's seeds do.
Point free_place_near(const Scene *scene, const Solids *solids, const GArray *taken, Point start,
                      double radius)
{
    double pixels = units_ratio(scene->units, UNITS_PIXELS); // In one unit.
    double spacing = fmax(radius / 2, 4 / pixels);
    for (int i = 0; i < 2 * PLACES_TRIED; i++) {
        int seed = i % PLACES_TRIED;
        double angle = seed * G_PI * (3 - sqrt(5)), away = spacing * sqrt(seed);
        Point place = point_along(start, (Point){cos(angle), sin(angle)}, away);
        place = (Point){round(place.x * pixels) / pixels, round(place.y * pixels) / pixels};
        if (has_room(scene, solids, taken, place, i < PLACES_TRIED ? radius : 1 / pixels))
            return place;
    }
    return start;
}
