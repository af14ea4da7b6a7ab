#include "sim/solids.h"

#include "laws/barrier.h"
#include "sim/agents.h"

enum { STRIPS_PER_EDGE = 4 }; // On average, at most.

static int strip_at(const Solids *solids, double y)
{
    return (int)CLAMP((y - solids->top) * solids->per_strip, 0, solids->n_strips - 1);
}

// The strips that a capsule spans. None, unless it is an edge that a horizontal ray can cross.
static void strips_of(const Solids *solids, const Capsule *edge, int *first, int *end)
{
    *first = strip_at(solids, fmin(edge->from.y, edge->to.y));
    bool counts = edge->side != 0 && edge->from.y != edge->to.y;
    *end = counts ? strip_at(solids, fmax(edge->from.y, edge->to.y)) + 1 : *first;
}

static void sort_into_strips(Solids *solids)
{
    Box box = EMPTY_BOX;
    double total_rise = 0;
    int n_edges = 0;
    for (int i = 0; i < solids->count; i++) {
        const Capsule *edge = &solids->capsules[i];
        if (edge->side != 0) {
            box = box_union(box, capsule_box(edge, 0));
            total_rise += fabs(edge->to.y - edge->from.y);
            n_edges++;
        }
    }
    if (total_rise < TINY)
        return;
    solids->top = box.min.y;
    solids->n_strips =
        (int)CLAMP(STRIPS_PER_EDGE * n_edges * box_size(box).y / total_rise, 1, n_edges);
    solids->per_strip = solids->n_strips / box_size(box).y;

    int *starts = solids->strip_starts = g_new0(int, solids->n_strips + 2), first = 0, end = 0;
    for (int i = 0; i < solids->count; i++)
        for (strips_of(solids, &solids->capsules[i], &first, &end); first < end; first++)
            starts[first + 2]++;
    for (int strip = 1; strip < solids->n_strips + 2; strip++)
        starts[strip] += starts[strip - 1];
    solids->strip_edges = g_new(int, starts[solids->n_strips + 1]);
    for (int i = 0; i < solids->count; i++)
        for (strips_of(solids, &solids->capsules[i], &first, &end); first < end; first++)
            solids->strip_edges[starts[first + 1]++] = i;
}

bool solids_enclose(const Solids *solids, Point place)
{
    if (solids->n_strips == 0 || isnan(place.y))
        return false;
    int strip = strip_at(solids, place.y), winding = 0;
    for (int i = solids->strip_starts[strip]; i < solids->strip_starts[strip + 1]; i++) {
        const Capsule *edge = &solids->capsules[solids->strip_edges[i]];
        winding += edge_winding(edge->from, edge->to, place);
    }
    return winding != 0;
}

static bool is_built_from(const Solids *solids, const Scene *scene)
{
    Box world = world_box(scene);
    bool is_same = solids->n_obstacles == scene->n_obstacles &&
                   (solids->count > solids->n_of_obstacles) == (scene->edges == EDGES_WALLS) &&
                   point_equal(solids->world.min, world.min) &&
                   point_equal(solids->world.max, world.max);
    for (int i = 0; is_same && i < scene->n_obstacles; i++)
        is_same = obstacle_equal(&solids->obstacles[i], &scene->obstacles[i]);
    return is_same;
}

Solids *solids_for(const Scene *scene, Solids *known)
{
    if (known && is_built_from(known, scene))
        return solids_ref(known);
    Solids *solids = g_atomic_rc_box_new0(Solids);
    solids->world = world_box(scene);
    solids->n_obstacles = scene->n_obstacles;
    solids->obstacles = g_memdup2(scene->obstacles, scene->n_obstacles * sizeof(Obstacle));

    GArray *capsules = g_array_sized_new(FALSE, FALSE, sizeof(Capsule), scene->n_obstacles + 4);
    for (int i = 0; i < scene->n_obstacles; i++) {
        point_list_ref(scene->obstacles[i].outline);
        obstacle_append_capsules(&scene->obstacles[i], capsules);
    }
    solids->n_of_obstacles = (int)capsules->len;
    for (int i = 0; i < 4 && scene->edges == EDGES_WALLS; i++) {
        Capsule edge = world_edge(scene->size, i, y_up(scene));
        edge.from = point_add(edge.from, scene->center);
        edge.to = point_add(edge.to, scene->center);
        g_array_append_val(capsules, edge);
    }
    solids->count = (int)capsules->len;
    solids->capsules = (Capsule *)g_array_free(capsules, FALSE);
    sort_into_strips(solids);
    return solids;
}

Solids *solids_ref(Solids *solids)
{
    return g_atomic_rc_box_acquire(solids);
}

static void solids_clear(gpointer data)
{
    Solids *solids = data;
    obstacles_free(solids->obstacles, solids->n_obstacles);
    g_free(solids->capsules);
    g_free(solids->strip_starts);
    g_free(solids->strip_edges);
}

void solids_unref(Solids *solids)
{
    g_atomic_rc_box_release_full(solids, solids_clear);
}
