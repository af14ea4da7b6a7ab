#include "finder/search.h"

#include <glib/gi18n.h>

#include "finder/follow.h"
#include "scene/text.h"

Search *search_new(Scene *scene, gint64 steps, int count)
{
    Search *search = g_atomic_rc_box_new0(Search);
    search->control.threads = (int)g_get_num_processors();
    search->scene = scene;
    search->problem.experiment = (Experiment){scene, steps, count};
    return search;
}

Search *search_ref(Search *search)
{
    return g_atomic_rc_box_acquire(search);
}

static void search_clear(gpointer data)
{
    Search *search = data;
    g_clear_pointer(&search->trials, trials_free);
    g_clear_pointer(&search->comparison, comparison_free);
    g_clear_pointer(&search->sweep, sweep_free);
    g_clear_error(&search->error);
    scene_free(search->scene);
}

void search_unref(gpointer search)
{
    g_atomic_rc_box_release_full(search, search_clear);
}

static void on_canceled(GCancellable *cancellable, Search *search)
{
    search->control.canceled = true;
}

void search_work(gpointer data, GCancellable *cancellable)
{
    Search *search = data;
    gulong handler = g_cancellable_connect(cancellable, G_CALLBACK(on_canceled), search, NULL);
    search->work(search, &search->error);
    g_cancellable_disconnect(cancellable, handler);
}

// Sweeps and Tune run only the numbers in use, so keeping those as a variant outdates nothing.
static Scene *without_variants(const Scene *scene)
{
    Scene *copy = scene_copy(scene);
    for (int group = 0; group < copy->n_groups; group++) {
        Preset *preset = &copy->groups[group].preset;
        preset->n_variants = preset->n_overrides = preset->variant = 0;
    }
    return copy;
}

bool search_holds_for(const Search *search, const Scene *scene)
{
    const Ranges *ranges = &search->problem.ranges;
    if (ranges->count == 0)
        return scene_equal(search->scene, scene);
    double values[MAX_RANGES];
    for (int i = 0; i < ranges->count; i++) {
        Address address = ranges->items[i].address;
        if (!address_follow(search->scene, scene, &address))
            return false;
        values[i] = setting_get(address.setting, address_owner(scene, address));
    }
    g_autoptr(Scene) searched = without_variants(search->scene);
    g_autoptr(Scene) present = without_variants(scene);
    g_autoptr(Scene) moved = ranges_apply(ranges, searched, values, NULL);
    return moved && scene_equal(moved, present);
}

bool search_apply(const Search *search, const double *values, Scene *scene, GError **error)
{
    for (int i = 0; i < search->problem.ranges.count; i++) {
        Address address = search->problem.ranges.items[i].address;
        g_autofree char *label = address_label(search->scene, address);
        if (!address_follow(search->scene, scene, &address))
            return input_fail(error, _("%s is no longer in the scene."), label);
        if (!address_set(scene, address, values[i], error))
            return false;
    }
    return true;
}
