#include "canvas/player.h"

#include "canvas/clock.h"
#include "canvas/live-input.h"

// Microseconds.
enum {
    LONGEST_STARVED = 40000, // Idle callbacks wait no longer than this and one frame.
    LONGEST_ABSENCE =
        1000000, // A longer wait for a display frame means that the window was hidden.
};

struct _SlPlayer {
    GObject parent;
    SlDocument *document;
    Simulation *simulation;
    bool is_busy; // The worker has the simulation.
    Clock clock;
    LiveInput live;

    bool playing, plays_take, recording;
    bool take_is_interrupted;
    double speed, achieved_speed;
    int chosen_agent;

    // From the last answer.
    Frame *frame;
    gint64 steps;
    bool is_at_rest;
    double fraction;

    // For the next request.
    bool wants_frame, has_edit, wants_restart, was_loaded;
    int steps_asked;
    Grip placed;
    guint sending;

    // Of the request under way.
    int steps_sent;
    bool steps_were_due;
    double fraction_sent;

    GtkWidget *widget;
    guint tick, idle;
    gint64 tick_time, idle_since;
    bool has_moved;
};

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

static gboolean on_tick(GtkWidget *widget, GdkFrameClock *frames, gpointer data)
{
    SlPlayer *self = data;
    if (sl_player_tick(self, gdk_frame_clock_get_frame_time(frames)))
        return G_SOURCE_CONTINUE;
    self->tick = 0;
    return G_SOURCE_REMOVE;
}

static void wake(SlPlayer *self)
{
    self->has_moved = true;
    if (self->widget && !self->tick)
        self->tick = gtk_widget_add_tick_callback(self->widget, on_tick, self, NULL);
}

AgentId sl_player_get_chosen(SlPlayer *self)
{
    const Scene *scene = sl_document_get_scene(self->document);
    int group = sl_document_get_chosen_group(self->document);
    if (group < 0 || group >= scene->n_groups)
        return NOBODY;
    return (AgentId){group,
                     self->chosen_agent < scene->groups[group].count ? self->chosen_agent : 0};
}

// -1 unless a take is playing.
static gint64 take_steps_left(SlPlayer *self)
{
    const Take *take = self->plays_take && self->frame ? self->frame->scene->take : NULL;
    if (!take || take->n_steps == 0)
        return -1;
    gint64 steps = ((gint64)take->n_steps * self->frame->scene->rate + take->rate - 1) / take->rate;
    return MAX(steps - self->steps, 0);
}

static bool is_running(SlPlayer *self)
{
    return self->playing && self->frame &&
           (!self->is_at_rest || self->recording || take_steps_left(self) >= 0 ||
            live_input_is_active(&self->live));
}

static void add_steps(SlPlayer *self, SimulationRequest *request, int steps)
{
    gint64 left = take_steps_left(self);
    request->restarts = left == 0;
    request->plays_take = left > 0;
    request->steps = left < 0 ? steps : (int)MIN(steps, left);
    request->grip_from = self->live.placed;
    request->input =
        live_input_take(&self->live, sl_document_get_scene(self->document), self->achieved_speed);
}

// Gives the worker all that is waiting, if it is free.
static void send_request(SlPlayer *self)
{
    int due = is_running(self) ? clock_steps_due(&self->clock) : 0;
    int steps = self->playing ? due : self->steps_asked;
    if (self->is_busy || (!self->wants_frame && steps == 0))
        return;
    g_signal_emit_by_name(self, "sending");
    SimulationRequest request = {
        .scene = self->has_edit ? scene_copy(sl_document_get_scene(self->document)) : NULL,
        .restarts = self->wants_restart,
        .placed = self->placed,
        .chosen = sl_player_get_chosen(self),
    };
    if (steps > 0 && !request.restarts)
        add_steps(self, &request, steps);
    self->steps_sent = request.steps;
    self->steps_were_due = self->playing;
    self->fraction_sent = MIN(self->clock.owed - request.steps, 1);
    self->wants_frame = self->has_edit = self->wants_restart = self->was_loaded = false;
    self->placed = (Grip){0};
    self->is_busy = true;
    simulation_send(self->simulation, request);
}

static gboolean on_sending_due(gpointer data)
{
    SL_PLAYER(data)->sending = 0;
    send_request(data);
    return G_SOURCE_REMOVE;
}

// From the main loop, so that everyone has heard of an edit before the worker does.
void sl_player_refresh(SlPlayer *self)
{
    self->wants_frame = true;
    if (!self->sending)
        self->sending = g_idle_add_full(G_PRIORITY_DEFAULT, on_sending_due, self, NULL);
}

