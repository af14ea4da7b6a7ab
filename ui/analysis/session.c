#include "analysis/session.h"

#include "lab/cost.h"
#include "lab/differences.h"

enum {
    REFRESH_MS = 60,
    MOST_SHOWN = 1, // Seconds of work.
};

struct _SlSession {
    GObject parent;
    SlPlayer *player;
    Timeline *timeline;
    Scene *pin;    // The scene as it was when pinned.
    Scene *pinned; // Its presets in the present scene.
    World *ghost;
    Timeline *ghost_timeline;
    guint refresh;
    bool is_hurrying; // Steps follow each other with nothing between them.
};

enum { CHANGED, ADVANCED, N_SIGNALS };
static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE(SlSession, sl_session, G_TYPE_OBJECT)

static World *live(SlSession *self)
{
    return sl_player_get_world(self->player);
}

static void emit_advanced(gpointer data)
{
    SL_SESSION(data)->refresh = 0;
    g_signal_emit(data, signals[ADVANCED], 0);
}

static void advance_soon(SlSession *self)
{
    if (self->timeline && !self->refresh)
        self->refresh = g_timeout_add_once(REFRESH_MS, emit_advanced, self);
}

static void watch_chosen(SlSession *self)
{
    if (!self->timeline)
        return;
    World *world = live(self);
    AgentId chosen = sl_session_get_chosen(self);
    timeline_watch(self->timeline, world, chosen.group, chosen.agent);
    if (self->ghost)
        timeline_watch(self->ghost_timeline, self->ghost, chosen.group, chosen.agent);
}

static void drop_ghost(SlSession *self)
{
    sl_player_set_ghost(self->player, NULL);
    g_clear_pointer(&self->pinned, scene_free);
    g_clear_pointer(&self->ghost, world_free);
    g_clear_pointer(&self->ghost_timeline, timeline_free);
}

static void set_ghost(SlSession *self, World *world)
{
    sl_player_set_ghost(self->player, world);
    world_free(self->ghost);
    self->ghost = world;
    world_follow(world, self->pinned);
    world_set_threads(world, (int)g_get_num_processors());
}

// The ghost sets out from where the live agents are.
static void start_ghost(SlSession *self)
{
    drop_ghost(self);
    if (!self->pin || !self->timeline)
        return;
    self->pinned = scene_with_pinned(sl_session_get_scene(self), self->pin);
    set_ghost(self, world_copy(live(self)));
    self->ghost_timeline = timeline_new(self->ghost, TIMELINE_BYTES);
}

static void on_restarted(SlSession *self)
{
    if (!self->timeline)
        return;
    timeline_free(self->timeline);
    self->timeline = timeline_new(live(self), TIMELINE_BYTES);
    start_ghost(self);
    watch_chosen(self);
    advance_soon(self);
}

static void disturb(SlSession *self)
{
    if (self->timeline)
        timeline_disturb(self->timeline);
    if (self->ghost)
        timeline_disturb(self->ghost_timeline);
}

// On the step's thread. Whatever replaces a timeline or moves it waits for the step first.
static void measure(void *data, World *world)
{
    SlSession *self = data;
    timeline_measure(world == self->ghost ? self->ghost_timeline : self->timeline, world);
}

static void on_stepped(SlSession *self, const Input *input)
{
    if (!self->timeline)
        return;
    // While it is paused, things can be moved without a step.
    if (!sl_player_is_playing(self->player) && !self->is_hurrying)
        disturb(self);
    timeline_record(self->timeline, live(self), input);
    if (self->ghost)
        timeline_record(self->ghost_timeline, self->ghost, input);
    advance_soon(self);
}

static void announce(SlSession *self)
{
    watch_chosen(self);
    g_signal_emit(self, signals[CHANGED], 0);
}

