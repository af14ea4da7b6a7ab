#include "shell/pictures.h"

#include <glib/gi18n.h>
#include <math.h>

#include "common/background-task.h"
#include "common/file-dialog.h"
#include "common/message.h"
#include "common/widgets.h"

enum { USUAL_SECONDS = 8 };

typedef struct {
    const Workbench *workbench;
    BackgroundTask task;
    double seconds;
    GFile *file;    ///< Only while the task is being requested.
    GtkWidget *bar; ///< Only while it runs.
    GtkProgressBar *progress;
} Pictures;

typedef struct {
    GFile *file;
    Scene *scene;
    ShownRun run;
    int width, height, progress;
    GError *error;
} Clip;

static gpointer prepare_clip(gpointer owner)
{
    Pictures *self = owner;
    Clip *clip = g_new0(Clip, 1);
    clip->file = g_object_ref(self->file);
    clip->run =
        sl_canvas_get_run(self->workbench->canvas, self->seconds, &clip->width, &clip->height);
    clip->run.scene = clip->scene = scene_copy(clip->run.scene);
    return clip;
}

static void write_clip(gpointer data, GCancellable *cancellable)
{
    Clip *clip = data;
    clip_save(clip->file, clip->width, clip->height, &clip->run, &clip->progress, cancellable,
              &clip->error);
}

static void clip_free(gpointer data)
{
    Clip *clip = data;
    g_object_unref(clip->file);
    scene_free(clip->scene);
    g_clear_error(&clip->error);
    g_free(clip);
}

static void show_progress(gpointer owner, gpointer data)
{
    Clip *clip = data;
    gtk_progress_bar_set_fraction(((Pictures *)owner)->progress,
                                  g_atomic_int_get(&clip->progress) / 1000.0);
}

static void report(Pictures *self, GFile *file, const GError *error)
{
    g_autofree char *path = g_file_get_parse_name(file);
    g_autofree char *name = g_path_get_basename(path);
    if (error)
        message_show_error(GTK_WIDGET(self->workbench->window), _("Could Not Save"), error);
    else
        message_toast(self->workbench->toasts, _("Saved “%s”"), name);
}

static void enable_clips(Pictures *self, bool enabled)
{
    GAction *action =
        g_action_map_lookup_action(G_ACTION_MAP(self->workbench->window), "save-clip");
    g_simple_action_set_enabled(G_SIMPLE_ACTION(action), enabled);
}

static void end_clip(Pictures *self)
{
    background_task_cancel(&self->task);
    if (!self->bar)
        return;
    gtk_box_remove(self->workbench->notices, g_steal_pointer(&self->bar));
    enable_clips(self, true);
}

static void finish_clip(gpointer owner, gpointer data)
{
    Clip *clip = data;
    end_clip(owner);
    report(owner, clip->file, clip->error);
    clip_free(clip);
}

static const BackgroundTaskType SAVING_CLIP = {prepare_clip, write_clip, finish_clip, clip_free,
                                               show_progress};

static void show_bar(Pictures *self)
{
    self->bar = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
    gtk_widget_add_css_class(self->bar, "notice");
    self->progress =
        g_object_new(GTK_TYPE_PROGRESS_BAR, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
    widget_set_name(self->progress, _("Clip Progress"));
    GtkWidget *cancel = gtk_button_new_with_label(_("Cancel"));
    widget_set_name(cancel, _("Cancel Clip"));
    g_signal_connect_swapped(cancel, "clicked", G_CALLBACK(end_clip), self);
    gtk_box_append(GTK_BOX(self->bar), gtk_label_new(_("Saving the clip…")));
    gtk_box_append(GTK_BOX(self->bar), GTK_WIDGET(self->progress));
    gtk_box_append(GTK_BOX(self->bar), cancel);
    gtk_box_append(self->workbench->notices, self->bar);
}

static void on_clip_file_chosen(GFile *file, gpointer data)
{
    Pictures *self = data;
    if (!file)
        return;
    self->file = file;
    background_task_request(&self->task);
    enable_clips(self, false);
    show_bar(self);
}

static void on_picture_file_chosen(GFile *file, gpointer data)
{
    Pictures *self = data;
    g_autoptr(GError) error = NULL;
    if (!file)
        return;
    sl_canvas_save_picture(self->workbench->canvas, file, &error);
    report(self, file, error);
}

static void choose_file(Pictures *self, const char *title, const char *suffix, FileChosen chosen)
{
    SlDocument *document = self->workbench->document;
    g_autofree char *name = sl_document_suggest_name(document, suffix);
    g_autoptr(GFile) folder = sl_document_dup_folder(document);
    file_dialog_show(GTK_WIDGET(self->workbench->window),
                     (FileDialog){FILE_DIALOG_SAVE, title, folder, name, suffix}, chosen, self);
}

static void save_picture(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    choose_file(self, _("Save Picture"), "png", on_picture_file_chosen);
}

static void on_length_chosen(AdwMessageDialog *dialog, const char *answer, Pictures *self)
{
    GtkSpinButton *seconds = GTK_SPIN_BUTTON(adw_message_dialog_get_extra_child(dialog));
    gtk_spin_button_update(seconds);
    self->seconds = gtk_spin_button_get_value(seconds);
    choose_file(self, _("Save Clip"), "gif", on_clip_file_chosen);
}

static void save_clip(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    Pictures *self = data;
    const Take *take = sl_document_get_scene(self->workbench->document)->take;
    AdwMessageDialog *dialog =
        message_new(GTK_WIDGET(self->workbench->window), _("How Many Seconds?"),
                    _("The clip is a looping GIF of the run from its start, as the canvas shows "
                      "it. To have your own moves in it, record them first."));
    message_add_answer(dialog, "save", _("_Save…"), ADW_RESPONSE_SUGGESTED);
    GtkWidget *seconds = gtk_spin_button_new_with_range(1, MAX_CLIP_SECONDS, 1);
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(seconds),
                              take ? ceil((double)take->n_steps / take->rate) : self->seconds);
    gtk_widget_set_halign(seconds, GTK_ALIGN_CENTER);
    widget_set_name(seconds, _("Seconds"));
    adw_message_dialog_set_extra_child(dialog, seconds);
    g_signal_connect(dialog, "response::save", G_CALLBACK(on_length_chosen), self);
    gtk_window_present(GTK_WINDOW(dialog));
}

void pictures_attach(const Workbench *workbench)
{
    static const GActionEntry actions[] = {{"save-picture", save_picture},
                                           {"save-clip", save_clip}};
    Pictures *self = g_new(Pictures, 1);
    *self = (Pictures){workbench, {&SAVING_CLIP, self}, USUAL_SECONDS};
    g_action_map_add_action_entries(G_ACTION_MAP(workbench->window), actions, G_N_ELEMENTS(actions),
                                    self);
    g_object_set_data_full(G_OBJECT(workbench->window), "pictures", self, g_free);
    g_signal_connect_swapped(workbench->window, "unrealize", G_CALLBACK(background_task_cancel),
                             &self->task);
}
