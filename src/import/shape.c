#include "import/shape.h"

#include <math.h>

enum { ROUND_POINTS = 24 };

Transform transform_shift(Point by)
{
    return (Transform){{1, 0}, {0, 1}, by};
}

Transform transform_scale(double x, double y)
{
    return (Transform){{x, 0}, {0, y}};
}

Point transform_point(Transform transform, Point point)
{
    return point_along(point_along(transform.origin, transform.across, point.x), transform.down,
                       point.y);
}

Transform transform_then(Transform first, Transform second)
{
    Transform turn = {second.across, second.down};
    return (Transform){transform_point(turn, first.across), transform_point(turn, first.down),
                       transform_point(second, first.origin)};
}

Transform object_transform(LevelReader *reader, const json_t *object)
{
    double angle = member_number(reader, object, "rotation", 0) * G_PI / 180;
    Point at = {member_number(reader, object, "x", 0), member_number(reader, object, "y", 0)};
    return (Transform){{cos(angle), sin(angle)}, {-sin(angle), cos(angle)}, at};
}

Shape shape_rectangle(Point size)
{
    return (Shape){point_list_of((Point[]){{0, 0}, {size.x, 0}, size, {0, size.y}}, 4)};
}

// A box whose corners are quarters of an ellipse with these radii.
static Shape rounded(Point size, Point radii)
{
    Shape shape = {point_list_new(ROUND_POINTS)};
    Point middle = point_scale(size, 0.5), straight = point_sub(middle, radii);
    shape.is_ellipse = point_equal(straight, (Point){0, 0});
    for (int i = 0; i < ROUND_POINTS; i++) {
        double angle = 2 * G_PI * (i + (shape.is_ellipse ? 0 : 0.5)) / ROUND_POINTS;
        shape.points->points[i] =
            (Point){middle.x + radii.x * cos(angle) + copysign(straight.x, cos(angle)),
                    middle.y + radii.y * sin(angle) + copysign(straight.y, sin(angle))};
    }
    return shape;
}

static Shape read_points(LevelReader *reader, const json_t *list, bool is_open)
{
    int count = (int)json_array_size(list);
    if (count < 2 || !reader_count_points(reader, count))
        return (Shape){0};
    Shape shape = {point_list_new(count), is_open || count == 2};
    for (int i = 0; i < count; i++)
        shape.points->points[i] = (Point){member_number(reader, json_array_get(list, i), "x", NAN),
                                          member_number(reader, json_array_get(list, i), "y", NAN)};
    return shape;
}

static bool has(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return value && !json_is_false(value) && !json_is_null(value);
}

Shape shape_read(LevelReader *reader, const json_t *object)
{
    Point size = {member_number(reader, object, "width", 0),
                  member_number(reader, object, "height", 0)};
    double radius = fmin(size.x, size.y) / 2;
    bool is_open = has(object, "polyline");
    Shape shape = {0};
    if (is_open || has(object, "polygon"))
        shape =
            read_points(reader, json_object_get(object, is_open ? "polyline" : "polygon"), is_open);
    else if (has(object, "point") || has(object, "text") || point_equal(size, (Point){0, 0}))
        return shape;
    else if (size.x == 0 || size.y == 0)
        shape = (Shape){point_list_of((Point[]){{0, 0}, size}, 2), true};
    else if (has(object, "ellipse") || has(object, "capsule"))
        shape = rounded(size,
                        has(object, "ellipse") ? point_scale(size, 0.5) : (Point){radius, radius});
    else
        shape = shape_rectangle(size);

    Transform transform = object_transform(reader, object);
    for (int i = 0; shape.points && i < shape.points->count; i++)
        shape.points->points[i] = transform_point(transform, shape.points->points[i]);
    return shape;
}

void shape_clear(Shape *shape)
{
    g_clear_pointer(&shape->points, point_list_unref);
}

static Point placed(const Shape *shape, Transform transform, int index)
{
    return point_snapped(transform_point(transform, shape->points->points[index]));
}

static bool add_as_box(LevelReader *reader, LevelPart *part, const Shape *shape,
                       Transform transform)
{
    Point a = placed(shape, transform, 0), b = placed(shape, transform, 1);
    Point c = placed(shape, transform, 2), d = placed(shape, transform, 3);
    if (!(a.x == b.x && b.y == c.y && c.x == d.x && d.y == a.y) &&
        !(a.y == b.y && b.x == c.x && c.y == d.y && d.x == a.x))
        return false;
    reader_add_box(reader, part, box_union((Box){a, a}, (Box){c, c}));
    return true;
}

static bool add_as_circle(LevelReader *reader, LevelPart *part, const Shape *shape,
                          Transform transform)
{
    Point first = placed(shape, transform, 0),
          opposite = placed(shape, transform, ROUND_POINTS / 2);
    Point center = point_snapped(point_scale(point_add(first, opposite), 0.5));
    double radius = point_distance(center, first);
    for (int i = 1; i < ROUND_POINTS / 2; i++)
        if (!(fabs(point_distance(center, placed(shape, transform, i)) - radius) <= 0.01 * radius))
            return false;
    reader_add_obstacle(reader, part, obstacle_circle(center, round(radius * 1000) / 1000));
    return true;
}

void shape_add(LevelReader *reader, LevelPart *part, const Shape *shape, Transform transform)
{
    int count = shape->points ? shape->points->count : 0;
    if (count == 0 || (count == 4 && !shape->is_open && add_as_box(reader, part, shape, transform)))
        return;
    if (!reader_count_points(reader, count) ||
        (shape->is_ellipse && add_as_circle(reader, part, shape, transform)))
        return;
    if (shape->is_open) {
        for (int i = 1; i < count; i++)
            reader_add_obstacle(
                reader, part,
                obstacle_wall(placed(shape, transform, i - 1), placed(shape, transform, i)));
        return;
    }
    PointList *outline = point_list_new(count);
    for (int i = 0; i < count; i++)
        outline->points[i] = placed(shape, transform, i);
    reader_add_obstacle(reader, part, obstacle_polygon(outline));
}
