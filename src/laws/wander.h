// Wander: a course that bends smoothly, by a new random amount on every beat of a clock.
#pragma once

#include "laws/agent.h"
#include "laws/random.h"

// What wander remembers. It starts as all zeros.
typedef struct {
    double phase; // How much of this beat has passed, from 0 to 1.
    int beat;     // 0 before the first.

    Vec2 course;     // At the start of this beat.
    float bend;      // From -1 to 1 of the turn rate, at the start of this beat.
    float next_bend; // The same at its end.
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
    return (WanderMemory){0.0, 1, course, random_bend(key, 1), random_bend(key, 2)};
}

LAW WanderMemory next_beat(WanderMemory state, int key, double phase, float turns)
{
    Vec2 course = unit(wander_course(state, 1.0f, turns));
    float next_bend = random_bend(key, state.beat + 2);
    return (WanderMemory){phase, state.beat + 1, course, state.next_bend, next_bend};
}

// The phase one step on. From 1 up, the beat is over.
LAW double phase_after(double phase, float dt, float turn_time)
{
    return phase + (dt < turn_time ? (double)dt / (double)turn_time : 1.0);
}

LAW WanderMemory wander_memory(WanderMemory memory, Agent agent, int seed, int pattern,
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
    return (WanderMemory){phase, state.beat, state.course, state.bend, state.next_bend};
}

LAW Desire wander(WanderMemory memory, Agent agent, float speed, float turn_rate, float turn_time)
{
    float turns = turns_per_beat(agent, turn_rate, turn_time);
    Vec2 desired_velocity = scale(wander_course(memory, (float)memory.phase, turns), speed);
    return going_along(scale(desired_velocity, 0.5f), desired_velocity, 1.0f);
}
