#include "analysis/takes.h"

#include <glib/gi18n.h>

#include "common/message.h"
#include "draw/labels.h"
#include "draw/shapes.h"
#include "lab/figure.h"
#include "lab/recorder.h"
#include "scene/edit-take.h"
#include "scene/edit.h"

enum { COUNT_FROM = 3, COUNT_MS = 700, DIGIT_SCALE = 7 };

struct _SlTakes {
    GObject parent;
    const Workbench *workbench;
    GSimpleAction *record, *loop, *remove;
    Recorder *recorder;
    guint ending, counting;
    int count; ///< What the countdown shows; 0 when there is none.
};

G_DEFINE_FINAL_TYPE(SlTakes, sl_takes, G_TYPE_OBJECT)

static void refresh(SlTakes *self)
{
    bool is_busy = self->recorder || self->count > 0;
    bool has_take = sl_document_get_scene(self->workbench->document)->take && !is_busy;
    bool plays_take = sl_player_plays_take(self->workbench->player);
    g_simple_action_set_state(self->record, g_variant_new_boolean(is_busy));
    g_simple_action_set_state(self->loop, g_variant_new_boolean(plays_take));
    g_simple_action_set_enabled(self->loop, has_take);
    g_simple_action_set_enabled(self->remove, has_take);
}

static void set_take(SlTakes *self, Take *take)
{
    Scene *scene = scene_copy(sl_document_get_scene(self->workbench->document));
    scene_set_take(scene, take);
    scene_mend_take(scene);
    sl_document_edit(self->workbench->document, scene, NULL);
}

static void set_looping(SlTakes *self, bool looping)
{
    g_object_set(self->workbench->player, "plays-take", looping, NULL);
    if (looping)
        sl_player_restart(self->workbench->player);
}

static void drop_recording(SlTakes *self)
{
    g_clear_pointer(&self->recorder, recorder_free);
    g_clear_handle_id(&self->counting, g_source_remove);
    self->count = 0;
    sl_canvas_redraw(self->workbench->canvas);
    g_clear_handle_id(&self->ending, g_source_remove);
    g_object_set(self->workbench->player, "recording", false, NULL);
    refresh(self);
}

void sl_takes_finish(SlTakes *self)
{
    if (self->count > 0)
        drop_recording(self);
    if (!self->recorder)
        return;
    g_autoptr(Take) take = recorder_take(self->recorder);
    drop_recording(self);
    if (!take) {
        message_toast(self->workbench->toasts,
                      _("Nothing was dragged or steered, so there is no take"));
        return;
    }
    set_take(self, take);
    set_looping(self, true);
    message_toast(self->workbench->toasts, _("Looping a take of %s s, kept in the scene"),
                  figure_plain((double)take->n_steps / take->rate).text);
}

static void end_recording(gpointer data)
{
    SL_TAKES(data)->ending = 0;
    sl_takes_finish(data);
}

static void on_stepped(SlTakes *self, const Input *input)
{
    if (!self->recorder || self->ending)
        return;
    SlPlayer *player = self->workbench->player;
    int rate = sl_player_get_shown(player).frame->scene->rate;
    // Others are still hearing of this step, so the restart has to wait.
    if (!input || !recorder_add(self->recorder, sl_player_get_steps(player) - 1, rate, input))
        self->ending = g_timeout_add_once(0, end_recording, self);
}

static void paint_count(SlTakes *self, cairo_t *cr, const View *view, GArray *taken)
{
    if (self->count == 0)
        return;
    cairo_save(cr);
    cairo_translate(cr, view->width / 2.0, view->height / 4.0);
    cairo_scale(cr, DIGIT_SCALE, DIGIT_SCALE);
    g_autoptr(PangoLayout) digit = text_new(cr, figure_plain(self->count).text, true);
    text_show(cr, digit, point_scale(text_size(digit), -0.5), theme_colors(view->dark)->pencil);
    cairo_restore(cr);
}

static void stop_counting(SlTakes *self)
{
    g_clear_handle_id(&self->counting, g_source_remove);
}

static gboolean count_down(gpointer data)
{
    SlTakes *self = data;
    sl_canvas_redraw(self->workbench->canvas);
    if (--self->count > 0)
        return G_SOURCE_CONTINUE;
    self->counting = 0;
    self->recorder = recorder_new(sl_document_get_scene(self->workbench->document)->rate);
    g_object_set(self->workbench->player, "recording", true, "plays-take", false, "playing", true,
                 NULL);
    sl_player_restart(self->workbench->player);
    return G_SOURCE_REMOVE;
}

// The run waits at its start, so that a hand has time to get to the agent or the keys.
static void on_record(SlTakes *self)
{
    if (self->recorder || self->count > 0) {
        sl_takes_finish(self);
        return;
    }
    g_action_group_change_action_state(G_ACTION_GROUP(self->workbench->window), "analyze",
                                       g_variant_new_boolean(true));
    g_object_set(self->workbench->player, "playing", false, NULL);
    sl_player_restart(self->workbench->player);
    self->count = COUNT_FROM;
    self->counting = g_timeout_add(COUNT_MS, count_down, self);
    refresh(self);
}

static void on_loop(SlTakes *self, GVariant *state)
{
    set_looping(self, g_variant_get_boolean(state));
}

static void on_remove(SlTakes *self)
{
    set_take(self, NULL);
}

static GSimpleAction *add_action(SlTakes *self, const char *name, GVariant *state,
                                 const char *signal, GCallback handler)
{
    GSimpleAction *action = g_simple_action_new_stateful(name, NULL, state);
    g_signal_connect_object(action, signal, handler, self, G_CONNECT_SWAPPED);
    g_action_map_add_action(G_ACTION_MAP(self->workbench->window), G_ACTION(action));
    return action;
}

SlTakes *sl_takes_new(const Workbench *workbench)
{
    SlTakes *self = g_object_new(SL_TYPE_TAKES, NULL);
    self->workbench = workbench;
    self->record =
        add_action(self, "record", g_variant_new_boolean(false), "activate", G_CALLBACK(on_record));
    self->loop = add_action(self, "loop-take", g_variant_new_boolean(false), "change-state",
                            G_CALLBACK(on_loop));
    self->remove = add_action(self, "remove-take", NULL, "activate", G_CALLBACK(on_remove));
    g_signal_connect_object(workbench->canvas, "paint", G_CALLBACK(paint_count), self,
                            G_CONNECT_SWAPPED);
    // Nothing may count down in a window that is gone.
    g_signal_connect_object(workbench->canvas, "unrealize", G_CALLBACK(stop_counting), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(workbench->player, "stepped", G_CALLBACK(on_stepped), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(workbench->player, "notify::plays-take", G_CALLBACK(refresh), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(workbench->document, "changed", G_CALLBACK(refresh), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(workbench->document, "loaded", G_CALLBACK(drop_recording), self,
                            G_CONNECT_SWAPPED);
    refresh(self);
    return self;
}

static void finalize(GObject *object)
{
    SlTakes *self = SL_TAKES(object);
    recorder_free(self->recorder);
    stop_counting(self);
    g_clear_handle_id(&self->ending, g_source_remove);
    g_object_unref(self->record);
    g_object_unref(self->loop);
    g_object_unref(self->remove);
    G_OBJECT_CLASS(sl_takes_parent_class)->finalize(object);
}

static void sl_takes_class_init(SlTakesClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void sl_takes_init(SlTakes *self) {}
