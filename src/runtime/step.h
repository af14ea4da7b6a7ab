// One step of some agents of one character: exits, behaviors by priority, and the new velocities.
#pragma once

#include "laws/basic.h"
#include "laws/combat.h"
#include "laws/flocking.h"
#include "laws/formation.h"
#include "laws/prediction.h"
#include "laws/traffic.h"
#include "laws/wander.h"
#include "runtime/avoidance.h"
#include "runtime/cover.h"
#include "runtime/exits.h"
#include "runtime/navigation.h"
#include "runtime/pairs.h"

// Made from the laws' signatures, so it comes after them all.
#include "runtime/stages.h"

ROUTINE void start_newcomers(Agents *agents, const Members *own)
{
    for (int i = 0; i < agents->count; i++) {
        Character character = agents->characters[agents->slots[i]];
        if (!character.has_started) {
            Vec2 at_rest = facing_after(character.last_motion, own->headings[i]);
            character.last_motion = facing_after(at_rest, own->velocities[i]);
            character.facing = unit(character.last_motion);
            character.home = character.has_home ? character.home : own->positions[i];
            character.has_started = true;
            agents->characters[agents->slots[i]] = character;
        }
    }
    agents->has_newcomers = false;
}

ROUTINE void find_response(Batch *batch, const Preset *preset, double dt)
{
    batch->dt = dt;
    batch->response_time = preset->response_time;
    batch->response = response_over(dt, (double)preset->response_time);
}

LAW void update_response(Batch *batch, const Preset *preset, double dt)
{
    if (dt != batch->dt || preset->response_time != batch->response_time) {
        find_response(batch, preset, dt);
    }
}

LAW void start_batch(WorldView *world, const Preset *preset, Agents *agents, int own_first,
                     double dt)
{
    agents->dt = dt;
    Batch *batch = &world->batch;
    int count = agents->count;
    batch->count = count;
    batch->own_first = own_first;
    update_response(batch, preset, dt);
    batch->body = body_of(batch, preset);
    batch->variation = preset->variation;
    batch->y_sign = preset->y_sign;
    batch->reaction_time = preset->reaction_time;
    batch->view_cosine = preset->view_angle < 360.0f ? view_cosine(preset->view_angle) : -1.0f;
    batch->is_wrapped = world->level.edges == EDGES_WRAP;
    batch->period = offset_to(world->level.period, (Point){0.0, 0.0});
    batch->has_blend = false;
    batch->has_routed = false;
    batch->listed_range = -1.0f;
    if (count > CAPACITY(batch->routed)) {
        RESERVE(batch->routed, count);
        int room = CAPACITY(batch->routed);
        RESERVE(batch->desires, room);
        RESERVE(batch->courses, room);
        RESERVE(batch->tiers, room);
        RESERVE(batch->blends, room);
        RESERVE(batch->faced, room);
        RESERVE(batch->faced_behaviors, room);
    }
}

// It faces the target of the first behavior in the preset that acts and knows of its target.
ROUTINE void note_faced_targets(Batch *batch, const Agents *agents, const Members *own,
                                const Behavior *behavior, int index)
{
    for (int i = 0; i < batch->count; i++) {
        bool is_unaware = behavior->sight_radius > 0.0f && batch->desires[i].urgency == 0.0f;
        if (index < batch->faced_behaviors[i] && acts(agents, behavior, i) && !is_unaware) {
            batch->faced_behaviors[i] = index;
            batch->faced[i] = target_at(batch, &batch->target, i, own->positions[i]).offset;
        }
    }
}

// Fills in the desires of one behavior. False if it has nothing to act on.
LAW bool run_behavior(WorldView *world, const Preset *preset, Agents *agents, const Members *own,
                      int index, bool has_roadmap)
{
    Batch *batch = &world->batch;
    const Behavior *behavior = &preset->behaviors[index];
    if (!steer(world, preset, agents, own, behavior)) {
        return false;
    }
    if (behavior->sight_radius > 0.0f) {
        keep_known_desires(batch, agents, behavior, memory_of(agents, behavior));
    }
    if ((has_roadmap || agents->has_waypoints) && goes_to_a_place(behavior)) {
        follow_routes(batch, agents, own, behavior, memory_of(agents, behavior), has_roadmap);
    }
    if (preset->face == FACE_TARGET && !same_text(behavior->target.group, "") &&
        has_target(behavior->law)) {
        note_faced_targets(batch, agents, own, behavior, index);
    }
    return true;
}

