#include "fuzz.h"

#include <math.h>

#include "export/export.h"
#include "fixtures.h"
#include "lab/goal.h"
#include "scene/address.h"
#include "scene/edit.h"
#include "scene/library.h"
#include "search/range.h"
#include "sim/world.h"

enum { STEPS = 4, MOST_AGENTS_STEPPED = 500, MOST_LINES = 12 };

// Every refusal says why, in text that a label can show.
static bool accepted(bool ok, GError **error)
{
    g_assert_true(ok == !*error);
    g_assert_true(ok || g_utf8_validate((*error)->message, -1, NULL));
    g_clear_error(error);
    return ok;
}

static void step(const Scene *scene)
{
    if (scene_count_agents(scene) > MOST_AGENTS_STEPPED)
        return;
    g_autoptr(World) world = world_new(scene);
    meter_free(meter_run(world, STEPS, ALL_METRICS));
    for (int group = 0; group < scene->n_groups; group++) {
        const Agents *agents = world_agents(world, group);
        for (int i = 0; i < agents->count; i++)
            g_assert_true(isfinite(agents->x[i] + agents->y[i] + agents->vx[i] + agents->vy[i]));
    }
}

static void export_group(const Scene *scene, int group)
{
    NamedPreset preset = group_preset(scene, group), copy;
    g_autofree char *text = preset_to_json(&preset);
    g_assert_true(preset_parse(text, strlen(text), "exported", &copy, NULL));
    g_assert_true(preset_equal(&preset.preset, &copy.preset));

    ExportFormat format = g_str_hash(text) % N_EXPORT_FORMATS;
    g_autoptr(GPtrArray) files =
        export_files(scene, group, export_usual_options(format, scene->units));
    g_assert_cmpuint(files->len, >=, 1);
}

static void use_scene(const Scene *scene)
{
    g_assert_true(scene_check(scene, NULL));
    assert_reads_back(scene);
    step(scene);
    if (scene->n_groups > 0)
        export_group(scene, scene->n_groups - 1);
}

static bool try_goal(Scene *scene, const char *text, GError **error)
{
    Goal goal, copy;
    if (!goal_parse(scene, text, &goal, error))
        return false;
    g_autofree char *written = goal_text(scene, goal);
    g_assert_true(goal_parse(scene, written, &copy, NULL) && copy.value == goal.value);
    return true;
}

static bool try_range(Scene *scene, const char *text, GError **error)
{
    Ranges ranges = {0};
    if (!ranges_parse(&ranges, scene, text, false, NULL) &&
        !ranges_parse(&ranges, scene, text, true, error))
        return false;
    g_autoptr(Scene) largest = ranges_largest_scene(&ranges, scene, error);
    if (largest)
        use_scene(largest);
    return largest != NULL;
}

// Each returns whether it accepted the text.
static bool (*const OPTION_PARSERS[])(Scene *scene, const char *text, GError **error) = {
    scene_assign,
    try_goal,
    try_range,
};

static bool apply_options(Scene *scene, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", MOST_LINES);
    GError *error = NULL;
    bool any = false;
    for (char **line = lines; *line; line++)
        for (size_t i = 0; i < G_N_ELEMENTS(OPTION_PARSERS); i++)
            any |= accepted(OPTION_PARSERS[i](scene, *line, &error), &error);
    return any;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    GError *error = NULL;
    g_autoptr(Scene) parsed = scene_parse((const char *)data, size, "fuzz", &error);
    if (accepted(parsed, &error))
        use_scene(parsed);

    static Scene *first;
    if (!first)
        first = library_scene(0);
    g_autoptr(Scene) scene = scene_copy(first);
    NamedPreset preset;
    g_autofree char *text = g_strndup((const char *)data, size);
    if (accepted(preset_parse((const char *)data, size, "fuzz", &preset, &error), &error)
            ? accepted(scene_apply_preset(scene, scene->n_groups - 1, &preset, &error), &error)
            : text && apply_options(scene, text))
        use_scene(scene);
    return 0;
}
