// A run of a scene as a still picture, or as a clip. Any thread may make one.
#pragma once

#include "draw/painter.h"

enum { MAX_CLIP_SECONDS = 60, MAX_CLIP_SIDE = 2048 };

/// A run from the start of a scene, and how to show it. The chosen group's other variants run
/// beside it as ghosts.
typedef struct {
    const Scene *scene;
    gint64 steps;
    int threads;
    int chosen_group; ///< -1 for none.
    Overlays overlays;
    bool dark;
    Box area; ///< The part of the world to show. With no size: the world and all that moved in it.
} ShownRun;

/// Paints the end of the ShownRun in `data`. Long trails go back up to 20 seconds. It is a
/// PaintFunction.
void paint_still(cairo_t *cr, int width, int height, gpointer data);

/// Writes the whole run as a looping GIF. `progress`, unless NULL, goes atomically from 0 to 1000.
/// After a failure, or G_IO_ERROR_CANCELLED, an old file is whole.
bool clip_save(GFile *file, int width, int height, const ShownRun *run, int *progress,
               GCancellable *cancellable, GError **error);

/// Runs the scene for a moment and paints it small, for a gallery.
cairo_surface_t *scene_thumbnail(const Scene *scene, int width, int height, bool dark);
