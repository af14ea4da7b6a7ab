#include "canvas/handles.h"

#include "canvas/pick.h"
#include "draw/labels.h"

// In one picture. Zooming in brings out the rest.
enum { MOST_KNOBS = 400, MOST_STARTS = 200, MOST_NAMES = 32 };

typedef struct {
    cairo_t *cr;
    const View *view;
    const Scene *scene;
    Color accent;
    int knobs_left;
    int starts_left;
} Sketch;

static void paint_knob(Sketch *sketch, Point at, Pin pin, double alpha)
{
    if (sketch->knobs_left > 0)
        sketch->knobs_left -= draw_pin(sketch->cr, sketch->view, at, pin, sketch->accent, alpha);
}

static void paint_starts(Sketch *sketch, int index)
{
    const Group *group = &sketch->scene->groups[index];
    if (!group->at || group->count == 0)
        return;
    Color color = group_color(index, sketch->view->dark);
    Point first = group->at->points[0];
    Point knob = velocity_knob(sketch->scene, sketch->view, index, 0);
    if (point_length(group->velocity) > 0)
        draw_line(sketch->cr, sketch->view, first, knob, (Stroke){color, 1, 2.2});
    else
        draw_line(sketch->cr, sketch->view, first, knob, (Stroke){color, 0.7, 1.4, DASH_DOTS});

    Box near = view_bounds(sketch->view, 16);
    for (int i = 0; i < group->count && sketch->starts_left > 0; i++) {
        Pose pose = {group->at->points[i], group->velocity, group->preset.body.radius};
        if (!box_contains(near, pose.at))
            continue;
        sketch->starts_left--;
        draw_agent(sketch->cr, sketch->view, pose, color);
    }
    if (group->scatter > 0)
        draw_ring(sketch->cr, sketch->view, first, group->scatter, (Stroke){color, 0.4, 1});
    draw_pin(sketch->cr, sketch->view, knob, PIN_RING, color, 1);
}

static void paint_names(Sketch *sketch, int chosen, GArray *taken)
{
    for (int i = 0; i < MIN(sketch->scene->n_groups, MOST_NAMES); i++) {
        int index = (MAX(chosen, 0) + i) % sketch->scene->n_groups;
        const Group *group = &sketch->scene->groups[index];
        if (!group->at || group->count == 0)
            continue;
        Label label = {group->name, view_to_screen(sketch->view, group->at->points[0]),
                       glyph_radius(sketch->view, group->preset.body.radius) + 3,
                       group_color(index, sketch->view->dark), index == chosen};
        bool heads_up = view_orient(sketch->view, point_unit(group->velocity)).y < -0.5;
        place_label(sketch->cr, sketch->view, &label, heads_up ? SIDE_BELOW : SIDE_ABOVE, taken);
    }
}

static void paint_path_knobs(Sketch *sketch, const Path *path, bool can_split)
{
    for (int i = 0; i < path->points->count && sketch->knobs_left > 0; i++) {
        if (can_split && i < path_legs(path) && leg_has_knob(sketch->view, path_leg(path, i)))
            paint_knob(sketch, segment_middle(path_leg(path, i)), PIN_DOT, 0.55);
        paint_knob(sketch, path->points->points[i], PIN_RING, 1);
    }
}

static void paint_knobs(Sketch *sketch, bool can_split)
{
    for (int i = 0; i < sketch->scene->n_paths; i++)
        paint_path_knobs(sketch, &sketch->scene->paths[i], can_split);
    for (int i = 0; i < sketch->scene->n_obstacles; i++) {
        const Obstacle *obstacle = &sketch->scene->obstacles[i];
        if (obstacle->kind != OBSTACLE_CIRCLE) {
            paint_knob(sketch, obstacle->from, PIN_RING, 1);
            paint_knob(sketch, obstacle->to, PIN_RING, 1);
        } else if (circle_has_knob(sketch->view, obstacle)) {
            paint_knob(sketch, point_add(obstacle->from, (Point){obstacle->radius, 0}), PIN_RING,
                       1);
        }
    }
}

