// A group's members as the game shows them, and the grid that finds the neighbors among them.
#pragma once

#include "laws/motion.h"
#include "runtime/box-tree.h"

// A group this small is not worth sorting into cells. A cell with more members gives a sample.
enum { FEW_MEMBERS = 32, FEW_SEEKERS = 16, CELL_SAMPLE = 64, MAX_CELL_SAMPLE = 1024 };

// The simulator takes members through the grid in batches, and each batch reads its own sample.
enum { BATCH_SIZE = 16, CHUNK_SIZE = 1024, MEMBERS_PER_GROUP = 1048576 };

// Members sorted by the key of their cell, which is (row * width + column) modulo the number of
// keys. Far cells that share a key only add candidates.
typedef struct {
    double cell_size;
    double y_sign; // From the game's y to the scene's.
    int sample;    // The most that is read from one cell.
    int key_count;
    int width;
    int rows;    // Of cells to look through: 3, or 1 where one key holds everybody.
    int *starts; // The first two keys follow the last again, so that any three are one run.
    int *keys;   // Of each member.
    int *members;
    Point *places;
    float *weights; // How many members each entry stands for, where cells are sampled.
    int *leaders;   // The first member of each one's batch, where cells are sampled.
    bool is_sampled;
} NeighborGrid;

typedef struct {
    Name name;
    int count;
    Point *positions;
    Vec2 *velocities;
    Vec2 *headings; // Zero for the way that it last moved.
    float *max_speeds;
    float *radii;
    bool *solids;
    bool is_private; // One character reads it under another name, and nobody else sees it.
    NeighborGrid *grids;
    int grid_count; // Those that were built since the members last changed.
    BoxTree tree;
    int seeker_count; // Of those that have looked for the nearest member since then.
} Members;

// The neighbors of each of the agents that are being stepped, as entries of a grid.
typedef struct {
    int *starts;
    int *entries;
    int own_first; // If the agents are in the grid, they are its members from this on; else -1.
} NeighborLists;

LAW void forget_searches(Members *group)
{
    group->grid_count = 0;
    group->seeker_count = 0;
}

ROUTINE void resize_group(Members *group, int count)
{
    group->count = count;
    forget_searches(group);
    RESERVE(group->positions, count);
    RESERVE(group->velocities, count);
    RESERVE(group->headings, count);
    RESERVE(group->max_speeds, count);
    RESERVE(group->radii, count);
    RESERVE(group->solids, count);
}

// Copies the members of a group behind those of another.
ROUTINE void append_members(Members *to, const Members *from)
{
    int first = to->count;
    resize_group(to, first + from->count);
    for (int i = 0; i < from->count; i++) {
        to->positions[first + i] = from->positions[i];
        to->velocities[first + i] = from->velocities[i];
        to->headings[first + i] = from->headings[i];
        to->max_speeds[first + i] = from->max_speeds[i];
        to->radii[first + i] = from->radii[i];
        to->solids[first + i] = from->solids[i];
    }
}

// The greatest top speed and radius among the members.
ROUTINE Other largest_member(const Members *group)
{
    Other largest = (Other){0};
    for (int i = 0; i < group->count; i++) {
        largest.max_speed = most(largest.max_speed, group->max_speeds[i]);
        largest.radius = most(largest.radius, group->radii[i]);
    }
    return largest;
}

// Whether these seekers of the nearest member can use the tree. It is built once enough have asked.
ROUTINE bool has_tree_for(Members *group, int seeker_count)
{
    bool was_built = group->seeker_count > FEW_SEEKERS;
    group->seeker_count += was_built || group->count <= FEW_MEMBERS ? 0 : seeker_count;
    if (!was_built && group->seeker_count > FEW_SEEKERS) {
        RESERVE(group->tree.items, group->count);
        for (int i = 0; i < group->count; i++) {
            group->tree.items[i] = (TreeItem){group->positions[i], 0.0, i};
        }
        build_tree(&group->tree, group->count);
    }
    return group->seeker_count > FEW_SEEKERS;
}

