// Contacts between the agents of a crowd.
//
// A group's span is its radius plus its longest step. The groups of about the widest span go in a
// grid whose cells suit them, and are tested against each other and against the narrower ones. Then
// the next widest take their place, so one giant or bullet slows nobody else.
//
// Agents that are next to each other in a grid form a batch, a lane each, which is shown the agents
// of the cells around it. A rough test in floats picks the few that are worth a finer one.
#include <float.h>

#include "lab/meter-state.h"
#include "sim/agents.h"
#include "sim/workers.h"

enum {
    CHUNK = 128 * LANES,
    MARKS = 32,
    /// A cell is a pile, and is not searched, if it holds more than this many,
    SMALLEST_PILE = 100,
    /// and would make more than this many pairs with all the agents.
    MOST_PAIRS = 250000,
};

/// One trial's steps of a group.
typedef struct {
    const double *x, *y, *from_x, *from_y;
} Steps;

typedef struct {
    Meter *meter;
    const World *world;
    int trial, pile;
    Steps groups[MAX_GROUPS];
    float radii[MAX_GROUPS];
    float margins[MAX_GROUPS]; ///< Of two groups, the lesser holds.
    double cell_size;
    const Grid *batched; ///< The widest themselves, or others.
    const Steps *steps;  ///< Of the batched: `groups`, or their images beyond a wrapped edge.
    GMutex mutex;        ///< Guards the meter's contacts.
} CrowdSearch;

/// The entries from `first` on in a grid. Spare lanes repeat the last.
typedef struct {
    int first, count;
    float rough_x[LANES], rough_y[LANES], rough_reach[LANES], radius[LANES], margin[LANES],
        overlap[LANES];
    int id[LANES], key[LANES];
    double x[LANES], y[LANES], from_x[LANES], from_y[LANES];
    Contacts contacts[MAX_GROUPS];
    float deepest[MAX_GROUPS];
} ContactBatch;

/// The cells that an agent is shown: `cells` keys, from its own plus `shift` on.
typedef struct {
    int shift, cells;
    bool skips_earlier; ///< Of those in its own cell, it is shown only the ones after it.
} CellRow;

LAW void load(const CrowdSearch *search, ContactBatch *batch)
{
    // An image is nobody that the grid holds.
    const int image_bits = search->steps == search->groups ? 0 : MEMBER_MASK;
    for (int k = 0; k < LANES; k++) {
        const GridEntry *entry = &search->batched->entries[batch->first + MIN(k, batch->count - 1)];
        int group = entry->id >> MEMBER_BITS, i = entry->id & MEMBER_MASK;
        const Steps *steps = &search->steps[group];
        batch->id[k] = entry->id | image_bits;
        batch->key[k] = entry->key;
        batch->x[k] = steps->x[i];
        batch->y[k] = steps->y[i];
        batch->from_x[k] = steps->from_x[i];
        batch->from_y[k] = steps->from_y[i];
        batch->radius[k] = search->radii[group];
        batch->margin[k] = search->margins[group];
        batch->overlap[k] = batch->deepest[group];
    }
    const float cell_size = (float)search->cell_size;
    EACH (k, LANES) {
        float x = (float)batch->x[k], y = (float)batch->y[k];
        batch->rough_x[k] = x;
        batch->rough_y[k] = y;
        batch->rough_reach[k] = cell_size + 2 * FLT_EPSILON * (fabsf(x) + fabsf(y) + cell_size);
    }
}

// A bit for each entry that ends the step within a cell's size of somebody in the batch.
LAW guint32 mark_near(const ContactBatch *batch, const GridEntry *entries, int count)
{
    guint32 marks[LANES] = {0}, all = 0;
    for (int j = 0; j < count; j++) {
        const GridEntry entry = entries[j];
        EACH (k, LANES) {
            Vec2 apart = vec2(entry.x - batch->rough_x[k], entry.y - batch->rough_y[k]);
            bool is_near = dot(apart, apart) <= batch->rough_reach[k] * batch->rough_reach[k];
            marks[k] |= (is_near & (entry.id != batch->id[k])) ? 1U << j : 0;
        }
    }
    EACH (k, LANES)
        all |= marks[k];
    return all;
}

