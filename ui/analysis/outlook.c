#include "analysis/outlook.h"

#include <glib/gi18n.h>

#include "draw/labels.h"
#include "lab/figure.h"
#include "lab/forecast.h"

/// Each pair is the live run's, then the ghost's.
struct Outlook {
    World *worlds[2];
    Scene *scenes[2];
    AgentId agent;
    Input input;
    bool plays_take;
    Forecast *paths[2];
    bool is_from_start; ///< The agent has nowhere left to go, so its whole run is shown.
    gint64 step;
};

Outlook *outlook_new(SlSession *session, Input input)
{
    SlPlayer *player = sl_session_get_player(session);
    const Simulation *simulation = sl_player_get_simulation(player);
    AgentId agent = simulation ? simulation->chosen : NOBODY;
    if (agent.group < 0 || agent.agent >= simulation->scene->groups[agent.group].count)
        return NULL;
    const World *live = simulation->world;
    const World *ghost =
        simulation->ghosts->len ? g_array_index(simulation->ghosts, Ghost, 0).world : NULL;
    // Nobody knows where the pointer goes next, so it stays.
    input.grip.velocity = (Point){0, 0};
    Outlook outlook = {
        .worlds = {world_copy(live), ghost ? world_copy(ghost) : NULL},
        .scenes = {scene_copy(world_scene(live)), ghost ? scene_copy(world_scene(ghost)) : NULL},
        .agent = agent,
        .input = input,
        .plays_take = sl_player_plays_take(player),
        .step = world_steps(live),
    };
    return g_memdup2(&outlook, sizeof outlook);
}

void outlook_free(gpointer data)
{
    Outlook *outlook = data;
    for (int i = 0; i < 2; i++) {
        g_clear_pointer(&outlook->worlds[i], world_free);
        g_clear_pointer(&outlook->scenes[i], scene_free);
        forecast_free(outlook->paths[i]);
    }
    g_free(outlook);
}

AgentId outlook_agent(const Outlook *outlook)
{
    return outlook->agent;
}

gint64 outlook_step(const Outlook *outlook)
{
    return outlook->step;
}

static bool goes_anywhere(const Forecast *path)
{
    for (int i = 1; i < path->count; i++)
        if (!point_equal(path->points[i], path->points[0]))
            return true;
    return false;
}

static void forecast_both(Outlook *outlook, GCancellable *cancellable)
{
    for (int i = 0; i < 2 && outlook->scenes[i]; i++) {
        g_autoptr(World) world = outlook->is_from_start ? world_new(outlook->scenes[i])
                                                        : g_steal_pointer(&outlook->worlds[i]);
        world_set_threads(world, 1);
        forecast_free(outlook->paths[i]);
        outlook->paths[i] =
            forecast_new(world, outlook->agent.group, outlook->agent.agent, SECONDS_AHEAD,
                         outlook->plays_take ? NULL : &outlook->input, cancellable);
    }
}

void outlook_work(gpointer data, GCancellable *cancellable)
{
    Outlook *outlook = data;
    forecast_both(outlook, cancellable);
    outlook->is_from_start = outlook->paths[0] && !goes_anywhere(outlook->paths[0]) &&
                             outlook->step > 0 && !outlook->plays_take &&
                             outlook->input.grip.kind == GRIP_NONE;
    if (outlook->is_from_start)
        forecast_both(outlook, cancellable);
}

// Without `taken`, it has no label.
static void paint_milestone(cairo_t *cr, const View *view, Milestone milestone, bool is_stop,
                            Color color, GArray *taken)
{
    if (!draw_pin(cr, view, milestone.at, is_stop ? PIN_DIAMOND : PIN_CROSS, color, 1) || !taken)
        return;
    g_autofree char *text = g_strdup_printf(is_stop ? _("stop at %s s") : _("catch at %s s"),
                                            figure_plain(milestone.time).text);
    place_label(cr, view, &(Label){text, view_to_screen(view, milestone.at), 14, color}, SIDE_BELOW,
                taken);
}

static void paint_path(cairo_t *cr, const View *view, const Forecast *path, gint64 step,
                       Stroke stroke, GArray *taken)
{
    int passed = (int)CLAMP(step - path->first, 0, path->count);
    draw_polyline(cr, view, path->points + passed, path->count - passed, stroke);
    double now = (double)step / path->rate;
    // To reach a goal and to stop on it are one event.
    bool stops_there = point_distance(view_to_screen(view, path->caught.at),
                                      view_to_screen(view, path->stopped.at)) < 40 &&
                       path->stopped.time > now;
    if (path->caught.time > now && !stops_there)
        paint_milestone(cr, view, path->caught, false, stroke.color, taken);
    if (path->stopped.time > now)
        paint_milestone(cr, view, path->stopped, true, stroke.color, taken);
}

void outlook_paint(const Outlook *outlook, cairo_t *cr, const View *view, gint64 step,
                   GArray *taken)
{
    step = outlook->is_from_start ? 0 : step;
    if (outlook->paths[1])
        paint_path(cr, view, outlook->paths[1], step,
                   (Stroke){theme_colors(view->dark)->pencil, 0.6, 2, DASH_DOTS}, NULL);
    // Among its own kind, a path in the group's color would be lost.
    bool is_in_crowd =
        outlook->scenes[0]->groups[outlook->agent.group].count > LARGEST_FOLLOWED_GROUP;
    Color color =
        is_in_crowd ? theme_colors(view->dark)->ink : group_color(outlook->agent.group, view->dark);
    paint_path(cr, view, outlook->paths[0], step, (Stroke){color, 0.75, 2.2, DASH_DOTS}, taken);
}
