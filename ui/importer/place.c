#include "importer/place.h"

#include <math.h>

#include "import/apply.h"
#include "scene/edit.h"
#include "sim/solids.h"

enum { PLACES_TRIED = 2000, PROBES = 8, MOST_MOVED = 200 };

static bool is_open(const Scene *scene, const Solids *solids, Point place)
{
    return box_contains(world_box(scene), place) && !solids_enclose(solids, place);
}

static bool has_room(const Scene *scene, const Solids *solids, const GArray *taken, Point place,
                     double radius)
{
    for (int i = 0; i < PROBES; i++) {
        Point direction = {cos(2 * G_PI * i / PROBES), sin(2 * G_PI * i / PROBES)};
        if (!is_open(scene, solids, point_along(place, direction, radius)))
            return false;
    }
    for (guint i = 0; i < taken->len; i++)
        if (point_distance(place, g_array_index(taken, Point, i)) < 3 * radius)
            return false;
    return is_open(scene, solids, place);
}

// Goes outward as a sunflower's seeds do. A body that fits nowhere gets a place for its center.
static Point free_place_near(const Scene *scene, const Solids *solids, const GArray *taken,
                             Point start, double radius)
{
    double spacing = fmax(radius / 2, 4);
    for (int i = 0; i < 2 * PLACES_TRIED; i++) {
        int seed = i % PLACES_TRIED;
        double angle = seed * G_PI * (3 - sqrt(5)), away = spacing * sqrt(seed);
        Point place = {round(start.x + away * cos(angle)), round(start.y + away * sin(angle))};
        if (has_room(scene, solids, taken, place, i < PLACES_TRIED ? radius : 1))
            return place;
    }
    return start;
}

// Starts from another world keep their places relative to its edges.
static void move_starts(Scene *scene, Box former, bool is_same_world)
{
    g_autoptr(Solids) solids = solids_for(scene, NULL);
    g_autoptr(GArray) taken = g_array_new(FALSE, FALSE, sizeof(Point));
    Box world = world_box(scene);
    for (int group = 0; group < scene->n_groups; group++) {
        const PointList *at = scene->groups[group].at;
        g_autoptr(PointList) starts = at ? point_list_of(at->points, at->count) : NULL;
        for (int i = 0; starts && i < starts->count; i++) {
            Point *start = &starts->points[i], from = point_sub(*start, former.min);
            if (!is_same_world)
                *start = (Point){round(from.x * scene->size.x / box_size(former).x),
                                 round(from.y * scene->size.y / box_size(former).y)};
            if (taken->len == MOST_MOVED || (is_same_world && is_open(scene, solids, *start)))
                continue;
            *start = free_place_near(scene, solids, taken, box_clamp(world, *start),
                                     scene->groups[group].preset.body.radius);
            g_array_append_val(taken, *start);
        }
        if (starts)
            scene_set_starts(scene, group, starts->points, starts->count, NULL);
    }
}

bool place_level(const Workbench *workbench, const Level *level, bool keeps_groups, GError **error)
{
    SlDocument *document = workbench->document;
    g_autoptr(Scene) former =
        keeps_groups ? scene_copy(sl_document_get_scene(document)) : scene_new(UNITS_PIXELS);
    g_autoptr(GFile) folder = keeps_groups ? sl_document_dup_folder(document) : NULL;
    Scene *scene = scene_convert_units(former, UNITS_PIXELS, error)
                       ? scene_with_level(former, level, folder, error)
                       : NULL;
    if (!scene)
        return false;
    // A scene that is already in a game's coordinates has its corner at the origin.
    bool is_same_world = point_equal(world_box(former).min, (Point){0, 0});
    if (keeps_groups) {
        move_starts(scene, world_box(former), is_same_world);
        sl_document_edit(document, scene, NULL);
    } else {
        sl_document_load(document, scene, NULL);
        sl_document_mark_unsaved(document);
    }
    if (!is_same_world)
        gtk_widget_activate_action(GTK_WIDGET(workbench->canvas), "canvas.fit", NULL);
    return true;
}
