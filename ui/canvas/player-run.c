// Takes the player's world through steps and edits, and gives each frame its share of them.
#include "canvas/player-private.h"

static AgentId chosen_in(SlPlayer *self, const Scene *scene)
{
    int group = sl_document_get_chosen_group(self->document);
    if (group < 0 || group >= scene->n_groups)
        return NOBODY;
    return (AgentId){group,
                     self->chosen_agent < scene->groups[group].count ? self->chosen_agent : 0};
}

AgentId sl_player_get_chosen(SlPlayer *self)
{
    return chosen_in(self, sl_document_get_scene(self->document));
}

static const Take *playing_take(SlPlayer *self)
{
    const Take *take = self->followed->take;
    return self->plays_take && take && take->n_steps > 0 ? take : NULL;
}

static bool is_running(SlPlayer *self)
{
    return self->playing &&
           (self->recording || playing_take(self) || hand_is_busy(&self->hand) ||
            !world_is_still(self->stepper.world) || !trails_are_faded(self->trails));
}

static void note_moment(SlPlayer *self)
{
    self->steps = world_steps(self->stepper.world);
    trails_record(self->trails, self->stepper.world, chosen_in(self, self->followed));
}

static void note_scene(SlPlayer *self)
{
    g_clear_pointer(&self->followed, scene_free);
    self->followed = scene_copy(sl_document_get_scene(self->document));
    self->is_sensed = false;
    stepper_guess_speed(&self->stepper);
    note_moment(self);
    player_wake(self);
}

static void follow_now(SlPlayer *self)
{
    const Scene *scene = sl_document_get_scene(self->document);
    if (scene_equal(scene, self->followed))
        return;
    bool had_run = self->steps > 0;
    world_follow(self->stepper.world, scene);
    note_scene(self);
    g_object_set(self, "chosen-agent", sl_player_get_chosen(self).agent, NULL);
    if (!scene->take)
        g_object_set(self, "plays-take", false, NULL);
    if (had_run && self->steps == 0)
        g_signal_emit_by_name(self, "restarted");
}

// An agent keeps its velocity, so that a situation can be set up and then stepped.
static void place_now(SlPlayer *self, Grip grip)
{
    int group = scene_find_group(self->followed, grip.group);
    const Agents *agents = group >= 0 ? world_agents(self->stepper.world, group) : NULL;
    if (grip.kind == GRIP_AGENT && agents && grip.agent < agents->count) {
        grip.velocity = (Point){agents->vx[grip.agent], agents->vy[grip.agent]};
        trails_forget(self->trails, (AgentId){group, grip.agent});
    }
    grip = input_rounded((Input){.grip = grip}).grip;
    world_place(self->stepper.world, &grip);
    if (self->stepper.ghost)
        world_place(self->stepper.ghost, &grip);
    self->is_sensed = false;
}

static void catch_up(SlPlayer *self)
{
    if (self->has_edit) {
        self->has_edit = false;
        follow_now(self);
        g_signal_emit_by_name(self, "followed");
    }
    if (self->placing.kind != GRIP_NONE)
        place_now(self, self->placing);
    self->placing = (Grip){0};
}

static void finish(SlPlayer *self, Stride stride)
{
    self->is_sensed = self->has_moved = true;
    if (stride.kind == STRIDE_NONE)
        return;
    note_moment(self);
    g_signal_emit_by_name(self, "stepped", stride_input(&stride));
}

void sl_player_wait(SlPlayer *self)
{
    if (!sl_player_is_busy(self))
        return;
    finish(self, stepper_fetch(&self->stepper));
    catch_up(self);
    player_wake(self);
}

World *sl_player_get_world(SlPlayer *self)
{
    sl_player_wait(self);
    return self->stepper.world;
}

bool sl_player_is_busy(SlPlayer *self)
{
    return stepper_is_away(&self->stepper);
}

// Whether an index of a group, an agent or a behavior means the same in both.
static bool has_same_cast(const Scene *a, const Scene *b)
{
    if (a->n_groups != b->n_groups || a->units != b->units)
        return false;
    for (int g = 0; g < a->n_groups; g++) {
        const Preset *one = &a->groups[g].preset, *other = &b->groups[g].preset;
        if (a->groups[g].name != b->groups[g].name || a->groups[g].count != b->groups[g].count ||
            one->n_behaviors != other->n_behaviors)
            return false;
        for (int i = 0; i < one->n_behaviors; i++)
            if (one->behaviors[i].type != other->behaviors[i].type)
                return false;
    }
    return true;
}

void player_follow(SlPlayer *self)
{
    self->has_edit = true;
    if (!sl_player_is_busy(self))
        catch_up(self);
    else if (!has_same_cast(self->followed, sl_document_get_scene(self->document)))
        sl_player_wait(self);
}

