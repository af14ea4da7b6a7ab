#include "sim/agents.h"

#include <string.h>

#include "laws/random.h"

enum { BYTES_PER_AGENT = 2 * sizeof(double) + 4 * sizeof(float) + 1, CACHE_LINE = 64 };

// Every array of a large group starts on a cache line.
static size_t padded_count(int count)
{
    size_t multiple = count < 16 ? 1 : 16;
    return (MAX((size_t)count, 1) + multiple - 1) / multiple * multiple;
}

size_t agents_memory(const Agents *agents)
{
    return padded_count(agents->count) * BYTES_PER_AGENT;
}

Agents agents_new(int per_trial, int trials)
{
    Agents agents = {.count = per_trial * trials, .per_trial = per_trial};
    size_t stride = padded_count(agents.count);
    agents.x = g_aligned_alloc(agents_memory(&agents) / CACHE_LINE + 1, CACHE_LINE, CACHE_LINE);
    agents.y = agents.x + stride;
    agents.vx = (float *)(agents.y + stride);
    agents.vy = agents.vx + stride;
    agents.rest_x = agents.vy + stride;
    agents.rest_y = agents.rest_x + stride;
    agents.blocked = (guint8 *)(agents.rest_y + stride);
    return agents;
}

Agents agents_copy(const Agents *agents)
{
    Agents copy = agents_new(agents->count, 1);
    copy.per_trial = agents->per_trial;
    memcpy(copy.x, agents->x, agents_memory(agents));
    return copy;
}

void agents_free(Agents *agents)
{
    g_aligned_free(agents->x);
    *agents = (Agents){0};
}

Agents agents_slice(const Agents *agents, int first, int count)
{
    return (Agents){count,
                    agents->per_trial,
                    agents->x + first,
                    agents->y + first,
                    agents->vx + first,
                    agents->vy + first,
                    agents->rest_x + first,
                    agents->rest_y + first,
                    agents->blocked + first};
}

void agents_copy_one(Agents *to, int to_index, const Agents *from, int from_index)
{
    to->x[to_index] = from->x[from_index];
    to->y[to_index] = from->y[from_index];
    to->vx[to_index] = from->vx[from_index];
    to->vy[to_index] = from->vy[from_index];
    to->rest_x[to_index] = from->rest_x[from_index];
    to->rest_y[to_index] = from->rest_y[from_index];
    to->blocked[to_index] = from->blocked[from_index];
}

Point agents_facing(const Agents *agents, int i)
{
    Vec2 facing = facing_at(agents, i);
    return (Point){facing.x, facing.y};
}

int trial_seed(const Scene *scene, int trial)
{
    return (int)(((gint64)scene->seed + trial) % HASH_PRIME);
}

void history_resize(History *history, int depth, gint64 step)
{
    if (depth == history->depth)
        return;
    History resized = {depth, step, g_new0(Agents, depth)};
    int kept = MAX(MIN(depth, history->depth) - 1, 0);
    for (gint64 past = step - 1; past >= MAX(step - kept, history->oldest); past--) {
        Agents *frame = &history->frames[past % history->depth];
        resized.frames[past % depth] = *frame;
        resized.oldest = past;
        *frame = (Agents){0};
    }
    history_clear(history);
    *history = resized;
}

void history_record(History *history, const Agents *agents, gint64 step)
{
    if (history->depth == 0)
        return;
    Agents *frame = &history->frames[step % history->depth];
    if (frame->x)
        memcpy(frame->x, agents->x, agents_memory(agents));
    else
        *frame = agents_copy(agents);
}

const Agents *history_frame(const History *history, gint64 step)
{
    return &history->frames[MAX(step, history->oldest) % history->depth];
}

// With a depth of 1 there is only the present, which is recorded afresh.
static bool is_worth_keeping(const History *history, int frame)
{
    return history->depth > 1 && history->frames[frame].x;
}

History history_copy(const History *history)
{
    History copy = {history->depth, history->oldest, g_new0(Agents, history->depth)};
    for (int i = 0; i < history->depth; i++)
        if (is_worth_keeping(history, i))
            copy.frames[i] = agents_copy(&history->frames[i]);
    return copy;
}

size_t history_memory(const History *history)
{
    size_t bytes = history->depth * sizeof(Agents);
    for (int i = 0; i < history->depth; i++)
        if (is_worth_keeping(history, i))
            bytes += agents_memory(&history->frames[i]) + CACHE_LINE;
    return bytes;
}

void history_clear(History *history)
{
    for (int i = 0; i < history->depth; i++)
        agents_free(&history->frames[i]);
    g_free(history->frames);
    *history = (History){0};
}
