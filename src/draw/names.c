// The names of groups, states and paths, and pointers to agents that have left the picture.
#include <glib/gi18n.h>

#include "draw/painting.h"

enum { MOST_NAMED_PATHS = 16, MOST_NAMED_STATES = 80 };

static void paint_stray(Painting *painting, const ShownAgent *agent, Label *label)
{
    View pixels = view_of_pixels(painting->view);
    Point from = pixels.center;
    Point direction = point_unit(point_sub(label->anchor, from));
    // It keeps off the tools above and the legend below.
    Box inside = {{12, 92}, {pixels.width - 12, pixels.height - 56}};
    if (!box_clip(inside, &from, &label->anchor))
        return;
    draw_hollow_dart(painting->cr, &pixels, (Pose){label->anchor, direction}, agent->color, 0.9);
    label->clearance = 10;
}

static char *name_text(const Painting *painting, const ShownAgent *agent)
{
    GString *text = g_string_new(painting->scene->groups[agent->id.group].name);
    if (agent->preset->n_variants > 0)
        g_string_append_printf(text, " (%s)", agent->preset->variants[agent->preset->variant]);
    int catches = painting->frame->catches.counts[agent->id.group];
    if (agent->is_of_chosen_group && catches > 0 && mark_is_on(painting, MARK_CATCH))
        g_string_append_printf(text, ngettext(" · %d catch", " · %d catches", catches), catches);
    return g_string_free(text, false);
}

static void paint_name(Painting *painting, const ShownAgent *agent, int *side)
{
    const View *view = painting->view;
    double gap = same_agent(agent->id, painting->frame->chosen) ? 6 : 3;
    g_autofree char *text = name_text(painting, agent);
    Label label = {text, view_to_screen(view, agent->pose.at),
                   fmin(glyph_radius(view, agent->pose.radius), 48) + gap, agent->color,
                   agent->is_of_chosen_group};
    if (painting->shown->marks_strays && !agent->detail->represents_crowd &&
        !box_contains(view_screen(view), label.anchor))
        paint_stray(painting, agent, &label);
    if (!overlay_is_on(painting, OVERLAY_NAMES))
        return;
    int found = place_label(painting->cr, view, &label, *side, painting->taken);
    *side = found < 0 ? *side : found;
}

void paint_names(Painting *painting, int sides[MAX_GROUPS])
{
    for (int i = 0; i < painting->n_agents; i++) {
        int group = painting->agents[i].id.group;
        if (i == 0 || painting->agents[i - 1].id.group != group)
            paint_name(painting, &painting->agents[i], &sides[group]);
    }
}

static void paint_state(Painting *painting, AgentId id)
{
    int state = frame_state(painting->frame, id);
    Pose pose = shown_pose(painting->shown, id);
    bool is_chosen = same_agent(id, painting->frame->chosen);
    Label label = {painting->scene->groups[id.group].preset.states[state],
                   view_to_screen(painting->view, pose.at),
                   fmin(glyph_radius(painting->view, pose.radius), 48) + (is_chosen ? 6 : 3),
                   state_color(state, painting->view->dark), is_chosen};
    place_label(painting->cr, painting->view, &label, SIDE_BELOW, painting->taken);
}

void paint_states(Painting *painting)
{
    const Frame *frame = painting->frame;
    int left = overlay_is_on(painting, OVERLAY_STATES) ? MOST_NAMED_STATES : 0;
    if (left && frame->n_details > 0 && same_agent(frame->details[0].id, frame->chosen) &&
        frame->groups[frame->chosen.group].states)
        paint_state(painting, frame->chosen);
    for (int i = 0; i < frame->scene->n_groups; i++) {
        int group = (MAX(frame->chosen.group, 0) + i) % frame->scene->n_groups;
        int count = frame->groups[group].agents.count;
        if (!frame->groups[group].states || count > MIN(left, LARGEST_FOLLOWED_GROUP))
            continue;
        left -= count;
        for (AgentId id = {group, 0}; id.agent < count; id.agent++)
            if (!same_agent(id, frame->chosen))
                paint_state(painting, id);
    }
}

void paint_path_names(Painting *painting)
{
    if (!overlay_is_on(painting, OVERLAY_NAMES))
        return;
    for (int i = 0; i < MIN(painting->level->n_paths, MOST_NAMED_PATHS); i++) {
        const Path *path = &painting->level->paths[i];
        if (path->points->count == 0)
            continue;
        Label label = {path->name, view_to_screen(painting->view, path->points->points[0]), 7,
                       painting->theme->pencil};
        place_label(painting->cr, painting->view, &label, SIDE_BELOW, painting->taken);
    }
}
