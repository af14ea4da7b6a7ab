#include "panel/apply-preset.h"

#include <glib/gi18n.h>
#include <math.h>

#include "canvas/free-place.h"
#include "common/message.h"
#include "common/widgets.h"
#include "scene/edit.h"
#include "scene/owners.h"
#include "scene/tile-size.h"

/// Which of the scene's groups or paths stands for one that it lacks.
typedef struct {
    const char *missing;
    bool is_path;
    AdwComboRow *row; ///< Its last item stands for none.
} Question;

typedef struct {
    SlDocument *document;
    NamedPreset preset;
    const char *group; ///< NULL adds a group.
    int n_questions;
    Question questions[MAX_TARGETS]; ///< A behavior with a path has no target.
} Request;

/// Spreads new groups along a spiral, so that none hides another, and keeps them out of walls.
static Point free_spot(const Scene *scene, const NamedPreset *preset)
{
    double angle = 2.4 * scene->n_groups;
    double reach = 0.4 * sqrt(scene->n_groups / (scene->n_groups + 3.0));
    double grid = pow(10, floor(log10(fmin(scene->size.x, scene->size.y))) - 1);
    Point offset = {round(cos(angle) * reach * scene->size.x / grid) * grid,
                    round(sin(angle) * reach * scene->size.y / grid) * grid};
    g_autoptr(Solids) solids = solids_for(scene, NULL);
    g_autoptr(GArray) taken = g_array_new(false, false, sizeof(Point));
    for (int group = 0; group < scene->n_groups; group++)
        if (scene->groups[group].at)
            g_array_append_vals(taken, scene->groups[group].at->points,
                                MIN(scene->groups[group].at->count, 1));
    return free_place_near(scene, solids, taken, point_add(scene->center, offset),
                           preset->preset.body.radius * units_ratio(preset->units, scene->units));
}

static void apply(Request *request)
{
    Scene *scene = scene_copy(sl_document_get_scene(request->document));
    g_autoptr(GError) error = NULL;
    if (request->preset.units == UNITS_METERS)
        preset_rescale(&request->preset.preset, tile_scale(scene), false, NULL);
    int group = request->group ? scene_find_group(scene, request->group)
                               : scene_add_group(scene, request->preset.name,
                                                 free_spot(scene, &request->preset), &error);
    if (group >= 0) {
        // A flock's preset may name its own group, which now has another name.
        if (scene_find_group(scene, request->preset.name) < 0)
            preset_replace_group(&request->preset.preset, request->preset.name,
                                 scene->groups[group].name);
        scene_apply_preset(scene, group, &request->preset, &error);
    }
    sl_document_edit(request->document, scene, error);
    if (!error && group >= 0)
        sl_document_choose_group(request->document, group);
}

static void on_answered(Request *request)
{
    for (int i = 0; i < request->n_questions; i++) {
        const Question *question = &request->questions[i];
        GListModel *names = adw_combo_row_get_model(question->row);
        guint answer = adw_combo_row_get_selected(question->row);
        const char *name =
            answer + 1 < g_list_model_get_n_items(names)
                ? g_intern_string(gtk_string_list_get_string(GTK_STRING_LIST(names), answer))
                : NULL;
        (question->is_path ? preset_replace_path : preset_replace_group)(&request->preset.preset,
                                                                         question->missing, name);
    }
    apply(request);
}

static GtkStringList *list_stand_ins(const Request *request, bool is_path)
{
    const Scene *scene = sl_document_get_scene(request->document);
    GtkStringList *names = gtk_string_list_new(NULL);
    for (int i = 0; is_path && i < scene->n_paths; i++)
        gtk_string_list_append(names, scene->paths[i].name);
    for (int i = 0; !is_path && i < scene->n_groups; i++)
        if (scene->groups[i].name != request->group)
            gtk_string_list_append(names, scene->groups[i].name);
    gtk_string_list_append(names, is_path ? _("None") : _("Nobody"));
    return names;
}

static void add_questions(Request *request, GtkListBox *rows, bool is_path)
{
    const Scene *scene = sl_document_get_scene(request->document);
    const Preset *preset = &request->preset.preset;
    g_autofree const char **missing =
        is_path ? preset_missing_paths(preset, scene) : preset_missing_groups(preset, scene);
    g_autoptr(GtkStringList) names = list_stand_ins(request, is_path);
    if (g_list_model_get_n_items(G_LIST_MODEL(names)) == 1)
        return;

    guint n_asked = 0, last = g_list_model_get_n_items(G_LIST_MODEL(names)) - 1;
    for (const char **name = missing; *name; name++) {
        if (!is_path && *name == request->preset.name)
            continue;
        AdwComboRow *row = g_object_new(ADW_TYPE_COMBO_ROW, "use-markup", FALSE, "model", names,
                                        "subtitle", is_path ? _("Path") : _("Group"), NULL);
        adw_preferences_row_set_title(ADW_PREFERENCES_ROW(row), *name);
        // Two names in a preset seldom mean the same group.
        adw_combo_row_set_selected(row, MIN(n_asked, last));
        n_asked++;
        widget_set_name(row, *name);
        gtk_list_box_append(rows, GTK_WIDGET(row));
        request->questions[request->n_questions++] = (Question){*name, is_path, row};
    }
}

static void ask_and_apply(GtkWidget *parent, SlDocument *document, const NamedPreset *preset,
                          const char *group)
{
    g_autofree Request *request = g_new(Request, 1);
    *request = (Request){document, *preset, group};
    g_autoptr(GtkListBox) rows =
        g_object_ref_sink(g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE,
                                       "css-classes", (const char *[]){"boxed-list", NULL}, NULL));
    add_questions(request, rows, false);
    add_questions(request, rows, true);
    if (request->n_questions == 0) {
        apply(request);
        return;
    }

    g_autofree char *body = g_strdup_printf(
        _("“%s” refers to names that this scene lacks. Choose what stands for each."),
        preset->name);
    AdwMessageDialog *dialog = message_new(parent, _("Choose Targets"), body);
    message_add_answer(dialog, "apply", _("_Apply"), ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_extra_child(
        dialog,
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", rows, "hscrollbar-policy", GTK_POLICY_NEVER,
                     "propagate-natural-height", TRUE, "max-content-height", 300, "css-classes",
                     (const char *[]){"stand-ins", NULL}, NULL));
    g_signal_connect_swapped(dialog, "response::apply", G_CALLBACK(on_answered), request);
    g_object_set_data_full(G_OBJECT(dialog), "request", g_steal_pointer(&request), g_free);
    gtk_window_present(GTK_WINDOW(dialog));
}

void apply_preset_to_chosen_group(GtkWidget *parent, SlDocument *document,
                                  const NamedPreset *preset)
{
    int group = sl_document_get_chosen_group(document);
    ask_and_apply(parent, document, preset,
                  group < 0 ? NULL : sl_document_get_scene(document)->groups[group].name);
}

void apply_preset_to_new_group(GtkWidget *parent, SlDocument *document, const NamedPreset *preset)
{
    ask_and_apply(parent, document, preset, NULL);
}
