// The player as an object: its properties, its frames and the hand on it.
#include "canvas/player-private.h"

static const double TRAIL_SECONDS = 3;

enum {
    PROP_PLAYING = 1,
    PROP_SPEED,
    PROP_CHOSEN_AGENT,
    PROP_PLAYS_TAKE,
    PROP_RECORDING,
    PROP_ACHIEVED_SPEED,
    N_PROPS
};

static GParamSpec *properties[N_PROPS];

G_DEFINE_FINAL_TYPE(SlPlayer, sl_player, G_TYPE_OBJECT)

static gboolean on_frame(GtkWidget *widget, GdkFrameClock *frames, gpointer data)
{
    SlPlayer *self = data;
    if (sl_player_run_frame(self, gdk_frame_clock_get_frame_time(frames)))
        return G_SOURCE_CONTINUE;
    self->tick = 0;
    return G_SOURCE_REMOVE;
}

void player_wake(SlPlayer *self)
{
    self->has_moved = true;
    if (self->widget && !self->tick)
        self->tick = gtk_widget_add_tick_callback(self->widget, on_frame, self, NULL);
}

void player_measure_speed(SlPlayer *self)
{
    double achieved = self->speed * MAX(self->pacer.clock.pace, 1e-3);
    if (achieved != self->achieved_speed) {
        self->achieved_speed = achieved;
        g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_ACHIEVED_SPEED]);
    }
}

static void on_loaded(SlPlayer *self)
{
    stepper_fetch(&self->stepper);
    self->stepper.slow_steps = 0;
    self->hand = (Hand){0};
    g_object_set(self, "chosen-agent", 0, "plays-take",
                 sl_document_get_scene(self->document)->take != NULL, NULL);
    self->take_is_interrupted = false;
    sl_player_restart(self);
}

static void on_group_chosen(SlPlayer *self)
{
    g_object_set(self, "chosen-agent", 0, NULL);
    player_wake(self);
}

static void take_over(SlPlayer *self)
{
    if (self->plays_take) {
        g_object_set(self, "plays-take", false, NULL);
        self->take_is_interrupted = true;
    }
    player_wake(self);
}

SlPlayer *sl_player_new(SlDocument *document)
{
    SlPlayer *self = g_object_new(SL_TYPE_PLAYER, NULL);
    self->document = g_object_ref(document);
    g_signal_connect_object(document, "loaded", G_CALLBACK(on_loaded), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "changed", G_CALLBACK(player_follow), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "notify::chosen-group", G_CALLBACK(on_group_chosen), self,
                            G_CONNECT_SWAPPED);
    on_loaded(self);
    return self;
}

SlDocument *sl_player_get_document(SlPlayer *self)
{
    return self->document;
}

bool sl_player_is_playing(SlPlayer *self)
{
    return self->playing;
}

bool sl_player_plays_take(SlPlayer *self)
{
    return self->plays_take;
}

bool sl_player_is_recording(SlPlayer *self)
{
    return self->recording;
}

gint64 sl_player_get_steps(SlPlayer *self)
{
    return self->steps;
}

double sl_player_get_time(SlPlayer *self)
{
    return (double)self->steps / self->followed->rate;
}

void sl_player_set_widget(SlPlayer *self, GtkWidget *widget)
{
    if (self->tick)
        gtk_widget_remove_tick_callback(self->widget, self->tick);
    self->tick = 0;
    stepper_fetch(&self->stepper);
    self->widget = widget;
    player_wake(self);
}

void sl_player_set_keys(SlPlayer *self, Point keys)
{
    hand_set_keys(&self->hand, keys);
    if (!self->playing)
        self->hand.tap = (Point){0, 0};
    if (point_length(keys) > 0)
        take_over(self);
}

void sl_player_hold(SlPlayer *self, Grip grip, double stamp)
{
    bool has_moved = !point_equal(grip.position, self->hand.grip.position);
    take_over(self);
    hand_hold(&self->hand, grip, stamp);
    // A take holds only what steps saw.
    if (has_moved && !self->playing && !self->recording)
        player_place(self, grip);
}

