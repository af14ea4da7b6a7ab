#include "finder/answer-card.h"

#include <glib/gi18n.h>

#include "common/widgets.h"

struct _SlAnswerCard {
    GtkBox parent;
    bool is_met;
    GtkImage *icon;
    GtkLabel *verdict, *advice, *apply_label;
    GtkBox *settings, *goals;
    GtkButton *apply;
    GtkEditable *variant;
};

G_DEFINE_FINAL_TYPE(SlAnswerCard, sl_answer_card, GTK_TYPE_BOX)

static void add_figure(GtkWidget *line, const char *text, const char *css_class)
{
    GtkWidget *label = gtk_label_new(text);
    gtk_widget_add_css_class(label, css_class);
    gtk_box_append(GTK_BOX(line), label);
}

// Such as "Coefficient   4.5 m/s → 5 m/s". A NULL `before` leaves out the arrow too.
static GtkWidget *add_line(GtkBox *lines, const char *name, const char *before, const char *after,
                           const char *css_class)
{
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 5);
    GtkWidget *title = name_label_new(name);
    gtk_widget_set_tooltip_text(title, name);
    gtk_box_append(GTK_BOX(line), title);
    if (before) {
        g_autofree char *text = g_strconcat(before, " →", NULL);
        add_figure(line, text, "dim-label");
    }
    add_figure(line, after, css_class);
    gtk_box_append(lines, line);
    return line;
}

// The group's name, or the behavior's, is said only where it tells two lines apart.
static char *setting_name(const Problem *problem, int i)
{
    Address address = problem->ranges.items[i].address;
    if (owner_exit(address.owner) >= 0)
        return address_label(problem->experiment.scene, address);
    for (int other = 0; other < problem->ranges.count; other++)
        if (other != i && g_str_equal(problem->ranges.items[other].address.setting->label,
                                      address.setting->label))
            return address_label(problem->experiment.scene, address);
    return g_strdup(_(address.setting->label));
}

static void add_setting(SlAnswerCard *self, const Problem *problem, int i, double value)
{
    const Scene *scene = problem->experiment.scene;
    Address address = problem->ranges.items[i].address;
    g_autofree char *name = setting_name(problem, i);
    Figure before = figure_of_setting(address_get(scene, address), address, scene->units);
    bool changes = value != address_get(scene, address);
    add_line(self->settings, name, changes ? before.text : NULL,
             figure_of_setting(value, address, scene->units).text,
             changes ? "heading" : "dim-label");
}

static void add_goal(SlAnswerCard *self, const Problem *problem, int i, const Answer *answer)
{
    const Scene *scene = problem->experiment.scene;
    const Outcome *outcome = &answer->outcomes[i];
    Goal goal = problem->goals[i];
    bool names_group = false;
    for (int other = 0; other < problem->n_goals; other++)
        names_group |= problem->goals[other].group != goal.group;
    g_autofree char *subject = names_group
                                   ? subject_label(scene, (Subject){goal.group, goal.metric})
                                   : metric_label(scene, goal.group, goal.metric);
    bool is_met = goal_is_met(goal, outcome->reached);
    g_autofree char *name = is_met ? g_strdup(subject) : g_strdup_printf(_("%s (missed)"), subject);
    Figure before = figure_of_experiment(outcome->before, goal.metric, problem->experiment);
    Figure after = figure_of_experiment(outcome->reached, goal.metric, problem->experiment);
    add_line(self->goals, name, g_str_equal(before.text, after.text) ? NULL : before.text,
             after.text, is_met ? "success" : "error");
    if (answer->fresh_trials == 0)
        return;
    GtkWidget *fresh =
        add_line(self->goals, _("on other seeds"), NULL,
                 figure_of_experiment(outcome->fresh, goal.metric, problem->experiment).text,
                 outcome->is_confirmed ? "success" : "error");
    gtk_widget_set_margin_start(fresh, 12);
}

void sl_answer_card_show(SlAnswerCard *self, const Problem *problem, const Answer *answer)
{
    self->is_met = answer->verdict == VERDICT_MET;
    bool is_good = self->is_met && !answer->knife_edge.exists;
    gtk_image_set_from_icon_name(self->icon,
                                 is_good ? "object-select-symbolic" : "dialog-warning-symbolic");
    widget_set_css_class(self->icon, "success", is_good);
    widget_set_css_class(self->icon, "warning", !is_good);
    gtk_label_set_text(self->verdict, answer_heading(answer));
    g_autofree char *advice = answer_advice(problem, answer);
    gtk_label_set_text(self->advice, advice);

    gtk_editable_set_text(self->variant, "");
    box_clear(self->settings);
    box_clear(self->goals);
    for (int i = 0; i < problem->ranges.count; i++)
        add_setting(self, problem, i, answer->values[i]);
    for (int i = 0; i < problem->n_goals; i++)
        add_goal(self, problem, i, answer);
}

void sl_answer_card_set_applied(SlAnswerCard *self, bool is_applied, const char *variant)
{
    const char *verb = self->is_met ? _("Apply") : _("Apply Closest");
    g_autofree char *text = variant ? g_strdup_printf(_("Apply to %s"), variant) : g_strdup(verb);
    label_update(self->apply_label, is_applied ? _("Play Again") : text);
    widget_set_name(self->apply, gtk_label_get_text(self->apply_label));
    widget_set_css_class(self->apply, "suggested-action", self->is_met && !is_applied);
}

static void on_variant_named(SlAnswerCard *self)
{
    g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(self->variant)));
    if (*name)
        gtk_widget_activate_action(GTK_WIDGET(self), "tune.keep-as-variant", "s", name);
    else
        gtk_widget_grab_focus(GTK_WIDGET(self->variant));
}

static void sl_answer_card_class_init(SlAnswerCardClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/app/steerlab/finder/answer-card.ui");
    gtk_widget_class_bind_template_child(widget_class, SlAnswerCard, icon);
    gtk_widget_class_bind_template_child(widget_class, SlAnswerCard, verdict);
    gtk_widget_class_bind_template_child(widget_class, SlAnswerCard, advice);
    gtk_widget_class_bind_template_child(widget_class, SlAnswerCard, settings);
    gtk_widget_class_bind_template_child(widget_class, SlAnswerCard, goals);
    gtk_widget_class_bind_template_child(widget_class, SlAnswerCard, apply);
    gtk_widget_class_bind_template_child(widget_class, SlAnswerCard, apply_label);
    gtk_widget_class_bind_template_child(widget_class, SlAnswerCard, variant);
    gtk_widget_class_bind_template_callback(widget_class, on_variant_named);
}

static void sl_answer_card_init(SlAnswerCard *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
