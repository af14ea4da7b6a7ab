#include "analysis/run-log.h"

static World *ghost_world(const Simulation *simulation, guint index)
{
    return g_array_index(simulation->ghosts, Ghost, index).world;
}

static void on_stepped(void *data, Simulation *simulation, const Input *input)
{
    const RunLog *log = data;
    for (guint i = 0; i < log->timelines->len; i++)
        timeline_record(log->timelines->pdata[i],
                        i ? ghost_world(simulation, i - 1) : simulation->world, input);
}

static void start_ghosts(RunLog *log, Simulation *simulation)
{
    g_array_set_size(simulation->ghosts, 0);
    g_ptr_array_set_size(log->timelines, 1);
    for (guint i = 0; i < log->ghost_scenes->len; i++) {
        const GhostScene *wanted = &g_array_index(log->ghost_scenes, GhostScene, i);
        Ghost ghost = {wanted->name, world_copy(simulation->world)};
        world_follow(ghost.world, wanted->scene);
        g_array_append_val(simulation->ghosts, ghost);
        g_ptr_array_add(log->timelines,
                        timeline_new(ghost.world, TIMELINE_BYTES / log->ghost_scenes->len));
    }
}

static void seek(RunLog *log, Simulation *simulation)
{
    Timeline *timeline = log->timelines->pdata[0];
    World *world = timeline_seek(timeline, llround(log->sought * timeline_trace(timeline).rate));
    if (!world)
        return;
    simulation_set_world(simulation, world);
    for (guint i = 0; i < simulation->ghosts->len; i++) {
        World *ghost = timeline_seek(log->timelines->pdata[i + 1], world_steps(world));
        if (!ghost || world_time(ghost) != world_time(world)) {
            world_free(ghost);
            ghost = world_copy(world);
        }
        world_free(ghost_world(simulation, i));
        g_array_index(simulation->ghosts, Ghost, i).world = ghost;
    }
    log->has_new_scenes = true;
}

static void update_open(RunLog *log, Simulation *simulation)
{
    bool is_disturbed = simulation->request.scene || simulation->request.placed.kind != GRIP_NONE;
    if (log->timelines->len == 0 || simulation->answer.has_restarted ||
        (is_disturbed && timeline_last(log->timelines->pdata[0]) == 0)) {
        g_ptr_array_set_size(log->timelines, 0);
        g_ptr_array_add(log->timelines, timeline_new(simulation->world, TIMELINE_BYTES));
        log->restarts_ghosts = true;
    }
    if (log->restarts_ghosts || simulation->ghosts->len != log->ghost_scenes->len)
        start_ghosts(log, simulation);
    if (!isnan(log->sought))
        seek(log, simulation);
    for (guint i = 0; i < simulation->ghosts->len && log->has_new_scenes; i++) {
        const GhostScene *wanted = &g_array_index(log->ghost_scenes, GhostScene, i);
        g_array_index(simulation->ghosts, Ghost, i).name = wanted->name;
        world_follow(ghost_world(simulation, i), wanted->scene);
    }

    AgentId chosen = simulation->chosen;
    if (chosen.group >= 0 && chosen.agent >= simulation->scene->groups[chosen.group].count)
        chosen = NOBODY;
    for (guint i = 0; i < log->timelines->len; i++) {
        if (is_disturbed || (i > 0 && log->has_new_scenes))
            timeline_disturb(log->timelines->pdata[i]);
        timeline_watch(log->timelines->pdata[i],
                       i ? ghost_world(simulation, i - 1) : simulation->world, chosen.group,
                       chosen.agent);
    }
}

static void update(void *data, Simulation *simulation)
{
    RunLog *log = data;
    if (log->is_open) {
        update_open(log, simulation);
    } else {
        g_array_set_size(simulation->ghosts, 0);
        g_ptr_array_set_size(log->timelines, 0);
    }
}

static void ghost_scene_clear(gpointer ghost)
{
    scene_free(((GhostScene *)ghost)->scene);
}

GArray *ghost_scenes_new(void)
{
    GArray *ghosts = g_array_new(false, false, sizeof(GhostScene));
    g_array_set_clear_func(ghosts, ghost_scene_clear);
    return ghosts;
}

void ghost_scenes_set(GArray *ghosts, const GArray *from)
{
    g_array_set_size(ghosts, 0);
    for (guint i = 0; i < from->len; i++) {
        const GhostScene *ghost = &g_array_index(from, GhostScene, i);
        g_array_append_vals(ghosts, &(GhostScene){ghost->name, scene_copy(ghost->scene)}, 1);
    }
}

static void run_log_free(gpointer data)
{
    RunLog *log = data;
    g_array_unref(log->ghost_scenes);
    g_ptr_array_unref(log->timelines);
    g_free(log);
}

SimulationObserver run_log_observer_new(void)
{
    RunLog *log = g_new(RunLog, 1);
    *log = (RunLog){
        .ghost_scenes = ghost_scenes_new(),
        .sought = NAN,
        .timelines = g_ptr_array_new_with_free_func((GDestroyNotify)timeline_free),
    };
    return (SimulationObserver){on_stepped, update, log, run_log_free};
}
