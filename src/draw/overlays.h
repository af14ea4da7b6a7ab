// The parts of the picture that can be switched off.
#pragma once

#include <glib.h>

typedef enum {
    OVERLAY_VELOCITY,
    OVERLAY_DESIRED,
    OVERLAY_STEERING,
    OVERLAY_SHARES,
    OVERLAY_SLOWING,
    OVERLAY_PANIC,
    OVERLAY_PREDICTION,
    OVERLAY_SIGHT,
    OVERLAY_ROUTE,
    OVERLAY_GUIDES,
    OVERLAY_TRAILS,
    OVERLAY_PATH_AHEAD, ///< The window's analysis draws it.
    OVERLAY_GHOSTS,
    OVERLAY_CATCHES,
    OVERLAY_STATES,
    OVERLAY_NAMES,
    OVERLAY_GRID,
    OVERLAY_LEGEND,
    N_OVERLAYS,
} Overlay;

/// A bit for each overlay that is on.
typedef guint Overlays;

#define OVERLAY_BIT(overlay) (1U << (overlay))
#define DEFAULT_OVERLAYS ((OVERLAY_BIT(N_OVERLAYS) - 1) & ~OVERLAY_BIT(OVERLAY_SHARES))

typedef struct {
    const char *key;
    const char *label; ///< Untranslated.
} OverlayInfo;

const OverlayInfo *overlay_info(Overlay overlay);
