// The arrows of a decision. They all have one scale, so steering joins the tips of the other two.
#include <glib/gi18n.h>

#include "draw/painting.h"

enum { CLEAR_SPOTS = 8 }; // Along an arrow, to keep labels off it.

// Lengths in pixels of arrows at top speed.
static const double SLOWEST_AT_LEAST = 36;
static const double FASTEST_AT_LEAST = 72;
static const double FASTEST_AT_MOST = 160;

// Half a second, unless that makes arrows too short to read, or very long.
double arrow_seconds(const Scene *scene, const View *view)
{
    double slowest = INFINITY;
    double fastest = 0;
    for (int g = 0; g < scene->n_groups; g++) {
        double speed = scene->groups[g].preset.body.max_speed * view->zoom;
        slowest = speed > 0 ? fmin(slowest, speed) : slowest;
        fastest = fmax(fastest, speed);
    }
    double seconds = fmax(0.5, SLOWEST_AT_LEAST / slowest);
    return fastest > 0 ? CLAMP(seconds, FASTEST_AT_LEAST / fastest, FASTEST_AT_MOST / fastest)
                       : seconds;
}

static Point tip_of(const Painting *painting, const ShownAgent *agent, Point vector)
{
    return point_along(agent->pose.at, vector, painting->arrow_seconds);
}

static void paint_arrow(Painting *painting, Mark mark, Point from, Point to, Color color,
                        double alpha)
{
    if (mark_is_on(painting, mark) &&
        draw_arrow(painting->cr, painting->view, from, to, mark_stroke(mark, color, alpha))) {
        for (int part = 1; part <= CLEAR_SPOTS; part++)
            keep_labels_off(painting,
                            point_along(from, point_sub(to, from), (double)part / CLEAR_SPOTS), 2);
    }
}

void paint_vectors(Painting *painting)
{
    for (const ShownAgent *agent = painting->agents;
         agent && agent < painting->agents + painting->n_agents; agent++) {
        if (agent->detail->represents_crowd)
            continue;
        Point velocity = tip_of(painting, agent, agent->velocity);
        Point desired = tip_of(painting, agent, agent->detail->decision.desired);
        if (agent->is_of_chosen_group)
            paint_arrow(painting, MARK_DESIRED, agent->pose.at, desired, painting->theme->pencil,
                        1);
        paint_arrow(painting, MARK_VELOCITY, agent->pose.at, velocity, agent->color,
                    agent->is_of_chosen_group ? 1 : 0.45);
        if (agent->is_of_chosen_group)
            paint_arrow(painting, MARK_STEERING, velocity, desired, painting->theme->ink, 0.9);
    }
}

// The larger its share, the bolder a behavior's arrow.
void paint_shares(Painting *painting)
{
    const ShownAgent *agent = painting->agents;
    if (!overlay_is_on(painting, OVERLAY_SHARES) || painting->n_agents == 0 ||
        !agent->is_of_chosen_group)
        return;
    for (int b = 0; b < agent->preset->n_behaviors; b++) {
        const Contribution *contribution = &agent->detail->contributions[b];
        if (contribution->urgency <= 0)
            continue;
        Color color = group_color(agent->id.group + 1 + b % 7, painting->view->dark);
        Point tip = tip_of(painting, agent, contribution->desired);
        draw_arrow(painting->cr, painting->view, agent->pose.at, tip,
                   (Stroke){color, 0.5 + 0.4 * contribution->share, 1 + 2.5 * contribution->share});
        g_autofree char *text = g_strdup_printf(_("%s %.0f%%"), agent->preset->behaviors[b].name,
                                                100 * contribution->share);
        Label label = {text, view_to_screen(painting->view, tip), 7, color};
        bool points_right = contribution->desired.x >= 0;
        place_label(painting->cr, painting->view, &label, points_right ? SIDE_RIGHT : SIDE_LEFT,
                    painting->taken);
    }
}
