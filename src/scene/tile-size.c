#include "scene/tile-size.h"

#include <math.h>

#include "scene/variants.h"

enum { SMALLEST_TILE = 8, LARGEST_TILE = 512, MOST_EDGES = 200 }; // Every slider asks.

static const double ODD_SHARE = 0.2; // Some tiles have collision shapes of their own.

// Of the polygons' edges that run along an axis.
static int list_edge_lengths(const Scene *scene, double lengths[MOST_EDGES])
{
    int found = 0;
    for (int i = 0; i < scene->n_obstacles && found < MOST_EDGES; i++) {
        int count = 0;
        const Point *points = obstacle_points(&scene->obstacles[i], &count);
        for (int p = 0; count > 2 && p < count && found < MOST_EDGES; p++) {
            Point edge = point_sub(points[(p + 1) % count], points[p]);
            if ((edge.x == 0) != (edge.y == 0))
                lengths[found++] = point_length(edge);
        }
    }
    return found;
}

// The walls tell it, so it holds for a level from any editor. 0 for none.
static int find_tile_size(const Scene *scene)
{
    double lengths[MOST_EDGES];
    int count = list_edge_lengths(scene, lengths);
    for (int size = LARGEST_TILE; size >= SMALLEST_TILE && count > 0; size--) {
        int odd = 0, most_odd = (int)(ODD_SHARE * count);
        for (int i = 0; i < count && odd <= most_odd; i++)
            odd += lengths[i] != size * trunc(lengths[i] / size);
        if (odd <= most_odd)
            return size;
    }
    return 0;
}

double tile_scale(const Scene *scene)
{
    // A world that was drawn by hand lies around the origin, and its boxes only snap to the grid.
    bool is_level = scene->units == UNITS_PIXELS && !point_equal(scene->center, (Point){0, 0});
    int size = is_level ? find_tile_size(scene) : 0;
    return size > 0 ? fmin((double)size / PIXELS_PER_METER, 1) : 1;
}

double usual_scale(const Scene *scene, Quantity quantity)
{
    return quantity_scale(quantity, scene->units) *
           (quantity_has_length(quantity) ? tile_scale(scene) : 1);
}

void scale_to_tiles(Scene *scene, int group, int owner)
{
    Preset *preset = &scene->groups[group].preset;
    double scale = tile_scale(scene);
    g_autofree VariantTable *table = g_new(VariantTable, 1);
    preset_get_variants(preset, table);
    for (int row = 0; row < table->count; row++)
        if (table->rows[row].owner == owner &&
            quantity_has_length(table->rows[row].setting->quantity))
            for (int variant = 0; variant < MAX_VARIANTS; variant++)
                table->rows[row].values[variant] =
                    round(1e8 * scale * table->rows[row].values[variant]) / 1e8;
    preset_set_variants(preset, table, preset->variant, NULL);
}
