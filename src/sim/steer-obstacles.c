// The loops of behaviors that read obstacles. A loop over obstacles only vectorizes from outside,
// so they run the stages of avoid_obstacles() and hide() themselves.
#include "laws/hide.h"
#include "laws/obstacles.h"
#include "sim/law-calls.h"
#include "sim/obstacle-batch.h"

DEFINE_COLUMNS(Feeler, feeler)
DEFINE_COLUMNS(Guard, guard)
DEFINE_COLUMNS(Cover, cover)

LAW Agent agent_in_lane(Agent body, const ObstacleBatch *batch, int i)
{
    body.velocity = vec2_at(batch->velocities + i, LANES);
    body.heading = vec2_at(batch->headings + i, LANES);
    return body;
}

LAW Blend intent_at(const ObstacleBatch *batch, int i)
{
    return blend_at(batch->intents + i, LANES);
}

LAW void feel_at(float *feeler, Barrier barrier, float clearance)
{
    put_feeler(feeler, LANES, feel(feeler_at(feeler, LANES), barrier, clearance));
}

WIDE static void avoid_together(ObstacleBatch *batch)
{
    const Agent body = batch->body;
    const Tuning tuning = batch->tuning;
    const float clearance = tuning.clearance;
    _Alignas(64) float ahead[PARTS(Feeler) * LANES], left[PARTS(Feeler) * LANES],
        right[PARTS(Feeler) * LANES], wanted[PARTS(Vec2) * LANES], guards[PARTS(Guard) * LANES];

    EACH (i, LANES)
        put_feeler(ahead + i, LANES,
                   feeler_ahead(agent_in_lane(body, batch, i), intent_at(batch, i),
                                tuning.look_ahead, clearance));
    EACH_BARRIER(batch, feel_at(ahead + i, barrier, clearance))
    EACH (i, LANES) {
        Feeler feeler = feeler_at(ahead + i, LANES);
        put_feeler(left + i, LANES, feeler_past(feeler, body, clearance, body.up));
        put_feeler(right + i, LANES, feeler_past(feeler, body, clearance, -body.up));
    }
    EACH_BARRIER(batch, feel_at(left + i, barrier, clearance);
                 feel_at(right + i, barrier, clearance))
    EACH (i, LANES) {
        Agent agent = agent_in_lane(body, batch, i);
        Vec2 detour = detour_velocity(agent, intent_at(batch, i), feeler_at(ahead + i, LANES),
                                      feeler_at(left + i, LANES), feeler_at(right + i, LANES),
                                      tuning.speed, clearance);
        put_vec2(wanted + i, LANES, detour);
        put_guard(guards + i, LANES, start_guard(agent, detour));
    }
    EACH_BARRIER(batch,
                 put_guard(guards + i, LANES,
                           keep_clear(guard_at(guards + i, LANES), agent_in_lane(body, batch, i),
                                      barrier, feeler_at(ahead + i, LANES).range, clearance)))
    EACH (i, LANES)
        put_desire(batch->desires + i, LANES,
                   finish_guard(agent_in_lane(body, batch, i), intent_at(batch, i),
                                vec2_at(wanted + i, LANES), guard_at(guards + i, LANES),
                                point_of_block(feeler_at(ahead + i, LANES)), clearance));
}

WIDE static void hide_together(ObstacleBatch *batch)
{
    const Agent body = batch->body;
    const Tuning tuning = batch->tuning;
    _Alignas(64) float covers[PARTS(Cover) * LANES];

    EACH (i, LANES)
        put_cover(covers + i, LANES, no_cover());
    EACH_BARRIER(
        batch, Other target = {vec2_at(batch->targets + i, LANES)};
        put_cover(covers + i, LANES,
                  consider_cover(cover_at(covers + i, LANES), target, barrier, tuning.clearance)))
    EACH (i, LANES)
        put_desire(batch->desires + i, LANES,
                   take_cover(agent_in_lane(body, batch, i), cover_at(covers + i, LANES),
                              tuning.speed, tuning.clearance));
}

static void steer_avoid_obstacles(Block *block, const Task *task)
{
    steer_in_batches(block, task, avoid_together);
}

static void steer_hide(Block *block, const Task *task)
{
    steer_in_batches(block, task, hide_together);
}

static float avoiding_margin(Agent body, Tuning tuning)
{
    return avoid_obstacles_reach(body, tuning.look_ahead, tuning.clearance) + body.radius;
}

static float hiding_margin(Agent body, Tuning tuning)
{
    return body.radius + tuning.clearance;
}

const Descriptor avoid_obstacles_law = {steer_avoid_obstacles, INPUTS_avoid_obstacles,
                                        .obstacle_margin = avoiding_margin,
                                        .obstacle_kind = OBSTACLES_WITHIN};

const Descriptor hide_law = {steer_hide, INPUTS_hide, .is_plain = true,
                             .obstacle_margin = hiding_margin, .obstacle_kind = OBSTACLES_NEAREST};
