#include "analysis/report.h"

#include "common/background-task.h"
#include "lab/cost.h"

enum {
    QUIET_MS = 200,    // Findings wait for a slider to pause.
    MOST_MEASURED = 8, // Seconds of work.
};

// Seconds of work. The figures of a quicker run may stay up until the next ones replace them.
static const double MOST_UNNOTICED = 0.25;

typedef struct {
    GArray *runs;                     ///< GhostScene: the present scene, then the ghosts.
    double *values[MAX_VARIANTS + 1]; ///< By group, then metric. NULL for no run.
    double seconds;
} Measures;

typedef struct {
    Scene *scene;
    double seconds;
    Findings *findings;
} Diagnosis;

struct _SlReport {
    GObject parent;
    SlSession *session;
    BackgroundTask measuring, diagnosing;
    guint quiet;
    Scene *asked; // What the latest requests were for.
    GArray *asked_ghosts;
    Measures *measures;
    Findings *findings;
};

enum { MEASURED, DIAGNOSED, N_SIGNALS };
static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE(SlReport, sl_report, G_TYPE_OBJECT)

static gpointer prepare_measures(gpointer owner)
{
    SlReport *self = owner;
    Measures measures = {ghost_scenes_new(), .seconds = sl_report_get_seconds(self)};
    ghost_scenes_set(measures.runs, self->asked_ghosts);
    g_array_prepend_vals(measures.runs, &(GhostScene){NULL, scene_copy(self->asked)}, 1);
    return g_memdup2(&measures, sizeof measures);
}

static double *measure(const Scene *scene, double seconds, GCancellable *cancellable)
{
    if (measured_run_cost(scene, seconds) > MOST_MEASURED)
        return NULL;
    g_autoptr(World) world = world_new(scene);
    g_autoptr(Meter) meter = meter_new(world, ALL_METRICS);
    while (world_steps(world) < llround(seconds * scene->rate) &&
           !g_cancellable_is_cancelled(cancellable)) {
        world_step(world, NULL);
        meter_observe(meter, world);
    }
    double *values = g_new(double, (size_t)scene->n_groups *N_RUN_METRICS);
    for (int i = 0; i < scene->n_groups * N_RUN_METRICS; i++)
        values[i] = meter_value(meter, i / N_RUN_METRICS, 0, i % N_RUN_METRICS);
    return values;
}

static void work_measures(gpointer data, GCancellable *cancellable)
{
    Measures *measures = data;
    for (guint i = 0; i < measures->runs->len; i++)
        measures->values[i] = measure(g_array_index(measures->runs, GhostScene, i).scene,
                                      measures->seconds, cancellable);
}

static void measures_free(gpointer data)
{
    Measures *measures = data;
    for (guint i = 0; i < measures->runs->len; i++)
        g_free(measures->values[i]);
    g_array_unref(measures->runs);
    g_free(measures);
}

static void finish_measures(gpointer owner, gpointer data)
{
    SlReport *self = owner;
    g_clear_pointer(&self->measures, measures_free);
    self->measures = data;
    g_signal_emit(self, signals[MEASURED], 0);
}

static void drop_measures(SlReport *self)
{
    background_task_cancel(&self->measuring);
    g_clear_pointer(&self->measures, measures_free);
}

static void ask_for_measures(SlReport *self)
{
    if (measured_run_cost(self->asked, sl_report_get_seconds(self)) > MOST_UNNOTICED)
        drop_measures(self);
    background_task_request(&self->measuring);
}

static gpointer prepare_diagnosis(gpointer owner)
{
    Diagnosis run = {scene_copy(SL_REPORT(owner)->asked), sl_report_get_seconds(owner)};
    return g_memdup2(&run, sizeof run);
}

static void work_diagnosis(gpointer data, GCancellable *cancellable)
{
    Diagnosis *run = data;
    run->findings = findings_new(run->scene, run->seconds, cancellable);
}

static void diagnosis_free(gpointer data)
{
    Diagnosis *run = data;
    scene_free(run->scene);
    findings_free(run->findings);
    g_free(run);
}

static void finish_diagnosis(gpointer owner, gpointer data)
{
    SlReport *self = owner;
    findings_free(self->findings);
    self->findings = g_steal_pointer(&((Diagnosis *)data)->findings);
    diagnosis_free(data);
    g_signal_emit(self, signals[DIAGNOSED], 0);
}

static void on_quiet(gpointer data)
{
    SlReport *self = data;
    self->quiet = 0;
    background_task_request(&self->diagnosing);
}

