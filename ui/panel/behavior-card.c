#include "panel/behavior-card.h"

#include <glib/gi18n.h>

#include "common/widgets.h"
#include "panel/state-checks.h"
#include "scene/edit.h"

struct _SlBehaviorCard {
    SlCard parent;
    Field enabled;
    BehaviorType type;
    GtkSwitch *toggle;
    SlStateChecks *states;
};

G_DEFINE_FINAL_TYPE(SlBehaviorCard, sl_behavior_card, SL_TYPE_CARD)

static const Behavior *behavior_of(SlBehaviorCard *self)
{
    return &chosen_group(self->enabled.document)->preset.behaviors[self->enabled.owner];
}

void sl_behavior_card_mark(SlBehaviorCard *self, int state)
{
    bool is_active = state >= 0 && gtk_widget_get_visible(GTK_WIDGET(self->states)) &&
                     behavior_acts_in(behavior_of(self), state);
    if (is_active == gtk_widget_has_css_class(GTK_WIDGET(self), "acting"))
        return;
    widget_set_css_class(self, "acting", is_active);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->toggle),
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   is_active ? _("Acting now") : "", -1);
}

void sl_behavior_card_refresh(SlBehaviorCard *self)
{
    SlDocument *document = self->enabled.document;
    const Behavior *behavior = behavior_of(self);
    bool is_shown =
        !behavior->states || behavior->states >> sl_document_get_chosen_state(document) & 1;
    gtk_widget_set_visible(GTK_WIDGET(self), is_shown);
    if (!is_shown)
        return;
    bool has_states = chosen_group(document)->preset.n_states > 0;
    gtk_widget_set_visible(GTK_WIDGET(self->states), has_states);
    if (has_states)
        sl_state_checks_refresh(self->states);
    const BehaviorInfo *info = behavior_info(self->type);
    g_autofree char *title = g_str_equal(behavior->name, info->keyword)
                                 ? g_strdup(_(info->label))
                                 : g_strdup_printf("%s · %s", _(info->label), behavior->name);
    sl_card_set_title(SL_CARD(self), title);
    gtk_switch_set_active(self->toggle, behavior->enabled);
    widget_set_css_class(self, "off", !behavior->enabled);
    sl_card_refresh(SL_CARD(self));
}

static void on_toggle(SlBehaviorCard *self)
{
    // A switch reports only after its animation, when the card may have been removed.
    if (!gtk_widget_get_parent(GTK_WIDGET(self)))
        return;
    bool enabled = gtk_switch_get_active(self->toggle);
    if (enabled == (field_get_number(&self->enabled) != 0))
        return;
    field_set_number(&self->enabled, enabled, NULL);
    sl_behavior_card_refresh(self);
}

static void on_remove(SlBehaviorCard *self)
{
    Address address = field_address(&self->enabled);
    Scene *scene = scene_copy(field_scene(&self->enabled));
    scene_remove_behavior(scene, address.group, address.owner);
    sl_document_edit(self->enabled.document, scene, NULL);
}

static void sl_behavior_card_class_init(SlBehaviorCardClass *class) {}

static void sl_behavior_card_init(SlBehaviorCard *self) {}

GtkWidget *sl_behavior_card_new(SlDocument *document, int index, BehaviorType type)
{
    const BehaviorInfo *info = behavior_info(type);
    SlBehaviorCard *self = g_object_new(SL_TYPE_BEHAVIOR_CARD, NULL);
    self->enabled = (Field){document, index, setting_find(info->settings, "enabled")};
    self->type = type;
    sl_card_set_settings(SL_CARD(self), document, index, info->settings);

    self->states = sl_state_checks_new(document, index);
    sl_card_add_control(SL_CARD(self), GTK_WIDGET(self->states));

    g_autofree char *remove_name = g_strdup_printf(_("Remove %s"), _(info->label));
    GtkWidget *remove = icon_button_new("user-trash-symbolic", remove_name);
    gtk_widget_add_css_class(remove, "remove");
    g_signal_connect_swapped(remove, "clicked", G_CALLBACK(on_remove), self);
    sl_card_add_control(SL_CARD(self), remove);

    g_autofree char *toggle_name = g_strdup_printf(_("Enable %s"), _(info->label));
    self->toggle = g_object_new(GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, "active", TRUE,
                                "tooltip-text", _(self->enabled.setting->help), NULL);
    widget_set_name(self->toggle, toggle_name);
    g_signal_connect_swapped(self->toggle, "notify::active", G_CALLBACK(on_toggle), self);
    sl_card_add_control(SL_CARD(self), GTK_WIDGET(self->toggle));
    return GTK_WIDGET(self);
}
