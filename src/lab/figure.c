#include "lab/figure.h"

#include <glib/gi18n.h>
#include <math.h>

Figure figure_plain(double value)
{
    Figure figure;
    double size = fabs(value);
    if (size >= 100)
        g_ascii_formatd(figure.text, sizeof figure.text, size < 1e15 ? "%.0f" : "%.3g", value);
    else
        g_ascii_formatd(figure.text, sizeof figure.text, "%.3g",
                        size < 1 ? round(value * 1000) / 1000 + 0.0 : value);
    return figure;
}

Figure figure_of(double value, Quantity quantity, Units units)
{
    Figure figure = {"–"};
    const char *symbol = quantity_symbol(quantity, units);
    if (!isnan(value))
        g_snprintf(figure.text, sizeof figure.text, "%s%s%s", figure_plain(value).text,
                   *symbol && quantity != QUANTITY_ANGLE ? " " : "", symbol);
    return figure;
}

Figure figure_of_run(double value, Metric metric, Units units, double seconds)
{
    Quantity quantity = metric_info(metric)->quantity;
    Figure figure = figure_of(value, quantity, units);
    if (is_unknown(value))
        g_strlcpy(figure.text, _("unknown"), sizeof figure.text);
    else if (isnan(value) && quantity == QUANTITY_TIME)
        g_snprintf(figure.text, sizeof figure.text, _("not in %s s"), figure_plain(seconds).text);
    else if (!isnan(value) && metric == METRIC_CATCH_RATE)
        g_snprintf(figure.text, sizeof figure.text, "%s%%", figure_plain(100 * value).text);
    return figure;
}
