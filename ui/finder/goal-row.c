#include "finder/goal-row.h"

#include <glib/gi18n.h>

#include "common/drop-down.h"
#include "finder/defaults.h"
#include "finder/form.h"
#include "finder/item-picker.h"
#include "scene/text.h"

struct _SlGoalRow {
    GtkBox parent;
    SlDocument *document;
    SlItemPicker *picker;
    Metric metric;
    Relation relation;
    GtkDropDown *relation_button;
    GtkEntry *value;
    GtkLabel *unit;
};

G_DEFINE_FINAL_TYPE(SlGoalRow, sl_goal_row, GTK_TYPE_BOX)

static void set_relation(gpointer data, int relation)
{
    SlGoalRow *self = data;
    const char *labels[] = {[RELATION_EQUAL] = _("Within 2% of"),
                            [RELATION_BELOW] = _("Below"),
                            [RELATION_ABOVE] = _("Above"),
                            NULL};
    self->relation = relation;
    drop_down_show(self->relation_button, labels, relation);
    form_touch(self);
}

static void fill_in(SlGoalRow *self)
{
    const Scene *scene = sl_document_get_scene(self->document);
    Goal goal = likely_goal(scene, sl_item_picker_get_subject(self->picker));
    // Another group keeps what was typed.
    if (goal.metric == self->metric)
        return;
    self->metric = goal.metric;
    const MetricInfo *info = metric_info(goal.metric);
    bool is_rate = goal.metric == METRIC_CATCH_RATE;
    set_relation(self, goal.relation);
    form_entry_set(self->value, goal.value * (is_rate ? 100 : 1));
    gtk_label_set_text(self->unit, is_rate ? "%" : quantity_symbol(info->quantity, scene->units));
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->picker), _(info->help));
}

static void sl_goal_row_class_init(SlGoalRowClass *class) {}

static void sl_goal_row_init(SlGoalRow *self)
{
    self->metric = N_METRICS;
}

static GtkWidget *goal_row_new(SlDocument *document, Subject subject)
{
    SlGoalRow *self = g_object_new(SL_TYPE_GOAL_ROW, NULL);
    self->document = document;
    self->picker = sl_item_picker_new_for_subject(document, subject);
    g_signal_connect_swapped(self->picker, "picked", G_CALLBACK(fill_in), self);

    GtkBox *line = form_row_fill(self, self->picker, _("Remove Goal"));
    self->relation_button = drop_down_new(_("Relation"), 16, set_relation, self);
    self->value = form_entry_new(_("Goal value"));
    gtk_box_append(line, GTK_WIDGET(self->relation_button));
    gtk_box_append(line, GTK_WIDGET(self->value));
    self->unit = form_add_word(line, "");
    fill_in(self);
    return GTK_WIDGET(self);
}

bool goal_rows_have(GtkBox *rows, Metric metric)
{
    for (GtkWidget *row = first_row(rows); row; row = next_row(row))
        if (SL_GOAL_ROW(row)->metric == metric)
            return true;
    return false;
}

void goal_rows_add(GtkBox *rows, SlDocument *document, Subject subject)
{
    static const Metric next[] = {METRIC_OVERSHOOT, METRIC_CATCH_TIME, METRIC_TOP_SPEED,
                                  METRIC_TURN_RADIUS, METRIC_PATH_LENGTH};
    const Scene *scene = sl_document_get_scene(document);
    for (size_t i = 0; i < G_N_ELEMENTS(next) && goal_rows_have(rows, subject.metric); i++)
        if (metric_applies(scene, subject.group, next[i]))
            subject.metric = next[i];
    gtk_box_append(rows, goal_row_new(document, subject));
}

void goal_rows_follow(GtkBox *rows, const Scene *before)
{
    for (GtkWidget *row = first_row(rows), *next = NULL; row; row = next) {
        next = next_row(row);
        if (!sl_item_picker_follow(SL_GOAL_ROW(row)->picker, before))
            gtk_box_remove(rows, row);
    }
}

static bool read_goal(SlGoalRow *self, Goal *goal, GError **error)
{
    *goal = (Goal){sl_item_picker_get_subject(self->picker).group, self->metric, self->relation};
    if (!form_entry_read(self->value, gtk_label_get_text(self->unit), false, &goal->value, error))
        return false;
    if (goal->metric != METRIC_CATCH_RATE)
        return true;
    goal->value /= 100;
    return (goal->value >= 0 && goal->value <= 1) ||
           input_fail(error, _("A catch rate is from 0%% to 100%%.")) ||
           form_entry_blame(self->value);
}

bool goal_rows_read(GtkBox *rows, Problem *problem, GError **error)
{
    for (GtkWidget *row = first_row(rows); row; row = next_row(row)) {
        Goal goal;
        if (!read_goal(SL_GOAL_ROW(row), &goal, error) || !problem_add_goal(problem, goal, error))
            return false;
    }
    return problem->n_goals > 0 || input_fail(error, _("Add a goal, with the + button."));
}
