#include "importer/place.h"

#include <math.h>

#include "canvas/free-place.h"
#include "import/apply.h"
#include "scene/edit.h"
#include "scene/tile-size.h"

enum { MOST_MOVED = 200 };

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
            if (taken->len == MOST_MOVED || (is_same_world && place_is_open(scene, solids, *start)))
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
        double scale =
            sl_document_get_scene(document)->units == UNITS_METERS ? tile_scale(scene) : 1;
        for (int group = 0; group < scene->n_groups; group++)
            preset_rescale(&scene->groups[group].preset, scale, false, NULL);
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