// Ranks go by priority. All avoidance comes together after the highest priority that any of it has,
// with obstacles before agents.
LAW int rank_of(const Preset *preset, const Behavior *behavior)
{
    int highest = behavior->priority;
    if (!is_avoidance(behavior)) {
        return 3 * highest;
    }
    for (int i = 0; i < preset->behavior_count; i++) {
        const Behavior *other = &preset->behaviors[i];
        if (other->priority > highest && other->enabled && is_avoidance(other)) {
            highest = other->priority;
        }
    }
    return 3 * highest + (has_bit(behavior->roles, ROLE_AVOIDS_AGENTS) ? 2 : 1);
}

// Runs the behaviors from the lowest rank up, and returns the greatest speed that any asks for.
LAW float decide(WorldView *world, const Preset *preset, Agents *agents, const Members *own,
                 bool has_roadmap)
{
    Batch *batch = &world->batch;
    int order[MAX_BEHAVIORS];
    int ranks[MAX_BEHAVIORS];
    int count = 0;
    float fastest = 0.0f;
    bool is_detailed = has_roadmap || agents->has_waypoints || preset->max_turn_rate > 0.0f;
    for (int index = 0; index < preset->behavior_count; index++) {
        const Behavior *behavior = &preset->behaviors[index];
        if (behavior->enabled) {
            int place = count;
            int rank = rank_of(preset, behavior);
            while (place > 0 && ranks[place - 1] > rank) {
                order[place] = order[place - 1];
                ranks[place] = ranks[place - 1];
                place -= 1;
            }
            order[place] = index;
            ranks[place] = rank;
            count += 1;
            fastest = most(fastest, speed_of(batch->body, behavior));
            is_detailed = is_detailed || needs_detail(behavior->law);
        }
    }
    batch->is_detailed = is_detailed;
    for (int place = 0; place < count; place++) {
        bool is_last = place + 1 == count;
        bool ends_tier = is_last || ranks[place + 1] != ranks[place] || modulo(ranks[place], 3) > 0;
        if (run_behavior(world, preset, agents, own, order[place], has_roadmap)) {
            blend_desires(batch, preset->behaviors[order[place]].weight, ends_tier);
        } else if (ends_tier && batch->has_tier) {
            blend_desires(batch, 0.0f, true);
        }
        if (batch->has_limits && (is_last || modulo(ranks[place + 1], 3) == 0)) {
            keep_all_clear(batch, agents, own);
        }
    }
    return count > 0 ? fastest : UNLIMITED;
}

LAW void set_velocity(Agents *agents, Members *own, int i, Vec2 former, Vec2 velocity)
{
    own->velocities[i] = velocity;
    if (dot(former, former) > TINY * TINY) {
        agents->characters[agents->slots[i]].last_motion = former;
    }
}

ROUTINE void accelerate_plainly(const Batch *batch, Agents *agents, Members *own, float top_speed)
{
    for (int i = 0; i < batch->count; i++) {
        Agent agent = varied(agent_at(batch, agents, own, i), factor_at(batch, agents, i));
        Vec2 desired = batch->has_blend ? batch->blends[i].velocity : vec2(0.0f, 0.0f);
        Vec2 velocity = accelerate(agent, plain_blend(desired, 0.0f));
        // One that is plainly moving has nothing to settle that an interpreter would notice.
        if (!is_interpreted() || dot(velocity, velocity) < 1e-4f * top_speed * top_speed + TINY) {
            velocity = settle(velocity, desired, top_speed);
        }
        set_velocity(agents, own, i, agent.velocity, velocity);
    }
}

ROUTINE void accelerate_in_detail(const Batch *batch, Agents *agents, Members *own, float top_speed)
{
    for (int i = 0; i < batch->count; i++) {
        Agent agent = varied(agent_at(batch, agents, own, i), factor_at(batch, agents, i));
        Vec2 velocity = next_velocity(agent, intent_at(batch, i), top_speed);
        set_velocity(agents, own, i, agent.velocity, velocity);
    }
}

