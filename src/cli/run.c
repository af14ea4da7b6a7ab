#include <float.h>
#include <glib/gi18n.h>
#include <math.h>

#include "cli/options.h"
#include "cli/output.h"
#include "scene/text.h"
#include "sim/world.h"

typedef enum { COLUMN_FACING, COLUMN_STATE, N_EXTRA_COLUMNS } ExtraColumn;

static const char *const COLUMN_NAMES[] = {"facing", "state", NULL};

// The columns that --with asks for, in its order.
typedef struct {
    int count;
    ExtraColumn columns[N_EXTRA_COLUMNS];
} Extras;

static bool has_column(const Extras *extras, ExtraColumn column)
{
    for (int i = 0; i < extras->count; i++)
        if (extras->columns[i] == column)
            return true;
    return false;
}

static bool parse_extras(char **lists, Extras *extras, GError **error)
{
    g_autofree char *all = lists ? g_strjoinv(",", lists) : g_strdup("");
    g_auto(GStrv) names = g_strsplit(all, ",", -1);
    for (char **name = names; *name; name++) {
        ExtraColumn column = 0;
        while (column < N_EXTRA_COLUMNS &&
               g_ascii_strcasecmp(g_strstrip(*name), COLUMN_NAMES[column]) != 0)
            column++;
        if (column == N_EXTRA_COLUMNS)
            return input_fail_unknown(error, _("column"), *name, COLUMN_NAMES);
        if (!has_column(extras, column))
            extras->columns[extras->count++] = column;
    }
    return true;
}

static void append_field(GString *out, double value, int digits)
{
    g_string_append_c(out, ',');
    number_append_digits(out, value, digits);
}

static void append_extra(GString *out, const World *world, int group, int agent, ExtraColumn column)
{
    if (column == COLUMN_FACING) {
        Point facing = world_facing(world, group, agent);
        // Fewer digits than the C library's atan2() may differ in.
        append_field(out, atan2(facing.y + 0.0, facing.x) * 180 / G_PI, FLT_DIG);
        return;
    }
    const int *states = world_states(world, group);
    g_string_append_c(out, ',');
    if (states)
        csv_append_text(out, world_scene(world)->groups[group].preset.states[states[agent]]);
}

// `start` holds the columns that come before the agent's number.
static bool write_agents(const World *world, int group, const Extras *extras, const GString *start,
                         GString *out, GError **error)
{
    const Agents *agents = world_agents(world, group);
    for (int i = 0; i < agents->count; i++) {
        g_string_append_len(out, start->str, (gssize)start->len);
        append_field(out, i, DBL_DECIMAL_DIG);
        append_field(out, agents->x[i], DBL_DECIMAL_DIG);
        append_field(out, agents->y[i], DBL_DECIMAL_DIG);
        append_field(out, agents->vx[i], FLT_DECIMAL_DIG);
        append_field(out, agents->vy[i], FLT_DECIMAL_DIG);
        for (int extra = 0; extra < extras->count; extra++)
            append_extra(out, world, group, i, extras->columns[extra]);
        g_string_append_c(out, '\n');
        if (!output_drain_if_full(out, error))
            return false;
    }
    return true;
}

static bool write_step(const World *world, const Extras *extras, GString *out, GError **error)
{
    const Scene *scene = world_scene(world);
    g_autoptr(GString) start = g_string_new(NULL);
    number_append(start, (double)world_steps(world));
    append_field(start, world_time(world), DBL_DECIMAL_DIG);
    g_string_append_c(start, ',');

    gsize before_group = start->len;
    for (int group = 0; group < scene->n_groups; group++) {
        csv_append_text(g_string_truncate(start, before_group), scene->groups[group].name);
        if (!write_agents(world, group, extras, start, out, error))
            return false;
    }
    return true;
}

static bool write_run(const Request *request, gint64 every, const Extras *extras, GError **error)
{
    g_autoptr(World) world = world_new(request->scene);
    world_set_threads(world, request->threads);
    g_autoptr(GString) out = g_string_new("step,time,group,agent,x,y,vx,vy");
    for (int i = 0; i < extras->count; i++)
        g_string_append_printf(out, ",%s", COLUMN_NAMES[extras->columns[i]]);
    g_string_append_c(out, '\n');
    if (has_column(extras, COLUMN_FACING))
        world_track_facing(world, MAX_AGENTS);
    for (gint64 step = 0; step < request->steps; step++) {
        if (step % every == 0 && !write_step(world, extras, out, error))
            return false;
        world_step(world, NULL);
    }
    return write_step(world, extras, out, error) && output_drain(out, error);
}

ExitStatus command_run(int argc, char **argv, GError **error)
{
    g_autofree char *every_text = NULL;
    g_auto(GStrv) with = NULL;
    Extras extras = {0};
    const GOptionEntry entries[] = {
        {"with", 0, 0, G_OPTION_ARG_STRING_ARRAY, &with,
         N_("Append columns: facing, state, or both"), "facing,state"},
        {"every", 0, 0, G_OPTION_ARG_STRING, &every_text,
         N_("Print step 0, every Nth step and the last (default: 1)"), "N"},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(Request) request = {0};
    gint64 every = 1;
    bool ok =
        request_parse(&request, argc, argv,
                      _("Runs a scene, and prints each agent's position and velocity as CSV."),
                      entries, error) &&
        option_integer("--every", every_text, 1, MAX_RUN_STEPS, &every, error) &&
        parse_extras(with, &extras, error) && write_run(&request, every, &extras, error);
    return ok ? EXIT_DONE : EXIT_BAD_INPUT;
}
