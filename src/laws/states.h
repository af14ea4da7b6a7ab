// When an agent leaves its state. An exit is first sensed, which a clear line to the target may
// have to confirm, and then held against the clocks.
#pragma once

#include "laws/agent.h"
#include "laws/conditions.h"

// What an exit is shown when there is nobody to target.
LAW Other nobody(void)
{
    return (Other){vec2(1e15f, 0.0f), vec2(0.0f, 0.0f), vec2(1.0f, 0.0f), 0.0f, 0.0f};
}

// Whether the bodies met at any time in the last step. Solid ones rest a hair apart.
LAW bool has_touched(Agent agent, Other target)
{
    Vec2 before = add(target.offset, scale(sub(agent.velocity, target.velocity), agent.dt));
    Vec2 nearest = nearest_on_segment(target.offset, before);
    return length(nearest) <= 1.01f * (agent.radius + target.radius);
}

// For `lost`, this is whether it sees the target. `touches` goes by the target as it is now; the
// others see it as late as the behaviors do.
LAW bool exit_senses(int when, Agent agent, Other target, bool in_view, bool is_signaled,
                     float distance)
{
    bool is_near = dot(target.offset, target.offset) <= distance * distance;
    if (when == WHEN_SEES || when == WHEN_LOST) {
        return is_near && in_view;
    }
    if (when == WHEN_NEAR) {
        return is_near;
    }
    if (when == WHEN_FAR) {
        return !is_near;
    }
    if (when == WHEN_TOUCHES) {
        return has_touched(agent, target);
    }
    return when == WHEN_AFTER || is_signaled;
}

LAW bool needs_line_of_sight(int when)
{
    return when == WHEN_SEES || when == WHEN_LOST || when == WHEN_TOUCHES;
}

// The margin keeps rounding from deciding a time that is a whole number of steps.
LAW bool has_lasted(float elapsed, float seconds, float dt)
{
    return elapsed + 0.037f * dt >= seconds;
}

// Both times are at the start of this step. `time_unseen` runs from the start of the last step on
// which this exit sensed its target, or else from the start of the state.
LAW bool exit_holds(int when, bool is_sensed, float time_in_state, float time_unseen, float seconds,
                    float dt)
{
    if (when == WHEN_LOST) {
        return !is_sensed && has_lasted(time_unseen, seconds, dt);
    }
    return is_sensed && (when != WHEN_AFTER || has_lasted(time_in_state, seconds, dt));
}
