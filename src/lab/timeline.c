#include "lab/timeline.h"

#include <math.h>

#include "lab/cost.h"

enum {
    SHORTEST_INTERVAL = 10, // Steps between keyframes.
    LONGEST_INTERVAL = 60,
    FORGOTTEN_AT_ONCE = TIMELINE_STEPS / 10,
};

// Seconds of work for one seek.
static const double MOST_REPLAYED = 0.15;

/// Edits are not replayed. The step after one gets a keyframe, and ends the reach of the last.
typedef struct {
    gint64 step;
    gint64 reach; ///< The last step that replaying from here gives as it was.
    World *world;
    Meter *meter;
    size_t bytes;
    bool is_break; ///< Replaying does not lead here.
} Keyframe;

typedef struct {
    Input input;
    bool plays_take;
} Entry;

struct Timeline {
    size_t budget, bytes;
    int rate;
    int interval; ///< Steps from the last keyframe to the next.
    gint64 first, present;
    GArray *keyframes;
    GArray *entries;  ///< Entry i leads from step first + i to the next.
    GArray *readings; ///< One more than the entries.
    Meter *meter;
    int group, agent;
    bool is_disturbed;
    bool is_measured; ///< The meter has seen the step that is about to be recorded.
};

static Keyframe *keyframe_at(const Timeline *timeline, guint index)
{
    return &g_array_index(timeline->keyframes, Keyframe, index);
}

static Keyframe *last_keyframe(const Timeline *timeline)
{
    return timeline->keyframes->len ? keyframe_at(timeline, timeline->keyframes->len - 1) : NULL;
}

static void drop_keyframe(Timeline *timeline, guint index)
{
    Keyframe *keyframe = keyframe_at(timeline, index);
    timeline->bytes -= keyframe->bytes;
    world_free(keyframe->world);
    meter_free(keyframe->meter);
    g_array_remove_index(timeline->keyframes, index);
}

// Drops the keyframe whose neighbors are closest together.
static void thin_out(Timeline *timeline)
{
    guint chosen = 0;
    gint64 narrowest = G_MAXINT64;
    for (guint i = 1; i + 1 < timeline->keyframes->len; i++) {
        gint64 gap = keyframe_at(timeline, i + 1)->step - keyframe_at(timeline, i - 1)->step;
        if (gap < narrowest) {
            narrowest = gap;
            chosen = i;
        }
    }
    Keyframe *keyframe = keyframe_at(timeline, chosen);
    if (chosen > 0 && !keyframe->is_break)
        keyframe[-1].reach = keyframe->reach;
    else if (chosen > 0)
        keyframe[1].is_break = true;
    drop_keyframe(timeline, chosen);
}

static gint64 steps_per_seek(const World *world)
{
    return llround(MOST_REPLAYED / measured_step_cost(world_scene(world)));
}

static void add_keyframe(Timeline *timeline, const World *world)
{
    size_t bytes = world_memory(world) + meter_memory(timeline->meter);
    if (bytes > timeline->budget / 2) {
        timeline->is_disturbed = true;
        return;
    }
    gint64 step = world_steps(world), interval = steps_per_seek(world) / 4;
    timeline->interval = (int)CLAMP(interval, SHORTEST_INTERVAL, LONGEST_INTERVAL);
    Keyframe keyframe = {
        step, step, world_copy(world), meter_copy(timeline->meter), bytes, timeline->is_disturbed};
    g_array_append_val(timeline->keyframes, keyframe);
    timeline->bytes += bytes;
    timeline->is_disturbed = false;
    while (timeline->bytes > timeline->budget)
        thin_out(timeline);
}

static void note_reading(Timeline *timeline, World *world)
{
    g_array_index(timeline->readings, Reading, world_steps(world) - timeline->first) =
        reading_of(world, timeline->group, timeline->agent);
}

static void start(Timeline *timeline, World *world)
{
    while (timeline->keyframes->len > 0)
        drop_keyframe(timeline, timeline->keyframes->len - 1);
    meter_free(timeline->meter);
    timeline->meter = meter_new(world, ALL_METRICS);
    timeline->rate = world_scene(world)->rate;
    timeline->first = timeline->present = world_steps(world);
    g_array_set_size(timeline->entries, 0);
    g_array_set_size(timeline->readings, 1);
    note_reading(timeline, world);
    add_keyframe(timeline, world);
}

Timeline *timeline_new(World *world, size_t bytes)
{
    Timeline *timeline = g_new(Timeline, 1);
    *timeline = (Timeline){
        .budget = bytes,
        .keyframes = g_array_new(false, false, sizeof(Keyframe)),
        .entries = g_array_new(false, false, sizeof(Entry)),
        .readings = g_array_new(false, false, sizeof(Reading)),
        .group = -1,
    };
    start(timeline, world);
    return timeline;
}

void timeline_free(Timeline *timeline)
{
    if (!timeline)
        return;
    while (timeline->keyframes->len > 0)
        drop_keyframe(timeline, timeline->keyframes->len - 1);
    g_array_unref(timeline->keyframes);
    g_array_unref(timeline->entries);
    g_array_unref(timeline->readings);
    meter_free(timeline->meter);
    g_free(timeline);
}

