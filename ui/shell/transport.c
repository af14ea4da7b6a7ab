#include "shell/transport.h"

#include <glib/gi18n.h>

#include "common/widgets.h"

static const double SPEEDS[] = {0.1, 0.25, 0.5, 1, 2};

struct _SlTransport {
    GtkBox parent;
    SlPlayer *player;
    GtkButton *play;
    GtkMenuButton *speed;
    GtkInscription *clock;
};

G_DEFINE_FINAL_TYPE(SlTransport, sl_transport, GTK_TYPE_BOX)

static char *speed_text(double speed)
{
    return g_strdup_printf("%.2g×", speed);
}

static void show_clock(SlTransport *self)
{
    double time = sl_player_get_time(self->player);
    g_autofree char *text = NULL;
    if (!sl_player_is_playing(self->player))
        text = g_strdup_printf(_("%.2f s · step %lld"), time,
                               (long long)sl_player_get_steps(self->player));
    else
        text = g_strdup_printf(_("%.1f s"), time);
    gtk_inscription_set_text(self->clock, text);
}

static void show_controls(SlTransport *self)
{
    gboolean playing = FALSE;
    double speed = 1;
    g_object_get(self->player, "playing", &playing, "speed", &speed, NULL);
    gtk_button_set_icon_name(self->play, playing ? "media-playback-pause-symbolic"
                                                 : "media-playback-start-symbolic");
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->play), playing ? _("Pause") : _("Play"));
    g_autofree char *label = speed_text(speed);
    gtk_menu_button_set_label(self->speed, label);
    widget_name_from_tooltips(self);
    show_clock(self);
}

static void step(GSimpleAction *action, GVariant *parameter, gpointer player)
{
    sl_player_step(player, 1);
}

static void restart(GSimpleAction *action, GVariant *parameter, gpointer player)
{
    sl_player_restart(player);
}

static void shift_speed(SlPlayer *player, int by)
{
    double speed = 1;
    g_object_get(player, "speed", &speed, NULL);
    int index = 0, last = G_N_ELEMENTS(SPEEDS) - 1;
    while (index < last && SPEEDS[index] < speed)
        index++;
    g_object_set(player, "speed", SPEEDS[CLAMP(index + by, 0, last)], NULL);
}

static void slower(GSimpleAction *action, GVariant *parameter, gpointer player)
{
    shift_speed(player, -1);
}

static void faster(GSimpleAction *action, GVariant *parameter, gpointer player)
{
    shift_speed(player, 1);
}

static void add_actions(SlPlayer *player, GActionMap *window)
{
    static const GActionEntry actions[] = {
        {"step", step}, {"restart", restart}, {"slower", slower}, {"faster", faster}};
    g_action_map_add_action_entries(window, actions, G_N_ELEMENTS(actions), player);
    g_autoptr(GPropertyAction) playing = g_property_action_new("playing", player, "playing");
    g_action_map_add_action(window, G_ACTION(playing));
    g_autoptr(GPropertyAction) speed = g_property_action_new("speed", player, "speed");
    g_action_map_add_action(window, G_ACTION(speed));
}

static void sl_transport_class_init(SlTransportClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget_class, "/app/steerlab/shell/transport.ui");
    gtk_widget_class_bind_template_child(widget_class, SlTransport, play);
    gtk_widget_class_bind_template_child(widget_class, SlTransport, speed);
    gtk_widget_class_bind_template_child(widget_class, SlTransport, clock);
}

static void sl_transport_init(SlTransport *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    g_autoptr(GMenu) menu = g_menu_new();
    for (size_t i = 0; i < G_N_ELEMENTS(SPEEDS); i++) {
        g_autofree char *label = speed_text(SPEEDS[i]);
        menu_append_text(menu, label, "win.speed", g_variant_new_double(SPEEDS[i]));
    }
    gtk_menu_button_set_menu_model(self->speed, G_MENU_MODEL(menu));
}

GtkWidget *sl_transport_new(SlPlayer *player, GActionMap *window)
{
    SlTransport *self = g_object_new(SL_TYPE_TRANSPORT, NULL);
    self->player = player;
    add_actions(player, window);
    g_signal_connect_object(player, "moved", G_CALLBACK(show_clock), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(player, "notify::playing", G_CALLBACK(show_controls), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(player, "notify::speed", G_CALLBACK(show_controls), self,
                            G_CONNECT_SWAPPED);
    show_controls(self);
    return GTK_WIDGET(self);
}
