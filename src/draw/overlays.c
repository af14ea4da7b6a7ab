#include "draw/overlays.h"

#include <glib/gi18n.h>

const OverlayInfo *overlay_info(Overlay overlay)
{
    static const OverlayInfo infos[N_OVERLAYS] = {
        [OVERLAY_VELOCITY] = {"velocity", N_("Velocity")},
        [OVERLAY_DESIRED] = {"desired", N_("Desired Velocity")},
        [OVERLAY_STEERING] = {"steering", N_("Steering")},
        [OVERLAY_SHARES] = {"shares", N_("Each Behavior’s Share")},
        [OVERLAY_SLOWING] = {"slowing", N_("Slowing Radius")},
        [OVERLAY_PANIC] = {"panic", N_("Panic Radius")},
        [OVERLAY_PREDICTION] = {"prediction", N_("Predicted Position")},
        [OVERLAY_SIGHT] = {"sight", N_("Sight")},
        [OVERLAY_ROUTE] = {"route", N_("Route")},
        [OVERLAY_GUIDES] = {"guides", N_("Other Behaviors’ Guides")},
        [OVERLAY_TRAILS] = {"trails", N_("Trails")},
        [OVERLAY_PATH_AHEAD] = {"path-ahead", N_("Path Ahead")},
        [OVERLAY_GHOSTS] = {"ghosts", N_("Variant and Pinned Ghosts")},
        [OVERLAY_CATCHES] = {"catches", N_("Catches")},
        [OVERLAY_STATES] = {"states", N_("States")},
        [OVERLAY_NAMES] = {"names", N_("Names")},
        [OVERLAY_GRID] = {"grid", N_("Grid")},
        [OVERLAY_LEGEND] = {"legend", N_("Legend")},
    };
    return &infos[overlay];
}
