#include "finder/item-picker.h"

#include <glib/gi18n.h>

#include "common/drop-down.h"
#include "common/widgets.h"
#include "finder/defaults.h"
#include "finder/follow.h"

struct _SlItemPicker {
    GtkBox parent;
    SlDocument *document;
    Address address; ///< For a metric, it has only the group.
    Metric metric;
    GtkDropDown *group_button, *item_button;
};

static guint picked_signal;

G_DEFINE_FINAL_TYPE(SlItemPicker, sl_item_picker, GTK_TYPE_BOX)

static const Scene *scene_of(SlItemPicker *self)
{
    return sl_document_get_scene(self->document);
}

const char **group_names(const Scene *scene)
{
    const char **names = g_new0(const char *, scene->n_groups + 1);
    for (int group = 0; group < scene->n_groups; group++)
        names[group] = scene->groups[group].name;
    return names;
}

// Those that apply, and the chosen one. The catch rate, which is the last metric, leads.
static int list_metrics(SlItemPicker *self, Metric metrics[N_METRICS])
{
    int count = 0;
    for (int i = 0; i < N_METRICS; i++) {
        Metric metric = (i + METRIC_CATCH_RATE) % N_METRICS;
        if (metric == self->metric || metric_applies(scene_of(self), self->address.group, metric))
            metrics[count++] = metric;
    }
    return count;
}

// Each returns the index of the chosen item.
static int label_metrics(SlItemPicker *self, GPtrArray *labels)
{
    Metric metrics[N_METRICS];
    int count = list_metrics(self, metrics), chosen = 0;
    for (int i = 0; i < count; i++) {
        g_ptr_array_add(labels, metric_label(scene_of(self), self->address.group, metrics[i]));
        chosen = metrics[i] == self->metric ? i : chosen;
    }
    return chosen;
}

static int label_settings(SlItemPicker *self, GPtrArray *labels)
{
    const Scene *scene = scene_of(self);
    g_autoptr(GArray) addresses = variable_addresses(scene, self->address.group);
    int chosen = 0;
    for (guint i = 0; i < addresses->len; i++) {
        Address address = g_array_index(addresses, Address, i);
        g_autofree char *label = address_label(scene, address);
        size_t after_group = strlen(scene->groups[address.group].name) + strlen(" › ");
        g_ptr_array_add(labels, g_strdup(label + after_group));
        chosen = address_equal(address, self->address) ? (int)i : chosen;
    }
    return chosen;
}

static void show(SlItemPicker *self)
{
    g_autofree const char **names = group_names(scene_of(self));
    drop_down_show(self->group_button, names, self->address.group);
    gtk_widget_set_visible(GTK_WIDGET(self->group_button), scene_of(self)->n_groups > 1);
    g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func(g_free);
    int chosen = (self->address.setting ? label_settings : label_metrics)(self, labels);
    g_ptr_array_add(labels, NULL);
    drop_down_show(self->item_button, (const char **)labels->pdata, chosen);
}

static void announce(SlItemPicker *self)
{
    show(self);
    g_signal_emit(self, picked_signal, 0);
}

static void on_group_picked(gpointer data, int group)
{
    SlItemPicker *self = data;
    const Scene *scene = scene_of(self);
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

static void on_item_picked(gpointer data, int option)
{
    SlItemPicker *self = data;
    Metric metrics[N_METRICS];
    g_autoptr(GArray) addresses = variable_addresses(scene_of(self), self->address.group);
    if (!self->address.setting && option < list_metrics(self, metrics))
        self->metric = metrics[option];
    else if (self->address.setting)
        self->address = g_array_index(addresses, Address, option);
    announce(self);
}

static void sl_item_picker_class_init(SlItemPickerClass *class)
{
    picked_signal = g_signal_new("picked", SL_TYPE_ITEM_PICKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void sl_item_picker_init(SlItemPicker *self)
{
    gtk_widget_add_css_class(GTK_WIDGET(self), "picker");
}

static SlItemPicker *picker_new(SlDocument *document, Address address, Metric metric)
{
    SlItemPicker *self = g_object_new(SL_TYPE_ITEM_PICKER, "spacing", 4, "hexpand", TRUE, NULL);
    self->document = document;
    self->address = address;
    self->metric = metric;
    bool is_setting = address.setting;
    self->group_button = drop_down_new(is_setting ? _("Group of Setting") : _("Group of Metric"), 8,
                                       on_group_picked, self);
    self->item_button =
        drop_down_new(is_setting ? _("Setting") : _("Metric"), 28, on_item_picked, self);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->group_button));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->item_button));
    gtk_widget_set_hexpand(GTK_WIDGET(self->item_button), TRUE);
    show(self);
    return self;
}

SlItemPicker *sl_item_picker_new_for_subject(SlDocument *document, Subject subject)
{
    return picker_new(document, (Address){subject.group, OWNER_GROUP}, subject.metric);
}

SlItemPicker *sl_item_picker_new_for_address(SlDocument *document, Address address)
{
    return picker_new(document, address, 0);
}

Subject sl_item_picker_get_subject(SlItemPicker *self)
{
    return (Subject){self->address.group, self->metric};
}

Address sl_item_picker_get_address(SlItemPicker *self)
{
    return self->address;
}

bool sl_item_picker_follow(SlItemPicker *self, const Scene *before)
{
    if (!address_follow(before, scene_of(self), &self->address))
        return false;
    show(self);
    return true;
}