static void on_changed(SlSession *self)
{
    disturb(self);
    if (world_steps(live(self)) == 0 && self->timeline && timeline_last(self->timeline) == 0) {
        on_restarted(self);
    } else if (self->ghost) {
        scene_free(self->pinned);
        self->pinned = scene_with_pinned(sl_session_get_scene(self), self->pin);
        world_follow(self->ghost, self->pinned);
    }
    announce(self);
}

// In the middle of an edit the player may choose another agent, and "changed" is still to come.
static void on_agent_chosen(SlSession *self)
{
    watch_chosen(self);
    advance_soon(self);
}

// Waiting for the ghost may bring an edit, which still needs the pin.
static void forget_pin(SlSession *self)
{
    drop_ghost(self);
    g_clear_pointer(&self->pin, scene_free);
}

SlSession *sl_session_new(SlPlayer *player)
{
    SlSession *self = g_object_new(SL_TYPE_SESSION, NULL);
    self->player = g_object_ref(player);
    SlDocument *document = sl_player_get_document(player);
    const struct {
        gpointer source;
        const char *signal;
        GCallback handler;
    } links[] = {
        {player, "restarted", G_CALLBACK(on_restarted)},
        {player, "stepped", G_CALLBACK(on_stepped)},
        {player, "notify::playing", G_CALLBACK(disturb)},
        {document, "loaded", G_CALLBACK(forget_pin)},
        {player, "followed", G_CALLBACK(on_changed)},
        {document, "notify::chosen-group", G_CALLBACK(announce)},
        {player, "notify::chosen-agent", G_CALLBACK(on_agent_chosen)},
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
    sl_player_set_observer(self->player, (Observer){open ? measure : NULL, self});
    g_clear_pointer(&self->timeline, timeline_free);
    g_clear_handle_id(&self->refresh, g_source_remove);
    if (open) {
        sl_player_restart(self->player);
        self->timeline = timeline_new(live(self), TIMELINE_BYTES);
    }
    start_ghost(self);
    announce(self);
}

Timeline *sl_session_get_timeline(SlSession *self)
{
    return self->timeline;
}

const Meter *sl_session_get_meter(SlSession *self)
{
    return self->timeline && !sl_player_is_busy(self->player) ? timeline_meter(self->timeline)
                                                              : NULL;
}

void sl_session_seek(SlSession *self, double seconds)
{
    g_object_set(self->player, "playing", false, NULL);
    sl_player_wait(self->player); // A slow step may still have the meter.
    World *world =
        timeline_seek(self->timeline, llround(seconds * timeline_trace(self->timeline).rate));
    if (world)
        sl_player_set_world(self->player, world);
    if (world && self->ghost) {
        World *ghost = timeline_seek(self->ghost_timeline, world_steps(world));
        if (!ghost || world_time(ghost) != world_time(world)) {
            world_free(ghost);
            ghost = world_copy(world);
        }
        set_ghost(self, ghost);
    }
    g_signal_emit(self, signals[ADVANCED], 0);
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
    self->is_hurrying = true;
    for (gint64 left = llround(seconds * sl_session_get_scene(self)->rate); left > 0; left--)
        sl_player_step(self->player);
    self->is_hurrying = false;
}

void sl_session_pin(SlSession *self)
{
    scene_free(self->pin);
    self->pin = scene_copy(sl_session_get_scene(self));
    start_ghost(self);
    announce(self);
}

void sl_session_unpin(SlSession *self)
{
    forget_pin(self);
    announce(self);
}

const Scene *sl_session_get_pinned(SlSession *self)
{
    return self->pinned;
}

World *sl_session_get_ghost(SlSession *self)
{
    sl_player_wait(self->player); // The ghost comes back from a slow step with it.
    return self->ghost;
}

Timeline *sl_session_get_ghost_timeline(SlSession *self)
{
    return self->ghost_timeline;
}

static void finalize(GObject *object)
{
    SlSession *self = SL_SESSION(object);
    g_clear_handle_id(&self->refresh, g_source_remove);
    sl_player_set_observer(self->player, (Observer){0});
    forget_pin(self);
    timeline_free(self->timeline);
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