// A batch spans several cells, so each lane checks that the other is in its own row.
LAW void test_entry(const CrowdSearch *search, ContactBatch *batch, CellRow row, int place)
{
    const Grid *grid = &search->meter->scratch.widest;
    const GridEntry entry = grid->entries[place];
    const int group = entry.id >> MEMBER_BITS, i = entry.id & MEMBER_MASK;
    const Steps steps = search->groups[group];
    const Move other = {group, {steps.from_x[i], steps.from_y[i]}, {steps.x[i], steps.y[i]}};
    const float radius = search->radii[group], overlap = batch->deepest[group];
    const float margin = search->margins[group];
    const int key_mask = grid->n_keys - 1;
    const int earlier = row.skips_earlier ? place - batch->first : LANES;
    guint32 hits = 0;
    EACH (k, LANES) {
        int cell = (entry.key - batch->key[k] - row.shift) & key_mask;
        bool is_due = (cell < row.cells) & ((cell > 0) | (k < earlier)) & (k < batch->count);
        Approach approach = {offset_to(other.from, (Point){batch->from_x[k], batch->from_y[k]}),
                             offset_to(other.to, (Point){batch->x[k], batch->y[k]})};
        float radii = radius + batch->radius[k];
        float reach = radii * (1 + least(margin, batch->margin[k]));
        bool is_news = approach_is_news(approach, reach, radii, least(overlap, batch->overlap[k]));
        hits |= (guint32)(is_due & is_news) << k;
    }
    for (; hits; hits &= hits - 1) {
        int k = __builtin_ctz(hits);
        Move own = {batch->id[k] >> MEMBER_BITS,
                    {batch->from_x[k], batch->from_y[k]},
                    {batch->x[k], batch->y[k]}};
        float *deepest = batch->deepest;
        float depth =
            note_contact(search->meter, search->world, own, other, &batch->contacts[own.group],
                         &batch->contacts[group], least(deepest[own.group], deepest[group]));
        deepest[group] = most(deepest[group], depth);
        batch->overlap[k] = deepest[own.group] = most(deepest[own.group], depth);
    }
}

WIDE(void, test_entries, (const CrowdSearch *, search), (ContactBatch *, batch), (CellRow, row),
     (int, first), (int, end))
{
    for (; first < end; first += MARKS) {
        const GridEntry *entries = search->meter->scratch.widest.entries + first;
        for (guint32 near = mark_near(batch, entries, MIN(MARKS, end - first)); near;
             near &= near - 1)
            test_entry(search, batch, row, first + __builtin_ctz(near));
    }
}

// Those in the pile are shown it too, so every group that loses a pair hears of it.
static void skip_pile(const CrowdSearch *search, ContactBatch *batch, CellRow row, int key)
{
    const Meter *meter = search->meter;
    for (int k = 0; k < batch->count; k++) {
        double *gap_time = &batch->contacts[batch->id[k] >> MEMBER_BITS].gap_time;
        if (((key - batch->key[k] - row.shift) & (meter->scratch.widest.n_keys - 1)) < row.cells)
            *gap_time = MIN(*gap_time, meter->time - meter->step);
    }
}

static void test_cells(const CrowdSearch *search, ContactBatch *batch, CellRow row, int key,
                       int end_key)
{
    const int *starts = search->meter->scratch.widest.starts;
    // The cell after the last is the first, all of which is still to be shown.
    bool skips =
        row.skips_earlier && batch->key[LANES - 1] < search->meter->scratch.widest.n_keys - 1;
    int stride = starts[end_key] - starts[key] > search->pile ? 1 : end_key - key;
    for (; key < end_key; key += stride) {
        int first = starts[key], end = starts[key + stride];
        bool is_own = skips && first <= batch->first && batch->first < end;
        if (end - first > search->pile)
            skip_pile(search, batch, row, key);
        else
            test_entries(search, batch, row, is_own ? batch->first + 1 : first, end);
    }
}

static void test_row(const CrowdSearch *search, ContactBatch *batch, CellRow row)
{
    int n_keys = search->meter->scratch.widest.n_keys;
    int key = (batch->key[0] + row.shift) & (n_keys - 1);
    int end = key + MIN(batch->key[LANES - 1] - batch->key[0] + row.cells, n_keys);
    test_cells(search, batch, row, key, MIN(end, n_keys));
    if (end > n_keys)
        test_cells(search, batch, row, 0, end - n_keys);
}

// Each pair is tested once: one of the widest is shown those after it in its row, and the next row.
WIDE(void, test_batch, (const CrowdSearch *, search), (ContactBatch *, batch))
{
    const Grid *widest = &search->meter->scratch.widest;
    bool is_widest = search->batched == widest;
    load(search, batch);
    if (widest->n_keys == 0) {
        test_entries(search, batch, (CellRow){0, 1, is_widest}, is_widest ? batch->first + 1 : 0,
                     widest->count);
        return;
    }
    if (!is_widest)
        test_row(search, batch, (CellRow){-widest->width - 1, 3});
    test_row(search, batch, is_widest ? (CellRow){0, 2, true} : (CellRow){-1, 3});
    test_row(search, batch, (CellRow){widest->width - 1, 3});
}

