#include "draw/frame.h"

enum { LARGEST_FULL_CAST = 6 }; // Agents in a group.

Pose shot_pose(const Shot *shot, AgentId id)
{
    const Group *group = &world_scene(shot->world)->groups[id.group];
    const Agents *agents = world_agents(shot->world, id.group);
    int i = id.agent;
    Point at = point_along((Point){agents->x[i], agents->y[i]},
                           (Point){agents->vx[i], agents->vy[i]}, -shot_lag(shot));
    const Grip *grip = shot->grip;
    if (grip && grip->kind == GRIP_AGENT && grip->group == group->name && grip->agent == i)
        at = grip->position;
    return (Pose){at, agents_facing(agents, i), group->preset.body.radius};
}

static void add_actor(Frame *frame, AgentId id, bool is_stand_in)
{
    const Shot *shot = frame->shot;
    const Agents *agents = world_agents(shot->world, id.group);
    if (frame->n_actors == MAX_ACTORS || id.agent >= agents->count)
        return;
    Actor *actor = &frame->actors[frame->n_actors++];
    actor->id = id;
    actor->preset = &frame->scene->groups[id.group].preset;
    actor->pose = shot_pose(shot, id);
    actor->lag = point_sub(actor->pose.at, (Point){agents->x[id.agent], agents->y[id.agent]});
    actor->velocity = (Point){agents->vx[id.agent], agents->vy[id.agent]};
    actor->color = group_color(id.group, frame->view->dark);
    // One of a crowd has to stand out from the rest of its color.
    if (agents->count > LARGEST_FULL_CAST && !is_stand_in)
        actor->color = color_mix(actor->color, frame->theme->ink, 0.55);
    actor->is_stressed = id.group == shot->chosen.group;
    actor->is_stand_in = is_stand_in;
    world_explain(shot->world, id.group, &id.agent, 1, &actor->decision, actor->contributions);
}

void cast_actors(Frame *frame)
{
    AgentId chosen = frame->shot->chosen;
    int n_groups = frame->scene->n_groups;
    if (chosen.group >= 0)
        add_actor(frame, chosen, false);
    for (int i = 0; i < n_groups; i++) {
        int group = (MAX(chosen.group, 0) + i) % n_groups;
        int count = frame->scene->groups[group].count;
        if (count > LARGEST_FULL_CAST) {
            if (group != chosen.group)
                add_actor(frame, (AgentId){group, 0}, true);
            continue;
        }
        for (AgentId id = {group, 0}; id.agent < count; id.agent++)
            if (!same_agent(id, chosen))
                add_actor(frame, id, false);
    }
}