ROUTINE void turn_facings(const Batch *batch, const Preset *preset, Agents *agents,
                          const Members *own)
{
    for (int i = 0; i < batch->count; i++) {
        Agent agent = agent_at(batch, agents, own, i);
        bool faces_target =
            preset->face == FACE_TARGET && batch->faced_behaviors[i] < MAX_BEHAVIORS;
        Vec2 wanted = faces_target ? batch->faced[i] : facing_of_motion(agent);
        int slot = agents->slots[i];
        agents->characters[slot].facing =
            turn_facing(agents->characters[slot].facing, wanted, agent, preset->face_rate);
    }
}

// Whether they go by one plain behavior, and nothing else has a say.
ROUTINE bool are_plain_chasers(const Preset *preset, const Agents *agents)
{
    if (preset->behavior_count != 1 || preset->state_count > 0 || agents->has_newcomers ||
        agents->has_waypoints || agents->history_count > 0) {
        return false;
    }
    const Behavior *behavior = &preset->behaviors[0];
    return is_plain(behavior->law) && behavior->enabled && behavior->sight_radius == 0.0f &&
           preset->reaction_time == 0.0f && preset->max_turn_rate == 0.0f &&
           preset->variation == 0.0f && preset->face != FACE_TARGET &&
           !same_text(behavior->target.group, "") &&
           !same_text(behavior->target.group, preset->group);
}

// Their whole step, where the target is a group of one. Preparing the stages would take longer.
// It reads no headings, and keeps no clock.
ROUTINE void step_plain_chasers(Batch *batch, const Preset *preset, Agents *agents, Members *own,
                                const Members *seen, double dt)
{
    update_response(batch, preset, dt);
    RESERVE(batch->pulls, agents->count);
    steer_plainly(batch, preset, agents, own, seen);
    const Behavior *behavior = &preset->behaviors[0];
    for (int i = 0; i < agents->count; i++) {
        Agent agent = plain_agent(batch, preset, own, i);
        Vec2 desired = batch->pulls[i];
        float top_speed = least(speed_of(agent, behavior), agent.max_speed);
        Vec2 velocity = settle(accelerate(agent, plain_blend(desired, 0.0f)), desired, top_speed);
        set_velocity(agents, own, i, agent.velocity, velocity);
    }
    if (agents->tracks_facing) {
        batch->count = agents->count;
        batch->body = body_of(batch, preset);
        turn_facings(batch, preset, agents, own);
    }
}

// Replaces the velocities of `own`, which has a member for each of the agents. In the world's group
// of their name, they are the members from `own_first` on; -1 if they are not there.
ROUTINE void step_agents(WorldView *world, const Preset *preset, Agents *agents, Members *own,
                         int own_first, double dt)
{
    agents->change_count = 0;
    if (!(dt > 0.0) || agents->count == 0) {
        return;
    }
    if (world->level.is_changed) {
        start_level_over(&world->level, preset->up);
    }
    if (world->level.edges != EDGES_WRAP && are_plain_chasers(preset, agents)) {
        const Members *seen = watched_group(world, agents, preset->behaviors[0].target.group);
        if (seen->count == 1) {
            step_plain_chasers(&world->batch, preset, agents, own, seen, dt);
            return;
        }
    }
    start_batch(world, preset, agents, own_first, dt);
    Batch *batch = &world->batch;
    if (agents->has_newcomers) {
        start_newcomers(agents, own);
    }
    if (!agents->tracks_facing && (preset->view_angle < 360.0f || preset->face == FACE_TARGET)) {
        track_facing(agents);
    }
    for (int i = 0; i < (preset->face == FACE_TARGET ? batch->count : 0); i++) {
        batch->faced_behaviors[i] = MAX_BEHAVIORS;
    }
    int routing = world->level.obstacle_count > 0 ? routing_behavior(preset) : -1;
    if (routing >= 0) {
        update_routes(world, preset, agents, own, preset->behaviors[routing].clearance);
    }
    if (preset->state_count > 0) {
        take_exits(world, preset, agents, own);
    }
    float top_speed = least(decide(world, preset, agents, own, routing >= 0), preset->max_speed);
    if (batch->is_detailed) {
        accelerate_in_detail(batch, agents, own, top_speed);
    } else {
        accelerate_plainly(batch, agents, own, top_speed);
    }
    if (agents->tracks_facing) {
        turn_facings(batch, preset, agents, own);
    }
    agents->clock += dt;
    agents->steps += 1;
}
