#include "sim/obstacle-grid.h"

#include "laws/hide.h"
#include "scene/box.h"

enum { MAX_SIDE = 256, MAX_ENTRIES = 4 << 20, CROWDED = 24 };

// A grid serves for margins down to this many times smaller than its own.
static const double SLACK = 1.25;

typedef struct {
    double column, row, size; // In cells.
    int cell;                 // For a square of one cell or less.
    double allowance;         // The most entries that it and its parts may take.
    Nearby nearby;
} Square;

// An obstacle's middle as seen from a place, and how far from that its hiding place can be.
typedef struct {
    Point direction;
    double distance, behind;
} Bearing;

typedef struct {
    ObstacleGrid *grid;
    GArray *cells, *entries;
    Bearing *bearings; // Room for one to each obstacle.
} GridBuilder;

static bool is_segment(const Capsule *capsule)
{
    return !point_equal(capsule->from, capsule->to);
}

static double distance_to_surface(const ObstacleGrid *grid, int index, Point place)
{
    const Capsule *obstacle = &grid->obstacles[index];
    Point nearest = segment_nearest(obstacle->from, obstacle->to, place);
    return point_distance(nearest, place) - obstacle->radius;
}

static Nearby those_within(const ObstacleGrid *grid, Point center, double half_side,
                           Nearby candidates, int *kept)
{
    Nearby nearby = {kept};
    for (int i = 0; i < candidates.count; i++) {
        kept[nearby.count] = candidates.indices[i];
        nearby.count += distance_to_surface(grid, candidates.indices[i], center) <=
                        grid->margin + G_SQRT2 * half_side;
    }
    return nearby;
}

static Bearing bearing_of(const ObstacleGrid *grid, int index, Point place)
{
    const Capsule *obstacle = &grid->obstacles[index];
    Point offset = point_sub(point_scale(point_add(obstacle->from, obstacle->to), 0.5), place);
    double distance = MAX(point_length(offset), 1e-9);
    double stretch = is_segment(obstacle) ? HIDING_STRETCH : 1;
    return (Bearing){point_scale(offset, 1 / distance), distance,
                     (obstacle->radius + grid->margin) * stretch};
}

// Drops those whose hiding place is further than the surest one's from all over the square. Across
// it, two distances drift apart only as much as their directions differ, and as the square is near.
static Nearby those_nearest(const GridBuilder *builder, Point center, double half_side,
                            Nearby candidates, int *kept)
{
    Bearing surest = {.distance = INFINITY};
    for (int i = 0; i < candidates.count; i++) {
        Bearing own = builder->bearings[i] =
            bearing_of(builder->grid, candidates.indices[i], center);
        // An edge of a polygon hides from one side only, so it is never sure.
        if (builder->grid->obstacles[candidates.indices[i]].side == 0 &&
            own.distance + own.behind < surest.distance + surest.behind)
            surest = own;
    }
    // The laws compare floats.
    double bound = (surest.distance + surest.behind) * (1 + 1e-6);
    double bulge = half_side * half_side / surest.distance;
    Nearby nearby = {kept};
    for (int i = 0; i < candidates.count; i++) {
        Bearing own = builder->bearings[i];
        Point turn = point_sub(own.direction, surest.direction);
        double drift = half_side * (fabs(turn.x) + fabs(turn.y)) + bulge;
        kept[nearby.count] = candidates.indices[i];
        nearby.count += own.distance - own.behind <= bound + MIN(drift, 2 * G_SQRT2 * half_side);
    }
    return nearby;
}

// Copies those of the candidates that can matter somewhere in a square.
static Nearby narrow_down(const GridBuilder *builder, Square square, Nearby candidates, int *kept)
{
    const ObstacleGrid *grid = builder->grid;
    double half_side = square.size / 2 / grid->per_cell;
    Point center = {grid->corner.x + square.column / grid->per_cell + half_side,
                    grid->corner.y + square.row / grid->per_cell + half_side};
    Nearby nearby = grid->kind == OBSTACLES_WITHIN
                        ? those_within(grid, center, half_side, candidates, kept)
                        : those_nearest(builder, center, half_side, candidates, kept);
    for (int i = 0; i < nearby.count && candidates.has_walls && !nearby.has_walls; i++)
        nearby.has_walls = is_segment(&grid->obstacles[kept[i]]);
    return nearby;
}

static void list_for(GridBuilder *builder, Square square)
{
    Cell *cells = (Cell *)builder->cells->data;
    Cell cell = {(int)builder->entries->len, square.nearby.count, square.nearby.has_walls};
    g_array_append_vals(builder->entries, square.nearby.indices, cell.count);
    cells[square.cell] = cell;
    for (int row = 0; row < (int)square.size; row++)
        for (int column = 0; column < (int)square.size; column++)
            cells[square.cell + row * builder->grid->side + column] = cell;
}

// Cells are quartered further where obstacles crowd into a small part of a wide scene.
static bool is_worth_quartering(const ObstacleGrid *grid, Square square)
{
    if (square.size > 1)
        return square.nearby.count > 0;
    return square.nearby.count > CROWDED && square.size / grid->per_cell > grid->margin;
}

