#include "common/option-button.h"

#include "common/widgets.h"

struct _SlOptionButton {
    AdwBin parent;
    GtkLabel *label;
    GSimpleAction *pick;
};

enum { LIST, PICKED, N_SIGNALS };
static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE(SlOptionButton, sl_option_button, ADW_TYPE_BIN)

void options_append(GMenu *menu, const char *label, int option)
{
    menu_append_text(menu, label, "option.pick", g_variant_new_int32(option));
}

static void build_menu(GtkMenuButton *button, gpointer self)
{
    g_autoptr(GMenu) menu = g_menu_new();
    g_signal_emit(self, signals[LIST], 0, menu);
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

static void on_pick(SlOptionButton *self, GVariant *option)
{
    g_autoptr(GVariant) shown = g_action_get_state(G_ACTION(self->pick));
    if (!g_variant_equal(option, shown))
        g_signal_emit(self, signals[PICKED], 0, g_variant_get_int32(option));
}

void sl_option_button_show(SlOptionButton *self, int option, const char *label)
{
    GtkWidget *toggle = gtk_widget_get_first_child(adw_bin_get_child(ADW_BIN(self)));
    if (label_update(self->label, label))
        gtk_accessible_update_property(GTK_ACCESSIBLE(toggle), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                       label, -1);
    g_simple_action_set_state(self->pick, g_variant_new_int32(option));
}

static void sl_option_button_class_init(SlOptionButtonClass *class)
{
    signals[LIST] = g_signal_new("list", SL_TYPE_OPTION_BUTTON, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_MENU);
    signals[PICKED] = g_signal_new("picked", SL_TYPE_OPTION_BUTTON, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 1, G_TYPE_INT);
}

static void sl_option_button_init(SlOptionButton *self)
{
    g_autoptr(GSimpleAction) pick =
        g_simple_action_new_stateful("pick", G_VARIANT_TYPE_INT32, g_variant_new_int32(0));
    g_signal_connect_object(pick, "activate", G_CALLBACK(on_pick), self, G_CONNECT_SWAPPED);
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    g_action_map_add_action(G_ACTION_MAP(actions), G_ACTION(pick));
    gtk_widget_insert_action_group(GTK_WIDGET(self), "option", G_ACTION_GROUP(actions));
    self->pick = pick;
}

SlOptionButton *sl_option_button_new(const char *name, int width)
{
    SlOptionButton *self = g_object_new(SL_TYPE_OPTION_BUTTON, NULL);
    self->label = g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                               "max-width-chars", width, "xalign", 0.0F, NULL);
    GtkMenuButton *button =
        g_object_new(GTK_TYPE_MENU_BUTTON, "always-show-arrow", TRUE, "child", self->label, NULL);
    // The label stays at the start of a wide button, and the arrow at its end.
    gtk_widget_set_halign(gtk_widget_get_parent(GTK_WIDGET(self->label)), GTK_ALIGN_FILL);
    gtk_widget_set_hexpand(GTK_WIDGET(self->label), TRUE);
    gtk_widget_set_hexpand(GTK_WIDGET(self), FALSE);
    gtk_menu_button_set_create_popup_func(button, build_menu, self, NULL);
    widget_set_name(button, name);
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(button));
    return self;
}
