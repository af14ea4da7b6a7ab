// Colors, chosen to stay apart for color-blind people, on light and dark.
#pragma once

#include <cairo.h>
#include <stdbool.h>

typedef struct {
    double red, green, blue;
} Color;

/// The colors of everything that belongs to no group.
typedef struct {
    Color paper;   ///< The ground of the world.
    Color outside; ///< The ground beyond its edges.
    Color ink;     ///< Text.
    Color pencil;  ///< Lesser text and lines.
    Color stone;   ///< Obstacles.
    Color accent;  ///< What the pointer can edit.
    Color danger;  ///< What it would delete.
} Theme;

const Theme *theme_colors(bool dark);

enum { N_GROUP_COLORS = 8 }; ///< Then they repeat.

Color group_color(int group, bool dark);

/// Of a group's state, by its index.
Color state_color(int state, bool dark);

/// Goes from `from` at 0 to `to` at 1.
Color color_mix(Color from, Color to, double amount);

void set_color(cairo_t *cr, Color color, double alpha);