static void measure_speed(SlPlayer *self)
{
    double achieved = self->speed * MAX(self->clock.pace, 1e-3);
    if (achieved != self->achieved_speed) {
        self->achieved_speed = achieved;
        g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_ACHIEVED_SPEED]);
    }
}

static void count_steps(SlPlayer *self, const GArray *inputs)
{
    int taken = (int)inputs->len;
    if (taken > 0)
        self->fraction =
            taken == self->steps_sent && self->steps_were_due ? self->fraction_sent : 1;
    if (self->steps_were_due)
        clock_count_steps(&self->clock, MIN(self->steps_sent, clock_steps_due(&self->clock)),
                          MIN(taken, clock_steps_due(&self->clock)));
    // Nobody hears of the steps of a run that has been given up.
    for (int i = 0; i < taken && !self->wants_restart; i++) {
        self->steps_asked -= !self->steps_were_due && self->steps_asked > 0;
        self->steps++;
        g_signal_emit_by_name(
            self, "stepped",
            self->simulation->request.plays_take ? NULL : &g_array_index(inputs, Input, i));
    }
}

static void on_answer(void *data)
{
    g_autoptr(SlPlayer) self = g_object_ref(data);
    SimulationAnswer *answer = &self->simulation->answer;
    g_autoptr(Frame) frame = g_steal_pointer(&answer->frame);
    self->is_busy = false;
    if (!self->was_loaded) {
        count_steps(self, answer->inputs);
        frame_free(self->frame);
        self->frame = g_steal_pointer(&frame);
        self->steps = self->frame->steps;
        self->is_at_rest = answer->is_at_rest;
        if (answer->has_restarted)
            g_signal_emit_by_name(self, "restarted");
        g_signal_emit_by_name(self, "returned");
        wake(self);
    }
    send_request(self);
}

static void on_idle(gpointer data)
{
    SL_PLAYER(data)->idle = 0;
}

// Display frames outrank idle callbacks, so a run of slow pictures would starve them. Only
// one is left out at a time, since a drag may keep them waiting all the same.
static bool must_yield(SlPlayer *self, gint64 now)
{
    if (!self->idle) {
        self->idle = g_idle_add_once(on_idle, self);
        self->idle_since = now;
    }
    if (now - self->idle_since <= LONGEST_STARVED)
        return false;
    self->idle_since = now;
    return true;
}

// The worker takes this display frame's steps while the window paints those of the last.
bool sl_player_tick(SlPlayer *self, gint64 microseconds)
{
    gint64 passed = microseconds - self->tick_time;
    if (!is_running(self)) {
        self->clock = clock_new();
        self->fraction = 1;
    } else if (self->tick_time > 0 && passed < LONGEST_ABSENCE) {
        self->has_moved |= clock_steps_due(&self->clock) == 0;
        if (clock_steps_due(&self->clock) == 0)
            self->fraction = MAX(self->fraction, self->clock.owed);
        clock_advance(&self->clock, (double)passed / G_USEC_PER_SEC,
                      self->speed * self->frame->scene->rate);
    }
    self->tick_time = is_running(self) ? microseconds : 0;
    send_request(self);
    measure_speed(self);
    if (self->has_moved && !must_yield(self, microseconds)) {
        self->has_moved = false;
        g_signal_emit_by_name(self, "moved");
    }
    return self->has_moved || is_running(self);
}

void sl_player_restart(SlPlayer *self)
{
    if (self->take_is_interrupted && !self->recording)
        g_object_set(self, "plays-take", sl_document_get_scene(self->document)->take != NULL, NULL);
    self->take_is_interrupted = false;
    self->steps_asked = 0;
    self->placed = (Grip){0};
    self->clock.owed = 1;
    self->wants_restart = true;
    sl_player_refresh(self);
}

void sl_player_step(SlPlayer *self, int steps)
{
    g_object_set(self, "playing", false, NULL);
    self->steps_asked += steps;
    sl_player_refresh(self);
}

static void on_changed(SlPlayer *self)
{
    self->has_edit = true;
    g_object_set(self, "chosen-agent", sl_player_get_chosen(self).agent, NULL);
    if (!sl_document_get_scene(self->document)->take)
        g_object_set(self, "plays-take", false, NULL);
    sl_player_refresh(self);
}

static void on_loaded(SlPlayer *self)
{
    g_clear_pointer(&self->frame, frame_free);
    self->steps = 0;
    self->was_loaded = self->has_edit = true;
    self->live = (LiveInput){0};
    g_object_set(self, "chosen-agent", 0, "plays-take",
                 sl_document_get_scene(self->document)->take != NULL, NULL);
    sl_player_restart(self);
}

