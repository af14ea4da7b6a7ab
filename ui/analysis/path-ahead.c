#include "analysis/path-ahead.h"

#include <glib/gi18n.h>

#include "draw/labels.h"
#include "lab/figure.h"
#include "lab/forecast.h"

/// Each pair is the live run's, then the ghost's.
struct PathAhead {
    World *worlds[2];
    Scene *scenes[2];
    AgentId agent;
    Input input;
    bool plays_take;
    Forecast *paths[2];
    bool is_from_start; ///< The agent has nowhere left to go, so its whole run is shown.
    gint64 step;
};

PathAhead *path_ahead_new(SlSession *session, Input input)
{
    SlPlayer *player = sl_session_get_player(session);
    const Simulation *simulation = sl_player_get_simulation(player);
    AgentId agent = simulation ? simulation->chosen : NOBODY;
    if (agent.group < 0 || agent.agent >= simulation->scene->groups[agent.group].count)
        return NULL;
    const World *live = simulation->world;
    const World *ghost = simulation->ghosts->len && sl_session_get_pinned(session)
                             ? g_array_index(simulation->ghosts, Ghost, 0).world
                             : NULL;
    // Nobody knows where the pointer goes next, so it stays.
    input.grip.velocity = (Point){0, 0};
    PathAhead path_ahead = {
        .worlds = {world_copy(live), ghost ? world_copy(ghost) : NULL},
        .scenes = {scene_copy(world_scene(live)), ghost ? scene_copy(world_scene(ghost)) : NULL},
        .agent = agent,
        .input = input,
        .plays_take = sl_player_plays_take(player),
        .step = world_steps(live),
    };
    return g_memdup2(&path_ahead, sizeof path_ahead);
}

void path_ahead_free(gpointer data)
{
    PathAhead *path_ahead = data;
    for (int i = 0; i < 2; i++) {
        g_clear_pointer(&path_ahead->worlds[i], world_free);
        g_clear_pointer(&path_ahead->scenes[i], scene_free);
        forecast_free(path_ahead->paths[i]);
    }
    g_free(path_ahead);
}

AgentId path_ahead_agent(const PathAhead *path_ahead)
{
    return path_ahead->agent;
}

gint64 path_ahead_step(const PathAhead *path_ahead)
{
    return path_ahead->step;
}

static bool goes_anywhere(const Forecast *path)
{
    for (int i = 1; i < path->count; i++)
        if (!point_equal(path->points[i], path->points[0]))
            return true;
    return false;
}

static void forecast_both(PathAhead *path_ahead, GCancellable *cancellable)
{
    for (int i = 0; i < 2 && path_ahead->scenes[i]; i++) {
        g_autoptr(World) world = path_ahead->is_from_start
                                     ? world_new(path_ahead->scenes[i])
                                     : g_steal_pointer(&path_ahead->worlds[i]);
        world_set_threads(world, 1);
        forecast_free(path_ahead->paths[i]);
        path_ahead->paths[i] =
            forecast_new(world, path_ahead->agent.group, path_ahead->agent.agent, SECONDS_AHEAD,
                         path_ahead->plays_take ? NULL : &path_ahead->input, cancellable);
    }
}

void path_ahead_work(gpointer data, GCancellable *cancellable)
{
    PathAhead *path_ahead = data;
    forecast_both(path_ahead, cancellable);
    path_ahead->is_from_start = path_ahead->paths[0] && !goes_anywhere(path_ahead->paths[0]) &&
                                path_ahead->step > 0 && !path_ahead->plays_take &&
                                path_ahead->input.grip.kind == GRIP_NONE;
    if (path_ahead->is_from_start)
        forecast_both(path_ahead, cancellable);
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

void path_ahead_paint(const PathAhead *path_ahead, cairo_t *cr, const View *view, gint64 step,
                      GArray *taken)
{
    step = path_ahead->is_from_start ? 0 : step;
    if (path_ahead->paths[1])
        paint_path(cr, view, path_ahead->paths[1], step,
                   (Stroke){theme_colors(view->dark)->pencil, 0.6, 2, DASH_DOTS}, NULL);
    // Among its own kind, a path in the group's color would be lost.
    bool is_in_crowd =
        path_ahead->scenes[0]->groups[path_ahead->agent.group].count > LARGEST_FOLLOWED_GROUP;
    Color color = is_in_crowd ? theme_colors(view->dark)->ink
                              : group_color(path_ahead->agent.group, view->dark);
    paint_path(cr, view, path_ahead->paths[0], step, (Stroke){color, 0.75, 2.2, DASH_DOTS}, taken);
}
