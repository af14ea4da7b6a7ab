// Files have one setting, point, obstacle or run to a line, in a fixed order, so that they diff
// well.
#include "scene/file.h"
#include "scene/values.h"
#include "scene/variants.h"

typedef struct {
    GString *out;
    int depth;
    bool is_empty; ///< Nothing stands in the innermost brackets yet.
} Writer;

static void break_line(Writer *writer)
{
    g_string_append_c(writer->out, '\n');
    for (int i = 0; i < writer->depth; i++)
        g_string_append(writer->out, "  ");
}

// Starts the line of a member, or of an item if `key` is NULL, and returns where its value goes.
static GString *next(Writer *writer, const char *key)
{
    if (!writer->is_empty)
        g_string_append_c(writer->out, ',');
    writer->is_empty = false;
    break_line(writer);
    if (key)
        g_string_append_printf(writer->out, "\"%s\": ", key);
    return writer->out;
}

static void begin(Writer *writer, const char *key, char bracket)
{
    g_string_append_c(next(writer, key), bracket);
    writer->depth++;
    writer->is_empty = true;
}

static void end(Writer *writer, char bracket)
{
    writer->depth--;
    if (!writer->is_empty)
        break_line(writer);
    writer->is_empty = false;
    g_string_append_c(writer->out, bracket);
}

static Writer begin_file(void)
{
    Writer writer = {g_string_new("{"), 1, true};
    number_append(next(&writer, "steerlab"), FORMAT_VERSION);
    return writer;
}

static char *end_file(Writer *writer)
{
    end(writer, '}');
    g_string_append_c(writer->out, '\n');
    return g_string_free(writer->out, FALSE);
}

static void write_settings(Writer *writer, SettingList list, const void *owner)
{
    for (; *list; list++)
        write_setting(next(writer, (*list)->key), *list, owner);
}

static void write_points(Writer *writer, const char *key, const PointList *list)
{
    if (list->count == 1) {
        g_string_append_c(next(writer, key), '[');
        write_point(writer->out, list->points[0]);
        g_string_append_c(writer->out, ']');
        return;
    }
    begin(writer, key, '[');
    for (int i = 0; i < list->count; i++)
        write_point(next(writer, NULL), list->points[i]);
    end(writer, ']');
}

static void write_exit(Writer *writer, const Preset *preset, const Exit *exit)
{
    const ConditionInfo *info = condition_info(exit->when);
    begin(writer, NULL, '{');
    write_string(next(writer, "to"), preset->states[exit->to]);
    write_string(next(writer, "when"), info->keyword);
    if (exit->when == WHEN_SIGNAL)
        write_string(next(writer, "name"), exit->signal);
    write_settings(writer, info->settings, exit);
    end(writer, '}');
}

static void write_states(Writer *writer, const Preset *preset)
{
    begin(writer, "states", '[');
    for (int state = 0; state < preset->n_states; state++) {
        begin(writer, NULL, '{');
        write_string(next(writer, "name"), preset->states[state]);
        begin(writer, "exits", '[');
        for (int i = 0; i < preset->n_exits; i++)
            if (preset->exits[i].state == state)
                write_exit(writer, preset, &preset->exits[i]);
        end(writer, ']');
        end(writer, '}');
    }
    end(writer, ']');
}

static void write_behavior(Writer *writer, const Preset *preset, const Behavior *behavior)
{
    const BehaviorInfo *info = behavior_info(behavior->type);
    begin(writer, NULL, '{');
    write_string(next(writer, "type"), info->keyword);
    write_string(next(writer, "name"), behavior->name);
    if (behavior->states != 0) {
        begin(writer, "states", '[');
        for (int state = 0; state < preset->n_states; state++)
            if (behavior->states >> state & 1)
                write_string(next(writer, NULL), preset->states[state]);
        end(writer, ']');
    }
    write_settings(writer, info->settings, behavior);
    end(writer, '}');
}

static void write_variants(Writer *writer, const Preset *preset)
{
    VariantTable table;
    preset_get_variants(preset, &table);
    begin(writer, "variants", '[');
    for (int variant = 0; variant < preset->n_variants; variant++) {
        begin(writer, NULL, '{');
        write_string(next(writer, "name"), preset->variants[variant]);
        begin(writer, "numbers", '{');
        for (int row = 0; row < table.count; row++) {
            if (variant_differs(&table, row, variant)) {
                g_autofree char *key = variant_key(preset, &table, row);
                write_string(next(writer, NULL), key);
                write_number(g_string_append(writer->out, ": "), table.rows[row].values[variant]);
            }
        }
        end(writer, '}');
        end(writer, '}');
    }
    end(writer, ']');
    write_string(next(writer, "variant"), preset->variants[preset->variant]);
}

