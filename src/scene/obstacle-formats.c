// How each kind of obstacle is read and written.
#include <glib/gi18n.h>

#include "scene/check.h"
#include "scene/values.h"

enum { POINTS_PER_LINE = 8 };

static bool read_circle(const Node *node, Obstacle *circle, GError **error)
{
    static const Setting length = {.offset = offsetof(Obstacle, radius), .max = MAX_COORDINATE};
    Node at = node_member(node, "at"), radius = node_member(node, "radius");
    if (!read_point(&at, &circle->from, error))
        return false;
    circle->to = circle->from;
    return read_setting(&radius, &length, NULL, circle, error);
}

static void write_circle(GString *out, const Obstacle *circle)
{
    write_point(g_string_append(out, "\"at\": "), circle->from);
    number_append(g_string_append(out, ", \"radius\": "), circle->radius);
}

static bool read_wall(const Node *node, Obstacle *wall, GError **error)
{
    Node from = node_member(node, "from"), to = node_member(node, "to");
    return read_point(&from, &wall->from, error) && read_point(&to, &wall->to, error);
}

static void write_wall(GString *out, const Obstacle *wall)
{
    write_point(g_string_append(out, "\"from\": "), wall->from);
    write_point(g_string_append(out, ", \"to\": "), wall->to);
}

static bool read_polygon(const Node *node, Obstacle *polygon, GError **error)
{
    Node points = node_member(node, "points");
    return read_points(&points, MAX_POLYGON_POINTS, &polygon->outline, error) &&
           (obstacle_check(polygon, error) || node_blame(&points, error));
}

static void write_polygon(GString *out, const Obstacle *polygon)
{
    g_string_append(out, "\"points\": [");
    for (int i = 0; i < polygon->outline->count; i++) {
        if (i > 0)
            g_string_append(out, i % POINTS_PER_LINE ? ", " : ",\n      ");
        write_point(out, polygon->outline->points[i]);
    }
    g_string_append_c(out, ']');
}

static const struct {
    const char *first_key, *last_key;
    bool (*read)(const Node *node, Obstacle *obstacle, GError **error);
    void (*write)(GString *out, const Obstacle *obstacle);
} FORMATS[N_OBSTACLE_KINDS] = {
    [OBSTACLE_CIRCLE] = {"at", "radius", read_circle, write_circle},
    [OBSTACLE_WALL] = {"from", "to", read_wall, write_wall},
    [OBSTACLE_POLYGON] = {"points", "points", read_polygon, write_polygon},
};

bool read_obstacle(const Node *node, Obstacle *obstacle, GError **error)
{
    if (!node_check_object(node, KEYS("at", "radius", "from", "to", "points"), NULL, error))
        return false;
    int n_kinds = 0;
    for (ObstacleKind kind = 0; kind < N_OBSTACLE_KINDS; kind++) {
        if (node_member(node, FORMATS[kind].first_key).json ||
            node_member(node, FORMATS[kind].last_key).json) {
            obstacle->kind = kind;
            n_kinds++;
        }
    }
    if (n_kinds != 1)
        return node_fail(node, error,
                         _("An obstacle is a circle, with \"at\" and \"radius\", a wall, with "
                           "\"from\" and \"to\", or a polygon, with \"points\"."));
    return FORMATS[obstacle->kind].read(node, obstacle, error);
}

void write_obstacle(GString *out, const Obstacle *obstacle)
{
    FORMATS[obstacle->kind].write(g_string_append_c(out, '{'), obstacle);
    g_string_append_c(out, '}');
}
