#include "lab/goal.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "scene/address.h"
#include "scene/text.h"

static const char *const SYMBOLS[] = {"=", "<", ">", "<=", ">="};

static bool parse_key(const Scene *scene, int group, const char *key, Metric *metric,
                      GError **error)
{
    const char *keys[N_METRICS + 1] = {0};
    int count = 0, found = -1;
    for (Metric each = 0; each < N_METRICS; each++) {
        keys[count] = metric_key(scene, group, each);
        if (keys[count] && (found < 0 ? g_ascii_strcasecmp : strcmp)(key, keys[count]) == 0)
            found = (int)each;
        count += keys[count] != NULL;
    }
    *metric = MAX(found, 0);
    return found >= 0 || input_fail_unknown(error, _("metric"), key, keys);
}

// The names of groups and states may both hold dots.
static bool parse_at_dot(const Scene *scene, const char *text, const char *dot, int *group,
                         Metric *metric, GError **error)
{
    g_autofree char *name = g_strndup(text, dot - text), *key = g_strstrip(g_strdup(dot + 1));
    if (scene_find_group(scene, name) < 0)
        g_strstrip(name);
    return group_parse(scene, name, group, error) && parse_key(scene, *group, key, metric, error);
}

bool metric_parse(const Scene *scene, const char *text, int *group, Metric *metric, GError **error)
{
    const char *last = strrchr(text, '.');
    if (!last) {
        g_autofree char *quoted = text_quoted(text);
        return input_fail(error, _("%s names no group. Write GROUP.METRIC."), quoted);
    }
    for (const char *dot = strchr(text, '.'); dot < last && dot - text <= MAX_NAME_BYTES;
         dot = strchr(dot + 1, '.'))
        if (parse_at_dot(scene, text, dot, group, metric, NULL))
            return true;
    return parse_at_dot(scene, text, last, group, metric, error);
}

// Takes the relation off the end of a text. Written "==", it is "=".
static Relation cut_relation(char *text, size_t length)
{
    if (g_str_has_suffix(text, "=="))
        text[--length] = '\0';
    Relation relation = RELATION_AT_LEAST;
    while (!g_str_has_suffix(text, SYMBOLS[relation]))
        relation--;
    text[length - strlen(SYMBOLS[relation])] = '\0';
    return relation;
}

static bool parse_value(const char *text, Goal *goal, GError **error)
{
    g_autofree char *number = g_strstrip(g_strdup(text));
    bool is_rate = goal->metric == METRIC_CATCH_RATE;
    bool is_percent = is_rate && g_str_has_suffix(number, "%");
    if (is_percent)
        number[strlen(number) - 1] = '\0';
    if (!number_parse(number, &goal->value, error))
        return false;
    goal->value /= is_percent ? 100 : 1;
    if (is_rate && (goal->value < 0 || goal->value > 1))
        return input_fail(error, _("A catch rate is from 0 to 1, or from 0%% to 100%%."));
    return true;
}

bool goal_parse(const Scene *scene, const char *text, Goal *goal, GError **error)
{
    // A group's name may hold any of these signs, so the last one counts.
    size_t length = strlen(text);
    while (length > 0 && !strchr("<>=", text[length - 1]))
        length--;
    if (length == 0) {
        g_autofree char *quoted = text_quoted(text);
        return input_fail(error, _("%s has no <, > or =. Write 'GROUP.METRIC<X', in quotes."),
                          quoted);
    }
    g_autofree char *subject = g_strndup(text, length);
    goal->relation = cut_relation(subject, length);
    return metric_parse(scene, subject, &goal->group, &goal->metric, error) &&
           parse_value(text + length, goal, error);
}

char *goal_text(const Scene *scene, Goal goal)
{
    return g_strdup_printf("%s.%s%s%s", scene->groups[goal.group].name,
                           metric_key(scene, goal.group, goal.metric), SYMBOLS[goal.relation],
                           number_text(goal.value).text);
}

double goal_tolerance(Goal goal)
{
    return fmax(0.02 * fabs(goal.value), 1e-6);
}

bool goal_is_met(Goal goal, double value)
{
    switch (goal.relation) {
    case RELATION_BELOW:
        return value < goal.value;
    case RELATION_ABOVE:
        return value > goal.value;
    case RELATION_AT_MOST:
        return value <= goal.value;
    case RELATION_AT_LEAST:
        return value >= goal.value;
    default:
        // The slack keeps a value that is exactly 2% off, such as 0.98 for 1.
        return fabs(value - goal.value) <= goal_tolerance(goal) * (1 + 1e-12);
    }
}
