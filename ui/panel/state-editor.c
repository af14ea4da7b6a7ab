#include "panel/state-editor.h"

#include <glib/gi18n.h>

#include "common/widgets.h"
#include "panel/chip-list.h"
#include "panel/exit-row.h"
#include "scene/text.h"

struct _SlStateEditor {
    GtkBox parent;
    SlPlayer *player;
    SlDocument *document;
    SlChipList *states;
    GtkBox *bar, *exits;
    GtkWidget *signal_bar;
    GtkFlowBox *signals;
    GtkLabel *heading;
    GtkStringList *signal_names, *exit_indexes; ///< Their views own them.
    int first_exit;
};

G_DEFINE_FINAL_TYPE(SlStateEditor, sl_state_editor, GTK_TYPE_BOX)

static void send_signal(GtkButton *button, SlStateEditor *self)
{
    const char *name = gtk_label_get_text(GTK_LABEL(gtk_button_get_child(button)));
    sl_player_send_signal(self->player, g_intern_string(name));
}

static GtkWidget *make_signal_button(gpointer item, gpointer self)
{
    const char *name = gtk_string_object_get_string(item);
    g_autofree char *tooltip = g_strdup_printf(_("Send %s"), name);
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "label", name, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", label, "tooltip-text", tooltip,
                                     "focus-on-click", FALSE, NULL);
    widget_set_name(button, tooltip);
    g_signal_connect(button, "clicked", G_CALLBACK(send_signal), self);
    GtkWidget *cell =
        g_object_new(GTK_TYPE_FLOW_BOX_CHILD, "child", button, "focusable", FALSE, NULL);
    widget_set_name(cell, name);
    return cell;
}

static void refresh_signals(SlStateEditor *self, const Preset *preset)
{
    const char *names[MAX_EXITS + 1] = {0};
    int count = 0;
    for (int i = 0; i < preset->n_exits; i++)
        if (preset->exits[i].signal && !g_strv_contains(names, preset->exits[i].signal))
            names[count++] = preset->exits[i].signal;
    string_list_update(self->signal_names, names);
    gtk_widget_set_visible(self->signal_bar, count > 0);
}

static GtkWidget *make_exit_row(int position, gpointer data)
{
    SlStateEditor *self = data;
    return sl_exit_row_new(self->document, self->first_exit + position);
}

static void refresh_exits(SlStateEditor *self, const Preset *preset, int state)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    self->first_exit = 0;
    for (int i = 0; i < preset->n_exits; i++) {
        self->first_exit += preset->exits[i].state < state;
        if (preset->exits[i].state == state)
            g_strv_builder_add(builder, number_text(i).text);
    }
    g_auto(GStrv) indexes = g_strv_builder_end(builder);
    string_list_update(self->exit_indexes, (const char *const *)indexes);
    for (GtkWidget *row = gtk_widget_get_first_child(GTK_WIDGET(self->exits)); row;
         row = gtk_widget_get_next_sibling(row))
        sl_exit_row_refresh(SL_EXIT_ROW(row));
    if (preset->n_states == 0)
        return;
    g_autofree char *heading = g_strdup_printf(
        indexes[0] ? _("Exits from %s") : _("No exits from %s"), preset->states[state]);
    label_update(self->heading, heading);
}

void sl_state_editor_refresh(SlStateEditor *self, const Preset *preset)
{
    int state = sl_document_get_chosen_state(self->document);
    sl_chip_list_show(self->states, preset->states, preset->n_states, state);
    refresh_signals(self, preset);
    refresh_exits(self, preset, state);
    gtk_widget_set_visible(GTK_WIDGET(self), preset->n_states > 0);
}

void sl_state_editor_mark(SlStateEditor *self, int state)
{
    sl_chip_list_mark(self->states, state);
}

static void sl_state_editor_class_init(SlStateEditorClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/app/steerlab/panel/state-editor.ui");
    gtk_widget_class_bind_template_child(widget_class, SlStateEditor, bar);
    gtk_widget_class_bind_template_child(widget_class, SlStateEditor, exits);
    gtk_widget_class_bind_template_child(widget_class, SlStateEditor, signal_bar);
    gtk_widget_class_bind_template_child(widget_class, SlStateEditor, signals);
    gtk_widget_class_bind_template_child(widget_class, SlStateEditor, heading);
}

static void sl_state_editor_init(SlStateEditor *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    widget_name_from_tooltips(self);
    self->states = sl_chip_list_new(_("States"), state_color);
    gtk_box_insert_child_after(self->bar, GTK_WIDGET(self->states),
                               gtk_widget_get_first_child(GTK_WIDGET(self->bar)));
    g_autoptr(GtkStringList) names = self->signal_names = gtk_string_list_new(NULL);
    gtk_flow_box_bind_model(self->signals, G_LIST_MODEL(names), make_signal_button, self, NULL);
    self->exit_indexes = box_bind_strings(self->exits, make_exit_row, self);
}

SlStateEditor *sl_state_editor_new(SlPlayer *player)
{
    SlStateEditor *self = g_object_new(SL_TYPE_STATE_EDITOR, NULL);
    self->player = player;
    self->document = sl_player_get_document(player);
    g_signal_connect_swapped(self->states, "chosen", G_CALLBACK(sl_document_choose_state),
                             self->document);
    return self;
}