static void paint_draft(Sketch *sketch, const Editor *editor)
{
    const Point *points = (const Point *)editor->draft->data;
    int count = (int)editor->draft->len;
    if (count == 0)
        return;
    bool closes = count > 2 && editor_is_on_draft(editor, 0);
    Point next = closes ? points[0] : view_to_world(sketch->view, editor->pointer);
    draw_polyline(sketch->cr, sketch->view, points, count, (Stroke){sketch->accent, 1, 2});
    draw_line(sketch->cr, sketch->view, points[count - 1], next,
              (Stroke){sketch->accent, 0.8, 1.5, closes ? DASH_NONE : DASH_LONG});
    for (int i = 0; i < count; i++)
        draw_pin(sketch->cr, sketch->view, points[i], PIN_RING, sketch->accent, 1);
}

static void paint_halo(Sketch *sketch, Point at, double pixels, Stroke stroke)
{
    stroke.width = 3;
    draw_ring(sketch->cr, sketch->view, at, pixels / sketch->view->zoom, stroke);
}

static void highlight_obstacle(Sketch *sketch, const Obstacle *obstacle, Stroke stroke)
{
    if (obstacle->kind == OBSTACLE_CIRCLE) {
        draw_ring(sketch->cr, sketch->view, obstacle->from, obstacle->radius, stroke);
    } else {
        stroke.width = 9;
        draw_line(sketch->cr, sketch->view, obstacle->from, obstacle->to, stroke);
    }
}

static void highlight(Sketch *sketch, Item item, Color color, double alpha)
{
    const Scene *scene = sketch->scene;
    Stroke stroke = {color, alpha, 5};
    switch (item.kind) {
    case ITEM_NONE:
        break;
    case ITEM_AGENT:
    case ITEM_START:
        paint_halo(sketch, item.at,
                   glyph_radius(sketch->view, scene->groups[item.index].preset.body.radius) + 6,
                   stroke);
        break;
    case ITEM_TARGET:
        paint_halo(sketch, item.at, 14, stroke);
        break;
    case ITEM_RING:
        draw_ring(sketch->cr, sketch->view, item.center, point_distance(item.at, item.center),
                  stroke);
        break;
    case ITEM_OBSTACLE:
    case ITEM_RIM:
        highlight_obstacle(sketch, &scene->obstacles[item.index], stroke);
        break;
    case ITEM_PATH:
        draw_path(sketch->cr, sketch->view, &scene->paths[item.index], stroke);
        break;
    case ITEM_VELOCITY:
        paint_halo(sketch, velocity_knob(scene, sketch->view, item.index, item.part), 8, stroke);
        break;
    default:
        paint_halo(sketch, item.at, 8, stroke);
        break;
    }
}

// A frame in the accent color says that drags now edit the scene.
static void paint_frame(Sketch *sketch)
{
    cairo_rectangle(sketch->cr, 1, 1, sketch->view->width - 2, sketch->view->height - 2);
    stroke_path(sketch->cr, (Stroke){sketch->accent, 0.8, 2});
}

void paint_handles(cairo_t *cr, const Editor *editor, GArray *taken)
{
    const View *view = editor->view;
    const Theme *theme = theme_colors(view->dark);
    Sketch sketch = {cr,         view,       sl_document_get_scene(editor->document), theme->accent,
                     MOST_KNOBS, MOST_STARTS};
    Color hover = editor->tool == TOOL_ERASE ? theme->danger : theme->accent;
    if (editor->hovered.kind == ITEM_AGENT)
        hover = group_color(editor->hovered.index, view->dark);
    highlight(&sketch, editor->hovered, hover, 0.3);
    if (editor->tool == TOOL_PLAY)
        return;
    highlight(&sketch, editor->selected, theme->accent, 0.5);
    if (editor->tool == TOOL_MOVE || editor->tool == TOOL_ERASE)
        paint_knobs(&sketch, editor->tool == TOOL_MOVE);
    for (int group = 0; group < sketch.scene->n_groups; group++)
        paint_starts(&sketch, group);
    paint_names(&sketch, sl_document_get_chosen_group(editor->document), taken);
    paint_draft(&sketch, editor);
    paint_frame(&sketch);
}
