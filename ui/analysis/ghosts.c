#include "analysis/ghosts.h"

#include <glib/gi18n.h>

#include "draw/labels.h"

void ghosts_paint(World *ghost, cairo_t *cr, const View *view, const Shot *live, GArray *taken)
{
    const Scene *scene = world_scene(ghost);
    Shot shot = *live;
    shot.world = ghost;
    for (AgentId id = {0, 0}; id.group < scene->n_groups; id.group++) {
        int count = scene->groups[id.group].count;
        bool is_crowd = count > LARGEST_TROOP;
        if (is_crowd && id.group != live->chosen.group)
            continue;
        id.agent = is_crowd ? live->chosen.agent : 0;
        for (int end = is_crowd ? id.agent + 1 : count; id.agent < end; id.agent++) {
            Pose pose = shot_pose(&shot, id);
            double pixels_apart = point_distance(pose.at, shot_pose(live, id).at) * view->zoom;
            if (pixels_apart < 2)
                continue;
            Color color =
                color_mix(group_color(id.group, view->dark), theme_colors(view->dark)->pencil, 0.5);
            if (draw_ghost(cr, view, pose, color, 0.9) && same_agent(id, live->chosen) &&
                pixels_apart > 70)
                place_label(cr, view,
                            &(Label){_("pinned"), view_to_screen(view, pose.at), 14, color},
                            SIDE_ABOVE, taken);
        }
    }
}
