// The small figures that stand at places in the world. They stay legible at any zoom.
#pragma once

#include "draw/shapes.h"

/// Where a body is and which way it faces, in the world.
typedef struct {
    Point at;
    Point facing; ///< Of any length.
    double radius;
} Pose;

typedef enum {
    PIN_DOT,
    PIN_RING,
    PIN_CROSS,
    PIN_DIAMOND,
    PIN_TARGET,
    PIN_BURST,
    PIN_EYE,
    PIN_HOUSE
} Pin;

/// The radius in pixels at which a lone body is shown.
double glyph_radius(const View *view, double radius);

/// A dart, within a disc of the body's true size where that is large enough to see.
void draw_agent(cairo_t *cr, const View *view, Pose pose, Color color);

/// The same with a dart of so many pixels in radius.
void draw_agent_sized(cairo_t *cr, const View *view, Pose pose, double size, Color color);

/// An agent of another run, pale. Returns whether it is in the picture.
bool draw_ghost(cairo_t *cr, const View *view, Pose pose, Color color, double alpha);

/// The outline of an agent, for where one would be. Returns whether it is in the picture.
bool draw_hollow_dart(cairo_t *cr, const View *view, Pose pose, Color color, double alpha);

/// Rays round a place, between two radii in pixels.
void draw_burst(cairo_t *cr, const View *view, Point at, double inner, double outer, Stroke stroke);

/// Marks a place. Returns whether it is in the picture.
bool draw_pin(cairo_t *cr, const View *view, Point at, Pin pin, Color color, double alpha);
