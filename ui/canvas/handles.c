#include "canvas/handles.h"

#include "canvas/pick.h"
#include "draw/labels.h"
#include "draw/obstacles.h"

// In one picture. Zooming in brings out the rest.
enum { MOST_KNOBS = 400, MOST_STARTS = 200, MOST_NAMES = 32, MOST_HIGHLIGHTS = 300 };

typedef struct {
    cairo_t *cr;
    const View *view;
    const Scene *scene;
    Color accent;
    int knobs_left;
    int starts_left;
} Handles;

static void paint_knob(Handles *handles, Point at, Pin pin, double alpha)
{
    if (handles->knobs_left > 0)
        handles->knobs_left -=
            draw_pin(handles->cr, handles->view, at, pin, handles->accent, alpha);
}

static void paint_starts(Handles *handles, int index)
{
    const Group *group = &handles->scene->groups[index];
    if (!group->at || group->count == 0)
        return;
    Color color = group_color(index, handles->view->dark);
    Point first = group->at->points[0];
    Point knob = velocity_knob(handles->scene, handles->view, index, 0);
    if (point_length(group->velocity) > 0)
        draw_line(handles->cr, handles->view, first, knob, (Stroke){color, 1, 2.2});
    else
        draw_line(handles->cr, handles->view, first, knob, (Stroke){color, 0.7, 1.4, DASH_DOTS});

    Box near = view_bounds(handles->view, 16);
    for (int i = 0; i < group->count && handles->starts_left > 0; i++) {
        Pose pose = {group->at->points[i], group->velocity, group->preset.body.radius};
        if (!box_contains(near, pose.at))
            continue;
        handles->starts_left--;
        draw_agent(handles->cr, handles->view, pose, color);
    }
    if (group->scatter > 0)
        draw_ring(handles->cr, handles->view, first, group->scatter, (Stroke){color, 0.4, 1});
    draw_pin(handles->cr, handles->view, knob, PIN_RING, color, 1);
}

static void paint_names(Handles *handles, int chosen, GArray *taken)
{
    for (int i = 0; i < MIN(handles->scene->n_groups, MOST_NAMES); i++) {
        int index = (MAX(chosen, 0) + i) % handles->scene->n_groups;
        const Group *group = &handles->scene->groups[index];
        if (!group->at || group->count == 0)
            continue;
        Label label = {group->name, view_to_screen(handles->view, group->at->points[0]),
                       glyph_radius(handles->view, group->preset.body.radius) + 3,
                       group_color(index, handles->view->dark), index == chosen};
        bool heads_up = view_orient(handles->view, point_unit(group->velocity)).y < -0.5;
        place_label(handles->cr, handles->view, &label, heads_up ? SIDE_BELOW : SIDE_ABOVE, taken);
    }
}

static void paint_path_knobs(Handles *handles, const Path *path, bool can_split)
{
    for (int i = 0; i < path->points->count && handles->knobs_left > 0; i++) {
        if (can_split && i < path_legs(path) && leg_has_knob(handles->view, path_leg(path, i)))
            paint_knob(handles, segment_middle(path_leg(path, i)), PIN_DOT, 0.55);
        paint_knob(handles, path->points->points[i], PIN_RING, 1);
    }
}

static void paint_obstacle_knobs(Handles *handles, const Obstacle *obstacle, bool can_split)
{
    const ObstacleDrawing *drawing = obstacle_drawing(obstacle);
    if (!obstacle_has_knobs(handles->view, obstacle))
        return;
    int count = 0;
    const Point *points = obstacle_points(obstacle, &count);
    if (drawing->has_rim)
        paint_knob(handles, point_add(*points, (Point){obstacle->radius, 0}), PIN_RING, 1);
    for (int i = 0; i < count && drawing->has_corners; i++) {
        Segment edge = {points[i], points[(i + 1) % count]};
        if (can_split && drawing->is_closed && leg_has_knob(handles->view, edge))
            paint_knob(handles, segment_middle(edge), PIN_DOT, 0.55);
        paint_knob(handles, points[i], PIN_RING, 1);
    }
}

// The corners of a whole level would bury it.
static bool has_few_corners(const Handles *handles)
{
    Box shown = view_bounds(handles->view, 0);
    for (int i = 0, corners = 0; i < handles->scene->n_obstacles; i++) {
        int count = 0;
        const Point *points = obstacle_points(&handles->scene->obstacles[i], &count);
        for (int p = 0; p < count; p++)
            if (box_contains(shown, points[p]) && ++corners > MOST_KNOBS / 3)
                return false;
    }
    return true;
}

static void paint_knobs(Handles *handles, bool can_split)
{
    for (int i = 0; i < handles->scene->n_paths; i++)
        paint_path_knobs(handles, &handles->scene->paths[i], can_split);
    int shown = has_few_corners(handles) ? handles->scene->n_obstacles : 0;
    for (int i = 0; i < shown; i++)
        paint_obstacle_knobs(handles, &handles->scene->obstacles[i], can_split);
}

