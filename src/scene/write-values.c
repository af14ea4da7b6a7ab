#include <math.h>

#include "scene/text.h"
#include "scene/values.h"

static int append_chunk(const char *chunk, size_t length, void *out)
{
    g_string_append_len(out, chunk, (gssize)length);
    return 0;
}

void write_string(GString *out, const char *text)
{
    g_autoptr(json_t) json = text ? json_string(text) : json_null();
    json_dump_callback(json, append_chunk, out, JSON_ENCODE_ANY);
}

void write_number(GString *out, double value)
{
    g_string_append(out, isnan(value) ? "null" : number_text(value).text);
}

void write_switch(GString *out, bool value)
{
    g_string_append(out, value ? "true" : "false");
}

void write_point(GString *out, Point point)
{
    g_string_append_c(out, '[');
    number_append(out, point.x);
    g_string_append(out, ", ");
    number_append(out, point.y);
    g_string_append_c(out, ']');
}

static void write_target(GString *out, const Target *target)
{
    if (target->kind == TARGET_POINT)
        write_point(out, target->point);
    else if (target->kind == TARGET_HOME)
        g_string_append(out, "{\"place\": \"home\"}");
    else
        write_string(out, target->kind == TARGET_GROUP ? target->group : NULL);
}

void write_setting(GString *out, const Setting *setting, const void *owner)
{
    const void *field = setting_field(setting, owner);
    switch (setting->kind) {
    case SETTING_CHOICE:
        write_string(out, setting->choices[*(const int *)field].keyword);
        break;
    case SETTING_SWITCH:
        write_switch(out, *(const bool *)field);
        break;
    case SETTING_POINT:
        write_point(out, *(const Point *)field);
        break;
    case SETTING_TARGET:
        write_target(out, field);
        break;
    case SETTING_PATH:
        write_string(out, *(const char *const *)field);
        break;
    default:
        write_number(out, setting_get(setting, owner));
    }
}