LAW int key_of(const NeighborGrid *grid, Point place)
{
    Point at = point_scale(place, 1.0 / grid->cell_size);
    int key_count = grid->key_count;
    int row = modulo(floor_to_int(at.y * grid->y_sign + 0.5), key_count);
    return modulo(row * grid->width + floor_to_int(at.x + 0.5), key_count);
}

ROUTINE void prepare_samples(NeighborGrid *grid, int count)
{
    const int *starts = grid->starts;
    RESERVE(grid->weights, count);
    RESERVE(grid->leaders, count);
    int first = 0;
    int previous = 0;
    for (int entry = 0; entry < count; entry++) {
        int key = grid->keys[grid->members[entry]];
        bool is_apart =
            key > previous && (key - grid->keys[grid->members[first]] + 3 > grid->width ||
                               starts[key] - starts[previous + 1] > BATCH_SIZE);
        if (is_apart || entry - first == BATCH_SIZE || entry % CHUNK_SIZE == 0) {
            first = entry;
        }
        previous = key;
        grid->leaders[grid->members[entry]] = grid->members[first];
        grid->weights[entry] =
            most((float)(starts[key + 1] - starts[key]) / (float)grid->sample, 1.0f);
    }
}

ROUTINE void repeat_first_keys(NeighborGrid *grid)
{
    int *starts = grid->starts;
    int end = starts[grid->key_count];
    int count = grid->rows == 1 ? 0 : starts[2];
    for (int i = 0; i < count; i++) {
        grid->members[end + i] = grid->members[i];
        grid->places[end + i] = grid->places[i];
    }
    starts[grid->key_count + 1] = grid->rows == 1 ? end : end + starts[1];
    starts[grid->key_count + 2] = end + count;
}

// A counting sort. Members keep their own order within a cell.
ROUTINE void fill_grid(NeighborGrid *grid, const Members *group)
{
    int count = group->count;
    int key_count = count > FEW_MEMBERS ? 256 : 1;
    while (key_count <= count && count > FEW_MEMBERS) {
        key_count *= 2;
    }
    int root = (int)sqrt((double)key_count);
    grid->key_count = key_count;
    grid->width = root + 1 - root % 2;
    grid->rows = key_count > 1 ? 3 : 1;
    RESERVE(grid->starts, key_count + 3);
    RESERVE(grid->keys, count);
    RESERVE(grid->members, 2 * count);
    RESERVE(grid->places, 2 * count);
    int *starts = grid->starts;
    for (int key = 0; key <= key_count; key++) {
        starts[key] = 0;
    }
    bool is_sampled = false;
    for (int i = 0; i < count; i++) {
        int key = key_of(grid, group->positions[i]);
        int size = starts[key] + 1;
        grid->keys[i] = key;
        starts[key] = size;
        if (size > grid->sample) {
            is_sampled = true;
        }
    }
    int total = 0;
    for (int key = 0; key <= key_count; key++) {
        total += starts[key];
        starts[key] = total;
    }
    for (int back = 1; back <= count; back++) {
        int i = count - back;
        int key = grid->keys[i];
        int entry = starts[key] - 1;
        starts[key] = entry;
        grid->members[entry] = i;
        grid->places[entry] = group->positions[i];
    }
    grid->is_sampled = is_sampled;
    if (is_sampled) {
        prepare_samples(grid, count);
    }
    repeat_first_keys(grid);
}

// The index of a group's grid whose cells are as wide as a range.
ROUTINE int find_grid(Members *group, float range, float y_sign, int sample)
{
    double cell_size = greater((double)range, 1e-6) * 1.0001;
    for (int i = 0; i < group->grid_count; i++) {
        if (group->grids[i].cell_size == cell_size && group->grids[i].sample == sample) {
            return i;
        }
    }
    group->grid_count += 1;
    RESERVE(group->grids, group->grid_count);
    NeighborGrid *grid = &group->grids[group->grid_count - 1];
    grid->cell_size = cell_size;
    grid->y_sign = (double)y_sign;
    grid->sample = sample;
    fill_grid(grid, group);
    return group->grid_count - 1;
}

