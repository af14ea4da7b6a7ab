#include "panel/state-checks.h"

#include <glib/gi18n.h>

#include "common/widgets.h"
#include "panel/field.h"

struct _SlStateChecks {
    AdwBin parent;
    SlDocument *document;
    int behavior;
    GtkLabel *summary;
    GtkBox *checks; ///< The first is for all states.
    GtkStringList *labels;
};

G_DEFINE_FINAL_TYPE(SlStateChecks, sl_state_checks, ADW_TYPE_BIN)

static void on_toggled(GtkCheckButton *check, SlStateChecks *self)
{
    Scene *scene = scene_copy(sl_document_get_scene(self->document));
    Preset *preset = &scene->groups[sl_document_get_chosen_group(self->document)].preset;
    unsigned *states = &preset->behaviors[self->behavior].states;
    int state = GPOINTER_TO_INT(g_object_get_data(G_OBJECT(check), "state"));
    bool is_checked = gtk_check_button_get_active(check);
    if (state < 0)
        *states = is_checked ? 0 : 1U << sl_document_get_chosen_state(self->document);
    else
        *states = ((*states ? *states : (1U << preset->n_states) - 1) & ~(1U << state)) |
                  (unsigned)is_checked << state;
    sl_document_edit(self->document, scene, NULL);
}

static GtkWidget *make_check(int position, gpointer data)
{
    SlStateChecks *self = data;
    GtkWidget *check =
        gtk_check_button_new_with_label(gtk_string_list_get_string(self->labels, position));
    g_object_set_data(G_OBJECT(check), "state", GINT_TO_POINTER(position - 1));
    g_signal_connect(check, "toggled", G_CALLBACK(on_toggled), self);
    return check;
}

void sl_state_checks_refresh(SlStateChecks *self)
{
    const Preset *preset = &chosen_group(self->document)->preset;
    unsigned states = preset->behaviors[self->behavior].states;
    const char *labels[MAX_STATES + 2] = {_("All states")};
    g_autoptr(GString) summary = g_string_new(states ? "" : _("all states"));
    for (int state = 0; state < preset->n_states; state++) {
        labels[state + 1] = preset->states[state];
        if (states >> state & 1)
            g_string_append_printf(summary, "%s%s", summary->len ? ", " : "",
                                   preset->states[state]);
    }
    label_update(self->summary, summary->str);
    string_list_update(self->labels, labels);

    GtkWidget *check = gtk_widget_get_first_child(GTK_WIDGET(self->checks));
    for (int state = -1; check; state++, check = gtk_widget_get_next_sibling(check)) {
        unsigned bit = state < 0 ? 0 : 1U << state;
        g_signal_handlers_block_by_func(check, on_toggled, self);
        gtk_check_button_set_active(GTK_CHECK_BUTTON(check), !states || states & bit);
        g_signal_handlers_unblock_by_func(check, on_toggled, self);
        // It must act somewhere.
        gtk_widget_set_sensitive(check, !bit || (states != bit && preset->n_states > 1));
    }
}

static void sl_state_checks_class_init(SlStateChecksClass *class) {}

static void sl_state_checks_init(SlStateChecks *self)
{
    self->summary =
        g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 12,
                     "css-classes", (const char *[]){"caption", "dim-label", NULL}, NULL);
    self->checks = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    self->labels = box_bind_strings(self->checks, make_check, self);
    GtkWidget *button =
        g_object_new(GTK_TYPE_MENU_BUTTON, "child", self->summary, "always-show-arrow", TRUE,
                     "has-frame", FALSE, "tooltip-text", _("Acts In"), "popover",
                     g_object_new(GTK_TYPE_POPOVER, "child", self->checks, NULL), NULL);
    widget_name_from_tooltips(button);
    adw_bin_set_child(ADW_BIN(self), button);
}

SlStateChecks *sl_state_checks_new(SlDocument *document, int behavior)
{
    SlStateChecks *self = g_object_new(SL_TYPE_STATE_CHECKS, NULL);
    self->document = document;
    self->behavior = behavior;
    return self;
}
