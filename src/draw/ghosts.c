// The agents of the same run with other settings, as outlines beside the live ones.
#include "draw/painting.h"

// Pixels from the live agent.
static const double NEAREST_SHOWN = 2;
static const double NEAREST_NAMED = 40;

static void paint_ghost(Painting *painting, const ShownFrame *ghost, AgentId id)
{
    const View *view = painting->view;
    Pose pose = shown_pose(ghost, id);
    double apart = point_distance(pose.at, shown_pose(painting->shown, id).at) * view->zoom;
    Color color = color_mix(group_color(id.group, view->dark), painting->theme->pencil, 0.4);
    if (apart < NEAREST_SHOWN || !draw_ghost(painting->cr, view, pose, color, 0.9) ||
        apart < NEAREST_NAMED || !same_agent(id, painting->frame->chosen))
        return;
    Label label = {ghost->frame->name, view_to_screen(view, pose.at),
                   glyph_radius(view, pose.radius) + 3, color};
    place_label(painting->cr, view, &label, SIDE_BELOW, painting->taken);
}

void paint_ghosts(Painting *painting)
{
    AgentId chosen = painting->frame->chosen;
    for (int i = 0; i < painting->frame->n_ghosts; i++) {
        ShownFrame ghost = *painting->shown;
        ghost.frame = &painting->frame->ghosts[i];
        if (!frame_matches(ghost.frame, painting->scene))
            continue;
        for (int group = 0; group < painting->scene->n_groups; group++) {
            int count = painting->scene->groups[group].count;
            if (count > LARGEST_FOLLOWED_GROUP && group == chosen.group)
                paint_ghost(painting, &ghost, chosen);
            for (int agent = 0; agent < count && count <= LARGEST_FOLLOWED_GROUP; agent++)
                paint_ghost(painting, &ghost, (AgentId){group, agent});
        }
    }
}
