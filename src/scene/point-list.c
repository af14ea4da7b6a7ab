#include "scene/point-list.h"

PointList *point_list_new(int count)
{
    PointList *list = g_atomic_rc_box_alloc0(sizeof(PointList) + count * sizeof(Point));
    list->count = count;
    return list;
}

PointList *point_list_ref(PointList *list)
{
    return list ? g_atomic_rc_box_acquire(list) : NULL;
}

void point_list_unref(PointList *list)
{
    if (list)
        g_atomic_rc_box_release(list);
}

PointList *point_list_of(const Point *points, int count)
{
    PointList *list = point_list_new(count);
    for (int i = 0; i < count; i++)
        list->points[i] = (Point){points[i].x + 0.0, points[i].y + 0.0};
    return list;
}

bool point_list_equal(const PointList *a, const PointList *b)
{
    if (a == b)
        return true;
    if (!a || !b || a->count != b->count)
        return false;
    for (int i = 0; i < a->count; i++)
        if (!point_equal(a->points[i], b->points[i]))
            return false;
    return true;
}
