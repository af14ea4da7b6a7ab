// The arrows of a decision. They all have one scale, so steering joins the tips of the other two.
#include <glib/gi18n.h>

#include "draw/frame.h"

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

static Point tip_of(const Frame *frame, const Actor *actor, Point vector)
{
    return point_along(actor->pose.at, vector, frame->arrow_seconds);
}

static void paint_arrow(Frame *frame, Mark mark, Point from, Point to, Color color, double alpha)
{
    if (mark_is_on(frame, mark) &&
        draw_arrow(frame->cr, frame->view, from, to, mark_stroke(mark, color, alpha))) {
        mark_seen(frame, mark, color);
        for (int part = 1; part <= CLEAR_SPOTS; part++)
            frame_keep_clear(frame,
                             point_along(from, point_sub(to, from), (double)part / CLEAR_SPOTS), 2);
    }
}

void paint_vectors(Frame *frame)
{
    for (const Actor *actor = frame->actors; actor < frame->actors + frame->n_actors; actor++) {
        if (actor->is_stand_in)
            continue;
        Point velocity = tip_of(frame, actor, actor->velocity);
        Point desired = tip_of(frame, actor, actor->decision.desired);
        if (actor->is_stressed)
            paint_arrow(frame, MARK_DESIRED, actor->pose.at, desired, frame->theme->pencil, 1);
        paint_arrow(frame, MARK_VELOCITY, actor->pose.at, velocity, actor->color,
                    actor->is_stressed ? 1 : 0.75);
        if (actor->is_stressed)
            paint_arrow(frame, MARK_STEERING, velocity, desired, frame->theme->ink, 0.9);
    }
}

// The larger its share, the bolder a behavior's arrow.
void paint_shares(Frame *frame)
{
    const Actor *actor = frame->actors;
    if (!frame_shows(frame, OVERLAY_SHARES) || frame->n_actors == 0 || !actor->is_stressed)
        return;
    for (int b = 0; b < actor->preset->n_behaviors; b++) {
        const Contribution *contribution = &actor->contributions[b];
        if (contribution->urgency <= 0)
            continue;
        Color color = group_color(actor->id.group + 1 + b % 7, frame->view->dark);
        Point tip = tip_of(frame, actor, contribution->desired);
        draw_arrow(frame->cr, frame->view, actor->pose.at, tip,
                   (Stroke){color, 0.5 + 0.4 * contribution->share, 1 + 2.5 * contribution->share});
        g_autofree char *text = g_strdup_printf(_("%s %.0f%%"), actor->preset->behaviors[b].name,
                                                100 * contribution->share);
        Label label = {text, view_to_screen(frame->view, tip), 7, color};
        bool points_right = contribution->desired.x >= 0;
        place_label(frame->cr, frame->view, &label, points_right ? SIDE_RIGHT : SIDE_LEFT,
                    frame->taken);
    }
}
