// Keeping and blending the agents' desires. Without detail, only velocities and urgencies are kept.
#pragma once

#include "runtime/senses.h"

LAW void put_desire(Batch *batch, int i, Desire desire)
{
    batch->desires[i].velocity = desire.velocity;
    batch->desires[i].urgency = desire.urgency;
    if (batch->is_detailed) {
        batch->desires[i].aim = desire.aim;
        batch->desires[i].distance = desire.distance;
        batch->desires[i].speed_limit = desire.speed_limit;
        batch->desires[i].haste = desire.haste;
        batch->desires[i].caution = desire.caution;
    }
}

LAW Blend plain_blend(Vec2 velocity, float share)
{
    return (Blend){velocity, share, 0.0f, UNLIMITED, 0.0f, 0.0f};
}

// The outcome of a desire that has no other beside it.
LAW Vec2 blend_alone(Desire desire, float weight)
{
    return blend_over(empty_blend(), blend_in(empty_blend(), desire, weight), 0.0f).velocity;
}

// What the lower priorities ask for.
LAW Blend intent_at(const Batch *batch, int i)
{
    if (!batch->has_blend) {
        return empty_blend();
    }
    Vec2 velocity = batch->blends[i].velocity;
    Blend blend = batch->is_detailed ? batch->blends[i] : plain_blend(velocity, 0.0f);
    blend.velocity = velocity;
    return blend;
}

ROUTINE void blend_plainly(Batch *batch, float weight, bool ends_tier)
{
    for (int i = 0; i < batch->count; i++) {
        Desire desire = batch->desires[i];
        Blend tier = blend_in(empty_blend(), desire, weight);
        if (batch->has_tier) {
            tier = blend_in(batch->tiers[i], desire, weight);
        }
        if (!ends_tier) {
            batch->tiers[i].velocity = tier.velocity;
            batch->tiers[i].share = tier.share;
        } else if (batch->has_blend) {
            batch->blends[i].velocity = blend_over(batch->blends[i], tier, 0.0f).velocity;
        } else {
            batch->blends[i].velocity = blend_over(empty_blend(), tier, 0.0f).velocity;
        }
    }
}

ROUTINE void blend_in_detail(Batch *batch, float weight, bool ends_tier)
{
    for (int i = 0; i < batch->count; i++) {
        Blend tier = batch->has_tier ? batch->tiers[i] : empty_blend();
        tier = blend_in(tier, batch->desires[i], weight);
        if (ends_tier) {
            Blend below = batch->has_blend ? batch->blends[i] : empty_blend();
            batch->blends[i] = blend_over(below, tier, batch->body.max_speed);
        } else {
            batch->tiers[i] = tier;
        }
    }
}

// Adds the desires to their tier, and at its end lays that over the lower priorities.
ROUTINE void blend_desires(Batch *batch, float weight, bool ends_tier)
{
    if (batch->is_detailed) {
        blend_in_detail(batch, weight, ends_tier);
    } else {
        blend_plainly(batch, weight, ends_tier);
    }
    batch->has_tier = !ends_tier;
    batch->has_blend = batch->has_blend || ends_tier;
}
