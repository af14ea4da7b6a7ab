// One step of the world: sense, decide, move, then apply the player's grip.
#include <string.h>

#include "laws/motion.h"
#include "sim/block.h"
#include "sim/contacts.h"
#include "sim/navigation.h"
#include "sim/workers.h"

enum { CHUNK = 16 * BLOCK };

LAW void accelerate_loop(Block *block, int parts, bool turns)
{
    const Agents agents = block->agents;
    const Agent body = block->state->plan.body;
    EACH (i, agents.count) {
        Agent agent =
            agent_at(parts == PLAIN_PARTS ? body : varied_body(body, block, i), &agents, i);
        Blend desired = load_blend(block->blend + i, BLOCK, parts, empty_blend());
        Vec2 velocity = turns ? accelerate_in_arc(agent, desired) : accelerate(agent, desired);
        block->former_vx[i] = agent.velocity.x;
        block->former_vy[i] = agent.velocity.y;
        agents.vx[i] = velocity.x;
        agents.vy[i] = velocity.y;
    }
}

// Two short loops keep the processor busier than one long chain of dependent steps.
WIDE(void, move, (Block *, block))
{
    if (block->state->plan.body.max_turn_rate > 0)
        accelerate_loop(block, PARTS(Blend), true);
    else if (block->is_detailed)
        accelerate_loop(block, PARTS(Blend), false);
    else
        accelerate_loop(block, PLAIN_PARTS, false);

    const Agents agents = block->agents;
    const float top_speed = block->state->plan.top_speed;
    const double seconds = 1.0 / block->world->scene->rate;
    EACH (i, agents.count) {
        Vec2 desired = load_blend(block->blend + i, BLOCK, PLAIN_PARTS, empty_blend()).velocity;
        Vec2 velocity = settle(vec2(agents.vx[i], agents.vy[i]), desired, top_speed);
        agents.vx[i] = velocity.x;
        agents.vy[i] = velocity.y;
        agents.x[i] += velocity.x * seconds;
        agents.y[i] += velocity.y * seconds;
    }
}

// Keeps the way that an agent faces, for when it is next at rest.
LAW void note_facing(const Agents *agents, int i)
{
    Vec2 facing = facing_at(agents, i);
    agents->rest_x[i] = facing.x;
    agents->rest_y[i] = facing.y;
}

// Headings are only written where somebody is at rest, which spares a crowd much traffic to memory.
WIDE(void, keep_headings, (Block *, block))
{
    const Agents agents = block->agents;
    int is_any_at_rest = 0;
    EACH (i, agents.count)
        is_any_at_rest |= is_zero(vec2(agents.vx[i], agents.vy[i]));
    Agents before = agents;
    before.vx = block->former_vx;
    before.vy = block->former_vy;
    const int count = is_any_at_rest ? agents.count : 0;
    EACH (i, count)
        note_facing(&before, i);
}

typedef struct {
    const World *world;
    int group;
} Stepping;

static void step_chunk(void *data, int first, int end)
{
    const Stepping *stepping = data;
    const Scene *scene = stepping->world->scene;
    const GroupState *state = &stepping->world->groups[stepping->group];
    double radius = scene->groups[stepping->group].preset.body.radius;
    Block block;
    block_init(&block, stepping->world, state, state->plan.is_detailed, MIN(BLOCK, end - first));
    FacedTargets faced;
    for (block.first = first; block.first < end; block.first += BLOCK) {
        block.agents = agents_slice(&state->agents, block.first, MIN(BLOCK, end - block.first));
        for (int i = 0; state->character.facing && i < block.agents.count; i++)
            faced.behaviors[i] = MAX_BEHAVIORS;
        block_gather_characters(&block);
        block_take_exits(&block);
        block_decide(&block, state->plan.faces_target ? note_faced_target : NULL, &faced);
        if (stepping->world->may_be_buried && state->plan.contacts)
            leave_polygons(&block.agents, state->plan.contacts, scene, radius);
        if (stepping->world->solid_bodies)
            solid_bodies_note_starts(stepping->world->solid_bodies, stepping->group, block.first,
                                     &block.agents);
        move(&block);
        memset(block.agents.blocked, 0, block.agents.count);
        if (state->plan.contacts)
            slide_along_obstacles(&block.agents, state->plan.contacts, scene, radius);
        apply_edges(&block.agents, scene, radius);
        keep_headings(&block);
        if (state->character.facing)
            block_turn_facing(&block, &faced);
    }
}

