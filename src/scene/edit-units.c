// Rescaling scenes and presets.
#include <float.h>
#include <math.h>

#include "scene/check.h"
#include "scene/edit-take.h"
#include "scene/edit.h"
#include "scene/variants.h"

// What x and y are multiplied by.
typedef Point Scale;

double units_ratio(Units from, Units to)
{
    return quantity_scale(QUANTITY_LENGTH, to) / quantity_scale(QUANTITY_LENGTH, from);
}

// Drops the rounding error of the product, so that 0.07 m is 3.5 px and not 3.5000000000000004.
static double scaled(double value, double factor)
{
    if (factor == 1)
        return value;
    double product = value * factor, tidy = round(product * 1e8) / 1e8;
    return (fabs(tidy - product) <= 2 * DBL_EPSILON * fabs(product) ? tidy : product) + 0.0;
}

static void scale_point(Point *point, Scale scale)
{
    *point = (Point){scaled(point->x, scale.x), scaled(point->y, scale.y)};
}

static void scale_settings(SettingList list, void *owner, Scale scale)
{
    for (; *list; list++) {
        const Setting *setting = *list;
        void *field = setting_field(setting, owner);
        if (setting->kind == SETTING_TARGET)
            scale_point(&((Target *)field)->point, scale);
        else if (setting->kind == SETTING_POINT && !setting->is_directed)
            scale_point(field, (Scale){scale.x, scale.x});
        else if (setting->kind == SETTING_POINT)
            scale_point(field, scale);
        else if (quantity_has_length(setting->quantity))
            *(double *)field = scaled(*(double *)field, scale.x);
    }
}

static void scale_preset(Preset *preset, Scale scale)
{
    VariantTable table;
    preset_get_variants(preset, &table);
    for (int row = 0; row < table.count; row++)
        for (int variant = 0; variant < MAX_VARIANTS; variant++)
            if (quantity_has_length(table.rows[row].setting->quantity))
                table.rows[row].values[variant] = scaled(table.rows[row].values[variant], scale.x);
    EACH_OWNER (owner, preset)
        scale_settings(preset_owner_settings(preset, owner), preset_owner(preset, owner), scale);
    preset_set_variants(preset, &table, preset->variant, NULL);
}

bool preset_rescale(Preset *preset, double scale, bool flip, GError **error)
{
    Preset result = *preset;
    scale_preset(&result, (Scale){scale, flip ? -scale : scale});
    if (!preset_check(&result, error))
        return false;
    *preset = result;
    return true;
}

static void scale_list(PointList **list, Scale scale)
{
    g_autoptr(PointList) old = *list;
    if (!old)
        return;
    *list = point_list_new(old->count);
    for (int i = 0; i < old->count; i++) {
        (*list)->points[i] = old->points[i];
        scale_point(&(*list)->points[i], scale);
    }
}

static void scale_input(Input *input, const void *data)
{
    const Scale *scale = data;
    scale_point(&input->keys, (Scale){1, -1});
    scale_point(&input->grip.position, *scale);
    scale_point(&input->grip.velocity, *scale);
}

static void scale_scene(Scene *scene, Scale scale)
{
    scale_settings(world_settings(), scene, scale);
    for (int i = 0; i < scene->n_groups; i++) {
        Group *group = &scene->groups[i];
        scale_settings(group_settings(), group, scale);
        scale_list(&group->at, scale);
        scale_preset(&group->preset, scale);
    }
    for (int i = 0; i < scene->n_obstacles; i++) {
        Obstacle *obstacle = &scene->obstacles[i];
        scale_point(&obstacle->from, scale);
        scale_point(&obstacle->to, scale);
        scale_list(&obstacle->outline, scale);
        obstacle->radius = scaled(obstacle->radius, scale.x);
    }
    for (int i = 0; i < scene->n_paths; i++)
        scale_list(&scene->paths[i].points, scale);
    scene_change_take(scene, scale_input, &scale);
}

bool scene_convert_units(Scene *scene, Units units, GError **error)
{
    if (units == scene->units)
        return true;
    double ratio = units_ratio(scene->units, units);
    g_autoptr(Scene) other = scene_copy(scene);
    other->units = units;
    scale_scene(other, (Scale){ratio, -ratio});
    if (!scene_check(other, error))
        return false;

    Scene old = *scene;
    *scene = *other;
    *other = old;
    return true;
}