static void fill_square(GridBuilder *builder, Square square)
{
    if (!is_worth_quartering(builder->grid, square)) {
        list_for(builder, square);
        return;
    }
    g_autofree int *kept = g_new0(int, 4 * (size_t)square.nearby.count);
    Square quarters[4];
    double total = 0, half = square.size / 2;
    for (int i = 0; i < 4; i++) {
        quarters[i] = (Square){square.column + (i & 1) * half, square.row + (i >> 1) * half, half};
        quarters[i].cell =
            square.size > 1 ? (int)quarters[i].row * builder->grid->side + (int)quarters[i].column
                            : (int)builder->cells->len + i;
        quarters[i].nearby = narrow_down(builder, quarters[i], square.nearby,
                                         kept + (ptrdiff_t)i * square.nearby.count);
        total += quarters[i].nearby.count;
    }
    // Where obstacles overlap, smaller squares would only repeat their long lists.
    if (total > square.allowance) {
        list_for(builder, square);
        return;
    }
    if (square.size <= 1) {
        g_array_index(builder->cells, Cell, square.cell) = (Cell){quarters[0].cell, -1};
        g_array_set_size(builder->cells, builder->cells->len + 4);
    }
    for (int i = 0; i < 4; i++) {
        quarters[i].allowance = square.allowance * quarters[i].nearby.count / fmax(total, 1);
        fill_square(builder, quarters[i]);
    }
}

// Covers every place where an obstacle is within the margin and, for hiding, the world and more.
static void lay_out(ObstacleGrid *grid)
{
    Box world = grid->solids->world;
    Box box = grid->kind == OBSTACLES_WITHIN
                  ? EMPTY_BOX
                  : box_around(box_center(world), point_scale(box_size(world), 2));
    for (int i = 0; i < grid->n_obstacles; i++)
        box = box_union(box, capsule_box(&grid->obstacles[i], grid->margin));
    grid->side = 16;
    while (grid->side < MAX_SIDE && grid->side * grid->side < 32 * grid->n_obstacles)
        grid->side *= 2;
    grid->corner = box.min;
    grid->per_cell = grid->side / fmax(box_size(box).x, box_size(box).y);
}

static void fill_grid(ObstacleGrid *grid)
{
    g_autofree int *indices = g_new(int, grid->n_obstacles);
    g_autofree Bearing *bearings = g_new(Bearing, grid->n_obstacles);
    Nearby all = {indices, grid->n_obstacles};
    for (int i = 0; i < all.count; i++) {
        indices[i] = i;
        all.has_walls |= is_segment(&grid->obstacles[i]);
    }

    int outside = grid->side * grid->side;
    GridBuilder builder = {grid, g_array_new(FALSE, TRUE, sizeof(Cell)),
                           g_array_new(FALSE, FALSE, sizeof(int)), bearings};
    g_array_set_size(builder.cells, outside + 1);
    fill_square(&builder, (Square){0, 0, grid->side, 0, MAX_ENTRIES, all});
    if (grid->kind == OBSTACLES_NEAREST)
        list_for(&builder, (Square){.cell = outside, .nearby = all});
    g_array_append_vals(builder.entries, indices, all.count);
    grid->cells = (Cell *)g_array_free(builder.cells, FALSE);
    grid->entries = (int *)g_array_free(builder.entries, FALSE);
}

static bool is_about_the_same(const ObstacleGrid *grid, const ObstacleGrid *wanted)
{
    return grid->kind == wanted->kind && grid->solids == wanted->solids &&
           grid->margin >= wanted->margin / SLACK && grid->margin <= wanted->margin * SLACK;
}

ObstacleGrid *obstacle_grid_for(Solids *solids, ObstacleGridKind kind, double margin,
                                const GPtrArray *known)
{
    int count = kind == OBSTACLES_WITHIN ? solids->count : solids->n_of_obstacles;
    if (count == 0)
        return NULL;
    // The laws work in floats, so they may see a little further than the exact margin.
    ObstacleGrid wanted = {kind, margin * 1.001 + 1e-3, solids, count, solids->capsules};

    bool is_growing = false;
    for (guint i = 0; i < known->len; i++) {
        ObstacleGrid *grid = known->pdata[i];
        if (!is_about_the_same(grid, &wanted))
            continue;
        if (grid->margin >= wanted.margin)
            return g_atomic_rc_box_acquire(grid);
        is_growing = true;
    }
    // A slider on its way up would otherwise need a new grid at every notch.
    wanted.margin *= is_growing ? 0.99 * SLACK : 1;
    lay_out(&wanted);
    fill_grid(&wanted);
    solids_ref(solids);
    return g_atomic_rc_box_dup(sizeof wanted, &wanted);
}

static void obstacle_grid_clear(gpointer data)
{
    ObstacleGrid *grid = data;
    solids_unref(grid->solids);
    g_free(grid->cells);
    g_free(grid->entries);
}

void obstacle_grid_unref(ObstacleGrid *grid)
{
    g_atomic_rc_box_release_full(grid, obstacle_grid_clear);
}