static void place_agent(const World *world, const Agents *agents, const Grip *grip)
{
    if (grip->agent < 0 || grip->agent >= agents->per_trial)
        return;
    for (int trial = 0; trial < world->trials; trial++) {
        Agents held = agents_slice(agents, trial * agents->per_trial + grip->agent, 1);
        note_facing(&held, 0);
        *held.x = grip->position.x;
        *held.y = grip->position.y;
        *held.vx = (float)grip->velocity.x;
        *held.vy = (float)grip->velocity.y;
    }
}

static void place_target(GroupState *state, Preset *preset, const Grip *grip)
{
    int index = preset_find_behavior(preset, grip->behavior);
    if (index < 0 || preset->behaviors[index].target.kind != TARGET_POINT)
        return;
    Memory *memory = &state->memories[index];
    if (!memory->is_moved)
        memory->saved = preset->behaviors[index].target.point;
    memory->is_moved = true;
    preset->behaviors[index].target.point = grip->position;
}

void world_place(World *world, const Grip *grip)
{
    int group = grip->kind == GRIP_NONE ? -1 : scene_find_group(world->scene, grip->group);
    if (group < 0)
        return;
    if (grip->kind == GRIP_AGENT)
        place_agent(world, &world->groups[group].agents, grip);
    else
        place_target(&world->groups[group], &world->scene->groups[group].preset, grip);
    world->was_placed = world->may_be_buried = true;
    world->still_steps = 0;
    world_forget_senses(world);
}

// Each lap of a take finds the target points where the first did.
static void restore_targets(World *world)
{
    for (int group = 0; group < world->scene->n_groups; group++) {
        Preset *preset = &world->scene->groups[group].preset;
        for (int i = 0; i < preset->n_behaviors; i++) {
            Memory *memory = &world->groups[group].memories[i];
            if (memory->is_moved)
                preset->behaviors[i].target.point = memory->saved;
            memory->is_moved = false;
        }
    }
}

static bool take_starts_over(const Take *take, gint64 step, int rate)
{
    gint64 lap = (gint64)take->n_steps * rate;
    return step > 0 && step * take->rate / lap > (step - 1) * take->rate / lap;
}

WIDE(bool, is_any_moving, (const float *, vx), (const float *, vy), (int, count))
{
    int moving = 0;
    EACH (i, count)
        moving |= (vx[i] != 0) | (vy[i] != 0);
    return moving;
}

static bool is_restless(const GroupState *state)
{
    const Agents *agents = &state->agents;
    for (int first = 0; first < agents->count; first += BLOCK)
        if (is_any_moving(agents->vx + first, agents->vy + first,
                          MIN(BLOCK, agents->count - first)))
            return true;
    for (int i = 0; i < state->plan.n_tasks; i++)
        if (state->plan.tasks[i].law->advance_clock && agents->count > 0)
            return true;
    return exits_may_hold(state);
}

void world_step(World *world, const Input *input)
{
    const Scene *scene = world->scene;
    bool plays_take = !input && scene->take && scene->take->n_steps > 0;
    Input play = input ? *input : (Input){0};
    if (plays_take) {
        play = take_input(scene->take, world->steps, scene->rate);
        if (take_starts_over(scene->take, world->steps, scene->rate))
            restore_targets(world);
    }
    world->keys = vec2((float)play.keys.x, (float)play.keys.y);
    world->signal = play.signal;
    world_sense(world);

    bool is_lively = plays_take || play.signal || !is_zero(world->keys);
    for (int group = 0; group < scene->n_groups; group++) {
        GroupState *state = &world->groups[group];
        share_work(world->threads, state->agents.count, CHUNK, step_chunk,
                   &(Stepping){world, group});
        for (int i = 0; i < state->plan.n_tasks; i++)
            *state->plan.tasks[i].clock = state->plan.tasks[i].next_clock;
        is_lively = is_lively || is_restless(state);
    }
    if (world->solid_bodies)
        is_lively = solid_bodies_collide(world->solid_bodies, world) || is_lively;
    for (int group = 0; group < scene->n_groups; group++)
        is_lively = navigation_update(world, group) || is_lively;
    world->steps++;
    world->may_be_buried = false;
    world->still_steps = is_lively ? 0 : world->still_steps + 1;
    world_forget_senses(world);
    world_place(world, &play.grip);
}

bool world_is_still(const World *world)
{
    // The last motion has to reach the slowest to react, and that one has to stay at rest too.
    for (int group = 0; group < world->scene->n_groups; group++) {
        const Plan *plan = &world->groups[group].plan;
        double turning = plan->faces_target && plan->face_rate > 0 ? 180 / plan->face_rate : 0;
        if ((double)world->still_steps < plan->delay + 2 + turning * world->scene->rate)
            return false;
    }
    return true;
}
