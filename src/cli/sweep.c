#include <glib/gi18n.h>

#include "cli/output.h"
#include "cli/progress.h"
#include "cli/search-options.h"
#include "draw/image-file.h"
#include "plot/sweep-plot.h"
#include "scene/text.h"

typedef struct {
    char *count, *name, *metric, *size;
    char **ranges;
    gboolean dark;
} Options;

static void options_clear(Options *options)
{
    g_free(options->count);
    g_free(options->name);
    g_free(options->metric);
    g_free(options->size);
    g_strfreev(options->ranges);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

typedef struct {
    SweepPlot plot;
    int width, height;
} Picture;

static bool plan_picture(const Options *options, const Sweep *sweep, GFile *file, Picture *picture,
                         GError **error)
{
    if (!file)
        return !(options->metric || options->size || options->dark) ||
               input_fail(error, _("--metric, --size and --dark are for a picture. Add -o FILE."));
    const Scene *scene = sweep_experiment(sweep).scene;
    const Ranges *ranges = sweep_ranges(sweep);
    if (ranges->count > 2)
        return input_fail(error, _("A picture shows one or two settings, not %d."), ranges->count);

    Subject subject = subject_default(scene, ranges->items[0].address.group);
    if (subject.metric == METRIC_CATCH_RATE && sweep_experiment(sweep).count == 1)
        subject.metric = METRIC_CATCH_TIME;
    if (options->metric &&
        !metric_parse(scene, options->metric, &subject.group, &subject.metric, error)) {
        g_prefix_error(error, "--metric: ");
        return false;
    }
    *picture = (Picture){sweep_plot_of(sweep, subject, scene), 800, 600};
    picture->plot.dark = options->dark;
    return (!options->size ||
            picture_size_parse(options->size, &picture->width, &picture->height, error)) &&
           picture_check(file, picture->width, picture->height, error);
}

static bool write_csv(const Sweep *sweep, GError **error)
{
    const Scene *scene = sweep_experiment(sweep).scene;
    const Ranges *ranges = sweep_ranges(sweep);
    g_autoptr(GString) out = g_string_new(NULL);
    for (int i = 0; i < ranges->count; i++) {
        g_autofree char *name = address_text(scene, ranges->items[i].address);
        csv_append_text(g_string_append(out, i ? "," : ""), name);
    }
    csv_append_metric_names(out, scene, N_METRICS);

    for (int cell = 0; cell < sweep_cells(sweep); cell++) {
        double values[MAX_RANGES];
        sweep_cell_values(sweep, cell, values);
        for (int i = 0; i < ranges->count; i++)
            number_append(g_string_append_c(out, i ? ',' : '\n'), values[i]);
        for (int group = 0; group < scene->n_groups; group++)
            for (Metric metric = 0; metric < N_METRICS; metric++)
                if (metric_key(scene, group, metric))
                    csv_append_metric(out, sweep_summary(sweep, cell, group, metric));
        if (!output_drain_if_full(out, error))
            return false;
    }
    return output_drain(g_string_append_c(out, '\n'), error);
}

static bool run_with_bar(Sweep *sweep, int threads, GError **error)
{
    SearchControl control = {threads};
    ProgressBar *progress = progress_start(&control, _("Sweep"));
    bool ok = sweep_run(sweep, &control, error);
    progress_end(progress);
    return ok;
}

static bool sweep_and_write(const Request *request, const Options *options, GError **error)
{
    Experiment experiment;
    Ranges ranges = {0};
    if (!option_experiment(request, options->count, 1, &experiment, error) ||
        !option_ranges(request->scene, options->ranges, true, &ranges, error))
        return false;
    g_autoptr(Sweep) sweep = sweep_new(experiment, &ranges, ALL_METRICS, error);
    g_autoptr(GFile) file = options->name ? g_file_new_for_path(options->name) : NULL;
    Picture picture = {0};
    if (!sweep || !plan_picture(options, sweep, file, &picture, error) ||
        !run_with_bar(sweep, request->threads, error))
        return false;

    if (experiment.count > 1 && !sweep_trials_differ(sweep))
        warn_of_one_run(request->scene);

    g_autofree char *title = request_title(request);
    picture.plot.title = title;
    // Neither output is lost to a failure of the other, such as a reader that leaves early.
    bool saved = !file || picture_save(file, picture.width, picture.height, paint_sweep_picture,
                                       &picture.plot, error);
    return write_csv(sweep, saved ? error : NULL) && saved;
}

ExitStatus command_sweep(int argc, char **argv, GError **error)
{
    g_auto(Options) options = {0};
    const GOptionEntry entries[] = {
        {"vary", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.ranges,
         N_("Take STEPS values from LOW to HIGH; may be repeated"), "SETTING=LOW:HIGH:STEPS"},
        {"count", 0, 0, G_OPTION_ARG_STRING, &options.count,
         N_("Trials for each combination (default: 1)"), "N"},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &options.name,
         N_("Also draw a curve or a heat map, as .png or .svg"), N_("FILE")},
        {"metric", 0, 0, G_OPTION_ARG_STRING, &options.metric, N_("What the picture shows"),
         "G.METRIC"},
        {"size", 0, 0, G_OPTION_ARG_STRING, &options.size,
         N_("The picture's size in pixels (default: 800x600)"), "WxH"},
        {"dark", 0, 0, G_OPTION_ARG_NONE, &options.dark, N_("Use dark colors in the picture")},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(Request) request = {0};
    bool ok = request_parse(&request, argc, argv,
                            _("Prints every metric for every combination of some settings, as "
                              "CSV.\nOver several trials, a metric is its median."),
                            entries, error) &&
              sweep_and_write(&request, &options, error);
    return ok ? EXIT_DONE : EXIT_BAD_INPUT;
}
