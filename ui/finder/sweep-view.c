#include <glib/gi18n.h>

#include "common/file-dialog.h"
#include "common/message.h"
#include "common/widgets.h"
#include "draw/image-file.h"
#include "finder/chart-area.h"
#include "finder/defaults.h"
#include "finder/follow.h"
#include "finder/form.h"
#include "finder/item-picker.h"
#include "finder/range-row.h"
#include "finder/views.h"
#include "plot/sweep-plot.h"
#include "scene/text.h"

enum { CURVE_STEPS = 48, MAP_STEPS = 22, PICTURE_WIDTH = 800, PICTURE_HEIGHT = 600 };

struct _SlSweepView {
    SlFinderView parent;
    SweepPlot plot;
    Chart chart;
    GtkWidget *results;
    GtkBox *subject_line, *rows;
    SlItemPicker *subject;
    SlChartArea *area;
    GtkLabel *readout;
};

G_DEFINE_FINAL_TYPE(SlSweepView, sl_sweep_view, SL_TYPE_FINDER_VIEW)

// While the sweep is coarse, the cell under the cursor goes by the one whose color it has.
static int cell_at_hand(SlSweepView *self)
{
    return self->plot.cursor < 0 ? -1 : sweep_stand_in(self->plot.sweep, self->plot.cursor);
}

static char *readout_text(SlSweepView *self)
{
    const Search *search = view_search(self);
    int cell = cell_at_hand(self);
    if (cell < 0 && search->control.canceled)
        return g_strdup(
            _("Canceled, so parts are coarse or missing.\nClick to use a place's values."));
    if (cell < 0)
        return g_strdup(_("Click a place to use its values."));

    Subject subject = self->plot.subject;
    double values[MAX_RANGES],
        value = sweep_summary(search->sweep, cell, subject.group, subject.metric);
    sweep_cell_values(search->sweep, cell, values);
    GString *text = g_string_new(NULL);
    g_autofree char *label = metric_label(search->scene, subject.group, subject.metric);
    g_string_printf(text, "%s: %s\n", label,
                    figure_of_experiment(value, subject.metric, search->problem.experiment).text);
    for (int i = 0; i < search->problem.ranges.count; i++) {
        Address address = search->problem.ranges.items[i].address;
        g_string_append_printf(text, "%s%s %s", i ? " · " : "", _(address.setting->label),
                               figure_of_setting(values[i], address, search->scene->units).text);
    }
    return g_string_free(text, FALSE);
}

static void set_cursor(SlSweepView *self, int cell)
{
    self->plot.cursor = cell;
    g_autofree char *text = readout_text(self);
    sl_chart_area_update(self->area, self->readout, text);
}

static double present_value(SlSweepView *self, int range)
{
    const Scene *scene = sl_document_get_scene(view_document(self));
    Address address = view_search(self)->problem.ranges.items[range].address;
    return address_follow(view_search(self)->scene, scene, &address) ? address_get(scene, address)
                                                                     : NAN;
}

static void show(SlFinderView *view, bool is_new)
{
    SlSweepView *self = SL_SWEEP_VIEW(view);
    const Search *search = view_search(self);
    // Out of sight, the form may be behind the scene.
    if (!gtk_widget_get_mapped(GTK_WIDGET(self))) {
        self->plot.cursor = -1;
        return;
    }
    Subject subject = sl_item_picker_get_subject(self->subject);
    if (!group_follow(sl_document_get_scene(view_document(self)), search->scene, &subject.group))
        subject = subject_default(search->scene, search->problem.ranges.items[0].address.group);
    Point present = sweep_plot_place(search->sweep, present_value(self, 0),
                                     present_value(self, search->problem.ranges.count - 1));
    self->plot = (SweepPlot){search->sweep, subject, present, is_new ? -1 : self->plot.cursor};
    set_cursor(self, self->plot.cursor);
}

static void on_paint(SlSweepView *self, cairo_t *cr, const Box *bounds)
{
    self->plot.dark = style_is_dark();
    self->chart = sweep_plot_paint(&self->plot, cr, *bounds);
}

static void on_pointed(SlSweepView *self, const Point *pixel)
{
    if (!view_search(self) || !gtk_widget_get_mapped(GTK_WIDGET(self->area)))
        return;
    // A curve's null values stand above its frame.
    bool is_inside = pixel && box_contains(box_grown(self->chart.area, 24), *pixel);
    set_cursor(self, is_inside ? sweep_plot_nearest_cell(&self->plot,
                                                         chart_from_screen(&self->chart, *pixel))
                               : -1);
}

static void on_stepped(SlSweepView *self, int across, int up)
{
    const Ranges *ranges = &view_search(self)->problem.ranges;
    int cell = self->plot.cursor, steps[MAX_RANGES];
    sweep_cell_steps(self->plot.sweep,
                     cell >= 0 ? cell : sweep_plot_nearest_cell(&self->plot, self->plot.present),
                     steps);
    for (int i = 0; i < ranges->count; i++) {
        const Range *range = &ranges->items[i];
        int rank = range_rank_of_step(range, steps[i]) + (i ? up : across);
        steps[i] = range_step_of_rank(range, CLAMP(rank, 0, range->steps - 1));
    }
    set_cursor(self, sweep_cell_at(self->plot.sweep, steps));
}

static void on_chosen(SlSweepView *self)
{
    int cell = cell_at_hand(self);
    if (cell < 0)
        return;
    double values[MAX_RANGES];
    sweep_cell_values(self->plot.sweep, cell, values);
    sl_finder_view_apply(SL_FINDER_VIEW(self), values);
}