static void forget(SlReport *self)
{
    drop_measures(self);
    background_task_cancel(&self->diagnosing);
    g_clear_handle_id(&self->quiet, g_source_remove);
    g_clear_pointer(&self->asked, scene_free);
    g_array_set_size(self->asked_ghosts, 0);
    g_clear_pointer(&self->findings, findings_free);
}

static bool ghosts_equal(const GArray *a, const GArray *b)
{
    bool equal = a->len == b->len;
    for (guint i = 0; equal && i < a->len; i++)
        equal = scene_equal(g_array_index(a, GhostScene, i).scene,
                            g_array_index(b, GhostScene, i).scene);
    return equal;
}

static void on_changed(SlReport *self)
{
    if (!sl_session_is_open(self->session)) {
        forget(self);
        return;
    }
    const Scene *scene = sl_session_get_scene(self->session);
    const GArray *ghosts = sl_session_get_ghosts(self->session);
    bool is_new = !self->asked || !scene_equal(self->asked, scene);
    if (is_new || !ghosts_equal(self->asked_ghosts, ghosts)) {
        g_clear_pointer(&self->asked, scene_free);
        self->asked = scene_copy(scene);
        ghost_scenes_set(self->asked_ghosts, ghosts);
        ask_for_measures(self);
    }
    if (is_new) {
        background_task_cancel(&self->diagnosing);
        g_clear_handle_id(&self->quiet, g_source_remove);
        self->quiet = g_timeout_add_once(QUIET_MS, on_quiet, self);
        g_signal_emit(self, signals[DIAGNOSED], 0);
    }
}

SlReport *sl_report_new(SlSession *session)
{
    static const BackgroundTaskType MEASURING = {prepare_measures, work_measures, finish_measures,
                                                 measures_free};
    static const BackgroundTaskType DIAGNOSING = {prepare_diagnosis, work_diagnosis,
                                                  finish_diagnosis, diagnosis_free};
    SlReport *self = g_object_new(SL_TYPE_REPORT, NULL);
    self->session = g_object_ref(session);
    self->asked_ghosts = ghost_scenes_new();
    self->measuring = (BackgroundTask){&MEASURING, self};
    self->diagnosing = (BackgroundTask){&DIAGNOSING, self};
    g_signal_connect_object(session, "changed", G_CALLBACK(on_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(sl_session_get_document(session), "loaded", G_CALLBACK(forget), self,
                            G_CONNECT_SWAPPED);
    return self;
}

double sl_report_get_seconds(SlReport *self)
{
    const Take *take = sl_session_get_scene(self->session)->take;
    return take ? (double)take->n_steps / take->rate : 10;
}

bool sl_report_can_measure(SlReport *self)
{
    const Scene *scene = sl_session_get_scene(self->session);
    return measured_run_cost(scene, sl_report_get_seconds(self)) <= MOST_MEASURED;
}

Figure sl_report_get_figure(SlReport *self, int group, Metric metric, int run)
{
    const Scene *scene = self->measures && run < (int)self->measures->runs->len
                             ? g_array_index(self->measures->runs, GhostScene, run).scene
                             : NULL;
    // Groups may have come or gone since the run.
    int measured =
        scene ? scene_find_same_group(scene, sl_session_get_scene(self->session), group) : -1;
    if (measured < 0)
        return (Figure){"…"};
    const double *values = self->measures->values[run];
    if (!values || !metric_applies(scene, measured, metric))
        return figure_of(NAN, QUANTITY_NONE, UNITS_METERS);
    return figure_of_run(values[measured * N_RUN_METRICS + metric], metric, scene->units,
                         self->measures->seconds);
}

const Findings *sl_report_get_findings(SlReport *self)
{
    return self->findings;
}

bool sl_report_is_diagnosing(SlReport *self)
{
    return self->quiet || self->diagnosing.running;
}

static void finalize(GObject *object)
{
    forget(SL_REPORT(object));
    g_array_unref(SL_REPORT(object)->asked_ghosts);
    g_object_unref(SL_REPORT(object)->session);
    G_OBJECT_CLASS(sl_report_parent_class)->finalize(object);
}

static void sl_report_class_init(SlReportClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    signals[MEASURED] = g_signal_new("measured", SL_TYPE_REPORT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                     NULL, G_TYPE_NONE, 0);
    signals[DIAGNOSED] = g_signal_new("diagnosed", SL_TYPE_REPORT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                      NULL, G_TYPE_NONE, 0);
}

static void sl_report_init(SlReport *self) {}
