#include "sim/atlas.h"

#include <string.h>

#include "laws/hide.h"
#include "scene/box.h"
#include "sim/agents.h"

enum { MAX_SIDE = 256, MAX_ENTRIES = 4 << 20, CROWDED = 24 };

// An atlas serves for margins down to this many times smaller than its own.
static const double SLACK = 1.25;

G_STATIC_ASSERT(MAX_OBSTACLES + 4 <= G_MAXINT16);

typedef struct {
    double column, row, size; // In cells.
    int patch;                // For a square of one cell or less.
    double allowance;         // The most entries that it and its parts may take.
    Nearby nearby;
} Square;

// An obstacle's middle as seen from a place, and how far from that its hiding place can be.
typedef struct {
    Point direction;
    double distance, behind;
} Bearing;

typedef struct {
    Atlas *atlas;
    GArray *patches, *entries;
    Bearing *bearings; // Room for one to each obstacle.
} Survey;

static double distance_to_surface(const Atlas *atlas, int index, Point place)
{
    const Obstacle *obstacle = &atlas->obstacles[index];
    Point nearest = segment_nearest(obstacle->from, obstacle->to, place);
    return point_distance(nearest, place) - obstacle->radius;
}

static Nearby those_within(const Atlas *atlas, Point center, double half_side, Nearby candidates,
                           guint16 *kept)
{
    Nearby nearby = {kept};
    for (int i = 0; i < candidates.count; i++) {
        kept[nearby.count] = candidates.indices[i];
        nearby.count += distance_to_surface(atlas, candidates.indices[i], center) <=
                        atlas->margin + G_SQRT2 * half_side;
    }
    return nearby;
}

static Bearing bearing_of(const Atlas *atlas, int index, Point place)
{
    const Obstacle *obstacle = &atlas->obstacles[index];
    Point offset = point_sub(point_scale(point_add(obstacle->from, obstacle->to), 0.5), place);
    double distance = MAX(point_length(offset), 1e-9);
    double stretch = obstacle_is_circle(obstacle) ? 1 : HIDING_STRETCH;
    return (Bearing){point_scale(offset, 1 / distance), distance,
                     (obstacle->radius + atlas->margin) * stretch};
}

// Drops those whose hiding place is further than the surest one's from all over the square. Across
// it, two distances drift apart only as much as their directions differ, and as the square is near.
static Nearby those_nearest(const Survey *survey, Point center, double half_side, Nearby candidates,
                            guint16 *kept)
{
    Bearing surest = {.distance = INFINITY};
    for (int i = 0; i < candidates.count; i++) {
        Bearing own = survey->bearings[i] =
            bearing_of(survey->atlas, candidates.indices[i], center);
        if (own.distance + own.behind < surest.distance + surest.behind)
            surest = own;
    }
    // The laws compare floats.
    double bound = (surest.distance + surest.behind) * (1 + 1e-6);
    double bulge = half_side * half_side / surest.distance;
    Nearby nearby = {kept};
    for (int i = 0; i < candidates.count; i++) {
        Bearing own = survey->bearings[i];
        Point turn = point_sub(own.direction, surest.direction);
        double drift = half_side * (fabs(turn.x) + fabs(turn.y)) + bulge;
        kept[nearby.count] = candidates.indices[i];
        nearby.count += own.distance - own.behind <= bound + MIN(drift, 2 * G_SQRT2 * half_side);
    }
    return nearby;
}

// Copies those of the candidates that can matter somewhere in a square.
static Nearby narrow_down(const Survey *survey, Square square, Nearby candidates, guint16 *kept)
{
    const Atlas *atlas = survey->atlas;
    double half_side = square.size / 2 / atlas->per_cell;
    Point center = {atlas->corner.x + square.column / atlas->per_cell + half_side,
                    atlas->corner.y + square.row / atlas->per_cell + half_side};
    Nearby nearby = atlas->kind == ATLAS_WITHIN
                        ? those_within(atlas, center, half_side, candidates, kept)
                        : those_nearest(survey, center, half_side, candidates, kept);
    for (int i = 0; i < nearby.count && candidates.has_walls && !nearby.has_walls; i++)
        nearby.has_walls = !obstacle_is_circle(&atlas->obstacles[kept[i]]);
    return nearby;
}

static void list_for(Survey *survey, Square square)
{
    Patch *patches = (Patch *)survey->patches->data;
    Patch patch = {(int)survey->entries->len, (gint16)square.nearby.count, square.nearby.has_walls};
    g_array_append_vals(survey->entries, square.nearby.indices, patch.count);
    patches[square.patch] = patch;
    for (int row = 0; row < (int)square.size; row++)
        for (int column = 0; column < (int)square.size; column++)
            patches[square.patch + row * survey->atlas->side + column] = patch;
}

// Cells are quartered further where obstacles crowd into a small part of a wide scene.
static bool is_worth_quartering(const Atlas *atlas, Square square)
{
    if (square.size > 1)
        return square.nearby.count > 0;
    return square.nearby.count > CROWDED && square.size / atlas->per_cell > atlas->margin;
}