static void paint_draft(Handles *handles, const Editor *editor)
{
    const Point *points = (const Point *)editor->draft->data;
    int count = (int)editor->draft->len;
    if (count == 0)
        return;
    if (editor->tool == TOOL_POLYGON)
        draw_polygon(handles->cr, handles->view, points, count, handles->accent, 0.12);
    bool closes = count > 2 && editor_is_on_draft(editor, 0);
    Point next = closes ? points[0] : editor_place_of(editor, (PointerEvent){editor->pointer});
    draw_polyline(handles->cr, handles->view, points, count, (Stroke){handles->accent, 1, 2});
    draw_line(handles->cr, handles->view, points[count - 1], next,
              (Stroke){handles->accent, 0.8, 1.5, closes ? DASH_NONE : DASH_LONG});
    for (int i = 0; i < count; i++)
        draw_pin(handles->cr, handles->view, points[i], PIN_RING, handles->accent, 1);
}

static void paint_halo(Handles *handles, Point at, double pixels, Stroke stroke)
{
    stroke.width = 3;
    draw_ring(handles->cr, handles->view, at, pixels / handles->view->zoom, stroke);
}

static void highlight(Handles *handles, Item item, Color color, double alpha)
{
    const Scene *scene = handles->scene;
    Stroke stroke = {color, alpha, 5};
    switch (item.kind) {
    case ITEM_NONE:
        break;
    case ITEM_AGENT:
    case ITEM_START:
        paint_halo(handles, item.at,
                   glyph_radius(handles->view, scene->groups[item.index].preset.body.radius) + 6,
                   stroke);
        break;
    case ITEM_TARGET:
        paint_halo(handles, item.at, 14, stroke);
        break;
    case ITEM_RING:
        draw_ring(handles->cr, handles->view, item.center, point_distance(item.at, item.center),
                  stroke);
        break;
    case ITEM_OBSTACLE:
    case ITEM_RIM:
        obstacle_drawing(&scene->obstacles[item.index])
            ->outline(handles->cr, handles->view, &scene->obstacles[item.index], stroke);
        break;
    case ITEM_PATH:
        draw_path(handles->cr, handles->view, &scene->paths[item.index], stroke);
        break;
    case ITEM_VELOCITY:
        paint_halo(handles, velocity_knob(scene, handles->view, item.index, item.part), 8, stroke);
        break;
    default:
        paint_halo(handles, item.at, 8, stroke);
        break;
    }
}

static void paint_box(Handles *handles, Box box)
{
    Point corners[] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}, box.min};
    draw_polygon(handles->cr, handles->view, corners, 4, handles->accent, 0.08);
    draw_polyline(handles->cr, handles->view, corners, 5, (Stroke){handles->accent, 0.8, 1});
}

// Too many to outline are shown by a box round them.
static void paint_selection(Handles *handles, const Editor *editor)
{
    Box all = EMPTY_BOX;
    for (guint i = 0; i < editor->selection->len; i++) {
        Item item = g_array_index(editor->selection, Item, i);
        if (editor->selection->len <= MOST_HIGHLIGHTS)
            highlight(handles, item, handles->accent, 0.5);
        else if (item_has_obstacle(item))
            all = box_union(all, obstacle_box(&handles->scene->obstacles[item.index], 0));
        else
            box_include(&all, item.at, 0);
    }
    if (editor->selection->len > MOST_HIGHLIGHTS)
        paint_box(handles, all);
    if (editor->drag.kind == DRAG_SELECT && editor->drag.has_moved)
        paint_box(handles,
                  (Box){editor->drag.item.at, view_to_world(handles->view, editor->pointer)});
}

// Where a press would put something, if that is not plain from the mouse.
static void paint_cursor(Handles *handles, const Editor *editor)
{
    if (editor->tool == TOOL_MOVE || isnan(editor->pointer.x) ||
        !(editor->has_key_cursor || editor_snaps(editor)))
        return;
    draw_pin(handles->cr, handles->view, editor_place_of(editor, (PointerEvent){editor->pointer}),
             editor->has_key_cursor ? PIN_TARGET : PIN_DOT, handles->accent, 1);
}

// A border in the accent color says that drags now edit the scene.
static void paint_border(Handles *handles)
{
    cairo_rectangle(handles->cr, 1, 1, handles->view->width - 2, handles->view->height - 2);
    stroke_path(handles->cr, (Stroke){handles->accent, 0.8, 2});
}

void paint_handles(cairo_t *cr, const Editor *editor, GArray *taken)
{
    const View *view = editor->view;
    const Theme *theme = theme_colors(view->dark);
    Handles handles = {
        cr, view, sl_document_get_scene(editor->document), theme->accent, MOST_KNOBS, MOST_STARTS};
    Color hover = editor->tool == TOOL_ERASE ? theme->danger : theme->accent;
    if (editor->hovered.kind == ITEM_AGENT)
        hover = group_color(editor->hovered.index, view->dark);
    highlight(&handles, editor->hovered, hover, 0.3);
    paint_selection(&handles, editor);
    if (editor->tool == TOOL_PLAY)
        return;
    if (editor->tool == TOOL_MOVE || editor->tool == TOOL_ERASE)
        paint_knobs(&handles, editor->tool == TOOL_MOVE);
    for (int group = 0; group < handles.scene->n_groups; group++)
        paint_starts(&handles, group);
    paint_names(&handles, sl_document_get_chosen_group(editor->document), taken);
    paint_draft(&handles, editor);
    paint_cursor(&handles, editor);
    paint_border(&handles);
}
