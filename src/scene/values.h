// Single values, from and to JSON. Where a reader takes a scene, names must be found in it; a
// preset file has none, and passes NULL.
#pragma once

#include "scene/json.h"

bool read_integer(const Node *node, int min, int max, int *value, GError **error);
bool read_switch(const Node *node, bool *value, GError **error);
bool read_point(const Node *node, Point *point, GError **error);

/// A lone [x, y] reads as a list of one.
bool read_points(const Node *node, int limit, PointList **points, GError **error);

bool read_name(const Node *node, const char **name, GError **error);
bool read_group_name(const Node *node, const Scene *scene, const char **name, GError **error);

/// A title or the like; NULL when it is not given.
bool read_text(const Node *node, const char **text, GError **error);

/// The index of a keyword, in any letter case, in a list that ends with NULL.
bool read_keyword(const Node *node, const char *const *keywords, int *index, GError **error);

bool read_obstacle(const Node *node, Obstacle *obstacle, GError **error);
bool read_behavior_type(const Node *node, BehaviorType *type, GError **error);
bool read_setting(const Node *node, const Setting *setting, const Scene *scene, void *owner,
                  GError **error);

/// Reads those settings of the list that the object has.
bool read_settings(const Node *object, SettingList list, const Scene *scene, void *owner,
                   GError **error);

/// NULL is written as null.
void write_string(GString *out, const char *text);

/// NAN is written as null.
void write_number(GString *out, double value);
void write_switch(GString *out, bool value);
void write_point(GString *out, Point point);
void write_obstacle(GString *out, const Obstacle *obstacle);
void write_setting(GString *out, const Setting *setting, const void *owner);
