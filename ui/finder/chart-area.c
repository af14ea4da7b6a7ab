#include "finder/chart-area.h"

#include "common/widgets.h"
#include "plot/chart.h"

enum { MARGIN = 8 };

struct _SlChartArea {
    GtkDrawingArea parent;
    Point pointer;
};

enum { PAINT, POINTED, STEPPED, CHOSEN, N_SIGNALS };
static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE(SlChartArea, sl_chart_area, GTK_TYPE_DRAWING_AREA)

void sl_chart_area_update(SlChartArea *self, GtkLabel *readout, const char *text)
{
    if (label_update(readout, text))
        gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                       text, -1);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    chart_paint_page(cr, 0, NULL, style_is_dark());
    g_signal_emit(area, signals[PAINT], 0, cr,
                  &(Box){{MARGIN, MARGIN}, {width - MARGIN / 2.0, height - MARGIN}});
}

// GTK repeats the last motion after each layout, which would take the cursor from the keyboard.
static void on_motion(SlChartArea *self, double x, double y)
{
    if (point_distance(self->pointer, (Point){x, y}) < 1)
        return;
    self->pointer = (Point){x, y};
    g_signal_emit(self, signals[POINTED], 0, &self->pointer);
}

static void on_leave(SlChartArea *self)
{
    g_signal_emit(self, signals[POINTED], 0, NULL);
}

static void on_click(SlChartArea *self, int presses, double x, double y)
{
    gtk_widget_grab_focus(GTK_WIDGET(self));
    g_signal_emit(self, signals[POINTED], 0, &(Point){x, y});
    g_signal_emit(self, signals[CHOSEN], 0);
}

static void add_arrow(GtkWidgetClass *class, guint key, int across, int up)
{
    gtk_widget_class_add_binding_signal(class, key, 0, "stepped", "(ii)", across, up);
}

static void sl_chart_area_class_init(SlChartAreaClass *class)
{
    GSignalFlags flags = G_SIGNAL_RUN_LAST | G_SIGNAL_ACTION;
    signals[PAINT] = g_signal_new("paint", SL_TYPE_CHART_AREA, flags, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_POINTER);
    signals[POINTED] = g_signal_new("pointed", SL_TYPE_CHART_AREA, flags, 0, NULL, NULL, NULL,
                                    G_TYPE_NONE, 1, G_TYPE_POINTER);
    signals[STEPPED] = g_signal_new("stepped", SL_TYPE_CHART_AREA, flags, 0, NULL, NULL, NULL,
                                    G_TYPE_NONE, 2, G_TYPE_INT, G_TYPE_INT);
    signals[CHOSEN] =
        g_signal_new("chosen", SL_TYPE_CHART_AREA, flags, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);

    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
    add_arrow(widget_class, GDK_KEY_Left, -1, 0);
    add_arrow(widget_class, GDK_KEY_Right, 1, 0);
    add_arrow(widget_class, GDK_KEY_Down, 0, -1);
    add_arrow(widget_class, GDK_KEY_Up, 0, 1);
    gtk_widget_class_add_binding_signal(widget_class, GDK_KEY_Return, 0, "chosen", NULL);
    gtk_widget_class_add_binding_signal(widget_class, GDK_KEY_KP_Enter, 0, "chosen", NULL);
}

static GtkEventController *listen(SlChartArea *self, gpointer controller, const char *signal,
                                  GCallback handler)
{
    g_signal_connect_swapped(controller, signal, handler, self);
    return widget_add_controller(self, controller);
}

static void sl_chart_area_init(SlChartArea *self)
{
    g_object_set(self, "focusable", TRUE, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), "pointer");
    gtk_widget_add_css_class(GTK_WIDGET(self), "card");
    gtk_widget_add_css_class(GTK_WIDGET(self), "chart");
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, NULL, NULL);
    widget_redraw_with_style(self);

    listen(self, gtk_gesture_click_new(), "pressed", G_CALLBACK(on_click));
    g_signal_connect_swapped(
        listen(self, gtk_event_controller_motion_new(), "motion", G_CALLBACK(on_motion)), "leave",
        G_CALLBACK(on_leave), self);
}
