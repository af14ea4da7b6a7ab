#include <glib/gi18n.h>

#include "common/message.h"
#include "common/widgets.h"
#include "finder/answer-card.h"
#include "finder/follow.h"
#include "finder/form.h"
#include "finder/goal-row.h"
#include "finder/range-row.h"
#include "finder/views.h"
#include "search/choose.h"

struct _SlTuneView {
    SlFinderView parent;
    GtkBox *goals, *ranges;
    GtkWidget *automatic; ///< Stands in for the rows of settings while there are none.
    SlAnswerCard *card;
};

G_DEFINE_FINAL_TYPE(SlTuneView, sl_tune_view, SL_TYPE_FINDER_VIEW)

static bool is_applied(SlTuneView *self, const Search *search)
{
    const Scene *scene = sl_document_get_scene(view_document(self));
    g_autoptr(Scene) applied = scene_copy(scene);
    return search_apply(search, search->answer.values, applied, NULL) &&
           scene_equal(applied, scene);
}

// The name of the one that Apply would fill; NULL for none.
static const char *variant_in_use(SlTuneView *self)
{
    const Search *search = view_search(self);
    const Scene *scene = sl_document_get_scene(view_document(self));
    int group = 0;
    bool is_one_group = ranges_variant_group(&search->problem.ranges, &group, NULL) &&
                        group_follow(search->scene, scene, &group);
    const Preset *preset = is_one_group ? &scene->groups[group].preset : NULL;
    return preset && preset->n_variants > 0 ? preset->variants[preset->variant] : NULL;
}

static void show_rows(SlTuneView *self)
{
    form_limit_rows(self->goals, MAX_GOALS);
    form_limit_rows(self->ranges, MAX_RANGES);
    gtk_widget_set_visible(GTK_WIDGET(self->ranges), first_row(self->ranges) != NULL);
    gtk_widget_set_visible(self->automatic, !first_row(self->ranges));
}

static void show(SlFinderView *view, bool is_new)
{
    SlTuneView *self = SL_TUNE_VIEW(view);
    const Search *search = view_search(view);
    if (is_new && !first_row(self->ranges) && !sl_finder_view_is_stale(view)) {
        range_rows_set(self->ranges, view_document(self), &search->problem.ranges, search->scene);
        show_rows(self);
    }
    if (is_new)
        sl_answer_card_show(self->card, &search->problem, &search->answer);
    sl_answer_card_set_applied(self->card, is_applied(self, search), variant_in_use(self));
}

// The others keep their numbers, even where this one is the first.
static bool fill_variant(SlTuneView *self, const char *name)
{
    const Search *search = view_search(self);
    SlDocument *document = view_document(self);
    Scene *scene = scene_copy(sl_document_get_scene(document));
    g_autoptr(Scene) tuned = scene_copy(scene);
    g_autoptr(GError) error = NULL;
    int group = 0;
    bool ok = ranges_variant_group(&search->problem.ranges, &group, &error) &&
              search_apply(search, search->answer.values, tuned, &error) &&
              group_follow(search->scene, scene, &group) &&
              scene_fill_variant(scene, group, name, tuned, &error);
    sl_document_edit(document, scene, error);
    if (ok)
        sl_finder_view_play(SL_FINDER_VIEW(self));
    return ok;
}

static void keep_as_variant(GtkWidget *widget, const char *action, GVariant *parameter)
{
    const char *name = g_variant_get_string(parameter, NULL);
    if (fill_variant(SL_TUNE_VIEW(widget), name))
        message_toast(sl_finder_view_get_context(SL_FINDER_VIEW(widget))->workbench->toasts,
                      _("Kept as “%s”. Trials compares the variants."), name);
}

static void apply(GtkWidget *widget, const char *action, GVariant *parameter)
{
    const char *variant = variant_in_use(SL_TUNE_VIEW(widget));
    if (variant)
        fill_variant(SL_TUNE_VIEW(widget), variant);
    else
        sl_finder_view_apply(SL_FINDER_VIEW(widget), view_search(widget)->answer.values);
}