// While paused, no step comes to see where something was let go.
static void let_go_if_paused(SlPlayer *self)
{
    if (self->hand.is_letting_go && !self->playing && !self->recording) {
        player_place(self, self->hand.grip);
        hand_drop(&self->hand);
    }
}

void sl_player_release(SlPlayer *self)
{
    hand_release(&self->hand);
    let_go_if_paused(self);
    player_wake(self);
}

static bool *flag(SlPlayer *self, guint id)
{
    if (id == PROP_PLAYING)
        return &self->playing;
    return id == PROP_PLAYS_TAKE ? &self->plays_take : &self->recording;
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    SlPlayer *self = SL_PLAYER(object);
    if (id == PROP_SPEED || id == PROP_ACHIEVED_SPEED)
        g_value_set_double(value, id == PROP_SPEED ? self->speed : self->achieved_speed);
    else if (id == PROP_CHOSEN_AGENT)
        g_value_set_int(value, self->chosen_agent);
    else
        g_value_set_boolean(value, *flag(self, id));
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
    SlPlayer *self = SL_PLAYER(object);
    g_auto(GValue) old = G_VALUE_INIT;
    get_property(object, id, g_value_init(&old, spec->value_type), spec);
    if (id == PROP_PLAYS_TAKE)
        self->take_is_interrupted = false;
    if (g_param_values_cmp(spec, value, &old) == 0)
        return;
    if (id == PROP_SPEED) {
        self->speed = g_value_get_double(value);
        self->pacer.clock = (Clock){.owed = self->pacer.clock.owed, .pace = 1};
        player_measure_speed(self);
    } else if (id == PROP_CHOSEN_AGENT) {
        self->chosen_agent = g_value_get_int(value);
    } else {
        *flag(self, id) = g_value_get_boolean(value);
    }
    let_go_if_paused(self);
    player_wake(self);
    g_object_notify_by_pspec(object, spec);
}

static void finalize(GObject *object)
{
    SlPlayer *self = SL_PLAYER(object);
    pacer_clear(&self->pacer);
    stepper_fetch(&self->stepper);
    world_free(self->stepper.world);
    scene_free(self->followed);
    trails_free(self->trails);
    g_object_unref(self->document);
    G_OBJECT_CLASS(sl_player_parent_class)->finalize(object);
}

static void sl_player_class_init(SlPlayerClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->get_property = get_property;
    object_class->set_property = set_property;
    object_class->finalize = finalize;

    GParamFlags flags = G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS;
    properties[PROP_PLAYING] = g_param_spec_boolean("playing", NULL, NULL, true, flags);
    properties[PROP_SPEED] = g_param_spec_double("speed", NULL, NULL, 0.001, 100, 1, flags);
    properties[PROP_CHOSEN_AGENT] =
        g_param_spec_int("chosen-agent", NULL, NULL, 0, MAX_AGENTS, 0, flags);
    properties[PROP_PLAYS_TAKE] = g_param_spec_boolean("plays-take", NULL, NULL, false, flags);
    properties[PROP_RECORDING] = g_param_spec_boolean("recording", NULL, NULL, false, flags);
    properties[PROP_ACHIEVED_SPEED] =
        g_param_spec_double("achieved-speed", NULL, NULL, 0, 100, 1, flags & ~G_PARAM_WRITABLE);
    g_object_class_install_properties(object_class, N_PROPS, properties);

    const char *const plain[] = {"moved", "restarted", "followed", "returned"};
    for (size_t i = 0; i < G_N_ELEMENTS(plain); i++)
        g_signal_new(plain[i], SL_TYPE_PLAYER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                     0);
    g_signal_new("stepped", SL_TYPE_PLAYER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_POINTER);
}

static void on_step_done(void *self)
{
    player_wake(self);
}

static void sl_player_init(SlPlayer *self)
{
    self->playing = true;
    self->speed = self->achieved_speed = 1;
    self->stepper = (Stepper){.on_done = on_step_done, self};
    pacer_rest(&self->pacer);
    self->trails = trails_new(TRAIL_SECONDS);
}