LAW int own_member(const NeighborLists *lists, int seeker)
{
    return lists->own_first < 0 ? -1 : lists->own_first + seeker;
}

// The key of the first of the three by three cells round a seeker, before any modulo.
LAW int corner_key(const NeighborGrid *grid, int own, Point position)
{
    return (own < 0 ? key_of(grid, position) : grid->keys[own]) - (1 + grid->width);
}

// The first of the three keys in a row of those cells.
LAW int row_key(const NeighborGrid *grid, int corner, int row)
{
    return modulo(corner + row * grid->width, grid->key_count);
}

LAW bool is_within(const NeighborGrid *grid, int entry, Point position, float range)
{
    Vec2 back = offset_to(position, grid->places[entry]);
    return dot(back, back) < range * range;
}

// Lists the entries within a cell's size of each seeker.
ROUTINE void list_neighbors(NeighborLists *lists, const NeighborGrid *grid, const Members *seekers)
{
    int most_entries = grid->starts[grid->key_count] + 1;
    int count = 0;
    RESERVE(lists->starts, seekers->count + 1);
    for (int i = 0; i < seekers->count; i++) {
        RESERVE(lists->entries, count + most_entries);
        int *entries = lists->entries;
        Point position = seekers->positions[i];
        int own = own_member(lists, i);
        int corner = corner_key(grid, own, position);
        for (int row = 0; row < grid->rows; row++) {
            int first = row_key(grid, corner, row);
            for (int entry = grid->starts[first]; entry < grid->starts[first + 3]; entry++) {
                bool is_near = is_within(grid, entry, position, (float)grid->cell_size);
                if (!is_interpreted()) {
                    entries[count] = entry;
                    count += (is_near ? 1 : 0) * (grid->members[entry] != own ? 1 : 0);
                } else if (is_near && grid->members[entry] != own) {
                    entries[count] = entry;
                    count += 1;
                }
            }
        }
        lists->starts[i + 1] = count;
    }
}

// The same where some cell is overfull. `step` and the number of the seekers' group in its scene
// choose the samples, which are other ones on each step.
ROUTINE void list_sampled_neighbors(NeighborLists *lists, const NeighborGrid *grid,
                                    const Members *seekers, int group, int step)
{
    int count = 0;
    RESERVE(lists->starts, seekers->count + 1);
    for (int i = 0; i < seekers->count; i++) {
        RESERVE(lists->entries, count + 9 * grid->sample);
        Point position = seekers->positions[i];
        int own = own_member(lists, i);
        int corner = corner_key(grid, own, position);
        long long turn = (long long)step * (grid->sample - 3) + group * MEMBERS_PER_GROUP +
                         (own < 0 ? i : grid->leaders[own]);
        for (int cell = 0; cell < 9; cell++) {
            int key = modulo(corner + cell / 3 * grid->width + cell % 3, grid->key_count);
            int start = grid->starts[key];
            int held = grid->starts[key + 1] - start;
            int first = held > grid->sample ? (int)(turn % held) : 0;
            for (int k = first; k < first + (held > grid->sample ? grid->sample : held); k++) {
                int entry = start + (k < held ? k : k - held);
                if (is_within(grid, entry, position, (float)grid->cell_size) &&
                    grid->members[entry] != own) {
                    lists->entries[count] = entry;
                    count += 1;
                }
            }
        }
        lists->starts[i + 1] = count;
    }
}

LAW Other neighbor_at(const Members *group, const NeighborGrid *grid, int entry, Point position)
{
    int member = grid->members[entry];
    return (Other){offset_to(grid->places[entry], position), group->velocities[member],
                   vec2(1.0f, 0.0f), group->max_speeds[member], group->radii[member]};
}
