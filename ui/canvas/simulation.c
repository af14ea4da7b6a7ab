#include "canvas/simulation.h"

enum { STEP_BUDGET = 20000 }; // Microseconds, for the steps of one request.

static const double TRAIL_SECONDS = 3;

World *simulation_world_at(const Simulation *simulation, guint index)
{
    return index ? g_array_index(simulation->ghosts, Ghost, index - 1).world : simulation->world;
}

static void step(Simulation *simulation, const Input *input)
{
    for (guint i = 0; i <= simulation->ghosts->len; i++) {
        world_set_threads(simulation_world_at(simulation, i), (int)g_get_num_processors());
        world_step(simulation_world_at(simulation, i), input);
    }
    trails_record(simulation->trails, simulation->world, simulation->chosen);
    catch_counter_observe(&simulation->counter, simulation->world, true);
    if (simulation->observer.stepped)
        simulation->observer.stepped(simulation->observer.data, simulation, input);
}

static void take_steps(Simulation *simulation)
{
    const SimulationRequest *request = &simulation->request;
    Point move = point_sub(request->input.grip.position, request->grip_from);
    gint64 started = g_get_monotonic_time();
    for (int done = 1; done <= request->steps; done++) {
        gint64 now = g_get_monotonic_time();
        // One slow step may only mean that another program had the processor.
        if (now - started + 2 * MIN(simulation->step_times[0], simulation->step_times[1]) >
            STEP_BUDGET)
            done = request->steps;
        Input input = request->input;
        input.grip.position = point_along(request->grip_from, move, (double)done / request->steps);
        input.signal = done == request->steps ? input.signal : NULL;
        input = input_rounded(input);
        step(simulation, request->plays_take ? NULL : &input);
        g_array_append_val(simulation->answer.inputs, input);
        simulation->step_times[1] = simulation->step_times[0];
        simulation->step_times[0] = g_get_monotonic_time() - now;
    }
}

static void replace_world(Simulation *simulation, World *world)
{
    world_free(simulation->world);
    simulation->world = world;
    world_set_threads(world, (int)g_get_num_processors());
    world_track_facing(world, LARGEST_FACING_GROUP);
    trails_clear(simulation->trails);
    catch_counter_clear(&simulation->counter);
    catch_counter_observe(&simulation->counter, world, false);
}

void simulation_set_world(Simulation *simulation, World *world)
{
    world_follow(world, simulation->scene);
    replace_world(simulation, world);
}

// Returns whether the world went back to its start.
static bool follow(Simulation *simulation, Scene *scene, bool restarts)
{
    if (scene) {
        g_clear_pointer(&simulation->scene, scene_free);
        simulation->scene = scene;
    }
    if (restarts)
        replace_world(simulation, world_new(simulation->scene));
    if (restarts || !scene)
        return restarts;
    bool had_run = world_steps(simulation->world) > 0;
    int n_groups = world_scene(simulation->world)->n_groups;
    world_follow(simulation->world, scene);
    if (n_groups != scene->n_groups || world_steps(simulation->world) == 0)
        catch_counter_clear(&simulation->counter);
    catch_counter_observe(&simulation->counter, simulation->world, false);
    return had_run && world_steps(simulation->world) == 0;
}

// An agent keeps its velocity, so that a situation can be set up and then stepped.
static void place(Simulation *simulation, Grip grip)
{
    int group = scene_find_group(simulation->scene, grip.group);
    const Agents *agents = group >= 0 ? world_agents(simulation->world, group) : NULL;
    if (grip.kind == GRIP_AGENT && agents && grip.agent < agents->count) {
        grip.velocity = (Point){agents->vx[grip.agent], agents->vy[grip.agent]};
        trails_forget(simulation->trails, (AgentId){group, grip.agent});
    }
    grip = input_rounded((Input){.grip = grip}).grip;
    for (guint i = 0; i <= simulation->ghosts->len; i++)
        world_place(simulation_world_at(simulation, i), &grip);
    catch_counter_observe(&simulation->counter, simulation->world, false);
}

static gboolean deliver(gpointer data)
{
    Simulation *simulation = data;
    g_atomic_int_inc(&simulation->handovers);
    simulation->on_answer(simulation->data);
    return G_SOURCE_REMOVE;
}

static void work(gpointer data, gpointer unused)
{
    Simulation *simulation = data;
    g_atomic_int_inc(&simulation->handovers);
    const SimulationRequest *request = &simulation->request;
    SimulationAnswer *answer = &simulation->answer;
    g_array_set_size(answer->inputs, 0);
    take_steps(simulation);
    answer->has_restarted = follow(simulation, request->scene, request->restarts);
    if (request->placed.kind != GRIP_NONE)
        place(simulation, request->placed);
    simulation->chosen = request->chosen;
    if (simulation->observer.update)
        simulation->observer.update(simulation->observer.data, simulation);

    trails_record(simulation->trails, simulation->world, simulation->chosen);
    answer->frame = frame_new(simulation->world, simulation->trails, simulation->chosen);
    answer->frame->catches = simulation->counter.catches;
    answer->is_at_rest = world_is_still(simulation->world) && trails_are_faded(simulation->trails);
    for (guint i = 0; i < simulation->ghosts->len; i++) {
        const Ghost *ghost = &g_array_index(simulation->ghosts, Ghost, i);
        frame_add_ghost(answer->frame, ghost->name, ghost->world);
        answer->is_at_rest &= world_is_still(ghost->world);
    }
    g_atomic_int_inc(&simulation->handovers);
    g_idle_add_full(G_PRIORITY_DEFAULT, deliver, simulation, NULL);
}

void simulation_send(Simulation *simulation, SimulationRequest request)
{
    simulation->request = request;
    g_atomic_int_inc(&simulation->handovers);
    g_thread_pool_push(simulation->worker, simulation, NULL);
}

static void ghost_clear(gpointer ghost)
{
    world_free(((Ghost *)ghost)->world);
}

Simulation *simulation_new(void (*on_answer)(void *data), void *data)
{
    Simulation *simulation = g_new(Simulation, 1);
    *simulation = (Simulation){
        .ghosts = g_array_new(false, false, sizeof(Ghost)),
        .answer.inputs = g_array_new(false, false, sizeof(Input)),
        .trails = trails_new(TRAIL_SECONDS),
        .worker = g_thread_pool_new(work, NULL, 1, true, NULL),
        .on_answer = on_answer,
        .data = data,
    };
    g_array_set_clear_func(simulation->ghosts, ghost_clear);
    return simulation;
}

void simulation_free(Simulation *simulation)
{
    g_thread_pool_free(simulation->worker, false, true);
    g_atomic_int_inc(&simulation->handovers);
    g_idle_remove_by_data(simulation);
    if (simulation->observer.free)
        simulation->observer.free(simulation->observer.data);
    frame_free(simulation->answer.frame);
    g_array_unref(simulation->answer.inputs);
    g_array_unref(simulation->ghosts);
    catch_counter_clear(&simulation->counter);
    trails_free(simulation->trails);
    world_free(simulation->world);
    g_clear_pointer(&simulation->scene, scene_free);
    g_free(simulation);
}
