#include "panel/exit-row.h"

#include <glib/gi18n.h>

#include "common/drop-down.h"
#include "common/widgets.h"
#include "panel/chooser.h"
#include "panel/name-dialog.h"
#include "panel/setting-row.h"
#include "scene/edit.h"
#include "scene/tile-size.h"

struct _SlExitRow {
    GtkBox parent;
    SlDocument *document;
    int index;
    Field target;
    GtkDropDown *condition, *target_chooser, *destination;
    GtkButton *signal;
    GtkWidget *raise;
    GtkBox *numbers;
    GtkStringList *number_keys;
};

G_DEFINE_FINAL_TYPE(SlExitRow, sl_exit_row, GTK_TYPE_BOX)

static const Exit *exit_of(SlExitRow *self)
{
    return &chosen_group(self->document)->preset.exits[self->index];
}

static int group_of(SlExitRow *self)
{
    return sl_document_get_chosen_group(self->document);
}

static void on_condition_picked(gpointer data, int when)
{
    SlExitRow *self = data;
    Scene *scene = scene_copy(sl_document_get_scene(self->document));
    g_autoptr(GError) error = NULL;
    bool is_new = (int)scene->groups[group_of(self)].preset.exits[self->index].when != when;
    if (is_new && scene_set_exit_condition(scene, group_of(self), self->index, when, &error))
        scale_to_tiles(scene, group_of(self), exit_owner(self->index));
    sl_document_edit(self->document, scene, error);
}

static void on_destination_picked(gpointer data, int state)
{
    SlExitRow *self = data;
    Scene *scene = scene_copy(sl_document_get_scene(self->document));
    scene->groups[group_of(self)].preset.exits[self->index].to = state;
    sl_document_edit(self->document, scene, NULL);
}

static void on_signal_clicked(SlExitRow *self)
{
    name_dialog_show(GTK_WIDGET(self), self->document,
                     (NameQuestion){_("Rename Signal"), _("Your game sends it by this name."), NULL,
                                    exit_of(self)->signal, scene_set_exit_signal, self->index});
}

static void on_raise(SlExitRow *self)
{
    Scene *scene = scene_copy(sl_document_get_scene(self->document));
    scene_raise_exit(scene, group_of(self), self->index);
    sl_document_edit(self->document, scene, NULL);
}

static void on_remove(SlExitRow *self)
{
    Scene *scene = scene_copy(sl_document_get_scene(self->document));
    scene_remove_exit(scene, group_of(self), self->index);
    sl_document_edit(self->document, scene, NULL);
}

/// The settings that follow the target, if the condition has one.
static SettingList number_settings(Condition when)
{
    SettingList settings = condition_info(when)->settings;
    return settings + (setting_find(settings, "target") != NULL);
}

static GtkWidget *make_number(int position, gpointer data)
{
    SlExitRow *self = data;
    Condition when = exit_of(self)->when;
    const Setting *setting = number_settings(when)[position];
    const char *word = setting->quantity == QUANTITY_TIME
                           ? (when == WHEN_AFTER ? _("at least") : _("for"))
                           : (when == WHEN_FAR ? _("beyond") : _("within"));
    return sl_setting_row_new_phrase((Field){self->document, exit_owner(self->index), setting},
                                     word);
}

static void refresh_condition(SlExitRow *self, const Exit *exit)
{
    g_auto(GStrv) labels = g_new0(char *, N_CONDITIONS + 1);
    for (Condition when = 0; when < N_CONDITIONS; when++)
        labels[when] =
            g_strjoin("\n", _(condition_info(when)->label), _(condition_info(when)->help), NULL);
    drop_down_show(self->condition, (const char *const *)labels, exit->when);

    const Setting *target = setting_find(condition_info(exit->when)->settings, "target");
    gtk_widget_set_visible(GTK_WIDGET(self->target_chooser), target != NULL);
    if (target) {
        self->target.setting = target;
        chooser_refresh(self->target_chooser, &self->target);
    }
    gtk_widget_set_visible(GTK_WIDGET(self->signal), exit->signal != NULL);
    if (exit->signal)
        label_update(GTK_LABEL(gtk_button_get_child(self->signal)), exit->signal);
}

