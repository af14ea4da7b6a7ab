#include "sim/nearest.h"

#include "routes/capsule-grid.h"
#include "sim/agents.h"
#include "sim/tree.h"
#include "sim/wide.h"
#include "sim/workers.h"

// Up to FEW on either side, trying every pair beats keeping a tree.
enum { FEW = 48, CHUNK = 64 * LEAF };

struct Finder {
    int *nearest;
    Tree seekers, targets;
};

typedef struct {
    Agents seekers, targets; // Of one trial.
    const Tree *seeker_order, *tree;
    bool same_group;
    int first_target;
    int *nearest;
    Point period; // INFINITY where edges do not wrap.
} Search;

// Seekers that search together. Distances are squared. Indices are doubles, to share vector lanes
// with the distances.
typedef struct {
    double x[LEAF], y[LEAF], own_index[LEAF];
    double best[LEAF], best_index[LEAF];
    Point period;
} SeekerBatch;

LAW bool beats(double distance, double index, double best, double best_index)
{
    return (distance < best) | ((distance == best) & (index < best_index));
}

LAW TreeItem item_of(const Agents *agents, int index)
{
    return (TreeItem){agents->x[index], agents->y[index], index};
}

LAW double shorter_way(double offset, double period)
{
    return lesser(fabs(offset), fabs(period - fabs(offset)));
}

LAW double distance_to_item(const SeekerBatch *batch, int lane, TreeItem item)
{
    double dx = item.x - batch->x[lane], dy = item.y - batch->y[lane];
    dx = shorter_way(dx, batch->period.x);
    dy = shorter_way(dy, batch->period.y);
    return dx * dx + dy * dy;
}

LAW void consider_in_lane(SeekerBatch *batch, int lane, TreeItem item)
{
    double distance = distance_to_item(batch, lane, item);
    distance = item.index == batch->own_index[lane] ? INFINITY : distance;
    double best = batch->best[lane], best_index = batch->best_index[lane];
    batch->best_index[lane] =
        beats(distance, item.index, best, best_index) ? item.index : best_index;
    batch->best[lane] = distance < best ? distance : best;
}

LAW void consider(SeekerBatch *batch, int lanes, TreeItem item)
{
    EACH (i, lanes)
        consider_in_lane(batch, i, item);
}

LAW double distance_to_span(double place, double min, double max, double period)
{
    double direct = greater(min - place, place - max);
    return greater(lesser(direct, period - greater(place - min, max - place)), 0);
}

LAW double distance_to_box(const SeekerBatch *batch, int lane, const Box *box)
{
    double dx = distance_to_span(batch->x[lane], box->min.x, box->max.x, batch->period.x);
    double dy = distance_to_span(batch->y[lane], box->min.y, box->max.y, batch->period.y);
    return dx * dx + dy * dy;
}

LAW bool may_hold_better(const SeekerBatch *batch, TreeNode node)
{
    gint64 hopeful = 0;
    EACH (i, LEAF) {
        double distance = distance_to_box(batch, i, &node.box);
        hopeful += beats(distance, node.least_index, batch->best[i], batch->best_index[i]) ? 1 : 0;
    }
    return hopeful != 0;
}

WIDE(void, search_tree, (SeekerBatch *restrict, batch), (const Tree *, tree))
{
    typedef struct {
        int node, first, count;
    } Branch;
    Branch pending[32] = {{1, 0, tree->count}};
    for (int depth = 1; depth > 0;) {
        Branch branch = pending[--depth];
        if (!may_hold_better(batch, tree->nodes[branch.node]))
            continue;
        if (branch.count <= LEAF) {
            for (int i = branch.first; i < branch.first + branch.count; i++)
                consider(batch, LEAF, tree->items[i]);
            continue;
        }
        int split = tree_split(branch.count);
        Branch left = {2 * branch.node, branch.first, split};
        Branch right = {left.node + 1, branch.first + split, branch.count - split};
        bool left_first = distance_to_box(batch, 0, &tree->nodes[left.node].box) <=
                          distance_to_box(batch, 0, &tree->nodes[right.node].box);
        pending[depth++] = left_first ? right : left;
        pending[depth++] = left_first ? left : right;
    }
}