static bool work(Search *search, GError **error)
{
    Problem *problem = &search->problem;
    return (problem->ranges.count > 0 || problem_choose_ranges(problem, &search->control, error)) &&
           tune(problem, &search->control, &search->answer, error);
}

static bool plan(SlFinderView *view, Search *search, GError **error)
{
    SlTuneView *self = SL_TUNE_VIEW(view);
    search->work = work;
    return goal_rows_read(self->goals, &search->problem, error) &&
           range_rows_read(self->ranges, search->scene, &search->problem.ranges, error) &&
           (search->problem.ranges.count == 0 || problem_check(&search->problem, error));
}

static void add_row(GtkWidget *widget, const char *action, GVariant *parameter)
{
    SlTuneView *self = SL_TUNE_VIEW(widget);
    int group = sl_document_get_chosen_group(view_document(self));
    bool is_goal = g_str_equal(action, "tune.add-goal");
    if (is_goal)
        goal_rows_add(self->goals, view_document(self), view_default_subject(self, group));
    else
        range_rows_add(self->ranges, view_document(self), group);
    show_rows(self);
    form_enter_last_row(is_goal ? self->goals : self->ranges);
}

static void set_goals(SlTuneView *self, Subject subject)
{
    box_clear(self->goals);
    goal_rows_add(self->goals, view_document(self), subject);
    // A stop is seldom wanted with an overshoot, which is the next likeliest goal.
    if (subject.metric == METRIC_SETTLE_TIME)
        goal_rows_add(self->goals, view_document(self), subject);
}

// Goals that the user has already tuned for stay.
static void take_over_sweep(SlTuneView *self)
{
    FinderContext *context = sl_finder_view_get_context(SL_FINDER_VIEW(self));
    g_autoptr(Search) sweep = g_steal_pointer(&context->last_sweep);
    const Scene *scene = sl_document_get_scene(view_document(self));
    if (!sweep || sweep->scene->units != scene->units)
        return;
    Subject subject = context->last_swept;
    if (!view_search(self) && !goal_rows_have(self->goals, subject.metric) &&
        group_follow(sweep->scene, scene, &subject.group))
        set_goals(self, subject);
    range_rows_set(self->ranges, view_document(self), &sweep->problem.ranges, sweep->scene);
    form_touch(self->ranges);
}

static void reset(SlFinderView *view, int group)
{
    SlTuneView *self = SL_TUNE_VIEW(view);
    set_goals(self, view_default_subject(self, group));
    box_clear(self->ranges);
    take_over_sweep(self);
}

static void follow(SlFinderView *view, const Scene *before)
{
    goal_rows_follow(SL_TUNE_VIEW(view)->goals, before);
    range_rows_follow(SL_TUNE_VIEW(view)->ranges, before);
    take_over_sweep(SL_TUNE_VIEW(view));
}

static bool review(SlFinderView *view)
{
    SlTuneView *self = SL_TUNE_VIEW(view);
    show_rows(self);
    return goal_rows_have(self->goals, METRIC_CATCH_RATE);
}

static const ViewKind KIND = {
    .verb = N_("Find Values"),
    .introduction =
        N_("Say what should happen. Steerlab looks for round values near the ones that you have."),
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
    gtk_widget_class_install_action(widget_class, "tune.keep-as-variant", "s", keep_as_variant);
    gtk_widget_class_install_action(widget_class, "tune.apply", NULL, apply);
}

static void sl_tune_view_init(SlTuneView *self)
{
    GtkBox *form = sl_finder_view_get_form(SL_FINDER_VIEW(self));
    self->goals = form_add_section(form, _("Goals"), _("Add Goal"), "tune.add-goal");
    self->ranges =
        form_add_section(form, _("Settings that may change"), _("Add Setting"), "tune.add-setting");
    self->automatic = paragraph_new(
        _("Steerlab will choose two that move the goal smoothly. Add your own with +."),
        "dim-label lead");
    gtk_box_append(form, self->automatic);
    self->card = g_object_new(SL_TYPE_ANSWER_CARD, NULL);
    sl_finder_view_set_results(SL_FINDER_VIEW(self), GTK_WIDGET(self->card));
}
