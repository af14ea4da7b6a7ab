// Wander: a course that bends smoothly, by a new random amount on every beat of a clock.
#pragma once

#include "laws/pace.h"
#include "laws/random.h"

// What wander remembers. It starts as all zeros.
typedef struct {
    double phase; // How much of this beat has passed, from 0 to 1.
    int beat;     // 0 before the first.

    Vec2 course;     // At the start of this beat.
    float bend;      // From -1 to 1 of the turn rate, at the start of this beat.
    float next_bend; // The same at its end.
    float homing;    // While it turns back toward home, the side that it turns to; otherwise 0.
} WanderMemory;

// The course at a phase of the beat. It depends on time alone, so it is the same at any rate.
LAW Vec2 wander_course(WanderMemory state, float phase, float turns_per_beat)
{
    float bent = phase * (state.bend + 0.5f * phase * (state.next_bend - state.bend));
    Vec2 turn = direction_at(bent * turns_per_beat);
    return in_frame(state.course, turn.x, turn.y);
}

LAW float turns_per_beat(Agent agent, float turn_rate, float turn_time)
{
    return agent.up * turn_rate * turn_time / 360.0f;
}

LAW float random_bend(int key, int beat)
{
    return (float)(2.0 * random_fraction(key, beat) - 1.0);
}

// The source of one wanderer's random numbers.
LAW int wander_key(Agent agent, int seed, int pattern)
{
    return hash_with(hash_with(hash_with(1, seed), pattern), agent.id);
}

// Sets off the way that the agent is moving, or any way from rest.
LAW WanderMemory first_beat(Agent agent, int key)
{
    Vec2 any_way = direction_at(agent.up * (float)random_fraction(key, 0));
    Vec2 course = pick(is_zero(agent.velocity), any_way, agent.heading);
    return (WanderMemory){0.0, 1, course, random_bend(key, 1), random_bend(key, 2), 0.0f};
}

LAW WanderMemory next_beat(WanderMemory state, int key, double phase, float turns)
{
    Vec2 course = unit(wander_course(state, 1.0f, turns));
    float next_bend = random_bend(key, state.beat + 2);
    return (WanderMemory){phase, state.beat + 1, course, state.next_bend, next_bend, state.homing};
}

// The phase one step on. From 1 up, the beat is over.
LAW double phase_after(double phase, float dt, float turn_time)
{
    return phase + (dt < turn_time ? (double)dt / (double)turn_time : 1.0);
}

LAW WanderMemory keep_wandering(WanderMemory memory, Agent agent, int seed, int pattern,
                                float turn_rate, float turn_time)
{
    WanderMemory state = memory;
    if (state.beat == 0) {
        state = first_beat(agent, wander_key(agent, seed, pattern));
    }
    double phase = phase_after(state.phase, agent.dt, turn_time);
    if (phase >= 1.0) {
        float turns = turns_per_beat(agent, turn_rate, turn_time);
        return next_beat(state, wander_key(agent, seed, pattern), phase - 1.0, turns);
    }
    return (WanderMemory){phase,      state.beat,      state.course,
                          state.bend, state.next_bend, state.homing};
}

// The radius of the turn that takes it back toward home: wide where there is room.
LAW float homing_radius(Agent agent, float speed, float roam_radius)
{
    float cruise = least(speed, agent.max_speed);
    float by_grip = cruise * cruise / most(0.9f * agent.max_acceleration, TINY);
    float turning = agent.max_turn_rate > 0.0f ? cruise : 0.0f;
    float by_rate = turning / most(0.8f * agent.max_turn_rate * RADIANS_PER_DEGREE, TINY);
    return least(most(most(by_grip, by_rate), 0.15f * roam_radius), 0.47f * roam_radius);
}

// Its full speed, unless the body could not turn within the roam radius at that.
LAW float roaming_speed(Agent agent, float speed, float roam_radius)
{
    float radius = 0.47f * roam_radius;
    float by_rate = agent.max_turn_rate > 0.0f
                        ? 0.8f * agent.max_turn_rate * RADIANS_PER_DEGREE * radius
                        : UNLIMITED;
    float by_lag = 0.5f * radius / most(agent.response_time, agent.dt);
    float fitting = least(sqrtf(0.9f * agent.max_acceleration * radius), least(by_rate, by_lag));
    return roam_radius > 0.0f ? least(speed, fitting) : speed;
}

// Turns the course toward home, from the last moment at which that keeps it within the radius
// until it points well inward. So it crosses the middle, and does not hug the rim.
LAW WanderMemory keep_near_home(WanderMemory state, Agent agent, Vec2 home, float speed,
                                float turn_rate, float turn_time, float roam_radius)
{
    float turns = turns_per_beat(agent, turn_rate, turn_time);
    Vec2 direction = wander_course(state, (float)state.phase, turns);
    float cruise = least(roaming_speed(agent, speed, roam_radius), agent.max_speed);
    float radius = homing_radius(agent, speed, roam_radius);
    Vec2 to_home = sub(home, scale(agent.velocity, agent.response_time + agent.dt));
    float side = cross(direction, to_home) * agent.up >= 0.0f ? agent.up : -agent.up;
    float widest = length(sub(to_home, sideways(direction, side * radius))) + radius;
    float inward = dot(direction, unit(to_home));

    float starting = widest > 0.98f * roam_radius && inward < 0.5f ? side : 0.0f;
    float going_on =
        inward < 0.8f && (inward < 0.0f || side * state.homing > 0.0f) ? state.homing : 0.0f;
    float homing = fabsf(state.homing) > 0.5f ? going_on : starting;

    // Its own bend is taken out, so that the turn is as tight as it was meant to be.
    float bend = state.bend + (float)state.phase * (state.next_bend - state.bend);
    float own_turns = bend * turns / most(turn_time, agent.dt);
    float homing_turns = cruise / most(6.2831853f * radius, TINY);
    Vec2 turn = direction_at(homing * agent.dt * (homing_turns - homing * own_turns));
    Vec2 course = unit(in_frame(state.course, turn.x, turn.y));
    return (WanderMemory){state.phase, state.beat, course, state.bend, state.next_bend, homing};
}

LAW WanderMemory wander_memory(WanderMemory memory, Agent agent, Vec2 home, int seed, int pattern,
                               float speed, float turn_rate, float turn_time, float roam_radius)
{
    WanderMemory state = keep_wandering(memory, agent, seed, pattern, turn_rate, turn_time);
    if (roam_radius > 0.0f) {
        return keep_near_home(state, agent, home, speed, turn_rate, turn_time, roam_radius);
    }
    return state;
}

LAW Desire wander(WanderMemory memory, Agent agent, float speed, float turn_rate, float turn_time,
                  float roam_radius)
{
    float turns = turns_per_beat(agent, turn_rate, turn_time);
    Vec2 course = wander_course(memory, (float)memory.phase, turns);
    Vec2 desired_velocity = scale(course, roaming_speed(agent, speed, roam_radius));
    return going_along(scale(desired_velocity, 0.5f), desired_velocity, 1.0f);
}
