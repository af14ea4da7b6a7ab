#include "draw/picture.h"

#include <glib/gi18n.h>

#include "draw/gif.h"
#include "draw/raster.h"
#include "scene/file.h"
#include "scene/text.h"
#include "search/compare.h"

// Seconds.
static const double LONGEST_TRAIL = 20;
static const double CLIP_TRAIL = 3;
static const double THUMBNAIL_SECONDS = 2.5;
static const double THUMBNAIL_AGENT_STEPS = 4e5;

static Box action_bounds(const Frame *frame)
{
    Box box = frame_bounds(frame);
    for (int t = 0; t < trails_count(frame->trails); t++) {
        const Trail *trail = trails_get(frame->trails, t);
        for (int i = 0; i < trail->count; i++)
            if (!isnan(trail->points[i].x))
                box_include(&box, trail->points[i], 0);
    }
    return box;
}

static void include_within(Box *box, Box limit, Point center, double radius)
{
    if (box_contains(box_grown(limit, -radius), center))
        box_include(box, center, radius);
}

// Grows a box by an agent's overlays, leaving out those that would dwarf it.
static void include_overlays(Box *box, const Frame *frame, const AgentDetail *detail,
                             double seconds)
{
    const Preset *preset = &frame->scene->groups[detail->id.group].preset;
    const Agents *agents = &frame->groups[detail->id.group].agents;
    const Contribution *contributions = detail->contributions;
    Point at = {agents->x[0], agents->y[0]};
    Box limit = box_grown(*box, point_length(box_size(*box)) / 4);
    include_within(box, limit, point_along(at, (Point){agents->vx[0], agents->vy[0]}, seconds), 0);
    include_within(box, limit, point_along(at, detail->decision.desired, seconds), 0);
    for (int b = 0; b < preset->n_behaviors; b++) {
        const Behavior *behavior = &preset->behaviors[b];
        if (contributions[b].has_aim)
            include_within(box, limit, contributions[b].aim, behavior->slowing_radius);
        if (contributions[b].has_target)
            include_within(box, limit, contributions[b].target, behavior->panic_radius);
    }
}

static void fit_action(View *view, const Frame *frame, bool has_legend)
{
    double margin = has_legend ? fmin(legend_margin(view), view->height / 6.0) : 16;
    Box box = action_bounds(frame);
    view_fit(view, box, margin);
    for (int i = 0; i < frame->n_details && has_legend; i++)
        if (frame->details[i].id.agent == 0)
            include_overlays(&box, frame, &frame->details[i], arrow_seconds(frame->scene, view));
    view_fit(view, box, margin);
}

// A run under way.
typedef struct {
    World *world;
    Trails *trails;
    CatchCounter counter;
    AgentId chosen;
    int varied_group;
    World *ghosts[MAX_VARIANTS]; // Of its other variants.
} Playback;

static Playback playback_start(const ShownRun *run, double trail_seconds)
{
    Playback playback = {world_new(run->scene), trails_new(trail_seconds),
                         .chosen = {run->chosen_group, 0}};
    world_set_threads(playback.world, run->threads);
    world_track_facing(playback.world, LARGEST_FACING_GROUP);
    int group = playback.varied_group = scene_find_varied_group(run->scene, run->chosen_group);
    bool has_ghosts = group >= 0 && (run->overlays & OVERLAY_BIT(OVERLAY_GHOSTS));
    const Preset *preset = has_ghosts ? &run->scene->groups[group].preset : NULL;
    for (int variant = 0; preset && variant < preset->n_variants; variant++) {
        if (variant == preset->variant)
            continue;
        g_autoptr(Scene) scene = scene_with_variant(run->scene, group, variant, NULL);
        playback.ghosts[variant] = scene ? world_new(scene) : NULL;
    }
    trails_record(playback.trails, playback.world, playback.chosen);
    catch_counter_observe(&playback.counter, playback.world, false);
    return playback;
}

