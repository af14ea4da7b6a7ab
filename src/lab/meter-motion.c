// What can be measured of an agent alone: speed, travel, turns and rest.
#include "lab/meter-state.h"

// A smaller change of direction in one step, in radians, is rounding.
static const float LEAST_TURN = 1e-5f;

// An agent that has wrapped began its step just beyond the edge that it came in by.
WIDE(void, undo_wraps, (const GroupMeter *, kept), (const Agents *, moved), (Wrap, wrap),
     (double, step))
{
    const GroupMeter g = *kept;
    const Agents agents = *moved;
    EACH (i, g.count) {
        Point shift = wrap_shift(wrap, g.from_x[i] + agents.vx[i] * step - agents.x[i],
                                 g.from_y[i] + agents.vy[i] * step - agents.y[i]);
        g.from_x[i] -= shift.x;
        g.from_y[i] -= shift.y;
    }
}

// A step that is longer than the body could take is a jump: a grab, or a take that starts over. The
// agent then counts as having come along its velocity.
WIDE(void, measure_travel, (const Meter *, meter), (const GroupMeter *, kept),
     (const Agents *, moved), (const Body *, body))
{
    const GroupMeter g = *kept;
    const Agents agents = *moved;
    const double now = meter->time, step = meter->step;
    const float gain = (float)(body->max_acceleration * step),
                max_speed = (float)(body->max_speed * (1 + body->variation));
    const float long_step = (float)(1.01 * step), one_step = (float)step;
    EACH (i, g.count) {
        Vec2 velocity = vec2(agents.vx[i], agents.vy[i]);
        Vec2 move = vec2((float)(agents.x[i] - g.from_x[i]), (float)(agents.y[i] - g.from_y[i]));
        float speed = length(velocity), travel = length(move);
        float possible =
            most(most(least(g.speed[i] + gain, max_speed), g.speed[i]), 2 * speed) * long_step;
        bool jumped = travel > possible + 1e-6f;
        g.jumped[i] = jumped;
        g.path_length[i] += jumped ? speed * one_step : travel;
        g.speed[i] = speed;
        g.top_speed[i] = most(g.top_speed[i], speed);
    }
    EACH (i, g.count) {
        double x = agents.x[i] - agents.vx[i] * step, y = agents.y[i] - agents.vy[i] * step;
        double from_x = g.from_x[i], from_y = g.from_y[i], rest_time = MIN(g.rest_time[i], now);
        g.from_x[i] = g.jumped[i] ? x : from_x;
        g.from_y[i] = g.jumped[i] ? y : from_y;
        g.rest_time[i] = g.speed[i] > 0 ? INFINITY : rest_time;
    }
}

// Steps of one length that turn by one angle lie on a circle, of radius length / chord.
WIDE(void, measure_turns, (const GroupMeter *, kept), (const Agents *, moved), (const Body *, body),
     (double, rate))
{
    const GroupMeter g = *kept;
    const Agents agents = *moved;
    const float slowest = most((float)(0.01 * body->max_speed * body->max_speed), TINY);
    const float rate_squared = (float)(rate * rate);
    EACH (i, g.count) {
        Vec2 before = vec2(g.vx[i], g.vy[i]), after = vec2(agents.vx[i], agents.vy[i]);
        float per_speeds = 1 / most(length(before) * g.speed[i], TINY);
        Vec2 chord = vec2(1 - dot(before, after) * per_speeds, cross(before, after) * per_speeds);
        float curvature = dot(chord, chord) * per_speeds * rate_squared;
        bool is_moving = least(dot(before, before), dot(after, after)) > slowest;
        bool is_turning = dot(chord, chord) > LEAST_TURN * LEAST_TURN;
        bool counts = is_moving & is_turning & (g.jumped[i] == 0);
        g.curvature[i] = most(g.curvature[i], counts ? curvature : 0);
        g.vx[i] = after.x;
        g.vy[i] = after.y;
    }
}

// A bump is no turn: it leaves the agent with no earlier direction to compare.
WIDE(void, forget_bumped, (const GroupMeter *, kept), (const guint8 *, blocked))
{
    const GroupMeter g = *kept;
    EACH (i, g.count) {
        g.vx[i] *= (float)(blocked[i] == 0);
        g.vy[i] *= (float)(blocked[i] == 0);
    }
}

void measure_motion(Meter *meter, const World *world, int group)
{
    const Scene *scene = world_scene(world);
    const Agents *agents = world_agents(world, group);
    const Body *body = &scene->groups[group].preset.body;
    GroupMeter *kept = &meter->groups[group];
    if (scene->edges == EDGES_WRAP)
        undo_wraps(kept, agents, scene_wrap(scene), meter->step);
    measure_travel(meter, kept, agents, body);
    if (!(meter->wanted & METRIC_BIT(METRIC_TURN_RADIUS)))
        return;
    if (scene_has_solids(scene) || body->solid)
        forget_bumped(kept, agents->blocked);
    measure_turns(kept, agents, body, scene->rate);
}
