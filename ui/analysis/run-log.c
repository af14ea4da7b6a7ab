#include "analysis/run-log.h"

static World *ghost_world(const Simulation *simulation, guint index)
{
    return g_array_index(simulation->ghosts, Ghost, index).world;
}

static void on_stepped(void *data, Simulation *simulation, const Input *input)
{
    const RunLog *log = data;
    for (guint i = 0; i < log->timelines->len; i++)
        timeline_record(log->timelines->pdata[i], simulation_world_at(simulation, i), input);
}

static void start_ghosts(const RunLog *log, Simulation *simulation)
{
    g_array_set_size(simulation->ghosts, 0);
    for (guint i = 0; i < log->ghost_scenes->len; i++) {
        const GhostScene *wanted = &g_array_index(log->ghost_scenes, GhostScene, i);
        Ghost ghost = {wanted->name, world_copy(simulation->world)};
        world_follow(ghost.world, wanted->scene);
        g_array_append_val(simulation->ghosts, ghost);
    }
}

static void follow_ghost_scenes(const RunLog *log, Simulation *simulation)
{
    for (guint i = 0; i < simulation->ghosts->len; i++) {
        const GhostScene *wanted = &g_array_index(log->ghost_scenes, GhostScene, i);
        g_array_index(simulation->ghosts, Ghost, i).name = wanted->name;
        world_follow(ghost_world(simulation, i), wanted->scene);
    }
}

static void add_missing_timelines(RunLog *log, const Simulation *simulation)
{
    guint n_ghosts = simulation->ghosts->len;
    for (guint i = log->timelines->len; i <= n_ghosts; i++)
        g_ptr_array_add(log->timelines, timeline_new(simulation_world_at(simulation, i),
                                                     TIMELINE_BYTES / (i ? n_ghosts : 1)));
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

static void watch_chosen(const RunLog *log, const Simulation *simulation, bool is_disturbed)
{
    AgentId chosen = simulation->chosen;
    if (chosen.group >= 0 && chosen.agent >= simulation->scene->groups[chosen.group].count)
        chosen = NOBODY;
    for (guint i = 0; i < log->timelines->len; i++) {
        if (is_disturbed || (i > 0 && log->has_new_scenes))
            timeline_disturb(log->timelines->pdata[i]);
        timeline_watch(log->timelines->pdata[i], simulation_world_at(simulation, i), chosen.group,
                       chosen.agent);
    }
}

static void update(void *data, Simulation *simulation)
{
    RunLog *log = data;
    bool is_disturbed = simulation->request.scene || simulation->request.placed.kind != GRIP_NONE;
    gint64 steps = log->timelines->len ? timeline_last(log->timelines->pdata[0])
                                       : world_steps(simulation->world);
    bool is_at_start = simulation->answer.has_restarted || (is_disturbed && steps == 0);
    if (is_at_start || !log->is_open)
        g_ptr_array_set_size(log->timelines, 0);
    if (is_at_start || log->restarts_ghosts || simulation->ghosts->len != log->ghost_scenes->len) {
        start_ghosts(log, simulation);
        g_ptr_array_set_size(log->timelines, (int)MIN(log->timelines->len, 1));
    }
    if (log->is_open)
        add_missing_timelines(log, simulation);
    if (log->is_open && !isnan(log->sought))
        seek(log, simulation);
    if (log->has_new_scenes)
        follow_ghost_scenes(log, simulation);
    watch_chosen(log, simulation, is_disturbed);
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
