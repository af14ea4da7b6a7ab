#include "analysis/session.h"

#include <glib/gi18n.h>

#include "lab/cost.h"
#include "lab/differences.h"
#include "search/compare.h"

enum {
    REFRESH_MS = 60,
    MOST_SHOWN = 1, // Seconds of work.
};

struct _SlSession {
    GObject parent;
    SlPlayer *player;
    RunLog *log; // The player's. Touch it only while sl_player_get_simulation() is not NULL.
    bool is_open, shows_ghosts;
    Scene *pin;     // The scene as it was when pinned.
    GArray *ghosts; // GhostScene
    int varied_group, variant;

    // For the next request.
    bool has_new_scenes, restarts_ghosts;
    double sought;

    // Copied from the log now and then.
    Trace traces[2];
    gint64 first_step;
    bool is_behind;
    guint pause; // Until the next copy.
};

enum { CHANGED, ADVANCED, N_SIGNALS };
static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE(SlSession, sl_session, G_TYPE_OBJECT)

static void on_sending(SlSession *self)
{
    RunLog *log = self->log;
    log->is_open = self->is_open;
    log->has_new_scenes = self->has_new_scenes;
    log->restarts_ghosts = self->restarts_ghosts;
    log->sought = self->sought;
    if (self->has_new_scenes)
        ghost_scenes_set(log->ghost_scenes, self->ghosts);
    self->has_new_scenes = self->restarts_ghosts = false;
    self->sought = NAN;
}

static void copy_traces(SlSession *self, const GPtrArray *timelines)
{
    for (guint i = 0; i < G_N_ELEMENTS(self->traces); i++) {
        g_free((gpointer)self->traces[i].readings);
        Trace trace = timelines && i < timelines->len ? timeline_trace(timelines->pdata[i])
                                                      : (Trace){.rate = 1};
        trace.readings = g_memdup2(trace.readings, trace.count * sizeof(Reading));
        self->traces[i] = trace;
    }
    self->first_step = timelines && timelines->len ? timeline_first(timelines->pdata[0]) : 0;
}

static void end_pause(gpointer data);

static void advance_if_due(SlSession *self)
{
    if (!self->is_open || !self->is_behind || self->pause || !isnan(self->sought) ||
        !sl_player_get_simulation(self->player))
        return;
    self->is_behind = false;
    self->pause = g_timeout_add_once(REFRESH_MS, end_pause, self);
    copy_traces(self, self->log->timelines);
    g_signal_emit(self, signals[ADVANCED], 0);
}

static void end_pause(gpointer data)
{
    SL_SESSION(data)->pause = 0;
    advance_if_due(data);
}

static void on_returned(SlSession *self)
{
    self->is_behind = true;
    if (!isnan(self->log->sought))
        g_clear_handle_id(&self->pause, g_source_remove);
    advance_if_due(self);
}

static void announce(SlSession *self)
{
    g_signal_emit(self, signals[CHANGED], 0);
}

static void add_ghost(SlSession *self, const char *name, Scene *scene)
{
    if (scene)
        g_array_append_vals(self->ghosts, &(GhostScene){g_intern_string(name), scene}, 1);
}

static int find_varied_group(SlSession *self)
{
    int chosen = sl_document_get_chosen_group(sl_session_get_document(self));
    bool is_needed = self->is_open || self->shows_ghosts;
    return is_needed ? scene_find_varied_group(sl_session_get_scene(self), chosen) : -1;
}

static void on_changed(SlSession *self)
{
    const Scene *scene = sl_session_get_scene(self);
    g_array_set_size(self->ghosts, 0);
    if (self->pin && self->is_open)
        add_ghost(self, _("pinned"), scene_with_pinned(scene, self->pin));
    int group = find_varied_group(self);
    const Preset *preset = group < 0 ? NULL : &scene->groups[group].preset;
    for (int i = 0; preset && i < preset->n_variants; i++)
        if (i != preset->variant)
            add_ghost(self, preset->variants[i], scene_with_variant(scene, group, i, NULL));
    // Each ghost then stands for another variant than before.
    self->restarts_ghosts |=
        group != self->varied_group || (preset && preset->variant != self->variant);
    self->varied_group = group;
    self->variant = preset ? preset->variant : 0;
    self->has_new_scenes = true;
    sl_player_refresh(self->player);
    announce(self);
}

static void on_group_chosen(SlSession *self)
{
    (find_varied_group(self) == self->varied_group ? announce : on_changed)(self);
}

static void forget_pin(SlSession *self)
{
    g_array_set_size(self->ghosts, 0);
    g_clear_pointer(&self->pin, scene_free);
}

