// The loops of behaviors that read obstacles. A loop over obstacles only vectorizes from outside,
// so they run the stages of avoid_obstacles() and hide() themselves.
#include "laws/hide.h"
#include "laws/obstacles.h"
#include "sim/law-calls.h"
#include "sim/obstacle-batch.h"

DEFINE_COLUMNS(Feeler, feeler)
DEFINE_COLUMNS(Cover, cover)

LAW Agent agent_in_lane(Agent body, const ObstacleBatch *batch, int i)
{
    body.max_speed *= batch->factors[i];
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

WIDE(void, avoid_together, (ObstacleBatch *, batch))
{
    const Agent body = batch->body;
    const Tuning tuning = batch->tuning;
    const float clearance = tuning.clearance;
    _Alignas(64) float ahead[PARTS(Feeler) * LANES], left[PARTS(Feeler) * LANES],
        right[PARTS(Feeler) * LANES];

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
    EACH (i, LANES)
        put_desire(batch->results + i, LANES,
                   detour(agent_in_lane(body, batch, i), intent_at(batch, i),
                          feeler_at(ahead + i, LANES), feeler_at(left + i, LANES),
                          feeler_at(right + i, LANES), tuning.speed * batch->factors[i],
                          clearance));
}

WIDE(void, limit_together, (ObstacleBatch *, batch))
{
    const Agent body = batch->body;
    const float clearance = batch->tuning.clearance;
    EACH (i, LANES)
        put_limits(batch->results + i, LANES, no_limits());
    EACH_BARRIER(batch,
                 put_limits(batch->results + i, LANES,
                            add_wall_limit(limits_at(batch->results + i, LANES),
                                           agent_in_lane(body, batch, i), barrier, clearance)))
}

WIDE(void, hide_together, (ObstacleBatch *, batch))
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
        put_desire(batch->results + i, LANES,
                   take_cover(agent_in_lane(body, batch, i), cover_at(covers + i, LANES),
                              tuning.speed * batch->factors[i], tuning.clearance));
}

WIDE(void, clear_desires, (Block *, block))
{
    const int count = block->agents.count;
    EACH (i, count)
        put_desire(block->desires + i, BLOCK, going_along(vec2(0, 0), vec2(0, 0), 0));
}

static void steer_avoid_obstacles(Block *block, const Task *task)
{
    clear_desires(block);
    run_in_batches(
        block, task,
        (BatchJob){task->obstacles, avoid_together, block->desires, PARTS(Desire), block->routed});
}

static bool limit_by_walls(Block *block, const Task *task)
{
    return run_in_batches(block, task,
                          (BatchJob){task->limiting_obstacles, limit_together, block->tallies,
                                     PARTS(Limits), block->on_course, .starts_as_zeros = true});
}

static void steer_hide(Block *block, const Task *task)
{
    clear_desires(block);
    run_in_batches(block, task,
                   (BatchJob){task->obstacles, hide_together, block->desires, PARTS(Desire)});
}

static float avoiding_margin(Agent body, Tuning tuning)
{
    return avoid_obstacles_reach(body, tuning.look_ahead, tuning.clearance) + body.radius;
}

static float limiting_margin(Agent body, Tuning tuning)
{
    return wall_limits_reach(body, tuning.clearance);
}

static float hiding_margin(Agent body, Tuning tuning)
{
    return body.radius + tuning.clearance;
}

const Descriptor avoid_obstacles_law = {steer_avoid_obstacles,
                                        INPUTS_avoid_obstacles,
                                        .limit = limit_by_walls,
                                        .limit_margin = limiting_margin,
                                        .obstacle_margin = avoiding_margin,
                                        .obstacle_kind = OBSTACLES_WITHIN};

const Descriptor hide_law = {steer_hide, INPUTS_hide, .is_plain = true,
                             .obstacle_margin = hiding_margin, .obstacle_kind = OBSTACLES_NEAREST};