void player_place(SlPlayer *self, Grip grip)
{
    self->placing = grip;
    if (!sl_player_is_busy(self))
        catch_up(self);
}

// Nobody hears of a step that the old world was still taking.
static void replace_world(SlPlayer *self, World *world)
{
    stepper_fetch(&self->stepper);
    world_free(self->stepper.world);
    self->stepper.world = world ? world : world_new(sl_document_get_scene(self->document));
    world_set_threads(self->stepper.world, (int)g_get_num_processors());
    self->placing = (Grip){0};
    trails_clear(self->trails);
    note_scene(self);
    if (!world)
        g_signal_emit_by_name(self, "restarted");
    catch_up(self);
}

void sl_player_set_world(SlPlayer *self, World *world)
{
    world_follow(world, sl_document_get_scene(self->document));
    self->pacer.clock.owed = 1;
    replace_world(self, world);
}

void sl_player_restart(SlPlayer *self)
{
    if (self->take_is_interrupted && !self->recording)
        g_object_set(self, "plays-take", sl_document_get_scene(self->document)->take != NULL, NULL);
    self->take_is_interrupted = self->has_step_asked = false;
    self->pacer.clock.owed = 1;
    replace_world(self, NULL);
}

void sl_player_set_ghost(SlPlayer *self, World *ghost)
{
    sl_player_wait(self);
    self->stepper.ghost = ghost;
    self->is_sensed = false;
}

void sl_player_set_observer(SlPlayer *self, Observer observer)
{
    sl_player_wait(self);
    self->stepper.observer = observer;
}

static Stride next_stride(SlPlayer *self, int steps_due)
{
    const Take *take = playing_take(self);
    bool plays_take = take != NULL;
    if (take && self->steps * take->rate >= (gint64)take->n_steps * self->followed->rate)
        replace_world(self, NULL);
    return (Stride){plays_take ? STRIDE_TAKE : STRIDE_LIVE,
                    hand_next_input(&self->hand, steps_due, self->achieved_speed)};
}

static void step_now(SlPlayer *self, int steps_due)
{
    Stride stride = next_stride(self, steps_due);
    stepper_run(&self->stepper, stride);
    finish(self, stride);
}

void sl_player_step(SlPlayer *self)
{
    g_object_set(self, "playing", false, NULL);
    sl_player_wait(self);
    step_now(self, 1);
    player_wake(self);
}

void sl_player_ask_for_step(SlPlayer *self)
{
    if (!sl_player_is_busy(self) && !stepper_is_slow(&self->stepper)) {
        sl_player_step(self);
        return;
    }
    g_object_set(self, "playing", false, NULL);
    self->has_step_asked = true;
    player_wake(self);
}

// Takes the steps that fit the frame. Returns whether a slow one is due, for the worker.
static bool take_due_steps(SlPlayer *self, gint64 frame_time)
{
    if (!pacer_begin_frame(&self->pacer, frame_time, self->speed * self->followed->rate))
        return false;
    self->has_moved = true;
    // Whoever hears of a step may pause.
    for (int due = 0; self->playing && (due = pacer_next_step(&self->pacer)) > 0;) {
        if (stepper_is_slow(&self->stepper)) {
            clock_end_frame(&self->pacer.clock);
            return true;
        }
        step_now(self, due);
    }
    return false;
}

// The picture comes before the edits that waited, because they leave the world to be sensed again.
static void welcome_back(SlPlayer *self)
{
    finish(self, stepper_fetch(&self->stepper));
    self->pacer.worked = self->stepper.finished;
    g_signal_emit_by_name(self, "returned");
    catch_up(self);
}

bool sl_player_run_frame(SlPlayer *self, gint64 frame_time)
{
    if (stepper_is_working(&self->stepper))
        return false;
    if (sl_player_is_busy(self))
        welcome_back(self);
    bool sends_step = is_running(self) ? take_due_steps(self, frame_time) : self->has_step_asked;
    self->has_step_asked = false;
    if (!is_running(self))
        pacer_rest(&self->pacer);
    player_measure_speed(self);
    if (self->has_moved) {
        self->has_moved = false;
        g_signal_emit_by_name(self, "moved");
    }
    if (sends_step)
        stepper_send(&self->stepper, next_stride(self, 1));
    else if (!self->is_sensed && stepper_is_slow(&self->stepper))
        stepper_send(&self->stepper, (Stride){STRIDE_NONE});
    return !sl_player_is_busy(self) && (self->has_moved || is_running(self));
}

Shot sl_player_get_shot(SlPlayer *self)
{
    World *world = sl_player_get_world(self);
    return (Shot){
        .world = world,
        .trails = self->trails,
        .fraction = self->playing && self->steps > 0 ? MIN(self->pacer.clock.owed, 1) : 1,
        .chosen = chosen_in(self, self->followed),
        .grip = &self->hand.grip,
        .is_moving = is_running(self),
    };
}