static void survey_square(Survey *survey, Square square)
{
    if (!is_worth_quartering(survey->atlas, square)) {
        list_for(survey, square);
        return;
    }
    g_autofree guint16 *kept = g_new0(guint16, 4 * (size_t)square.nearby.count);
    Square quarters[4];
    double total = 0, half = square.size / 2;
    for (int i = 0; i < 4; i++) {
        quarters[i] = (Square){square.column + (i & 1) * half, square.row + (i >> 1) * half, half};
        quarters[i].patch =
            square.size > 1 ? (int)quarters[i].row * survey->atlas->side + (int)quarters[i].column
                            : (int)survey->patches->len + i;
        quarters[i].nearby = narrow_down(survey, quarters[i], square.nearby,
                                         kept + (ptrdiff_t)i * square.nearby.count);
        total += quarters[i].nearby.count;
    }
    // Where obstacles overlap, smaller squares would only repeat their long lists.
    if (total > square.allowance) {
        list_for(survey, square);
        return;
    }
    if (square.size <= 1) {
        g_array_index(survey->patches, Patch, square.patch) = (Patch){quarters[0].patch, -1};
        g_array_set_size(survey->patches, survey->patches->len + 4);
    }
    for (int i = 0; i < 4; i++) {
        quarters[i].allowance = square.allowance * quarters[i].nearby.count / fmax(total, 1);
        survey_square(survey, quarters[i]);
    }
}

// Covers every place where an obstacle is within the margin and, for hiding, the world and more.
static void lay_out(Atlas *atlas, Point world_size)
{
    Box box =
        atlas->kind == ATLAS_WITHIN ? EMPTY_BOX : (Box){point_scale(world_size, -1), world_size};
    for (int i = 0; i < atlas->n_obstacles; i++)
        box = box_union(box, obstacle_box(&atlas->obstacles[i], atlas->margin));
    atlas->side = 16;
    while (atlas->side < MAX_SIDE && atlas->side * atlas->side < 32 * atlas->n_obstacles)
        atlas->side *= 2;
    atlas->corner = box.min;
    atlas->per_cell = atlas->side / fmax(box_size(box).x, box_size(box).y);
}

static void survey_all(Atlas *atlas)
{
    g_autofree guint16 *indices = g_new(guint16, atlas->n_obstacles);
    g_autofree Bearing *bearings = g_new(Bearing, atlas->n_obstacles);
    Nearby all = {indices, atlas->n_obstacles};
    for (int i = 0; i < all.count; i++) {
        indices[i] = (guint16)i;
        all.has_walls |= !obstacle_is_circle(&atlas->obstacles[i]);
    }

    int outside = atlas->side * atlas->side;
    Survey survey = {atlas, g_array_new(FALSE, TRUE, sizeof(Patch)),
                     g_array_new(FALSE, FALSE, sizeof(guint16)), bearings};
    g_array_set_size(survey.patches, outside + 1);
    survey_square(&survey, (Square){0, 0, atlas->side, 0, MAX_ENTRIES, all});
    if (atlas->kind == ATLAS_NEAREST)
        list_for(&survey, (Square){.patch = outside, .nearby = all});
    g_array_append_vals(survey.entries, indices, all.count);
    atlas->patches = (Patch *)g_array_free(survey.patches, FALSE);
    atlas->entries = (guint16 *)g_array_free(survey.entries, FALSE);
}

static bool is_about_the_same(const Atlas *atlas, const Atlas *wanted)
{
    return atlas->kind == wanted->kind && atlas->n_obstacles == wanted->n_obstacles &&
           atlas->margin >= wanted->margin / SLACK && atlas->margin <= wanted->margin * SLACK &&
           memcmp(atlas->obstacles, wanted->obstacles, atlas->n_obstacles * sizeof(Obstacle)) == 0;
}

Atlas *atlas_for(const Scene *scene, AtlasKind kind, double margin, const GPtrArray *known)
{
    int count = scene->n_obstacles + (kind == ATLAS_WITHIN && scene->edges == EDGES_WALLS ? 4 : 0);
    if (count == 0)
        return NULL;
    // The laws work in floats, so they may see a little further than the exact margin.
    Atlas wanted = {kind, margin * 1.001 + 1e-3, count, g_new(Obstacle, count)};
    for (int i = 0; i < count; i++)
        wanted.obstacles[i] = i < scene->n_obstacles
                                  ? scene->obstacles[i]
                                  : world_edge(scene->size, i - scene->n_obstacles, y_up(scene));

    bool is_growing = false;
    for (guint i = 0; i < known->len; i++) {
        Atlas *atlas = known->pdata[i];
        if (!is_about_the_same(atlas, &wanted))
            continue;
        if (atlas->margin >= wanted.margin) {
            g_free(wanted.obstacles);
            return g_atomic_rc_box_acquire(atlas);
        }
        is_growing = true;
    }
    // A slider on its way up would otherwise need a new atlas at every notch.
    wanted.margin *= is_growing ? 0.99 * SLACK : 1;
    lay_out(&wanted, scene->size);
    survey_all(&wanted);
    return g_atomic_rc_box_dup(sizeof wanted, &wanted);
}

static void atlas_clear(gpointer data)
{
    Atlas *atlas = data;
    g_free(atlas->obstacles);
    g_free(atlas->patches);
    g_free(atlas->entries);
}

void atlas_unref(Atlas *atlas)
{
    g_atomic_rc_box_release_full(atlas, atlas_clear);
}