void sl_exit_row_refresh(SlExitRow *self)
{
    const Preset *preset = &chosen_group(self->document)->preset;
    const Exit *exit = exit_of(self);
    refresh_condition(self, exit);

    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (SettingList list = number_settings(exit->when); *list; list++)
        g_strv_builder_add(builder, condition_info(exit->when)->keyword);
    g_auto(GStrv) keys = g_strv_builder_end(builder);
    string_list_update(self->number_keys, (const char *const *)keys);
    for (GtkWidget *row = gtk_widget_get_first_child(GTK_WIDGET(self->numbers)); row;
         row = gtk_widget_get_next_sibling(row))
        sl_setting_row_refresh(SL_SETTING_ROW(row));

    const char *states[MAX_STATES + 1] = {0};
    for (int state = 0; state < preset->n_states; state++)
        states[state] = preset->states[state];
    drop_down_show(self->destination, states, exit->to);
    gtk_widget_set_visible(self->raise, self->index > 0 && exit[-1].state == exit->state);
}

static GtkBox *add_line(SlExitRow *self, const char *word, GtkDropDown *drop_down)
{
    GtkBox *line = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4));
    gtk_widget_add_css_class(GTK_WIDGET(line), "setting");
    gtk_box_append(line, g_object_new(GTK_TYPE_LABEL, "label", word, "xalign", 0.0F, "css-classes",
                                      (const char *[]){"word", NULL}, NULL));
    gtk_box_append(line, GTK_WIDGET(drop_down));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(line));
    return line;
}

static GtkWidget *add_button(SlExitRow *self, GtkBox *line, GtkWidget *button, GCallback clicked)
{
    g_signal_connect_swapped(button, "clicked", clicked, self);
    gtk_box_append(line, button);
    return button;
}

static void sl_exit_row_class_init(SlExitRowClass *class) {}

static void sl_exit_row_init(SlExitRow *self)
{
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
    gtk_widget_add_css_class(GTK_WIDGET(self), "exit");
}

GtkWidget *sl_exit_row_new(SlDocument *document, int exit)
{
    SlExitRow *self = g_object_new(SL_TYPE_EXIT_ROW, NULL);
    self->document = document;
    self->index = exit;
    self->target = (Field){document, exit_owner(exit), condition_info(WHEN_SEES)->settings[0]};

    self->condition = drop_down_new(_("Condition"), 18, on_condition_picked, self);
    GtkBox *line = add_line(self, _("When"), self->condition);
    self->target_chooser = chooser_new(&self->target);
    gtk_box_append(line, GTK_WIDGET(self->target_chooser));
    GtkWidget *name = g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
    self->signal =
        g_object_new(GTK_TYPE_BUTTON, "child", name, "tooltip-text", _("Rename Signal"), NULL);
    widget_name_from_tooltips(self->signal);
    add_button(self, line, GTK_WIDGET(self->signal), G_CALLBACK(on_signal_clicked));

    self->numbers = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    self->number_keys = box_bind_strings(self->numbers, make_number, self);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->numbers));

    self->destination = drop_down_new(_("Go To"), 18, on_destination_picked, self);
    line = add_line(self, _("go to"), self->destination);
    gtk_box_append(line, g_object_new(GTK_TYPE_BOX, "hexpand", TRUE, NULL));
    self->raise = add_button(self, line, icon_button_new("go-up-symbolic", _("Test Earlier")),
                             G_CALLBACK(on_raise));
    add_button(self, line, icon_button_new("user-trash-symbolic", _("Remove Exit")),
               G_CALLBACK(on_remove));
    return GTK_WIDGET(self);
}