static void on_group_chosen(SlPlayer *self)
{
    g_object_set(self, "chosen-agent", 0, NULL);
    sl_player_refresh(self);
}

static void take_over(SlPlayer *self)
{
    if (self->plays_take) {
        g_object_set(self, "plays-take", false, NULL);
        self->take_is_interrupted = true;
    }
    wake(self);
}

SlPlayer *sl_player_new(SlDocument *document)
{
    SlPlayer *self = g_object_new(SL_TYPE_PLAYER, NULL);
    self->document = g_object_ref(document);
    g_signal_connect_object(document, "loaded", G_CALLBACK(on_loaded), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "changed", G_CALLBACK(on_changed), self, G_CONNECT_SWAPPED);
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
    return (double)self->steps / (self->frame ? self->frame->scene->rate : 1);
}

ShownFrame sl_player_get_shown(SlPlayer *self)
{
    return (ShownFrame){
        .frame = self->frame,
        .fraction = self->playing && self->steps > 0 ? self->fraction : 1,
        .grip = &self->live.grip,
    };
}

const Simulation *sl_player_get_simulation(SlPlayer *self)
{
    return self->is_busy ? NULL : self->simulation;
}

bool sl_player_is_settled(SlPlayer *self)
{
    return !self->is_busy && !self->wants_frame;
}

void sl_player_set_observer(SlPlayer *self, SimulationObserver observer)
{
    g_assert(!self->is_busy && !self->simulation->observer.data);
    self->simulation->observer = observer;
}

void sl_player_set_widget(SlPlayer *self, GtkWidget *widget)
{
    if (self->tick)
        gtk_widget_remove_tick_callback(self->widget, self->tick);
    self->tick = 0;
    self->widget = widget;
    wake(self);
}

int sl_player_get_chosen_state(SlPlayer *self)
{
    AgentId chosen = sl_player_get_chosen(self);
    bool has_state = chosen.group >= 0 && self->frame &&
                     frame_matches(self->frame, sl_document_get_scene(self->document)) &&
                     self->frame->groups[chosen.group].states;
    return has_state ? frame_state(self->frame, chosen) : -1;
}

void sl_player_send_signal(SlPlayer *self, const char *name)
{
    self->live.signal = name;
    take_over(self);
}

void sl_player_set_keys(SlPlayer *self, Point keys)
{
    live_input_set_keys(&self->live, keys);
    if (!self->playing)
        self->live.tap = (Point){0, 0};
    if (point_length(keys) > 0)
        take_over(self);
}

static void place(SlPlayer *self)
{
    self->placed = self->live.grip;
    sl_player_refresh(self);
}

void sl_player_hold(SlPlayer *self, Grip grip, double stamp)
{
    bool has_moved = !point_equal(grip.position, self->live.grip.position);
    take_over(self);
    live_input_hold(&self->live, grip, stamp);
    // A take holds only what steps saw.
    if (has_moved && !self->playing && !self->recording)
        place(self);
}

// While paused, no step comes to see where something was let go.
static void let_go_if_paused(SlPlayer *self)
{
    if (self->live.is_letting_go && !self->playing && !self->recording) {
        place(self);
        live_input_drop(&self->live);
    }
}

void sl_player_release(SlPlayer *self)
{
    self->live.is_letting_go = self->live.grip.kind != GRIP_NONE;
    let_go_if_paused(self);
    wake(self);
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
        self->clock = (Clock){.owed = self->clock.owed, .pace = 1};
        measure_speed(self);
    } else if (id == PROP_CHOSEN_AGENT) {
        self->chosen_agent = g_value_get_int(value);
        sl_player_refresh(self);
    } else {
        *flag(self, id) = g_value_get_boolean(value);
    }
    if (self->playing)
        self->steps_asked = 0;
    let_go_if_paused(self);
    wake(self);
    g_object_notify_by_pspec(object, spec);
}

static void finalize(GObject *object)
{
    SlPlayer *self = SL_PLAYER(object);
    g_clear_handle_id(&self->idle, g_source_remove);
    g_clear_handle_id(&self->sending, g_source_remove);
    simulation_free(self->simulation);
    frame_free(self->frame);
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

    const char *const plain[] = {"moved", "restarted", "sending", "returned"};
    for (size_t i = 0; i < G_N_ELEMENTS(plain); i++)
        g_signal_new(plain[i], SL_TYPE_PLAYER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                     0);
    g_signal_new("stepped", SL_TYPE_PLAYER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_POINTER);
}

static void sl_player_init(SlPlayer *self)
{
    self->playing = true;
    self->speed = self->achieved_speed = 1;
    self->simulation = simulation_new(on_answer, self);
    self->clock = clock_new();
}
