#include "draw/marks.h"

#include <glib/gi18n.h>

static const MarkInfo MARKS[N_MARKS] = {
    [MARK_VELOCITY] = {N_("Velocity"), OVERLAY_VELOCITY, SWATCH_ARROW, 2.2},
    [MARK_DESIRED] = {N_("Desired"), OVERLAY_DESIRED, SWATCH_ARROW, 1.4, DASH_LONG},
    [MARK_STEERING] = {N_("Steering"), OVERLAY_STEERING, SWATCH_ARROW, 1.3},
    [MARK_PREDICTION] = {N_("Predicted position"), OVERLAY_PREDICTION, SWATCH_HOLLOW_DART},
    [MARK_SLOWING] = {N_("Slowing radius"), OVERLAY_SLOWING, SWATCH_LINE, 1.4, DASH_LONG},
    [MARK_PANIC] = {N_("Panic radius"), OVERLAY_PANIC, SWATCH_LINE, 1.8, DASH_DOTS},
    [MARK_SIGHT] = {N_("Sight"), OVERLAY_SIGHT, SWATCH_CONE, 1},
    [MARK_LAST_SEEN] = {N_("Last seen"), OVERLAY_SIGHT, SWATCH_PIN, .pin = PIN_EYE},
    [MARK_ROUTE] = {N_("Route"), OVERLAY_ROUTE, SWATCH_LINE, 2, DASH_MIXED},
    [MARK_RANGE] = {N_("Distance kept"), OVERLAY_GUIDES, SWATCH_RING, 1.6},
    [MARK_DASH] = {N_("Dash"), OVERLAY_GUIDES, SWATCH_LINE, 7},
    [MARK_HOME] = {N_("Home"), OVERLAY_GUIDES, SWATCH_PIN, .pin = PIN_HOUSE},
    [MARK_ROAM] = {N_("Roam radius"), OVERLAY_GUIDES, SWATCH_RING, 1.2, DASH_DOTS},
    [MARK_TARGET] = {N_("Target point"), OVERLAY_LEGEND, SWATCH_PIN, .pin = PIN_TARGET},
    [MARK_GHOST] = {N_("Ghost"), OVERLAY_GHOSTS, SWATCH_GHOST},
    [MARK_CATCH] = {N_("Catch"), OVERLAY_CATCHES, SWATCH_PIN, .pin = PIN_BURST},
    [MARK_PATH_AHEAD] = {N_("Path ahead"), OVERLAY_PATH_AHEAD, SWATCH_LINE, 2.2, DASH_DOTS},
    [MARK_STOP] = {N_("Stop radius"), OVERLAY_SLOWING, SWATCH_RING, 1.4},
    [MARK_SLOT] = {N_("Slot"), OVERLAY_GUIDES, SWATCH_PIN, .pin = PIN_DIAMOND},
    [MARK_MIDPOINT] = {N_("Midpoint"), OVERLAY_GUIDES, SWATCH_PIN, .pin = PIN_RING},
    [MARK_HIDING_PLACE] = {N_("Hiding place"), OVERLAY_GUIDES, SWATCH_PIN, .pin = PIN_DIAMOND},
    [MARK_NEIGHBORHOOD] = {N_("Neighborhood"), OVERLAY_GUIDES, SWATCH_RING, 1},
    [MARK_CENTER] = {N_("Neighbors’ center"), OVERLAY_GUIDES, SWATCH_PIN, .pin = PIN_DOT},
    [MARK_PATH_POINT] = {N_("Point on the path"), OVERLAY_GUIDES, SWATCH_PIN, .pin = PIN_RING},
    [MARK_WANDER] = {N_("Wander"), OVERLAY_GUIDES, SWATCH_RING, 1.2},
    [MARK_FEELER] = {N_("Feelers"), OVERLAY_GUIDES, SWATCH_LINE, 1},
    [MARK_BLOCK] = {N_("In the way"), OVERLAY_GUIDES, SWATCH_PIN, .pin = PIN_CROSS},
};

const MarkInfo *mark_info(Mark mark)
{
    return &MARKS[mark];
}

Stroke mark_stroke(Mark mark, Color color, double alpha)
{
    return (Stroke){color, alpha, MARKS[mark].width, MARKS[mark].dash};
}
