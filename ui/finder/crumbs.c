#include "finder/crumbs.h"

#include <glib/gi18n.h>

#include "common/option-button.h"
#include "common/widgets.h"
#include "finder/defaults.h"
#include "finder/follow.h"

struct _SlCrumbs {
    GtkBox parent;
    SlDocument *document;
    Address address; ///< For a metric, it has only the group.
    Metric metric;
    SlOptionButton *group_button, *item_button;
};

static guint picked_signal;

G_DEFINE_FINAL_TYPE(SlCrumbs, sl_crumbs, GTK_TYPE_BOX)

static const Scene *scene_of(SlCrumbs *self)
{
    return sl_document_get_scene(self->document);
}

static const char *crumb_label(const Scene *scene, Address address)
{
    if (address.owner >= 0)
        return behavior_label(address_owner(scene, address));
    return address.owner == OWNER_BODY ? _("Body") : _("Group");
}

static void show_setting(SlCrumbs *self)
{
    Address address = self->address;
    g_autoptr(GArray) addresses = variable_addresses(scene_of(self), address.group);
    int option = 0;
    while (!address_equal(g_array_index(addresses, Address, option), address))
        option++;
    g_autofree char *label =
        g_strjoin(" › ", crumb_label(scene_of(self), address), _(address.setting->label), NULL);
    sl_option_button_show(self->item_button, option, label);
}

static void show(SlCrumbs *self)
{
    const Scene *scene = scene_of(self);
    int group = self->address.group;
    sl_option_button_show(self->group_button, group, scene->groups[group].name);
    gtk_widget_set_visible(GTK_WIDGET(self->group_button), scene->n_groups > 1);
    if (self->address.setting)
        show_setting(self);
    else
        sl_option_button_show(self->item_button, self->metric, _(metric_info(self->metric)->label));
}

static void list_groups(SlCrumbs *self, GMenu *menu)
{
    for (int group = 0; group < scene_of(self)->n_groups; group++)
        options_append(menu, scene_of(self)->groups[group].name, group);
}

static void list_metrics(SlCrumbs *self, GMenu *menu)
{
    // The catch rate, which is the last metric, leads.
    for (int i = 0; i < N_METRICS; i++) {
        Metric metric = (i + METRIC_CATCH_RATE) % N_METRICS;
        if (metric_applies(scene_of(self), self->address.group, metric))
            options_append(menu, _(metric_info(metric)->label), metric);
    }
}

static void list_settings(SlCrumbs *self, GMenu *menu)
{
    g_autoptr(GArray) addresses = variable_addresses(scene_of(self), self->address.group);
    const Address *items = (const Address *)(void *)addresses->data;
    for (guint i = 0; i < addresses->len;) {
        Address first = items[i];
        g_autoptr(GMenu) section = g_menu_new();
        for (; i < addresses->len && items[i].owner == first.owner; i++)
            options_append(section, _(items[i].setting->label), (int)i);
        g_menu_append_section(menu, crumb_label(scene_of(self), first), G_MENU_MODEL(section));
    }
}

static void announce(SlCrumbs *self)
{
    show(self);
    g_signal_emit(self, picked_signal, 0);
}

// A menu may stay open across an undo, so that its options are no longer all there.
static void on_group_picked(SlCrumbs *self, int group)
{
    const Scene *scene = scene_of(self);
    if (group >= scene->n_groups)
        return;
    if (self->address.setting) {
        self->address = likely_address(scene, group, &(Ranges){0});
    } else {
        self->address.group = group;
        Subject usual = subject_default(scene, group);
        if (!metric_applies(scene, group, self->metric))
            self->metric = usual.group == group ? usual.metric : METRIC_PATH_LENGTH;
    }
    announce(self);
}

static void on_item_picked(SlCrumbs *self, int option)
{
    g_autoptr(GArray) addresses = variable_addresses(scene_of(self), self->address.group);
    if (!self->address.setting)
        self->metric = option;
    else if (option < (int)addresses->len)
        self->address = g_array_index(addresses, Address, option);
    announce(self);
}

static void sl_crumbs_class_init(SlCrumbsClass *class)
{
    picked_signal = g_signal_new("picked", SL_TYPE_CRUMBS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void sl_crumbs_init(SlCrumbs *self)
{
    gtk_widget_add_css_class(GTK_WIDGET(self), "crumbs");
}

static SlOptionButton *add_button(SlCrumbs *self, const char *name, int width, GCallback list,
                                  GCallback picked)
{
    SlOptionButton *button = sl_option_button_new(name, width);
    g_signal_connect_swapped(button, "list", list, self);
    g_signal_connect_swapped(button, "picked", picked, self);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(button));
    return button;
}

static SlCrumbs *crumbs_new(SlDocument *document, Address address, Metric metric)
{
    SlCrumbs *self = g_object_new(SL_TYPE_CRUMBS, "spacing", 4, "hexpand", TRUE, NULL);
    self->document = document;
    self->address = address;
    self->metric = metric;
    bool is_setting = address.setting;
    self->group_button = add_button(self, is_setting ? _("Group of Setting") : _("Group of Metric"),
                                    8, G_CALLBACK(list_groups), G_CALLBACK(on_group_picked));
    self->item_button = add_button(self, is_setting ? _("Setting") : _("Metric"), 28,
                                   G_CALLBACK(is_setting ? list_settings : list_metrics),
                                   G_CALLBACK(on_item_picked));
    gtk_widget_set_hexpand(GTK_WIDGET(self->item_button), TRUE);
    show(self);
    return self;
}

SlCrumbs *sl_crumbs_new_for_subject(SlDocument *document, Subject subject)
{
    return crumbs_new(document, (Address){subject.group, OWNER_GROUP}, subject.metric);
}

SlCrumbs *sl_crumbs_new_for_address(SlDocument *document, Address address)
{
    return crumbs_new(document, address, 0);
}

Subject sl_crumbs_get_subject(SlCrumbs *self)
{
    return (Subject){self->address.group, self->metric};
}

Address sl_crumbs_get_address(SlCrumbs *self)
{
    return self->address;
}

bool sl_crumbs_follow(SlCrumbs *self, const Scene *before)
{
    if (!address_follow(before, scene_of(self), &self->address))
        return false;
    show(self);
    return true;
}
