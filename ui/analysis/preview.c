#include "analysis/preview.h"

#include "analysis/path-ahead.h"
#include "common/background-task.h"
#include "lab/cost.h"
#include "lab/forecast.h"

enum {
    FLASH_MS = 2500,
    MOST_WORK_PER_SECOND =
        2, // A slower scene's path would be too short to be worth a second world.
};

struct _SlPreview {
    GObject parent;
    SlSession *session;
    SlCanvas *canvas; // Weak.
    BackgroundTask task;
    PathAhead *path_ahead;
    bool is_stale;
    Input input; // Of the last step.
    guint flash;
    Scene *known; // The scene before the next edit.
};

G_DEFINE_FINAL_TYPE(SlPreview, sl_preview, G_TYPE_OBJECT)

static void redraw(SlPreview *self)
{
    if (self->canvas)
        sl_canvas_redraw(self->canvas);
}

static gpointer prepare(gpointer owner)
{
    return path_ahead_new(SL_PREVIEW(owner)->session, SL_PREVIEW(owner)->input);
}

static void finish(gpointer owner, gpointer data)
{
    SlPreview *self = owner;
    g_clear_pointer(&self->path_ahead, path_ahead_free);
    self->path_ahead = data;
    if (self->is_stale)
        sl_player_refresh(sl_session_get_player(self->session));
    redraw(self);
}

static void forget(SlPreview *self)
{
    background_task_cancel(&self->task);
    g_clear_pointer(&self->path_ahead, path_ahead_free);
    self->is_stale = true;
}

static bool is_due(SlPreview *self, const World *world, double most_seconds)
{
    gint64 age = self->path_ahead ? world_steps(world) - path_ahead_step(self->path_ahead) : 0;
    return self->is_stale || age < 0 || (double)age > world_scene(world)->rate * most_seconds;
}

// A small scene's path is ready for this very frame. A job is started only from here, where the
// world is at hand, and the end of each asks for another frame.
static void refresh(SlPreview *self, const World *world)
{
    const Scene *scene = world_scene(world);
    bool is_quick = forecast_is_quick(scene, SECONDS_AHEAD);
    bool is_too_slow = step_cost(scene) * scene->rate > MOST_WORK_PER_SECOND;
    if (is_too_slow || (self->path_ahead && !same_agent(path_ahead_agent(self->path_ahead),
                                                        sl_session_get_chosen(self->session))))
        forget(self);
    if (is_too_slow || !is_due(self, world, is_quick ? 0.1 : 3) ||
        (!is_quick && self->task.running))
        return;
    if (is_quick) {
        forget(self);
        self->path_ahead = prepare(self);
        if (self->path_ahead)
            path_ahead_work(self->path_ahead, NULL);
    } else {
        background_task_request(&self->task);
    }
    self->is_stale = false;
}

static bool is_shown(SlPreview *self)
{
    return (self->flash || sl_session_is_open(self->session)) && self->canvas &&
           sl_canvas_shows(self->canvas, OVERLAY_PATH_AHEAD);
}

static void on_paint(SlPreview *self, cairo_t *cr, const View *view, GArray *taken)
{
    if (self->path_ahead && is_shown(self))
        path_ahead_paint(self->path_ahead, cr, view,
                         sl_player_get_steps(sl_session_get_player(self->session)), taken);
}

static void on_stepped(SlPreview *self, const Input *input)
{
    Input played = {0};
    if (input)
        played = *input;
    self->is_stale |= !input_equal(&played, &self->input) || played.grip.kind != GRIP_NONE;
    self->input = played;
}

// With no step to show for it, a new frame means that something was moved or sought.
static void on_returned(SlPreview *self, SlPlayer *player)
{
    const Simulation *simulation = sl_player_get_simulation(player);
    bool playing = sl_player_is_playing(player);
    self->is_stale |= !playing || simulation->request.scene;
    if (!playing)
        self->input = (Input){0};
    if (is_shown(self))
        refresh(self, simulation->world);
}

static void end_flash(gpointer data)
{
    SlPreview *self = data;
    self->flash = 0;
    if (!sl_session_is_open(self->session))
        forget(self);
    redraw(self);
}

// Moving a target point or adding a behavior is not tuning.
static bool was_tuned(const Scene *before, const Scene *after, int group)
{
    if (group < 0 || before->n_groups != after->n_groups || before->units != after->units)
        return false;
    Preset was = before->groups[group].preset;
    const Preset *is = &after->groups[group].preset;
    for (int i = 0; i < was.n_behaviors && i < is->n_behaviors; i++)
        was.behaviors[i].target = is->behaviors[i].target;
    return was.n_behaviors == is->n_behaviors && !preset_equal(&was, is);
}

static void on_changed(SlPreview *self)
{
    const Scene *scene = sl_session_get_scene(self->session);
    if (self->known && was_tuned(self->known, scene, sl_session_get_chosen(self->session).group)) {
        g_clear_handle_id(&self->flash, g_source_remove);
        self->flash = g_timeout_add_once(FLASH_MS, end_flash, self);
    } else {
        forget(self);
    }
    g_clear_pointer(&self->known, scene_free);
    self->known = scene_copy(scene);
    self->is_stale = true;
    redraw(self);
}

static void on_overlays_changed(SlPreview *self, SlCanvas *canvas)
{
    sl_session_set_shows_ghosts(self->session, sl_canvas_shows(canvas, OVERLAY_GHOSTS));
}

static void on_loaded(SlPreview *self)
{
    g_clear_pointer(&self->known, scene_free);
    g_clear_handle_id(&self->flash, g_source_remove);
}

SlPreview *sl_preview_new(SlSession *session, SlCanvas *canvas)
{
    static const BackgroundTaskType FORECASTING = {prepare, path_ahead_work, finish,
                                                   path_ahead_free};
    SlPreview *self = g_object_new(SL_TYPE_PREVIEW, NULL);
    self->session = g_object_ref(session);
    g_set_weak_pointer(&self->canvas, canvas);
    self->task = (BackgroundTask){&FORECASTING, self};
    self->known = scene_copy(sl_session_get_scene(session));
    SlPlayer *player = sl_session_get_player(session);
    g_signal_connect_object(canvas, "paint", G_CALLBACK(on_paint), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(canvas, "overlays-changed", G_CALLBACK(on_overlays_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "changed", G_CALLBACK(on_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(player, "stepped", G_CALLBACK(on_stepped), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(player, "returned", G_CALLBACK(on_returned), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(player, "restarted", G_CALLBACK(forget), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(player, "notify::plays-take", G_CALLBACK(forget), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(sl_session_get_document(session), "loaded", G_CALLBACK(on_loaded), self,
                            G_CONNECT_SWAPPED);
    on_overlays_changed(self, canvas);
    return self;
}

static void finalize(GObject *object)
{
    SlPreview *self = SL_PREVIEW(object);
    forget(self);
    on_loaded(self);
    g_clear_weak_pointer(&self->canvas);
    g_object_unref(self->session);
    G_OBJECT_CLASS(sl_preview_parent_class)->finalize(object);
}

static void sl_preview_class_init(SlPreviewClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void sl_preview_init(SlPreview *self) {}
