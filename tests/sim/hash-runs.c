// Prints a hash of whole runs of many scenes, and their metrics. The arguments are the most threads
// and the widest vectors to use. It prints nothing if the processor has none so wide.
#include "film.h"
#include "lab/metrics.h"
#include "random-scene.h"
#include "sim/wide.h"

static void hash_metrics(GChecksum *hash, const Meter *meter, const Agents *agents, int group)
{
    for (Metric metric = 0; metric < N_METRICS; metric++) {
        for (int i = 0; i < agents->count; i++) {
            double values[] = {meter_agent_value(meter, group, i, metric),
                               i % agents->per_trial
                                   ? 0
                                   : meter_value(meter, group, i / agents->per_trial, metric)};
            g_checksum_update(hash, (const guchar *)values, sizeof values);
        }
    }
}

static void hash_run(GChecksum *hash, const Scene *scene, int trials, int steps, int threads)
{
    g_autoptr(World) world = world_new_trials(scene, trials);
    world_set_threads(world, threads);
    g_autoptr(Meter) meter = meter_run(world, steps, ALL_METRICS);
    for (int group = 0; group < scene->n_groups; group++) {
        const Agents *agents = world_agents(world, group);
        g_checksum_update(hash, (const guchar *)agents->x, agents->count * (gssize)sizeof(double));
        g_checksum_update(hash, (const guchar *)agents->vy, agents->count * (gssize)sizeof(float));
        hash_metrics(hash, meter, agents, group);
    }
}

int main(int argc, char **argv)
{
    g_assert_cmpint(argc, ==, 3);
    int threads = (int)g_ascii_strtoll(argv[1], NULL, 10);
    VectorWidth width = (VectorWidth)g_ascii_strtoll(argv[2], NULL, 10);
    if (width > vector_width)
        return 0;
    vector_width = width;
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 60; i++) {
        g_autoptr(Scene) scene =
            random_scene(random, (SceneRecipe){N_BEHAVIOR_TYPES, 70, .has_states = true});
        hash_run(hash, scene, 1, 30, threads);
    }

    // Here the lanes are trials.
    for (int i = 0; i < 20; i++) {
        g_autoptr(Scene) scene = random_scene(random, (SceneRecipe){N_BEHAVIOR_TYPES, 2});
        hash_run(hash, scene, 37, 30, threads);
    }

    // Large enough for every part of a step to be shared among threads.
    g_autoptr(Scene) crowd = scene_of(
        "'world': {'size': [500, 500], 'edges': 'wrap'}, 'obstacles': [{'at': [0, 0], 'radius': "
        "9}],"
        "'groups': [{'name': 'birds', 'count': 33000, 'behaviors': [{'type': 'separation'},"
        "{'type': 'alignment'}, {'type': 'avoid_obstacles'}]}, {'name': 'hawks', 'count': 4500,"
        "'behaviors': [{'type': 'pursuit', 'target': 'birds'}, {'type': 'avoid_agents'}]}]");
    hash_run(hash, crowd, 1, 3, threads);
    g_print("%s\n", g_checksum_get_string(hash));
    return 0;
}
