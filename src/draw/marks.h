// The kinds of line, ring and sign that overlays are made of, which the legend names.
#pragma once

#include "draw/glyphs.h"
#include "draw/overlays.h"

/// Those that matter most come first, as a small picture's legend leaves out the last.
typedef enum {
    MARK_VELOCITY,
    MARK_DESIRED,
    MARK_STEERING,
    MARK_PREDICTION,
    MARK_SLOWING,
    MARK_PANIC,
    MARK_SIGHT,
    MARK_LAST_SEEN,
    MARK_ROUTE,
    MARK_RANGE,
    MARK_DASH,
    MARK_HOME,
    MARK_ROAM,
    MARK_TARGET,
    MARK_GHOST,
    MARK_CATCH,
    MARK_PATH_AHEAD,
    MARK_STOP,
    MARK_SLOT,
    MARK_MIDPOINT,
    MARK_HIDING_PLACE,
    MARK_NEIGHBORHOOD,
    MARK_CENTER,
    MARK_PATH_POINT,
    MARK_WANDER,
    MARK_FEELER,
    MARK_BLOCK,
    N_MARKS,
} Mark;

/// A bit for each mark.
typedef guint32 Marks;
#define MARK_BIT(mark) (1U << (mark))

typedef enum {
    SWATCH_ARROW,
    SWATCH_LINE,
    SWATCH_RING,
    SWATCH_CONE,
    SWATCH_HOLLOW_DART,
    SWATCH_GHOST,
    SWATCH_PIN
} Swatch;

typedef struct {
    const char *label; ///< Untranslated.
    Overlay overlay;
    Swatch swatch;
    double width;
    Dash dash;
    Pin pin;
} MarkInfo;

const MarkInfo *mark_info(Mark mark);
Stroke mark_stroke(Mark mark, Color color, double alpha);
