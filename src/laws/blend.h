// How behaviors combine: equal priorities blend, and an urgent higher priority takes over.
#pragma once

#include "laws/agent.h"

// Desires summed within one priority, or the outcome of several priorities.
typedef struct {
    Vec2 velocity;
    float share;
    float distance;
    float speed_limit;
    float haste;
    float caution;
} Blend;

LAW Blend empty_blend(void)
{
    return (Blend){vec2(0.0f, 0.0f), 0.0f, 0.0f, UNLIMITED, 0.0f, 0.0f};
}

// Adds a desire to the others of its priority.
LAW Blend blend_in(Blend tier, Desire desire, float weight)
{
    float share = weight * desire.urgency;
    Vec2 velocity = add(tier.velocity, scale(desire.velocity, share));
    float distance = most(tier.distance, share > 0.0f ? desire.distance : 0.0f);
    float speed_limit = least(tier.speed_limit, share > 0.0f ? desire.speed_limit : UNLIMITED);
    float haste = most(tier.haste, share > 0.0f ? desire.haste : 0.0f);
    float caution = most(tier.caution, share > 0.0f ? desire.caution : 0.0f);
    return (Blend){velocity, tier.share + share, distance, speed_limit, haste, caution};
}

// Lays one priority over those below it. They keep the share that it leaves, brakes included.
LAW Blend blend_over(Blend below, Blend tier, float max_speed)
{
    float left = most(1.0f - tier.share, 0.0f);
    Vec2 sum = add(tier.velocity, scale(below.velocity, left));
    Vec2 velocity = scale(sum, 1.0f / most(tier.share, 1.0f));
    float distance = most(tier.distance, left > 0.0f ? below.distance : 0.0f);
    float held_back = most(max_speed - below.speed_limit, 0.0f) * left;
    float lifted = below.speed_limit * left + max_speed * (1.0f - left);
    float speed_limit = least(tier.speed_limit, held_back > 0.0f ? lifted : UNLIMITED);
    float haste = most(tier.haste, below.haste * left);
    float caution = most(tier.caution, below.caution * left);
    return (Blend){velocity, tier.share, distance, speed_limit, haste, caution};
}
