#include "sim/shared-grid.h"

G_LOCK_DEFINE_STATIC(grids);

// Margins are rounded up to a quarter of an octave, so that a slider needs few new grids.
static double rounded_margin(double margin)
{
    int exponent = 0;
    double fraction = frexp(margin * 1.001 + 1e-3, &exponent);
    return ldexp(ceil(8 * fraction) / 8, exponent);
}

SharedGrid *solids_grid(Solids *solids, double margin)
{
    margin = rounded_margin(margin);
    SharedGrid *shared = NULL;
    G_LOCK(grids);
    for (GSList *each = solids->grids; each && !shared; each = each->next)
        if (((SharedGrid *)each->data)->grid.margin == margin)
            shared = each->data;
    if (shared)
        shared->users++;
    G_UNLOCK(grids);
    if (shared)
        return shared;

    shared = g_new(SharedGrid, 1);
    *shared = (SharedGrid){.solids = solids_ref(solids), .users = 1};
    capsule_grid_build(&shared->grid, solids->capsules, solids->count, margin);
    G_LOCK(grids);
    solids->grids = g_slist_prepend(solids->grids, shared);
    G_UNLOCK(grids);
    return shared;
}

void shared_grid_unref(SharedGrid *shared)
{
    if (!shared)
        return;
    G_LOCK(grids);
    bool is_unused = --shared->users == 0;
    if (is_unused)
        shared->solids->grids = g_slist_remove(shared->solids->grids, shared);
    G_UNLOCK(grids);
    if (is_unused) {
        capsule_grid_free(&shared->grid);
        solids_unref(shared->solids);
        g_free(shared);
    }
}
