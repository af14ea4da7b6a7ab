#include <float.h>
#include <glib/gi18n.h>

#include "cli/options.h"
#include "cli/output.h"
#include "scene/text.h"
#include "sim/world.h"

static void append_field(GString *out, double value, int digits)
{
    g_string_append_c(out, ',');
    number_append_digits(out, value, digits);
}

// `start` holds the columns that come before the agent's number.
static bool write_agents(const Agents *agents, const GString *start, GString *out, GError **error)
{
    for (int i = 0; i < agents->count; i++) {
        g_string_append_len(out, start->str, (gssize)start->len);
        append_field(out, i, DBL_DECIMAL_DIG);
        append_field(out, agents->x[i], DBL_DECIMAL_DIG);
        append_field(out, agents->y[i], DBL_DECIMAL_DIG);
        append_field(out, agents->vx[i], FLT_DECIMAL_DIG);
        append_field(out, agents->vy[i], FLT_DECIMAL_DIG);
        g_string_append_c(out, '\n');
        if (!output_drain_if_full(out, error))
            return false;
    }
    return true;
}

static bool write_step(const World *world, GString *out, GError **error)
{
    const Scene *scene = world_scene(world);
    g_autoptr(GString) start = g_string_new(NULL);
    number_append(start, (double)world_steps(world));
    append_field(start, world_time(world), DBL_DECIMAL_DIG);
    g_string_append_c(start, ',');

    gsize before_group = start->len;
    for (int group = 0; group < scene->n_groups; group++) {
        csv_append_text(g_string_truncate(start, before_group), scene->groups[group].name);
        if (!write_agents(world_agents(world, group), start, out, error))
            return false;
    }
    return true;
}

static bool write_run(const Request *request, gint64 every, GError **error)
{
    g_autoptr(World) world = world_new(request->scene);
    world_set_threads(world, request->threads);
    g_autoptr(GString) out = g_string_new("step,time,group,agent,x,y,vx,vy\n");
    for (gint64 step = 0; step < request->steps; step++) {
        if (step % every == 0 && !write_step(world, out, error))
            return false;
        world_step(world, NULL);
    }
    return write_step(world, out, error) && output_drain(out, error);
}

ExitStatus command_run(int argc, char **argv, GError **error)
{
    g_autofree char *every_text = NULL;
    const GOptionEntry entries[] = {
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
        write_run(&request, every, error);
    return ok ? EXIT_DONE : EXIT_BAD_INPUT;
}
