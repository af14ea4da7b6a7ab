#include "sim/sight-grid.h"

#include "routes/wrapping.h"

SightGrid *sight_grid_for(const Scene *scene, Solids *solids, SightGrid *known)
{
    Point period = scene->edges == EDGES_WRAP ? scene->size : (Point){0, 0};
    if (known && known->solids == solids && point_equal(known->period, period))
        return g_atomic_rc_box_acquire(known);
    SightGrid *sight = g_atomic_rc_box_new0(SightGrid);
    sight->period = period;
    sight->solids = solids_ref(solids);
    CapsuleList all = {solids->capsules, solids->count}, copies = {0};
    if (scene->edges == EDGES_WRAP) {
        repeat_capsules(&copies, all.items, all.count, scene->center, period);
        all = copies;
    }
    capsule_grid_build(&sight->grid, all.items, solids->n_of_obstacles > 0 ? all.count : 0, 0);
    RELEASE(copies.items);
    return sight;
}

static void sight_grid_clear(gpointer data)
{
    SightGrid *sight = data;
    capsule_grid_free(&sight->grid);
    solids_unref(sight->solids);
}

void sight_grid_unref(SightGrid *sight)
{
    g_atomic_rc_box_release_full(sight, sight_grid_clear);
}
