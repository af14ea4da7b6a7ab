#include "scene/check.h"

#include <glib/gi18n.h>
#include <math.h>

#include "scene/variants.h"

static const Setting COORDINATE = {.min = -MAX_COORDINATE, .max = MAX_COORDINATE};
static const Setting LENGTH = {.max = MAX_COORDINATE};

bool name_check(const char *name, GError **error)
{
    if (!name || !name[strspn(name, " ")])
        return input_fail(error, _("A name cannot be empty."));
    if (strlen(name) > MAX_NAME_BYTES)
        return input_fail(error, _("A name can be at most %d bytes long."), MAX_NAME_BYTES);
    if (!g_utf8_validate(name, -1, NULL))
        return input_fail(error, _("A name must be UTF-8 text."));
    for (const char *next = name; *next; next = g_utf8_next_char(next)) {
        gunichar c = g_utf8_get_char(next);
        // The last four end a line of JavaScript or C#, or cannot stand in an SVG file.
        if (g_unichar_iscntrl(c) || c == 0x2028 || c == 0x2029 || c == 0xFFFE || c == 0xFFFF)
            return input_fail(error, _("A name cannot hold tabs, line breaks or control codes."));
    }
    return true;
}

bool point_check(Point point, GError **error)
{
    if (fabs(point.x) <= MAX_COORDINATE && fabs(point.y) <= MAX_COORDINATE)
        return true;
    return setting_check(&COORDINATE, point.x, error) && setting_check(&COORDINATE, point.y, error);
}

bool points_check(const Point *points, int count, GError **error)
{
    for (int i = 0; i < count; i++)
        if (!point_check(points[i], error))
            return false;
    return true;
}

bool obstacle_check(const Obstacle *obstacle, GError **error)
{
    int count = 0;
    const Point *points = obstacle_points(obstacle, &count);
    if (obstacle->outline && count < 3)
        return input_fail(error, _("A polygon needs at least three points."));
    return points_check(points, count, error) && setting_check(&LENGTH, obstacle->radius, error);
}

bool value_check(const Setting *setting, const void *owner, GError **error)
{
    if (setting->kind == SETTING_POINT) {
        const Point *point = setting_field(setting, owner);
        return setting_check(setting, point->x, error) && setting_check(setting, point->y, error);
    }
    if (setting->kind == SETTING_TARGET) {
        const Target *target = setting_field(setting, owner);
        if ((target->kind == TARGET_POINT || target->kind == TARGET_HOME) && setting->groups_only)
            return input_fail(error, _("This behavior watches a group, not a point."));
        return target->kind != TARGET_POINT || point_check(target->point, error);
    }
    return setting->kind == SETTING_PATH ||
           setting_check(setting, setting_get(setting, owner), error);
}

static bool fail_within(const char *name, GError **error)
{
    g_prefix_error(error, "%s: ", name);
    return false;
}

static bool values_check(SettingList list, const void *owner, GError **error)
{
    for (; *list; list++)
        if (!value_check(*list, owner, error))
            return fail_within(_((*list)->label), error);
    return true;
}

bool preset_check(const Preset *preset, GError **error)
{
    EACH_OWNER (owner, preset) {
        if (!values_check(preset_owner_settings(preset, owner), preset_owner(preset, owner),
                          error)) {
            g_autofree char *name = preset_owner_name(preset, owner);
            return owner != OWNER_BODY && fail_within(name, error);
        }
    }
    return preset_check_variants(preset, error);
}

static gint64 count_history(const Scene *scene)
{
    bool any_delay = false;
    for (int i = 0; i < scene->n_groups; i++)
        any_delay |= scene->groups[i].preset.body.reaction_time > 0;

    gint64 history = 0;
    for (int i = 0; any_delay && i < scene->n_groups; i++) {
        int steps = scene_history_steps(scene, i);
        history += (gint64)scene->groups[i].count * MAX(0, steps);
    }
    return history;
}

static bool check_limit(gint64 count, int limit, const char *things, GError **error)
{
    return count <= limit || input_fail(error, _("That makes %s %s, and the limit is %d."),
                                        number_text((double)count).text, things, limit);
}

