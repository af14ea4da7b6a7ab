// Turns each agent's facing toward its motion or its target.
#include "laws/character.h"
#include "sim/block.h"

void note_faced_target(const Block *block, const Task *task, void *data)
{
    FacedTargets *faced = data;
    if (task->n_targets == 0 || task->behavior->target.kind != TARGET_GROUP)
        return;
    for (int i = 0; i < block->agents.count; i++) {
        bool is_unaware =
            task->tuning.sight_radius > 0 && desire_at(block->desires + i, BLOCK).urgency == 0;
        if (block_acts(block, task, i) && !is_unaware && task->index < faced->behaviors[i]) {
            faced->behaviors[i] = task->index;
            put_vec2(faced->offsets + i, BLOCK,
                     vec2(block->targets[0].x[i], block->targets[0].y[i]));
        }
    }
}

WIDE(void, turn, (const Block *, block), (const FacedTargets *, faced), (float *, facing))
{
    const Agents agents = block->agents;
    const Agent body = block->state->plan.body;
    const float face_rate = block->state->plan.face_rate;
    const ptrdiff_t stride = block->state->agents.count;
    EACH (i, agents.count) {
        Agent agent = agent_at(body, &agents, i);
        Vec2 wanted = pick(faced->behaviors[i] < MAX_BEHAVIORS, vec2_at(faced->offsets + i, BLOCK),
                           facing_of_motion(agent));
        put_vec2(facing + i, stride,
                 turn_facing(vec2_at(facing + i, stride), wanted, agent, face_rate));
    }
}

void block_turn_facing(const Block *block, const FacedTargets *faced)
{
    turn(block, faced, block->state->character.facing + block->first);
}
