// Lists of points that are never changed once shared, so that copying a scene is cheap.
#pragma once

#include <glib.h>

#include "laws/point.h"

typedef struct {
    int count;
    Point points[];
} PointList;

/// The caller fills in the points, then shares the list.
PointList *point_list_new(int count);
PointList *point_list_of(const Point *points, int count);
PointList *point_list_ref(PointList *list);
void point_list_unref(PointList *list);
bool point_list_equal(const PointList *a, const PointList *b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PointList, point_list_unref)