bool scene_check_totals(const Scene *scene, GError **error)
{
    for (int i = 0; i < scene->n_groups; i++)
        if (!preset_check_variants(&scene->groups[i].preset, error))
            return false;
    gint64 path_points = 0;
    for (int i = 0; i < scene->n_paths; i++)
        path_points += scene->paths[i].points->count;
    gint64 corners = 0;
    for (int i = 0; i < scene->n_obstacles; i++)
        corners += scene->obstacles[i].outline ? scene->obstacles[i].outline->count : 0;
    int take_steps = scene->take ? scene->take->n_steps : 0;

    return check_limit(scene->n_groups, MAX_GROUPS, _("groups"), error) &&
           check_limit(scene_count_agents(scene), MAX_AGENTS, _("agents"), error) &&
           check_limit(scene->n_obstacles, MAX_OBSTACLES, _("obstacles"), error) &&
           check_limit(corners, MAX_POLYGON_POINTS, _("points of polygons"), error) &&
           check_limit(scene->n_paths, MAX_PATHS, _("paths"), error) &&
           check_limit(path_points, MAX_PATH_POINTS, _("path points"), error) &&
           check_limit(take_steps, MAX_TAKE_STEPS, _("steps in the take"), error) &&
           check_limit(count_history(scene), MAX_HISTORY,
                       _("past positions to remember (targeted agents × reaction_time × rate)"),
                       error);
}

static bool group_check(const Group *group, GError **error)
{
    return values_check(group_settings(), group, error) && preset_check(&group->preset, error) &&
           (!group->at || points_check(group->at->points, group->at->count, error));
}

bool path_check(const Path *path, GError **error)
{
    if (path->points->count == 0)
        return input_fail(error, _("A path needs at least one point."));
    return points_check(path->points->points, path->points->count, error);
}

static bool take_check(const Take *take, GError **error)
{
    for (int i = 0; take && i < take->n_steps; i++) {
        const Grip *grip = &take->steps[i].grip;
        if (!point_check(grip->position, error) || !point_check(grip->velocity, error))
            return fail_within(_("Take"), error);
    }
    return true;
}

static bool text_check(const char *text, GError **error)
{
    return check_limit(text ? (gint64)strlen(text) : 0, MAX_TEXT_BYTES, _("bytes of text"), error);
}

bool scene_check(const Scene *scene, GError **error)
{
    if (!values_check(scene_settings(), scene, error) ||
        !values_check(world_settings(), scene, error) || !text_check(scene->title, error) ||
        !text_check(scene->description, error))
        return false;
    for (int i = 0; i < scene->n_groups; i++)
        if (!group_check(&scene->groups[i], error))
            return fail_within(scene->groups[i].name, error);
    for (int i = 0; i < scene->n_paths; i++)
        if (!path_check(&scene->paths[i], error))
            return fail_within(scene->paths[i].name, error);
    for (int i = 0; i < scene->n_obstacles; i++)
        if (!obstacle_check(&scene->obstacles[i], error))
            return fail_within(_("Obstacle"), error);
    return take_check(scene->take, error) && scene_check_totals(scene, error);
}

bool fail_unknown_group(const Scene *scene, const char *name, GError **error)
{
    g_autofree const char **names = g_new0(const char *, scene->n_groups + 1);
    for (int i = 0; i < scene->n_groups; i++)
        names[i] = scene->groups[i].name;
    return input_fail_unknown(error, _("group"), name, names);
}

bool fail_unknown_path(const Scene *scene, const char *name, GError **error)
{
    g_autofree const char **names = g_new0(const char *, scene->n_paths + 1);
    for (int i = 0; i < scene->n_paths; i++)
        names[i] = scene->paths[i].name;
    return input_fail_unknown(error, _("path"), name, names);
}

bool fail_unknown_behavior(const Preset *preset, const char *name, GError **error)
{
    const char *names[MAX_BEHAVIORS + 1] = {0};
    for (int i = 0; i < preset->n_behaviors; i++)
        names[i] = preset->behaviors[i].name;
    return input_fail_unknown(error, _("behavior"), name, names);
}

bool fail_unknown_name(const char *noun, const char *name, const char *const *names, int count,
                       GError **error)
{
    g_autofree const char **listed = g_new0(const char *, count + 1);
    for (int i = 0; i < count; i++)
        listed[i] = names[i];
    return input_fail_unknown(error, noun, name, listed);
}

bool variant_parse(const Preset *preset, const char *name, int *variant, GError **error)
{
    *variant = preset_find_variant(preset, name);
    return *variant >= 0 ||
           fail_unknown_name(_("variant"), name, preset->variants, preset->n_variants, error);
}
