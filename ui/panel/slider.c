#include "panel/slider.h"

#include <math.h>

#include "common/widgets.h"
#include "scene/tile-size.h"

struct _SlSlider {
    AdwBin parent;
    Field field;
    GtkAdjustment *adjustment;
    int digits; // Values are rounded to this many decimals.
    bool is_refreshing;
};

G_DEFINE_FINAL_TYPE(SlSlider, sl_slider, ADW_TYPE_BIN)

/// The largest of 1, 2 or 5 times a power of ten that is at most `most`.
static double round_step(double most)
{
    double power = pow(10, floor(log10(most) + 1e-9));
    double leading = most / power + 1e-9;
    return power * (leading >= 5 ? 5 : leading >= 2 ? 2 : 1);
}

void sl_slider_refresh(SlSlider *self)
{
    const Setting *setting = self->field.setting;
    double scale = usual_scale(field_scene(&self->field), setting->quantity);
    double lower = setting->slider_min * scale, upper = setting->slider_max * scale;
    double value = CLAMP(field_get_number(&self->field), lower, upper);
    if (value == gtk_adjustment_get_value(self->adjustment) &&
        upper == gtk_adjustment_get_upper(self->adjustment))
        return;

    bool is_whole = setting->kind == SETTING_INTEGER;
    double step = is_whole ? 1 : round_step((upper - lower) / 50);
    self->digits = is_whole ? 0 : (int)fmax(0, -floor(log10((upper - lower) / 100) + 1e-9));
    self->is_refreshing = true;
    gtk_adjustment_configure(self->adjustment, value, lower, upper, step, 10 * step, 0);
    self->is_refreshing = false;
}

static void on_value_changed(SlSlider *self)
{
    if (self->is_refreshing)
        return;
    double power = pow(10, self->digits);
    double value = round(gtk_adjustment_get_value(self->adjustment) * power) / power;
    field_set_number(&self->field, value, self);
    sl_slider_refresh(self);
}

static void end_run(SlSlider *self)
{
    sl_document_end_run(self->field.document);
}

// The scale claims every press, so a gesture would never see the release.
static gboolean on_event(SlSlider *self, GdkEvent *event)
{
    GdkEventType type = gdk_event_get_event_type(event);
    if (type == GDK_BUTTON_PRESS || type == GDK_BUTTON_RELEASE || type == GDK_TOUCH_BEGIN ||
        type == GDK_TOUCH_END)
        end_run(self);
    return GDK_EVENT_PROPAGATE;
}

static void sl_slider_class_init(SlSliderClass *class) {}

static void sl_slider_init(SlSlider *self)
{
    self->adjustment = gtk_adjustment_new(0, 0, 0, 0, 0, 0);
    GtkWidget *scale = gtk_scale_new(GTK_ORIENTATION_HORIZONTAL, self->adjustment);
    widget_ignore_wheel(scale);
    adw_bin_set_child(ADW_BIN(self), scale);
    gtk_widget_set_hexpand(GTK_WIDGET(self), TRUE);
    g_signal_connect_object(self->adjustment, "value-changed", G_CALLBACK(on_value_changed), self,
                            G_CONNECT_SWAPPED);

    GtkEventController *events = gtk_event_controller_legacy_new();
    gtk_event_controller_set_propagation_phase(events, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(events, "event", G_CALLBACK(on_event), self);
    gtk_widget_add_controller(GTK_WIDGET(self), events);

    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_swapped(focus, "enter", G_CALLBACK(end_run), self);
    gtk_widget_add_controller(GTK_WIDGET(self), focus);
}

GtkWidget *sl_slider_new(Field field)
{
    SlSlider *self = g_object_new(SL_TYPE_SLIDER, NULL);
    self->field = field;
    GtkWidget *scale = adw_bin_get_child(ADW_BIN(self));
    g_autofree char *name = field_name(&field);
    widget_set_name(scale, name);
    gtk_scale_set_has_origin(GTK_SCALE(scale), field.setting->slider_min >= 0);
    return GTK_WIDGET(self);
}