static void playback_clear(Playback *playback)
{
    catch_counter_clear(&playback->counter);
    trails_free(playback->trails);
    world_free(playback->world);
    for (int i = 0; i < MAX_VARIANTS; i++)
        world_free(playback->ghosts[i]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Playback, playback_clear)

// The frame is an earlier one if it was canceled.
static Frame *playback_run_to(Playback *playback, gint64 step, GCancellable *cancellable)
{
    while (world_steps(playback->world) < step && !g_cancellable_is_cancelled(cancellable)) {
        world_step(playback->world, NULL);
        for (int i = 0; i < MAX_VARIANTS; i++)
            if (playback->ghosts[i])
                world_step(playback->ghosts[i], NULL);
        trails_record(playback->trails, playback->world, playback->chosen);
        catch_counter_observe(&playback->counter, playback->world, true);
    }
    Frame *frame = frame_new(playback->world, playback->trails, playback->chosen);
    frame->catches = playback->counter.catches;
    for (int i = 0; i < MAX_VARIANTS; i++)
        if (playback->ghosts[i])
            frame_add_ghost(frame, frame->scene->groups[playback->varied_group].preset.variants[i],
                            playback->ghosts[i]);
    return frame;
}

static bool has_area(const ShownRun *run)
{
    return box_size(run->area).x > 0;
}

// `last` is needed unless the run has an area.
static View view_of_run(const ShownRun *run, const Frame *last, int width, int height)
{
    View view = {.y_up = run->scene->units == UNITS_METERS, width, height, run->dark};
    if (has_area(run))
        view_fit(&view, run->area, 0);
    else
        fit_action(&view, last, run->overlays & OVERLAY_BIT(OVERLAY_LEGEND));
    return view;
}

static void paint_frame(Painter *painter, cairo_t *cr, const View *view, const ShownRun *run,
                        const Frame *frame, double fraction)
{
    Overlays overlays = run->overlays & ~OVERLAY_BIT(OVERLAY_PATH_AHEAD);
    painter_paint(painter, cr, view, &(ShownFrame){frame, fraction, overlays});
}

void paint_still(cairo_t *cr, int width, int height, gpointer data)
{
    const ShownRun *run = data;
    g_auto(Playback) playback =
        playback_start(run, fmin((double)run->steps / run->scene->rate, LONGEST_TRAIL));
    g_autoptr(Frame) frame = playback_run_to(&playback, run->steps, NULL);
    View view = view_of_run(run, frame, width, height);
    g_autoptr(Painter) painter = painter_new();
    paint_frame(painter, cr, &view, run, frame, 1);
}

// A first run finds how far the agents go.
static View view_of_clip(const ShownRun *run, int width, int height, GCancellable *cancellable)
{
    g_auto(Playback) playback = playback_start(run, MAX_CLIP_SECONDS);
    g_autoptr(Frame) last = playback_run_to(&playback, has_area(run) ? 0 : run->steps, cancellable);
    return view_of_run(run, last, width, height);
}

bool clip_save(GFile *file, int width, int height, const ShownRun *run, int *progress,
               GCancellable *cancellable, GError **error)
{
    double seconds = (double)run->steps / run->scene->rate;
    if (seconds > MAX_CLIP_SECONDS || MAX(width, height) > MAX_CLIP_SIDE)
        return input_fail(error,
                          _("A clip can last up to %d seconds, with sides of up to %d pixels."),
                          MAX_CLIP_SECONDS, MAX_CLIP_SIDE);
    View view = view_of_clip(run, width, height, cancellable);
    g_auto(Playback) playback = playback_start(run, CLIP_TRAIL);
    g_autoptr(Painter) painter = painter_new();
    g_autoptr(Gif) gif = gif_new(width, height, run->dark, run->scene->n_groups);
    cairo_surface_t *image = image_new(width, height, 1);
    cairo_t *cr = cairo_create(image);
    int n_frames = MAX((int)lround(seconds * GIF_FRAME_RATE), 1);
    for (int i = 0; i < n_frames && !g_cancellable_is_cancelled(cancellable); i++) {
        double step = (double)i * run->scene->rate / GIF_FRAME_RATE;
        g_autoptr(Frame) frame = playback_run_to(&playback, (gint64)ceil(step), cancellable);
        paint_frame(painter, cr, &view, run, frame, 1 - (ceil(step) - step));
        gif_add_frame(gif, image);
        if (progress)
            g_atomic_int_set(progress, 1000 * (i + 1) / n_frames);
    }
    cairo_destroy(cr);
    cairo_surface_destroy(image);
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
        return false;
    const GByteArray *bytes = gif_finish(gif, error);
    return bytes && file_replace(file, (const char *)bytes->data, bytes->len, error);
}

cairo_surface_t *scene_thumbnail(const Scene *scene, int width, int height, bool dark)
{
    // Painted larger and shrunk, so that lines and darts are in proportion.
    const int painted_width = 380;
    double scale = (double)width / painted_width;
    double steps = fmin(THUMBNAIL_SECONDS * scene->rate,
                        THUMBNAIL_AGENT_STEPS / MAX(scene_count_agents(scene), 1));
    Overlays hidden = OVERLAY_BIT(OVERLAY_NAMES) | OVERLAY_BIT(OVERLAY_STATES) |
                      OVERLAY_BIT(OVERLAY_LEGEND) | OVERLAY_BIT(OVERLAY_GRID);
    ShownRun still = {
        scene, (gint64)steps, 1, scene_group_to_show(scene), DEFAULT_OVERLAYS & ~hidden, dark};

    cairo_surface_t *image = image_new(width, height, 1);
    cairo_surface_set_device_scale(image, scale, scale);
    cairo_t *cr = cairo_create(image);
    paint_still(cr, (int)ceil(width / scale), (int)ceil(height / scale), &still);
    cairo_destroy(cr);
    cairo_surface_set_device_scale(image, 1, 1);
    return image;
}