// A batch is shown all that lies between its ends, so a few among many go in smaller ones.
static int batch_size(const CrowdSearch *search, int first, int most_lanes)
{
    const Grid *widest = &search->meter->scratch.widest;
    if (search->batched == widest || widest->n_keys == 0)
        return most_lanes;
    const GridEntry *entries = search->batched->entries + first;
    int count = 1;
    while (count < most_lanes &&
           widest->starts[entries[count].key] - widest->starts[entries->key] <= MARKS)
        count++;
    return count;
}

static Contacts *contacts_of(const CrowdSearch *search, int group)
{
    return &search->meter->groups[group].contacts[search->trial];
}

static void test_chunk(void *data, int first, int end)
{
    CrowdSearch *search = data;
    ContactBatch batch;
    int n_groups = search->meter->n_groups;
    g_mutex_lock(&search->mutex);
    for (int group = 0; group < n_groups; group++) {
        batch.contacts[group] = *contacts_of(search, group);
        batch.contacts[group].count = 0;
        batch.deepest[group] = search->meter->groups[group].overlap[search->trial];
    }
    g_mutex_unlock(&search->mutex);

    for (batch.first = first; batch.first < end; batch.first += batch.count) {
        batch.count = batch_size(search, batch.first, MIN(LANES, end - batch.first));
        test_batch(search, &batch);
    }

    g_mutex_lock(&search->mutex);
    for (int group = 0; group < n_groups; group++) {
        Contacts *all = contacts_of(search, group), own = batch.contacts[group];
        *all = (Contacts){all->count + own.count, MIN(all->first_time, own.first_time),
                          MIN(all->gap_time, own.gap_time)};
        float *overlap = &search->meter->groups[group].overlap[search->trial];
        *overlap = most(*overlap, batch.deepest[group]);
    }
    g_mutex_unlock(&search->mutex);
}

static void test_groups(CrowdSearch *search, Grid *grid, const GridSource *groups, int n_groups,
                        const Steps *steps, int n_keys)
{
    int threads = world_threads(search->world);
    grid_fill(grid, groups, n_groups, search->cell_size, n_keys, threads);
    search->batched = grid;
    search->steps = steps;
    share_work(threads, grid->count, CHUNK, test_chunk, search);
}

static void reserve(StepList *list, int count)
{
    if (count <= list->capacity)
        return;
    g_free(list->x);
    size_t size = list->capacity = count;
    list->x = g_new0(double, 5 * size);
    list->y = list->x + size;
    list->from_x = list->y + size;
    list->from_y = list->from_x + size;
    list->zeros = (float *)(list->from_y + size);
}

// The way across the nearer edge, or 0 if that is out of reach.
static double way_across(double from_center, double size, double reach)
{
    return fabs(from_center) < size / 2 - reach ? 0 : from_center > 0 ? -size : size;
}

// Adds the images of a group's agents that stand by an edge. Among the widest, either of two could
// cross to the other, so only the one that goes right, or straight up, does.
static int add_images(const CrowdSearch *search, GridSource group, bool is_widest, int count)
{
    const Scene *scene = world_scene(search->world);
    const StepList *list = &search->meter->scratch.images;
    const Steps steps = search->groups[group.group];
    for (int i = 0; i < group.agents.count; i++) {
        double x = way_across(steps.x[i] - scene->center.x, scene->size.x, search->cell_size);
        double y = way_across(steps.y[i] - scene->center.y, scene->size.y, search->cell_size);
        for (int axes = 1; (x != 0 || y != 0) && axes <= 3; axes++) {
            Point shift = {axes & 1 ? x : 0, axes & 2 ? y : 0};
            if ((axes & 1 && x == 0) || (axes & 2 && y == 0) ||
                (is_widest && (axes & 1 ? x : y) < 0))
                continue;
            if (count < list->capacity) {
                list->x[count] = steps.x[i] + shift.x;
                list->y[count] = steps.y[i] + shift.y;
                list->from_x[count] = steps.from_x[i] + shift.x;
                list->from_y[count] = steps.from_y[i] + shift.y;
            }
            count++;
        }
    }
    return count;
}