static void drop_future(Timeline *timeline)
{
    while (last_keyframe(timeline) && last_keyframe(timeline)->step > timeline->present)
        drop_keyframe(timeline, timeline->keyframes->len - 1);
    Keyframe *last = last_keyframe(timeline);
    if (last)
        last->reach = MIN(last->reach, timeline->present);
    g_array_set_size(timeline->entries, timeline->present - timeline->first);
}

static void forget_oldest(Timeline *timeline)
{
    gint64 first = timeline->first + FORGOTTEN_AT_ONCE;
    while (timeline->keyframes->len > 0 && keyframe_at(timeline, 0)->step < first)
        drop_keyframe(timeline, 0);
    g_array_remove_range(timeline->entries, 0, FORGOTTEN_AT_ONCE);
    g_array_remove_range(timeline->readings, 0, FORGOTTEN_AT_ONCE);
    timeline->first = first;
}

static bool is_next(const Timeline *timeline, const World *world)
{
    return world_scene(world)->rate == timeline->rate &&
           world_steps(world) == timeline->present + 1;
}

void timeline_measure(Timeline *timeline, World *world)
{
    if (is_next(timeline, world) && !timeline->is_measured) {
        meter_observe(timeline->meter, world);
        timeline->is_measured = true;
    }
}

void timeline_record(Timeline *timeline, World *world, const Input *input)
{
    timeline_measure(timeline, world);
    timeline->is_measured = false;
    if (!is_next(timeline, world)) {
        start(timeline, world);
        return;
    }
    drop_future(timeline);
    Entry entry = {.plays_take = !input};
    if (input)
        entry.input = *input;
    g_array_append_val(timeline->entries, entry);
    g_array_set_size(timeline->readings, timeline->entries->len + 1);
    timeline->present++;
    note_reading(timeline, world);
    if (timeline->entries->len > TIMELINE_STEPS)
        forget_oldest(timeline);

    Keyframe *last = last_keyframe(timeline);
    if (last && !timeline->is_disturbed)
        last->reach = timeline->present;
    if (!last || timeline->is_disturbed || timeline->present - last->step >= timeline->interval)
        add_keyframe(timeline, world);
}

void timeline_disturb(Timeline *timeline)
{
    timeline->is_disturbed = true;
}

static void replay_step(const Timeline *timeline, World *world)
{
    const Entry *entry =
        &g_array_index(timeline->entries, Entry, world_steps(world) - timeline->first);
    world_step(world, entry->plays_take ? NULL : &entry->input);
}

World *timeline_seek(Timeline *timeline, gint64 step)
{
    const Keyframe *keyframe = last_keyframe(timeline);
    if (!keyframe)
        return NULL;
    while (keyframe > keyframe_at(timeline, 0) && keyframe->step > step)
        keyframe--;
    gint64 reach = MIN(keyframe->reach, keyframe->step + steps_per_seek(keyframe->world));
    if (step > reach && keyframe < last_keyframe(timeline) &&
        keyframe[1].step - step < step - reach)
        reach = (++keyframe)->step;

    World *world = world_copy(keyframe->world);
    meter_free(timeline->meter);
    timeline->meter = meter_copy(keyframe->meter);
    while (world_steps(world) < MIN(step, reach)) {
        replay_step(timeline, world);
        meter_observe(timeline->meter, world);
    }
    timeline->present = world_steps(world);
    // Its taker may well have it follow a later scene.
    timeline->is_disturbed = true;
    return world;
}

gint64 timeline_first(const Timeline *timeline)
{
    return timeline->keyframes->len ? keyframe_at(timeline, 0)->step : timeline_last(timeline);
}

gint64 timeline_last(const Timeline *timeline)
{
    return timeline->first + timeline->entries->len;
}

const Meter *timeline_meter(const Timeline *timeline)
{
    return timeline->meter;
}

void timeline_watch(Timeline *timeline, World *world, int group, int agent)
{
    if (group == timeline->group && agent == timeline->agent)
        return;
    timeline->group = group;
    timeline->agent = agent;
    for (guint i = 0; i < timeline->readings->len; i++)
        g_array_index(timeline->readings, Reading, i) = NO_READING;
    gint64 left = steps_per_seek(world);
    for (guint i = timeline->keyframes->len; i-- > 0;) {
        const Keyframe *keyframe = keyframe_at(timeline, i);
        left -= keyframe->reach - keyframe->step + SHORTEST_INTERVAL;
        if (left < 0)
            break;
        g_autoptr(World) past = world_copy(keyframe->world);
        note_reading(timeline, past);
        while (world_steps(past) < keyframe->reach) {
            replay_step(timeline, past);
            note_reading(timeline, past);
        }
    }
}

Trace timeline_trace(const Timeline *timeline)
{
    return (Trace){(const Reading *)timeline->readings->data, (int)timeline->readings->len,
                   timeline->first, timeline->rate};
}

size_t timeline_memory(const Timeline *timeline)
{
    return timeline->bytes + timeline->entries->len * (sizeof(Entry) + sizeof(Reading));
}