static void save_picture_as(GFile *file, gpointer data)
{
    SlSweepView *self = data;
    if (!file || !view_search(self))
        return;
    SweepPlot plot = self->plot;
    plot.cursor = -1;
    plot.dark = false;
    plot.title = sl_document_get_title(view_document(self));
    g_autoptr(GError) error = NULL;
    if (picture_save(file, PICTURE_WIDTH, PICTURE_HEIGHT, paint_sweep_picture, &plot, &error))
        message_toast(sl_finder_view_get_context(data)->workbench->toasts, _("Saved the sweep"));
    else
        message_show_error(GTK_WIDGET(self), _("Could Not Save the Picture"), error);
}

static void save_picture(GtkWidget *widget, const char *action, GVariant *parameter)
{
    g_autofree char *name = g_strconcat(_("sweep"), ".png", NULL);
    g_autoptr(GFile) folder = sl_document_dup_folder(view_document(widget));
    FileDialog request = {FILE_DIALOG_SAVE, _("Save Sweep as PNG or SVG"), folder, name, "png"};
    file_dialog_show(widget, request, save_picture_as, widget);
}

static bool work(Search *search, GError **error)
{
    return sweep_run(search->sweep, &search->control, error);
}

static bool plan(SlFinderView *view, Search *search, GError **error)
{
    Ranges *ranges = &search->problem.ranges;
    if (!range_rows_read(SL_SWEEP_VIEW(view)->rows, search->scene, ranges, error))
        return false;
    if (ranges->count == 0)
        return input_fail(error, _("Add a setting to vary, with the + button."));
    for (int i = 0; i < ranges->count; i++)
        ranges->items[i].steps =
            round_steps(&ranges->items[i], ranges->count == 1 ? CURVE_STEPS : MAP_STEPS);
    // With every metric at hand, another can be shown at once.
    search->sweep = sweep_new(search->problem.experiment, ranges, ALL_METRICS, error);
    search->work = work;
    FinderContext *context = sl_finder_view_get_context(view);
    g_clear_pointer(&context->last_sweep, search_unref);
    context->last_sweep = search_ref(search);
    context->last_swept = sl_item_picker_get_subject(SL_SWEEP_VIEW(view)->subject);
    return search->sweep;
}

static void add_setting(GtkWidget *widget, const char *action, GVariant *parameter)
{
    SlSweepView *self = SL_SWEEP_VIEW(widget);
    range_rows_add(self->rows, view_document(self),
                   sl_document_get_chosen_group(view_document(self)));
    form_enter_last_row(self->rows);
}

static void make_subject(SlSweepView *self, int group)
{
    if (self->subject)
        gtk_box_remove(self->subject_line, GTK_WIDGET(self->subject));
    Subject subject = view_default_subject(self, group);
    self->subject = sl_item_picker_new_for_subject(view_document(self), subject);
    g_signal_connect_swapped(self->subject, "picked", G_CALLBACK(sl_finder_view_refresh), self);
    gtk_box_append(self->subject_line, GTK_WIDGET(self->subject));
}

static void reset(SlFinderView *view, int group)
{
    SlSweepView *self = SL_SWEEP_VIEW(view);
    make_subject(self, group);
    box_clear(self->rows);
    range_rows_add(self->rows, view_document(self), group);
    range_rows_add(self->rows, view_document(self), group);
}

static void follow(SlFinderView *view, const Scene *before)
{
    SlSweepView *self = SL_SWEEP_VIEW(view);
    if (!sl_item_picker_follow(self->subject, before))
        make_subject(self, sl_document_get_chosen_group(view_document(self)));
    range_rows_follow(self->rows, before);
}

static bool review(SlFinderView *view)
{
    SlSweepView *self = SL_SWEEP_VIEW(view);
    form_limit_rows(self->rows, 2);
    return sl_item_picker_get_subject(self->subject).metric == METRIC_CATCH_RATE;
}

static const ViewKind KIND = {
    .verb = N_("Run Sweep"),
    .introduction = N_("Try the whole range of one setting, for a curve, or of two, for "
                       "a map. Then click the place that you like."),
    .shows_unfinished = true,
    .reset = reset,
    .follow = follow,
    .review = review,
    .plan = plan,
    .show = show,
};

static void sl_sweep_view_class_init(SlSweepViewClass *class)
{
    SL_FINDER_VIEW_CLASS(class)->kind = &KIND;

    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    gtk_widget_class_install_action(widget_class, "sweep.add-setting", NULL, add_setting);
    gtk_widget_class_install_action(widget_class, "sweep.save-picture", NULL, save_picture);
    g_type_ensure(SL_TYPE_CHART_AREA);
    gtk_widget_class_set_template_from_resource(widget_class, "/app/steerlab/finder/sweep-view.ui");
    gtk_widget_class_bind_template_child(widget_class, SlSweepView, results);
    gtk_widget_class_bind_template_child(widget_class, SlSweepView, subject_line);
    gtk_widget_class_bind_template_child(widget_class, SlSweepView, area);
    gtk_widget_class_bind_template_child(widget_class, SlSweepView, readout);
    gtk_widget_class_bind_template_callback(widget_class, on_paint);
    gtk_widget_class_bind_template_callback(widget_class, on_pointed);
    gtk_widget_class_bind_template_callback(widget_class, on_stepped);
    gtk_widget_class_bind_template_callback(widget_class, on_chosen);
}

static void sl_sweep_view_init(SlSweepView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    widget_name_from_tooltips(self->results);
    sl_finder_view_set_results(SL_FINDER_VIEW(self), self->results);
    GtkBox *form = sl_finder_view_get_form(SL_FINDER_VIEW(self));
    gtk_box_append(form, GTK_WIDGET(self->subject_line));
    self->rows =
        form_add_section(form, _("As these change"), _("Add Setting"), "sweep.add-setting");
}
