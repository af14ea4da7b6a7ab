#include "panel/group-page.h"

#include <glib/gi18n.h>

#include "common/widgets.h"
#include "panel/behavior-card.h"
#include "panel/group-actions.h"
#include "panel/group-list.h"
#include "panel/preset-menu.h"

/// Later behaviors start folded, which keeps a long list quick and easy to take in.
enum { OPEN_BEHAVIORS = 4 };

enum { CARD_MARGIN = 18 };

struct _SlGroupPage {
    AdwBin parent;
    SlDocument *document;
    GtkWidget *filled, *empty, *no_behaviors;
    GtkBox *groups, *cards, *behaviors;
    GtkLabel *name;
    GtkScrolledWindow *scroller;
    GtkMenuButton *add_group, *add_first_group, *add_behavior, *use_preset;
    GtkWidget *group_list, *body, *start;
    GtkStringList *behavior_types;
    const char *shown_group;
    int shown_behaviors;
};

G_DEFINE_FINAL_TYPE(SlGroupPage, sl_group_page, ADW_TYPE_BIN)

static void fill_new_groups(GtkBox *picker)
{
    preset_menu_fill(picker, "win.add-group");
}

static void fill_presets(GtkBox *picker)
{
    preset_menu_fill(picker, "win.use-preset");
}

static void fill_behaviors(GtkBox *picker)
{
    for (int type = 0; type < N_BEHAVIOR_TYPES; type++)
        picker_add_item(picker, _(behavior_info(type)->label), _(behavior_info(type)->help),
                        "win.add-behavior", g_variant_new_int32(type));
}

static gboolean scroll_to_card(GtkWidget *card, GdkFrameClock *clock, gpointer data)
{
    SlGroupPage *self = data;
    graphene_rect_t bounds;
    if (gtk_widget_get_height(card) == 0 ||
        !gtk_widget_compute_bounds(card, GTK_WIDGET(self->cards), &bounds))
        return G_SOURCE_CONTINUE; // It is not laid out yet.
    gtk_adjustment_clamp_page(gtk_scrolled_window_get_vadjustment(self->scroller), bounds.origin.y,
                              bounds.origin.y + bounds.size.height + CARD_MARGIN);
    return G_SOURCE_REMOVE;
}

static void on_loaded(SlGroupPage *self)
{
    gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
    self->shown_group = NULL;
}

static GtkWidget *make_behavior_card(int index, gpointer data)
{
    SlGroupPage *self = data;
    const Group *group = chosen_group(self->document);
    GtkWidget *card =
        sl_behavior_card_new(self->document, index, group->preset.behaviors[index].type);
    bool is_new = group->name == self->shown_group && index == self->shown_behaviors &&
                  index == group->preset.n_behaviors - 1;
    sl_card_set_open(SL_CARD(card), index < OPEN_BEHAVIORS || is_new);
    if (is_new)
        gtk_widget_add_tick_callback(card, scroll_to_card, self, NULL);
    return card;
}

static void refresh_behaviors(SlGroupPage *self, const Group *group)
{
    const Preset *preset = &group->preset;
    const char *types[MAX_BEHAVIORS + 1] = {0};
    for (int i = 0; i < preset->n_behaviors; i++)
        types[i] = behavior_info(preset->behaviors[i].type)->keyword;
    string_list_update(self->behavior_types, types);
    self->shown_group = group->name;
    self->shown_behaviors = preset->n_behaviors;
    for (GtkWidget *card = gtk_widget_get_first_child(GTK_WIDGET(self->behaviors)); card;
         card = gtk_widget_get_next_sibling(card))
        sl_behavior_card_refresh(SL_BEHAVIOR_CARD(card));
    gtk_widget_set_visible(GTK_WIDGET(self->behaviors), preset->n_behaviors > 0);
    gtk_widget_set_visible(self->no_behaviors, preset->n_behaviors == 0);
}

static void refresh(SlGroupPage *self)
{
    int chosen = sl_document_get_chosen_group(self->document);
    gtk_widget_set_visible(self->empty, chosen < 0);
    gtk_widget_set_visible(self->filled, chosen >= 0);
    sl_group_list_refresh(SL_GROUP_LIST(self->group_list));
    if (chosen < 0) {
        refresh_behaviors(self, &(Group){0});
        return;
    }
    const Group *group = chosen_group(self->document);
    if (!self->shown_group) {
        sl_card_set_open(SL_CARD(self->body), true);
        sl_card_set_open(SL_CARD(self->start), true);
    }
    label_update(self->name, group->name);
    refresh_behaviors(self, group);
    sl_card_refresh(SL_CARD(self->body));
    sl_card_refresh(SL_CARD(self->start));
}

static void sl_group_page_class_init(SlGroupPageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget_class, "/app/steerlab/panel/group-page.ui");
    gtk_widget_class_bind_template_child(widget_class, SlGroupPage, filled);
    gtk_widget_class_bind_template_child(widget_class, SlGroupPage, empty);
    gtk_widget_class_bind_template_child(widget_class, SlGroupPage, no_behaviors);
    gtk_widget_class_bind_template_child(widget_class, SlGroupPage, groups);
    gtk_widget_class_bind_template_child(widget_class, SlGroupPage, cards);
    gtk_widget_class_bind_template_child(widget_class, SlGroupPage, behaviors);
    gtk_widget_class_bind_template_child(widget_class, SlGroupPage, name);
    gtk_widget_class_bind_template_child(widget_class, SlGroupPage, scroller);
    gtk_widget_class_bind_template_child(widget_class, SlGroupPage, add_group);
    gtk_widget_class_bind_template_child(widget_class, SlGroupPage, add_first_group);
    gtk_widget_class_bind_template_child(widget_class, SlGroupPage, add_behavior);
    gtk_widget_class_bind_template_child(widget_class, SlGroupPage, use_preset);
}

static void sl_group_page_init(SlGroupPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    widget_name_from_tooltips(self);
    self->behavior_types = box_bind_strings(self->behaviors, make_behavior_card, self);
    widget_set_name(self->add_first_group, _("Add Group"));
    widget_set_name(self->add_behavior, _("Add Behavior"));
    picker_attach(self->add_group, fill_new_groups);
    picker_attach(self->add_first_group, fill_new_groups);
    picker_attach(self->use_preset, fill_presets);
    picker_attach(self->add_behavior, fill_behaviors);
}

GtkWidget *sl_group_page_new(SlDocument *document)
{
    SlGroupPage *self = g_object_new(SL_TYPE_GROUP_PAGE, NULL);
    self->document = document;
    self->group_list = sl_group_list_new(document);
    gtk_box_prepend(self->groups, self->group_list);
    self->body = sl_card_new(document, OWNER_BODY, body_settings(), _("Body"));
    gtk_box_append(self->cards, self->body);
    self->start = sl_card_new(document, OWNER_GROUP, group_settings(), _("Start"));
    gtk_box_append(self->cards, self->start);

    g_signal_connect_object(document, "loaded", G_CALLBACK(on_loaded), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "notify::chosen-group", G_CALLBACK(refresh), self,
                            G_CONNECT_SWAPPED);
    refresh(self);
    return GTK_WIDGET(self);
}
