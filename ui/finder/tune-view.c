#include <glib/gi18n.h>

#include "common/widgets.h"
#include "finder/answer-card.h"
#include "finder/form.h"
#include "finder/goal-row.h"
#include "finder/range-row.h"
#include "finder/views.h"

struct _SlTuneView {
    SlFinderView parent;
    GtkBox *goals, *ranges;
    SlAnswerCard *card;
};

G_DEFINE_FINAL_TYPE(SlTuneView, sl_tune_view, SL_TYPE_FINDER_VIEW)

static bool is_applied(SlTuneView *self, const Study *study)
{
    const Scene *scene = sl_document_get_scene(view_document(self));
    g_autoptr(Scene) applied = scene_copy(scene);
    return study_apply(study, study->answer.values, applied, NULL) && scene_equal(applied, scene);
}

static void show(SlFinderView *view, bool is_new)
{
    SlTuneView *self = SL_TUNE_VIEW(view);
    const Study *study = view_study(view);
    if (is_new)
        sl_answer_card_show(self->card, &study->wish, &study->answer);
    sl_answer_card_set_applied(self->card, is_applied(self, study));
}

static void apply(GtkWidget *widget, const char *action, GVariant *parameter)
{
    SlFinderView *view = SL_FINDER_VIEW(widget);
    sl_finder_view_apply(view, view_study(view)->answer.values);
}

static bool work(Study *study, GError **error)
{
    return tune(&study->wish, &study->job, &study->answer, error);
}

static bool plan(SlFinderView *view, Study *study, GError **error)
{
    SlTuneView *self = SL_TUNE_VIEW(view);
    study->work = work;
    return goal_rows_read(self->goals, &study->wish, error) &&
           range_rows_read(self->ranges, &study->wish.ranges, error) &&
           wish_check(&study->wish, error);
}

static void add_row(GtkWidget *widget, const char *action, GVariant *parameter)
{
    SlTuneView *self = SL_TUNE_VIEW(widget);
    int group = sl_document_get_chosen_group(view_document(self));
    bool is_goal = g_str_equal(action, "tune.add-goal");
    if (is_goal)
        goal_rows_add(self->goals, view_document(self), group);
    else
        range_rows_add(self->ranges, view_document(self), group);
    form_enter_last_row(is_goal ? self->goals : self->ranges);
}

static void reset(SlFinderView *view, int group)
{
    SlTuneView *self = SL_TUNE_VIEW(view);
    SlDocument *document = view_document(self);
    box_clear(self->goals);
    box_clear(self->ranges);
    goal_rows_add(self->goals, document, group);
    // A stop is seldom wanted with an overshoot, which is the next likeliest goal.
    if (goal_rows_have(self->goals, METRIC_SETTLE_TIME))
        goal_rows_add(self->goals, document, group);
    range_rows_add(self->ranges, document, group);
    range_rows_add(self->ranges, document, group);
}

static void follow(SlFinderView *view, const Scene *before)
{
    goal_rows_follow(SL_TUNE_VIEW(view)->goals, before);
    range_rows_follow(SL_TUNE_VIEW(view)->ranges, before);
}

static bool review(SlFinderView *view)
{
    SlTuneView *self = SL_TUNE_VIEW(view);
    form_limit_rows(self->goals, MAX_GOALS);
    form_limit_rows(self->ranges, MAX_RANGES);
    return goal_rows_have(self->goals, METRIC_CATCH_RATE);
}

static const ViewKind KIND = {
    .verb = N_("Find Values"),
    .introduction = N_("Say what should happen, and which settings may change. Steerlab "
                       "looks for round values near the ones that you have."),
    .reset = reset,
    .follow = follow,
    .review = review,
    .plan = plan,
    .show = show,
};

static void sl_tune_view_class_init(SlTuneViewClass *class)
{
    SL_FINDER_VIEW_CLASS(class)->kind = &KIND;

    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    gtk_widget_class_install_action(widget_class, "tune.add-goal", NULL, add_row);
    gtk_widget_class_install_action(widget_class, "tune.add-setting", NULL, add_row);
    gtk_widget_class_install_action(widget_class, "tune.apply", NULL, apply);
}

static void sl_tune_view_init(SlTuneView *self)
{
    GtkBox *form = sl_finder_view_get_form(SL_FINDER_VIEW(self));
    self->goals = form_add_section(form, _("Goals"), _("Add Goal"), "tune.add-goal");
    self->ranges =
        form_add_section(form, _("Settings that may change"), _("Add Setting"), "tune.add-setting");
    self->card = g_object_new(SL_TYPE_ANSWER_CARD, NULL);
    sl_finder_view_set_results(SL_FINDER_VIEW(self), GTK_WIDGET(self->card));
}
