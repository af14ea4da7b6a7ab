#include "canvas/tool-icon.h"

#include "common/widgets.h"

enum { SIDE = 20 };

static void draw_plus(cairo_t *cr, const View *view, Stroke stroke)
{
    draw_line(cr, view, (Point){12.5, 15.5}, (Point){18.5, 15.5}, stroke);
    draw_line(cr, view, (Point){15.5, 12.5}, (Point){15.5, 18.5}, stroke);
}

static void draw_dart(cairo_t *cr, const View *view, double x, double y, double size, Color color)
{
    draw_agent_sized(cr, view, (Pose){{x, y}, {1, -1}}, size, color);
}

static void draw_shape(cairo_t *cr, const View *view, const Point *points, int count, Stroke stroke)
{
    draw_polygon(cr, view, points, count, stroke.color, 0.2);
    draw_polyline(cr, view, points, count, stroke);
}

static void draw_icon(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer tool)
{
    static const Point pointer[] = {{5, 2},   {15.5, 11.5}, {11, 12}, {13.3, 17},
                                    {11, 18}, {8.6, 13},    {5, 16},  {5, 2}};
    static const Point box[] = {{3, 4}, {17, 4}, {17, 16}, {3, 16}, {3, 4}};
    static const Point polygon[] = {{2.5, 8}, {10, 2.5}, {17.5, 6}, {12, 10.5},
                                    {15, 17}, {5, 16},   {2.5, 8}};
    static const Point path[] = {{3.5, 16}, {7, 5}, {13, 14}, {16.5, 4}};
    static const Point eraser[] = {{7.5, 16.5}, {2.5, 11.5},  {11, 3},    {17.5, 9.5}, {10.5, 16.5},
                                   {7.5, 16.5}, {17.5, 16.5}, {NAN, NAN}, {6.5, 7.5},  {13, 14}};
    View view = {.width = SIDE, SIDE, style_is_dark()};
    view = view_of_pixels(&view);
    Color ink = theme_colors(view.dark)->ink;
    Stroke stroke = {ink, 1, 1.6};
    cairo_translate(cr, (width - SIDE) / 2.0, (height - SIDE) / 2.0);
    switch ((Tool)GPOINTER_TO_INT(tool)) {
    case TOOL_GROUP:
        draw_dart(cr, &view, 5, 5.5, 3.9, ink);
        draw_dart(cr, &view, 13.5, 5, 3.9, ink);
        draw_dart(cr, &view, 5.5, 14, 3.9, ink);
        draw_plus(cr, &view, stroke);
        break;
    case TOOL_AGENT:
        draw_dart(cr, &view, 8.5, 8, 7, ink);
        draw_plus(cr, &view, stroke);
        break;
    case TOOL_CIRCLE:
        draw_disc(cr, &view, view.center, 7, ink, 0.2);
        draw_ring(cr, &view, view.center, 7, stroke);
        break;
    case TOOL_WALL:
        draw_line(cr, &view, (Point){4, 16}, (Point){16, 4}, (Stroke){ink, 1, 3.5});
        break;
    case TOOL_BOX:
        draw_shape(cr, &view, box, G_N_ELEMENTS(box), stroke);
        break;
    case TOOL_POLYGON:
        draw_shape(cr, &view, polygon, G_N_ELEMENTS(polygon), stroke);
        break;
    case TOOL_PATH:
        draw_polyline(cr, &view, path, G_N_ELEMENTS(path), (Stroke){ink, 1, 1.2});
        for (guint i = 0; i < G_N_ELEMENTS(path); i++)
            draw_disc(cr, &view, path[i], 2.3, ink, 1);
        break;
    case TOOL_ERASE:
        draw_polyline(cr, &view, eraser, G_N_ELEMENTS(eraser), stroke);
        break;
    default:
        draw_polyline(cr, &view, pointer, G_N_ELEMENTS(pointer), stroke);
        break;
    }
}

GtkWidget *tool_icon_new(Tool tool)
{
    GtkWidget *icon = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", SIDE, "content-height",
                                   SIDE, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(icon), draw_icon, GINT_TO_POINTER(tool), NULL);
    widget_redraw_with_style(icon);
    return icon;
}