// Gives one seeker every lane, each with a share of the targets.
LAW void search_alone(SeekerBatch *batch, int lane, const Agents *targets)
{
    const Agents all = *targets;
    SeekerBatch copies;
    copies.period = batch->period;
    EACH (i, LEAF) {
        copies.x[i] = batch->x[lane];
        copies.y[i] = batch->y[lane];
        copies.own_index[i] = batch->own_index[lane];
        copies.best[i] = batch->best[lane];
        copies.best_index[i] = batch->best_index[lane];
    }
    // The last turn overlaps the one before, so that it is full too.
    for (int next = 0; next < all.count; next += LEAF) {
        int first = MIN(next, all.count - LEAF);
        EACH (i, LEAF)
            consider_in_lane(&copies, i, item_of(&all, first + i));
    }
    for (int i = 0; i < LEAF; i++)
        consider_in_lane(batch, lane, item_of(&all, (int)copies.best_index[i]));
}

WIDE(void, search_all, (SeekerBatch *, batch), (int, lanes), (const Agents *, targets))
{
    if (lanes < LEAF && targets->count > FEW) {
        for (int lane = 0; lane < lanes; lane++)
            search_alone(batch, lane, targets);
        return;
    }
    for (int i = 0; i < targets->count; i++)
        consider(batch, lanes, item_of(targets, i));
}

static void search_chunk(void *data, int first, int end)
{
    const Search *search = data;
    for (; first < end; first += LEAF) {
        int count = MIN(LEAF, end - first), seekers[LEAF];
        SeekerBatch batch;
        batch.period = search->period;
        for (int lane = 0; lane < (search->tree ? LEAF : count); lane++) {
            int place = first + MIN(lane, count - 1);
            int seeker = search->tree ? search->seeker_order->items[place].index : place;
            seekers[lane] = seeker;
            batch.x[lane] = search->seekers.x[seeker];
            batch.y[lane] = search->seekers.y[seeker];
            batch.own_index[lane] = search->same_group ? seeker : -1;
            // The last answer is likely still the best, which rules out most of the tree at once.
            int guess = search->tree ? MAX(search->nearest[seeker] - search->first_target, 0) : 0;
            guess += search->same_group && guess == seeker ? (guess == 0 ? 1 : -1) : 0;
            batch.best[lane] = distance_to_item(&batch, lane, item_of(&search->targets, guess));
            batch.best_index[lane] = guess;
        }
        if (search->tree)
            search_tree(&batch, search->tree);
        else
            search_all(&batch, count, &search->targets);
        for (int lane = 0; lane < count; lane++)
            search->nearest[seekers[lane]] = search->first_target + (int)batch.best_index[lane];
    }
}

static void update_trees(Finder *finder, Search *search)
{
    tree_follow(&finder->targets, &search->targets);
    if (!search->same_group)
        tree_follow(&finder->seekers, &search->seekers);
    search->tree = &finder->targets;
    search->seeker_order = search->same_group ? &finder->targets : &finder->seekers;
}

const int *finder_run(Finder *finder, const Agents *seekers, const Agents *targets, bool same_group,
                      Point period, int threads)
{
    if (!finder->nearest)
        finder->nearest = g_new0(int, seekers->count);
    for (int first = 0, first_target = 0; first < seekers->count;
         first += seekers->per_trial, first_target += targets->per_trial) {
        Search search = {
            .seekers = agents_slice(seekers, first, seekers->per_trial),
            .targets = agents_slice(targets, first_target, targets->per_trial),
            .same_group = same_group,
            .first_target = first_target,
            .nearest = finder->nearest + first,
            .period = period.x > 0 ? period : (Point){INFINITY, INFINITY},
        };
        if (MIN(seekers->per_trial, targets->per_trial) > FEW)
            update_trees(finder, &search);
        share_work(threads, seekers->per_trial, CHUNK, search_chunk, &search);
    }
    return finder->nearest;
}

Finder *finder_new(void)
{
    return g_new0(Finder, 1);
}

void finder_free(Finder *finder)
{
    g_free(finder->nearest);
    tree_clear(&finder->seekers);
    tree_clear(&finder->targets);
    g_free(finder);
}
