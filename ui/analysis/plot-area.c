#include "analysis/plot-area.h"

#include <glib/gi18n.h>

#include "common/widgets.h"
#include "draw/image-file.h"
#include "plot/motion-plots.h"

// The seconds that the plots span.
enum { SHORTEST = 10, LONGEST = 20 };

struct _SlPlotArea {
    GtkDrawingArea parent;
    SlSession *session;
    double start; // It moves only when the present would leave the plots.
    Chart charts[N_PLOTS];
    Chart dragged;
};

G_DEFINE_FINAL_TYPE(SlPlotArea, sl_plot_area, GTK_TYPE_DRAWING_AREA)

static MotionPlots plots_of(SlSession *session, bool dark)
{
    const Scene *scene = sl_session_get_scene(session);
    int group = sl_session_get_chosen(session).group;
    const Target *target = group < 0 ? NULL : metric_target(scene, group, METRIC_FINAL_DISTANCE);
    return (MotionPlots){
        .preset = group < 0 ? NULL : &scene->groups[group].preset,
        .target = target && target->kind == TARGET_GROUP ? target->group : NULL,
        .trace = sl_session_get_trace(session, false),
        .before = sl_session_get_trace(session, true),
        .units = scene->units,
        .color = group_color(MAX(group, 0), dark),
        .now = NAN,
        .dark = dark,
    };
}

static Trace trace_between(Trace trace, double from, double to)
{
    gint64 first = CLAMP(llround(from * trace.rate) - trace.first, 0, trace.count);
    gint64 end = CLAMP(llround(to * trace.rate) + 1 - trace.first, first, trace.count);
    return (Trace){trace.count ? trace.readings + first : NULL, (int)(end - first),
                   trace.first + first, trace.rate};
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer unused)
{
    SlPlotArea *self = SL_PLOT_AREA(area);
    if (!sl_session_is_open(self->session))
        return;
    MotionPlots plots = plots_of(self->session, style_is_dark());
    plots.now = sl_player_get_time(sl_session_get_player(self->session));
    self->start = fmax(CLAMP(self->start, plots.now - LONGEST, plots.now),
                       (double)plots.trace.first / plots.trace.rate);
    plots.end = self->start + SHORTEST;
    plots.trace = trace_between(plots.trace, self->start, self->start + LONGEST);
    plots.before = trace_between(plots.before, self->start, self->start + LONGEST);
    motion_plots_paint(&plots, cr, width, height, self->charts);
}

static void on_dragged(SlPlotArea *self, double dx, double dy, GtkGestureDrag *drag)
{
    Point start;
    gtk_gesture_drag_get_start_point(drag, &start.x, &start.y);
    Point pixel = box_clamp(self->dragged.area, point_add(start, (Point){dx, dy}));
    if (box_size(self->dragged.area).x > 0 && sl_session_is_open(self->session))
        sl_session_seek(self->session, chart_from_screen(&self->dragged, pixel).x);
}

static void on_pressed(SlPlotArea *self, double x, double y, GtkGestureDrag *drag)
{
    self->dragged = self->charts[0];
    for (PlotKind kind = 1; kind < N_PLOTS; kind++)
        if (box_contains(box_grown(self->charts[kind].area, 24), (Point){x, y}))
            self->dragged = self->charts[kind];
    on_dragged(self, 0, 0, drag);
}

GtkWidget *sl_plot_area_new(SlSession *session)
{
    SlPlotArea *self = g_object_new(SL_TYPE_PLOT_AREA, "content-height", 136, NULL);
    self->session = session;
    GCallback redraw = G_CALLBACK(gtk_widget_queue_draw);
    g_signal_connect_object(session, "advanced", redraw, self, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "changed", redraw, self, G_CONNECT_SWAPPED);
    widget_redraw_with_style(self);
    return GTK_WIDGET(self);
}

bool plots_save(SlSession *session, GFile *file, GError **error)
{
    MotionPlots plots = plots_of(session, false);
    int group = sl_session_get_chosen(session).group;
    g_autofree char *title =
        g_strjoin(" › ", sl_document_get_title(sl_session_get_document(session)),
                  group < 0 ? NULL : sl_session_get_scene(session)->groups[group].name, NULL);
    plots.title = title;
    return picture_save(file, 900, 720, motion_plots_picture, &plots, error);
}

static void sl_plot_area_class_init(SlPlotAreaClass *class)
{
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_IMG);
}

static void sl_plot_area_init(SlPlotArea *self)
{
    widget_set_name(self, _("Plots"));
    gtk_widget_add_css_class(GTK_WIDGET(self), "view");
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), "col-resize");
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, NULL, NULL);
    GtkGesture *drag = widget_add_controller(self, gtk_gesture_drag_new());
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_pressed), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_dragged), self);
}
