// The agents of the same run with other settings, as pale darts beside the live ones.
#include "draw/painting.h"

// Pixels from the live agent.
static const double NEAREST_SHOWN = 2;
static const double NEAREST_NAMED = 20;

// The agent that bears a ghost's name: one of the group that has another variant in use there.
static AgentId find_named(const Frame *live, const Frame *ghost)
{
    for (int group = 0; group < live->scene->n_groups; group++)
        if (ghost->scene->groups[group].preset.variant != live->scene->groups[group].preset.variant)
            return (AgentId){group, group == live->chosen.group ? live->chosen.agent : 0};
    return live->chosen;
}

static void paint_ghost(Painting *painting, const ShownFrame *ghost, AgentId id, AgentId named)
{
    const View *view = painting->view;
    Pose pose = shown_pose(ghost, id);
    double apart = point_distance(pose.at, shown_pose(painting->shown, id).at) * view->zoom;
    Color color = group_color(id.group, view->dark);
    double alpha = id.group == named.group ? 1 : 0.5;
    if (apart < NEAREST_SHOWN || !draw_ghost(painting->cr, view, pose, color, alpha) ||
        apart < NEAREST_NAMED || !same_agent(id, named))
        return;
    Label label = {ghost->frame->name, view_to_screen(view, pose.at),
                   glyph_radius(view, pose.radius) + 3, color};
    place_label(painting->cr, view, &label, SIDE_BELOW, painting->taken);
}

void paint_ghosts(Painting *painting)
{
    for (int i = 0; i < painting->frame->n_ghosts && overlay_is_on(painting, OVERLAY_GHOSTS); i++) {
        ShownFrame ghost = *painting->shown;
        ghost.frame = &painting->frame->ghosts[i];
        if (!frame_matches(ghost.frame, painting->scene))
            continue;
        AgentId named = find_named(painting->frame, ghost.frame);
        for (int group = 0; group < painting->scene->n_groups; group++) {
            int count = painting->scene->groups[group].count;
            if (count > LARGEST_FOLLOWED_GROUP && group == named.group)
                paint_ghost(painting, &ghost, named, named);
            for (int agent = 0; agent < count && count <= LARGEST_FOLLOWED_GROUP; agent++)
                paint_ghost(painting, &ghost, (AgentId){group, agent}, named);
        }
    }
}
