#include <glib/gi18n.h>

#include "cli/measure-report.h"
#include "cli/options.h"
#include "cli/output.h"
#include "draw/image-file.h"
#include "draw/picture.h"
#include "plot/motion-plots.h"
#include "scene/address.h"
#include "scene/text.h"

enum { MOST_PLOTTED_STEPS = 2000000 };

typedef struct {
    gboolean json, no_findings, dark;
    char **expectations;
    char *plot, *size, *group, *agent;
} Options;

static void options_clear(Options *options)
{
    g_strfreev(options->expectations);
    g_free(options->plot);
    g_free(options->size);
    g_free(options->group);
    g_free(options->agent);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

typedef struct {
    GFile *file; ///< NULL when no plot is asked for.
    int width, height, group;
    gint64 agent;
    GArray *readings;
} Plot;

static void plot_clear(Plot *plot)
{
    g_clear_object(&plot->file);
    g_clear_pointer(&plot->readings, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Plot, plot_clear)

static bool parse_goals(const Scene *scene, char **texts, GArray *goals, GError **error)
{
    for (; texts && *texts; texts++) {
        Goal goal;
        if (!goal_parse(scene, *texts, &goal, error)) {
            g_prefix_error(error, "--expect: ");
            return false;
        }
        g_array_append_val(goals, goal);
    }
    return true;
}

static bool plan_plot(Plot *plot, const Options *options, const Request *request, GError **error)
{
    const Scene *scene = request->scene;
    if (!options->plot)
        return !(options->size || options->group || options->agent || options->dark) ||
               input_fail(error, _("--group, --agent, --size and --dark need --plot FILE."));
    *plot =
        (Plot){g_file_new_for_path(options->plot), 900, 720,
               scene_group_to_show(scene),         0,   g_array_new(false, false, sizeof(Reading))};
    if ((options->size && !picture_size_parse(options->size, &plot->width, &plot->height, error)) ||
        !picture_check(plot->file, plot->width, plot->height, error) ||
        (options->group && !group_parse(scene, options->group, &plot->group, error)))
        return false;
    if (plot->group < 0 || scene->groups[plot->group].count == 0)
        return input_fail(error, _("There is no agent to plot."));
    if (request->steps > MOST_PLOTTED_STEPS)
        return input_fail(error, _("A plot can show at most %d steps."), MOST_PLOTTED_STEPS);
    return option_integer("--agent", options->agent, 0, scene->groups[plot->group].count - 1,
                          &plot->agent, error);
}

static Meter *run(const Request *request, const Plot *plot)
{
    g_autoptr(World) world = world_new(request->scene);
    world_set_threads(world, request->threads);
    if (!plot->file)
        return meter_run(world, request->steps, ALL_METRICS);
    Meter *meter = meter_new(world, ALL_METRICS);
    for (;;) {
        Reading reading = reading_of(world, plot->group, (int)plot->agent);
        g_array_append_val(plot->readings, reading);
        if (world_steps(world) == request->steps)
            return meter;
        world_step(world, NULL);
        meter_observe(meter, world);
    }
}

static bool save_plot(const Plot *plot, const Request *request, bool dark, GError **error)
{
    const Scene *scene = request->scene;
    const Target *target = metric_target(scene, plot->group, METRIC_FINAL_DISTANCE);
    g_autofree char *scene_title = request_title(request);
    g_autofree char *title = g_strjoin(" › ", scene_title, scene->groups[plot->group].name, NULL);
    g_autofree char *target_name = target ? target_text(target) : NULL;
    MotionPlots plots = {
        .title = title,
        .target = target_name,
        .preset = &scene->groups[plot->group].preset,
        .trace = {(Reading *)plot->readings->data, (int)plot->readings->len, 0, scene->rate},
        .units = scene->units,
        .color = group_color(plot->group, dark),
        .now = NAN,
        .dark = dark,
    };
    return picture_save(plot->file, plot->width, plot->height, motion_plots_picture, &plots, error);
}

static ExitStatus measure(const Request *request, const Options *options, Plot *plot,
                          GError **error)
{
    const Scene *scene = request->scene;
    g_autoptr(GArray) goals = g_array_new(false, false, sizeof(Goal));
    if (!parse_goals(scene, options->expectations, goals, error) ||
        !plan_plot(plot, options, request, error))
        return EXIT_BAD_INPUT;
    g_autoptr(Meter) meter = run(request, plot);
    if (plot->file && !save_plot(plot, request, options->dark, error))
        return EXIT_BAD_INPUT;
    g_autoptr(Findings) findings =
        options->no_findings ? NULL : findings_new(scene, request->seconds, NULL);

    Report report = {scene, request->seconds, meter, findings, goals};
    g_autoptr(GString) out = g_string_new(NULL);
    (options->json ? report_append_json : report_append_text)(out, &report);
    if (!output_drain(out, error))
        return EXIT_BAD_INPUT;
    return report_check_goals(&report);
}

ExitStatus command_measure(int argc, char **argv, GError **error)
{
    g_auto(Options) options = {0};
    const GOptionEntry entries[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &options.json, N_("Print JSON instead of a table")},
        {"expect", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.expectations,
         N_("Exit with 1 unless this holds; also with > and ="), N_("'GROUP.METRIC<X'")},
        {"no-findings", 0, 0, G_OPTION_ARG_NONE, &options.no_findings, N_("Only take the metrics")},
        {"plot", 0, 0, G_OPTION_ARG_FILENAME, &options.plot,
         N_("Plot speed, distance and acceleration to a .png or .svg file"), N_("FILE")},
        {"group", 0, 0, G_OPTION_ARG_STRING, &options.group,
         N_("The group to plot (default: the first with a target)"), N_("NAME")},
        {"agent", 0, 0, G_OPTION_ARG_STRING, &options.agent,
         N_("Which of its agents to plot (default: 0)"), "N"},
        {"size", 0, 0, G_OPTION_ARG_STRING, &options.size,
         N_("The plot's size in pixels (default: 900x720)"), "WxH"},
        {"dark", 0, 0, G_OPTION_ARG_NONE, &options.dark, N_("Plot in dark colors")},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(Request) request = {0};
    g_auto(Plot) plot = {0};
    const char *summary = _("Runs a scene, prints its metrics, and says what goes wrong in it.");
    if (!request_parse(&request, argc, argv, summary, entries, error))
        return EXIT_BAD_INPUT;
    return measure(&request, &options, &plot, error);
}