static void test_across_edges(CrowdSearch *search, const GridSource *groups, int n_groups,
                              int first_widest, int n_keys)
{
    StepList *list = &search->meter->scratch.images;
    int starts[MAX_GROUPS + 1] = {0};
    for (bool fits = false; !fits;) {
        for (int i = 0; i < n_groups; i++)
            starts[i + 1] = add_images(search, groups[i], i >= first_widest, starts[i]);
        fits = starts[n_groups] <= list->capacity;
        reserve(list, fits ? 0 : 2 * starts[n_groups]);
    }
    if (starts[n_groups] == 0)
        return;
    GridSource images[MAX_GROUPS];
    Steps steps[MAX_GROUPS];
    for (int i = 0; i < n_groups; i++) {
        // More images than a grid can number stand in piles, which are not counted anyway.
        int at = starts[i], count = MIN(starts[i + 1] - at, MEMBER_MASK);
        Agents agents = {count, count, list->x + at, list->y + at, list->zeros, list->zeros};
        images[i] = (GridSource){agents, groups[i].group};
        steps[groups[i].group] = (Steps){agents.x, agents.y, list->from_x + at, list->from_y + at};
    }
    test_groups(search, &search->meter->scratch.others, images, n_groups, steps, n_keys);
}

// Each lane keeps its own greatest, so that the loop vectorizes.
WIDE(double, longest_step, (Steps, group), (int, count))
{
    float squares[LANES] = {0}, longest = 0;
    for (int first = 0; first < count; first += LANES) {
        EACH (k, MIN(LANES, count - first)) {
            int i = first + k;
            Vec2 step =
                vec2((float)(group.x[i] - group.from_x[i]), (float)(group.y[i] - group.from_y[i]));
            squares[k] = most(squares[k], dot(step, step));
        }
    }
    for (int k = 0; k < LANES; k++)
        longest = most(longest, squares[k]);
    return sqrtf(longest);
}

// Moves the groups whose span is over half the widest to the end of the list. Returns the first.
static int pick_widest(GridSource *groups, int count, const double *spans, double *widest)
{
    *widest = 0;
    for (int i = 0; i < count; i++)
        *widest = MAX(*widest, spans[groups[i].group]);
    for (int i = count - 1; i >= 0; i--) {
        if (spans[groups[i].group] >= *widest / 2) {
            GridSource picked = groups[i];
            groups[i] = groups[--count];
            groups[count] = picked;
        }
    }
    return count;
}

static bool has_count_to_keep(const Meter *meter, int trial)
{
    for (int i = 0; i < meter->n_groups; i++)
        if (meter->groups[i].count > 0 && isinf(meter->groups[i].contacts[trial].gap_time))
            return true;
    return false;
}

void measure_crowd(Meter *meter, const World *world, int trial)
{
    if (!has_count_to_keep(meter, trial))
        return;
    const Scene *scene = world_scene(world);
    CrowdSearch search;
    search.meter = meter;
    search.world = world;
    search.trial = trial;
    search.pile = MAX(SMALLEST_PILE, MOST_PAIRS / scene_count_agents(scene));
    g_mutex_init(&search.mutex);
    GridSource groups[MAX_GROUPS];
    double spans[MAX_GROUPS];
    for (int group = 0; group < meter->n_groups; group++) {
        const GroupMeter *kept = &meter->groups[group];
        int first = trial * kept->per_trial;
        Agents agents = agents_slice(world_agents(world, group), first, kept->per_trial);
        search.groups[group] =
            (Steps){agents.x, agents.y, kept->from_x + first, kept->from_y + first};
        search.radii[group] = (float)scene->groups[group].preset.body.radius;
        search.margins[group] = scene->groups[group].preset.body.solid ? SOLID_MARGIN : 0;
        groups[group] = (GridSource){agents, group};
        spans[group] = search.radii[group] * (1 + search.margins[group]) +
                       longest_step(search.groups[group], agents.count);
    }

    for (int left = meter->n_groups, n_others; left > 0; left = n_others) {
        double widest;
        n_others = pick_widest(groups, left, spans, &widest);
        int count = 0;
        for (int i = n_others; i < left; i++)
            count += groups[i].agents.count;
        if (count == 0)
            continue;
        search.cell_size = fmax(2.001 * widest, 1e-3);
        int n_keys = grid_keys_for(count);
        test_groups(&search, &meter->scratch.widest, groups + n_others, left - n_others,
                    search.groups, n_keys);
        if (n_others > 0)
            test_groups(&search, &meter->scratch.others, groups, n_others, search.groups, n_keys);
        if (scene->edges == EDGES_WRAP)
            test_across_edges(&search, groups, left, n_others, n_keys);
    }
    g_mutex_clear(&search.mutex);
}