// A file holds the numbers of the first variant, whichever is in use.
static void write_preset(Writer *writer, const Preset *preset)
{
    Preset base = *preset;
    preset_use_variant(&base, 0);
    begin(writer, "body", '{');
    write_settings(writer, body_settings(), &base.body);
    end(writer, '}');
    if (base.n_states > 0)
        write_states(writer, &base);

    begin(writer, "behaviors", '[');
    for (int i = 0; i < base.n_behaviors; i++)
        write_behavior(writer, &base, &base.behaviors[i]);
    end(writer, ']');
    if (base.n_variants > 0)
        write_variants(writer, preset);
}

static void write_group(Writer *writer, const Group *group)
{
    begin(writer, NULL, '{');
    write_string(next(writer, "name"), group->name);
    if (group->at)
        write_points(writer, "at", group->at);
    for (SettingList list = group_settings(); *list; list++)
        if (!group->at || (*list)->offset != offsetof(Group, count))
            write_setting(next(writer, (*list)->key), *list, group);
    write_preset(writer, &group->preset);
    end(writer, '}');
}

static void write_path(Writer *writer, const Path *path)
{
    begin(writer, NULL, '{');
    write_string(next(writer, "name"), path->name);
    write_points(writer, "points", path->points);
    write_switch(next(writer, "loop"), path->loop);
    end(writer, '}');
}

static void write_run(GString *out, const Input *input, int steps)
{
    const Grip *grip = &input->grip;
    number_append(g_string_append(out, "{\"steps\": "), steps);
    if (!point_equal(input->keys, (Point){0}))
        write_point(g_string_append(out, ", \"keys\": "), input->keys);
    if (input->signal)
        write_string(g_string_append(out, ", \"signal\": "), input->signal);
    if (grip->kind != GRIP_NONE) {
        write_string(g_string_append(out, ", \"group\": "), grip->group);
        if (grip->kind == GRIP_AGENT)
            number_append(g_string_append(out, ", \"agent\": "), grip->agent);
        else
            write_string(g_string_append(out, ", \"behavior\": "), grip->behavior);
        write_point(g_string_append(out, ", \"at\": "), grip->position);
    }
    if (grip->kind == GRIP_AGENT)
        write_point(g_string_append(out, ", \"velocity\": "), grip->velocity);
    g_string_append_c(out, '}');
}

static void write_take(Writer *writer, const Take *take)
{
    begin(writer, "take", '{');
    number_append(next(writer, "rate"), take->rate);
    begin(writer, "runs", '[');
    for (int first = 0, after = 0; first < take->n_steps; first = after) {
        do
            after++;
        while (after < take->n_steps && input_equal(&take->steps[first], &take->steps[after]));
        write_run(next(writer, NULL), &take->steps[first], after - first);
    }
    end(writer, ']');
    end(writer, '}');
}

static void write_text(Writer *writer, const char *key, const char *text)
{
    if (text)
        write_string(next(writer, key), text);
}

static void write_names(Writer *writer, const char *key, GStrv names)
{
    begin(writer, key, '[');
    for (; names && *names; names++)
        write_string(next(writer, NULL), *names);
    end(writer, ']');
}

static void write_level(Writer *writer, const LevelSource *level)
{
    begin(writer, "level", '{');
    write_text(writer, "file", level->file);
    write_text(writer, "name", level->name);
    write_names(writer, "solid", level->solid);
    write_names(writer, "paths", level->paths);
    end(writer, '}');
}

char *scene_to_json(const Scene *scene)
{
    Writer writer = begin_file();
    write_text(&writer, "$schema", scene->schema);
    write_text(&writer, "title", scene->title);
    write_text(&writer, "description", scene->description);
    write_settings(&writer, scene_settings(), scene);

    begin(&writer, "world", '{');
    write_settings(&writer, world_settings(), scene);
    end(&writer, '}');

    if (scene->level.file)
        write_level(&writer, &scene->level);
    begin(&writer, "obstacles", '[');
    for (int i = 0; i < scene->n_obstacles; i++)
        write_obstacle(next(&writer, NULL), &scene->obstacles[i]);
    end(&writer, ']');

    begin(&writer, "paths", '[');
    for (int i = 0; i < scene->n_paths; i++)
        write_path(&writer, &scene->paths[i]);
    end(&writer, ']');

    begin(&writer, "groups", '[');
    for (int i = 0; i < scene->n_groups; i++)
        write_group(&writer, &scene->groups[i]);
    end(&writer, ']');

    if (scene->take)
        write_take(&writer, scene->take);
    return end_file(&writer);
}

char *preset_to_json(const NamedPreset *preset)
{
    Writer writer = begin_file();
    write_string(next(&writer, "name"), preset->name);
    write_setting(next(&writer, "units"), setting_find(scene_settings(), "units"),
                  &(Scene){.units = preset->units});
    write_preset(&writer, &preset->preset);
    return end_file(&writer);
}
