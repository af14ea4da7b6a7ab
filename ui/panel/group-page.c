#include "panel/group-page.h"

#include <glib/gi18n.h>

#include "common/widgets.h"
#include "panel/behavior-card.h"
#include "panel/chip-list.h"
#include "panel/preset-menu.h"
#include "panel/state-editor.h"

/// Later behaviors start folded, which keeps a long list quick and easy to take in.
enum { OPEN_BEHAVIORS = 4 };

enum { CARD_MARGIN = 18 };

struct _SlGroupPage {
    AdwBin parent;
    SlPlayer *player;
    SlDocument *document;
    GtkWidget *filled, *empty;
    GtkBox *groups, *cards, *behaviors, *variants;
    GtkLabel *name, *no_behaviors;
    GtkScrolledWindow *scroller;
    GtkMenuButton *add_group, *add_first_group, *add_behavior, *use_preset;
    GtkWidget *body, *start;
    SlChipList *group_list, *variant_list;
    SlStateEditor *state_editor;
    GtkStringList *behavior_types;
    const char *shown_group;
    int shown_behaviors;
    int marked_state; ///< That of the chosen agent, or -1.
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
    const Behavior *behavior = &group->preset.behaviors[index];
    GtkWidget *card = sl_behavior_card_new(self->document, index, behavior->type);
    bool is_new = group->name == self->shown_group && index == self->shown_behaviors &&
                  index == group->preset.n_behaviors - 1;
    sl_card_set_open(SL_CARD(card), index < OPEN_BEHAVIORS || behavior->states || is_new);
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
    bool shows_any = false;
    for (GtkWidget *card = gtk_widget_get_first_child(GTK_WIDGET(self->behaviors)); card;
         card = gtk_widget_get_next_sibling(card)) {
        sl_behavior_card_refresh(SL_BEHAVIOR_CARD(card));
        shows_any |= gtk_widget_get_visible(card);
    }
    gtk_widget_set_visible(GTK_WIDGET(self->behaviors), shows_any);
    gtk_widget_set_visible(GTK_WIDGET(self->no_behaviors), !shows_any);
    label_update(self->no_behaviors,
                 preset->n_states > 0
                     ? _("This state has no behaviors, so an agent in it slows to rest.")
                     : _("This group has no behaviors, so it stays where it is put. Add one, or "
                         "start from a preset."));
}

static void refresh_groups(SlGroupPage *self)
{
    const Scene *scene = sl_document_get_scene(self->document);
    const char *names[MAX_GROUPS];
    for (int group = 0; group < scene->n_groups; group++)
        names[group] = scene->groups[group].name;
    sl_chip_list_show(self->group_list, names, scene->n_groups,
                      sl_document_get_chosen_group(self->document));
}

static void mark_state(SlGroupPage *self)
{
    sl_state_editor_mark(self->state_editor, self->marked_state);
    for (GtkWidget *card = gtk_widget_get_first_child(GTK_WIDGET(self->behaviors)); card;
         card = gtk_widget_get_next_sibling(card))
        sl_behavior_card_mark(SL_BEHAVIOR_CARD(card), self->marked_state);
}

static void on_moved(SlGroupPage *self)
{
    int state = sl_player_get_chosen_state(self->player);
    if (state == self->marked_state)
        return;
    self->marked_state = state;
    mark_state(self);
}

static void on_variant_chosen(GtkWidget *chips, int variant)
{
    gtk_widget_activate_action(chips, "win.use-variant", "i", variant);
}

static void refresh(SlGroupPage *self)
{
    int chosen = sl_document_get_chosen_group(self->document);
    gtk_widget_set_visible(self->empty, chosen < 0);
    gtk_widget_set_visible(self->filled, chosen >= 0);
    refresh_groups(self);
    static const Group nobody;
    const Group *group = chosen < 0 ? &nobody : chosen_group(self->document);
    const Preset *preset = &group->preset;
    bool is_new_scene = !self->shown_group;
    sl_chip_list_show(self->variant_list, preset->variants, preset->n_variants, preset->variant);
    gtk_widget_set_visible(GTK_WIDGET(self->variants), preset->n_variants > 0);
    sl_state_editor_refresh(self->state_editor, preset);
    refresh_behaviors(self, group);
    if (chosen < 0)
        return;
    if (is_new_scene) {
        sl_card_set_open(SL_CARD(self->body), true);
        sl_card_set_open(SL_CARD(self->start), true);
    }
    label_update(self->name, group->name);
    mark_state(self);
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
    gtk_widget_class_bind_template_child(widget_class, SlGroupPage, variants);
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

GtkWidget *sl_group_page_new(SlPlayer *player)
{
    SlGroupPage *self = g_object_new(SL_TYPE_GROUP_PAGE, NULL);
    SlDocument *document = self->document = sl_player_get_document(player);
    self->player = player;
    self->marked_state = -1;
    self->group_list = sl_chip_list_new(_("Groups"), group_color);
    g_signal_connect_swapped(self->group_list, "chosen", G_CALLBACK(sl_document_choose_group),
                             document);
    gtk_box_prepend(self->groups, GTK_WIDGET(self->group_list));
    self->variant_list = sl_chip_list_new(_("Variants"), NULL);
    g_signal_connect(self->variant_list, "chosen", G_CALLBACK(on_variant_chosen), NULL);
    gtk_box_insert_child_after(self->variants, GTK_WIDGET(self->variant_list),
                               gtk_widget_get_first_child(GTK_WIDGET(self->variants)));
    self->state_editor = sl_state_editor_new(player);
    gtk_box_insert_child_after(self->cards, GTK_WIDGET(self->state_editor),
                               GTK_WIDGET(self->variants));
    self->body = sl_card_new(document, OWNER_BODY, body_settings(), _("Body"));
    gtk_box_append(self->cards, self->body);
    self->start = sl_card_new(document, OWNER_GROUP, group_settings(), _("Start"));
    gtk_box_append(self->cards, self->start);

    g_signal_connect_object(document, "loaded", G_CALLBACK(on_loaded), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "notify::chosen-group", G_CALLBACK(refresh), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "notify::chosen-state", G_CALLBACK(refresh), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(player, "moved", G_CALLBACK(on_moved), self, G_CONNECT_SWAPPED);
    refresh(self);
    return GTK_WIDGET(self);
}
