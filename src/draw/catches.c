#include "draw/catches.h"

enum { MOST_WATCHED_AGENTS = 2000 };

bool catches_are_counted(const Scene *scene, int group)
{
    const Target *target = metric_target(scene, group, METRIC_CATCH_TIME);
    return target && target->kind == TARGET_GROUP &&
           scene_count_agents(scene) <= MOST_WATCHED_AGENTS;
}

static void forget_oldest(Catches *catches)
{
    memmove(catches->recent, catches->recent + 1, --catches->n_recent * sizeof(Catch));
}

// A chaser that jostles its target has caught it once.
static void add_catch(Catches *catches, Catch catch)
{
    for (int i = 0; i < catches->n_recent; i++)
        if (same_agent(catches->recent[i].catcher, catch.catcher))
            return;
    if (catches->n_recent == MAX_RECENT_CATCHES)
        forget_oldest(catches);
    catches->recent[catches->n_recent++] = catch;
    catches->counts[catch.catcher.group]++;
}

// Returns whether there were any.
static bool collect_catches(CatchCounter *counter, const World *world)
{
    bool has_caught = false;
    for (int group = 0; group < world_scene(world)->n_groups; group++) {
        const Agents *agents = world_agents(world, group);
        int count = catches_are_counted(world_scene(world), group) ? agents->count : 0;
        for (int i = 0; i < count; i++) {
            if (!isfinite(meter_agent_value(counter->meter, group, i, METRIC_CATCH_TIME)))
                continue;
            add_catch(&counter->catches,
                      (Catch){{group, i}, {agents->x[i], agents->y[i]}, world_time(world)});
            has_caught = true;
        }
    }
    return has_caught;
}

// A meter knows only each agent's first catch, and takes no touch at its start for one. So a new
// meter finds the next.
void catch_counter_observe(CatchCounter *counter, World *world, bool has_stepped)
{
    Catches *catches = &counter->catches;
    while (catches->n_recent > 0 && world_time(world) - catches->recent[0].time >= CATCH_SECONDS)
        forget_oldest(catches);
    if (has_stepped && counter->meter)
        meter_observe(counter->meter, world);
    if (has_stepped && (!counter->meter || !collect_catches(counter, world)))
        return;
    g_clear_pointer(&counter->meter, meter_free);
    for (int group = 0; group < world_scene(world)->n_groups && !counter->meter; group++)
        if (catches_are_counted(world_scene(world), group))
            counter->meter = meter_new(world, METRIC_BIT(METRIC_CATCH_TIME));
}

void catch_counter_clear(CatchCounter *counter)
{
    meter_free(counter->meter);
    *counter = (CatchCounter){0};
}