SlSession *sl_session_new(SlPlayer *player)
{
    SlSession *self = g_object_new(SL_TYPE_SESSION, NULL);
    self->player = g_object_ref(player);
    SimulationObserver observer = run_log_observer_new();
    self->log = observer.data;
    self->sought = NAN;
    self->ghosts = ghost_scenes_new();
    self->varied_group = -1;
    copy_traces(self, NULL);
    sl_player_set_observer(player, observer);
    SlDocument *document = sl_player_get_document(player);
    const struct {
        gpointer source;
        const char *signal;
        GCallback handler;
    } links[] = {
        {player, "sending", G_CALLBACK(on_sending)},
        {player, "returned", G_CALLBACK(on_returned)},
        {document, "loaded", G_CALLBACK(forget_pin)},
        {document, "changed", G_CALLBACK(on_changed)},
        {document, "notify::chosen-group", G_CALLBACK(on_group_chosen)},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(links); i++)
        g_signal_connect_object(links[i].source, links[i].signal, links[i].handler, self,
                                G_CONNECT_SWAPPED);
    return self;
}

SlPlayer *sl_session_get_player(SlSession *self)
{
    return self->player;
}

SlDocument *sl_session_get_document(SlSession *self)
{
    return sl_player_get_document(self->player);
}

const Scene *sl_session_get_scene(SlSession *self)
{
    return sl_document_get_scene(sl_session_get_document(self));
}

AgentId sl_session_get_chosen(SlSession *self)
{
    AgentId chosen = sl_player_get_chosen(self->player);
    bool exists =
        chosen.group >= 0 && sl_session_get_scene(self)->groups[chosen.group].count > chosen.agent;
    return exists ? chosen : NOBODY;
}

void sl_session_set_open(SlSession *self, bool open)
{
    self->is_open = open;
    copy_traces(self, NULL);
    if (open)
        sl_player_restart(self->player);
    on_changed(self);
}

void sl_session_set_shows_ghosts(SlSession *self, bool shows)
{
    self->shows_ghosts = shows;
    on_changed(self);
}

bool sl_session_is_open(SlSession *self)
{
    return self->is_open;
}

Trace sl_session_get_trace(SlSession *self, bool pinned)
{
    return pinned && !self->pin ? (Trace){.rate = 1} : self->traces[pinned];
}

gint64 sl_session_get_first_step(SlSession *self)
{
    return self->first_step;
}

const Meter *sl_session_get_meter(SlSession *self)
{
    const Frame *frame = sl_player_get_shown(self->player).frame;
    bool is_at_hand = sl_player_get_simulation(self->player) && self->log->timelines->len > 0 &&
                      frame && frame_matches(frame, sl_session_get_scene(self));
    return is_at_hand ? timeline_meter(self->log->timelines->pdata[0]) : NULL;
}

void sl_session_seek(SlSession *self, double seconds)
{
    g_object_set(self->player, "playing", false, NULL);
    self->sought = seconds;
    sl_player_refresh(self->player);
}

bool sl_session_can_show(SlSession *self, double seconds)
{
    return measured_run_cost(sl_session_get_scene(self), seconds) <= MOST_SHOWN;
}

void sl_session_show(SlSession *self, AgentId agent, double seconds)
{
    sl_document_choose_group(sl_session_get_document(self), agent.group);
    g_object_set(self->player, "chosen-agent", agent.agent, "playing", false, "plays-take",
                 sl_session_get_scene(self)->take != NULL, NULL);
    sl_player_restart(self->player);
    sl_player_step(self->player, (int)lround(seconds * sl_session_get_scene(self)->rate));
}

void sl_session_pin(SlSession *self)
{
    scene_free(self->pin);
    self->pin = scene_copy(sl_session_get_scene(self));
    self->restarts_ghosts = true;
    on_changed(self);
}

void sl_session_unpin(SlSession *self)
{
    forget_pin(self);
    on_changed(self);
}

const Scene *sl_session_get_pinned(SlSession *self)
{
    return self->pin && self->ghosts->len ? g_array_index(self->ghosts, GhostScene, 0).scene : NULL;
}

const GArray *sl_session_get_ghosts(SlSession *self)
{
    return self->ghosts;
}

int sl_session_get_varied_group(SlSession *self)
{
    return self->varied_group;
}

static void finalize(GObject *object)
{
    SlSession *self = SL_SESSION(object);
    g_clear_handle_id(&self->pause, g_source_remove);
    forget_pin(self);
    g_array_unref(self->ghosts);
    copy_traces(self, NULL);
    g_object_unref(self->player);
    G_OBJECT_CLASS(sl_session_parent_class)->finalize(object);
}

static void sl_session_class_init(SlSessionClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    signals[CHANGED] = g_signal_new("changed", SL_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                    NULL, G_TYPE_NONE, 0);
    signals[ADVANCED] = g_signal_new("advanced", SL_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                     NULL, G_TYPE_NONE, 0);
}

static void sl_session_init(SlSession *self) {}
