#include "panel/number-entry.h"

#include <glib/gi18n.h>
#include <math.h>

#include "common/typed-number.h"
#include "common/widgets.h"

struct _SlNumberEntry {
    GtkEntry parent;
    Field field;
    NumberText shown; // Any other text was typed.
};

static guint complaint_signal;

G_DEFINE_FINAL_TYPE(SlNumberEntry, sl_number_entry, GTK_TYPE_ENTRY)

static void complain(SlNumberEntry *self, const char *complaint)
{
    if (!complaint && !gtk_widget_has_css_class(GTK_WIDGET(self), "error"))
        return;
    widget_set_css_class(self, "error", complaint != NULL);
    g_signal_emit(self, complaint_signal, 0, complaint);
}

static bool is_typed_in(SlNumberEntry *self)
{
    return !g_str_equal(gtk_editable_get_text(GTK_EDITABLE(self)), self->shown.text);
}

void sl_number_entry_refresh(SlNumberEntry *self)
{
    self->shown = typed_number_format(field_get_number(&self->field));
    if (is_typed_in(self))
        gtk_editable_set_text(GTK_EDITABLE(self), self->shown.text);
    complain(self, NULL);
}

static void apply(SlNumberEntry *self)
{
    // Focus may leave an entry after it was removed, or while another scene is being announced. Its
    // field may then be gone, or belong to that scene.
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)) ||
        g_signal_get_invocation_hint(self->field.document))
        return;
    if (is_typed_in(self)) {
        const Setting *setting = self->field.setting;
        const char *text = gtk_editable_get_text(GTK_EDITABLE(self));
        bool is_null = setting->nullable && !*text;
        double value = NAN;
        g_autoptr(GError) error = NULL;
        if (is_null || (typed_number_parse(text, field_unit(&self->field),
                                           setting->kind == SETTING_INTEGER, &value, &error) &&
                        field_check_number(&self->field, value, &error)))
            field_set_number(&self->field, value, NULL);
        if (error) {
            complain(self, error->message);
            return;
        }
    }
    sl_number_entry_refresh(self);
}

static void on_activate(SlNumberEntry *self)
{
    apply(self);
    gtk_editable_select_region(GTK_EDITABLE(self), 0, -1);
}

static void on_focus_change(SlNumberEntry *self, GParamSpec *spec, GtkEventController *focus)
{
    if (!gtk_event_controller_focus_contains_focus(GTK_EVENT_CONTROLLER_FOCUS(focus)))
        apply(self);
}

static gboolean take_back(GtkWidget *widget, GVariant *arguments, gpointer data)
{
    SlNumberEntry *self = SL_NUMBER_ENTRY(widget);
    bool was_typed_in = is_typed_in(self);
    sl_number_entry_refresh(self);
    return was_typed_in;
}

static void sl_number_entry_class_init(SlNumberEntryClass *class)
{
    gtk_widget_class_add_binding(GTK_WIDGET_CLASS(class), GDK_KEY_Escape, 0, take_back, NULL);
    complaint_signal = g_signal_new("complaint", SL_TYPE_NUMBER_ENTRY, G_SIGNAL_RUN_LAST, 0, NULL,
                                    NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void sl_number_entry_init(SlNumberEntry *self)
{
    entry_make_numeric(self, 6);
    g_signal_connect(self, "activate", G_CALLBACK(on_activate), NULL);

    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_swapped(focus, "notify::contains-focus", G_CALLBACK(on_focus_change), self);
    gtk_widget_add_controller(GTK_WIDGET(self), focus);
}

GtkWidget *sl_number_entry_new(Field field)
{
    SlNumberEntry *self = g_object_new(SL_TYPE_NUMBER_ENTRY, NULL);
    self->field = field;
    g_autofree char *name = field_name(&field);
    g_autofree char *entry_name = g_strdup_printf(_("%s value"), name);
    widget_set_name(self, entry_name);
    return GTK_WIDGET(self);
}
