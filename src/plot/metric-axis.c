#include "plot/metric-axis.h"

#include <glib/gi18n.h>

enum { LONGEST_NAME = 15 };

double plotted_value(double value, Metric metric)
{
    return metric == METRIC_CATCH_RATE ? 100 * value : value;
}

// A title is cut at its end, which is the part that matters, so long names are cut first.
static char *with_short_names(char *label)
{
    g_auto(GStrv) parts = g_strsplit(label, " › ", -1);
    g_free(label);
    for (char **part = parts; part[1]; part++) {
        if (g_utf8_strlen(*part, -1) <= LONGEST_NAME)
            continue;
        g_autofree char *start = g_utf8_substring(*part, 0, LONGEST_NAME - 2);
        g_free(*part);
        *part = g_strconcat(start, "…", NULL);
    }
    return g_strjoinv(" › ", parts);
}

char *subject_title(const Scene *scene, Subject subject)
{
    g_autofree char *label = with_short_names(subject_label(scene, subject));
    if (subject.metric == METRIC_CATCH_RATE)
        return g_strdup_printf("%s (%%)", label);
    return axis_title(label, metric_info(subject.metric)->quantity, scene->units);
}

Figure null_label(bool has_unknown, Metric metric, Experiment experiment)
{
    Figure figure = figure_of_experiment(has_unknown ? unknown_value() : NAN, metric, experiment);
    if (metric_info(metric)->quantity != QUANTITY_TIME && !has_unknown)
        g_strlcpy(figure.text, _("none"), sizeof figure.text);
    return figure;
}

char *address_title(const Scene *scene, Address address)
{
    g_autofree char *label = with_short_names(address_label(scene, address));
    return axis_title(label, address.setting->quantity, scene->units);
}

const char *all_null_note(bool has_unknown, Metric metric)
{
    if (has_unknown)
        return _("The piles in these runs are too large to measure.");
    return metric_info(metric)->quantity == QUANTITY_TIME ? _("Not in these runs. Try longer ones.")
                                                          : _("None of these runs has a value.");
}
