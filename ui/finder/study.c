#include "finder/study.h"

#include <glib/gi18n.h>

#include "finder/follow.h"
#include "scene/text.h"

Study *study_new(Scene *scene, gint64 steps, int count)
{
    Study *study = g_atomic_rc_box_new0(Study);
    study->job.threads = (int)g_get_num_processors();
    study->scene = scene;
    study->wish.experiment = (Experiment){scene, steps, count};
    return study;
}

Study *study_ref(Study *study)
{
    return g_atomic_rc_box_acquire(study);
}

static void study_clear(gpointer data)
{
    Study *study = data;
    g_clear_pointer(&study->trials, trials_free);
    g_clear_pointer(&study->sweep, sweep_free);
    g_clear_error(&study->error);
    scene_free(study->scene);
}

void study_unref(Study *study)
{
    g_atomic_rc_box_release_full(study, study_clear);
}

static gpointer run(gpointer data)
{
    g_autoptr(Study) study = data;
    study->work(study, &study->error);
    study->is_finished = true;
    return NULL;
}

void study_start(Study *study)
{
    g_thread_unref(g_thread_new("study", run, study_ref(study)));
}

bool study_holds_for(const Study *study, const Scene *scene)
{
    const Ranges *ranges = &study->wish.ranges;
    double values[MAX_RANGES];
    for (int i = 0; i < ranges->count; i++) {
        Address address = ranges->items[i].address;
        if (!address_follow(study->scene, scene, &address))
            return false;
        values[i] = setting_get(address.setting, address_owner(scene, address));
    }
    g_autoptr(Scene) moved = ranges_apply(ranges, study->scene, values, NULL);
    return moved && scene_equal(moved, scene);
}

bool study_apply(const Study *study, const double *values, Scene *scene, GError **error)
{
    for (int i = 0; i < study->wish.ranges.count; i++) {
        Address address = study->wish.ranges.items[i].address;
        g_autofree char *label = address_label(study->scene, address);
        if (!address_follow(study->scene, scene, &address))
            return input_fail(error, _("%s is no longer in the scene."), label);
        if (!address_set(scene, address, values[i], error))
            return false;
    }
    return true;
}
