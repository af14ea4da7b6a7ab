#include "analysis/analysis.h"

#include <glib/gi18n.h>

#include "analysis/pane.h"
#include "analysis/plot-area.h"
#include "analysis/preview.h"
#include "analysis/results-page.h"
#include "analysis/takes.h"
#include "common/file-dialog.h"
#include "common/message.h"

typedef struct {
    const Workbench *workbench;
    SlSession *session;
    SlReport *report;
    SlPreview *preview;
    SlTakes *takes;
    AdwViewStackPage *page; ///< NULL until first opened.
} Analysis;

static GSimpleAction *action_named(const Analysis *analysis, const char *name)
{
    return G_SIMPLE_ACTION(
        g_action_map_lookup_action(G_ACTION_MAP(analysis->workbench->window), name));
}

static void refresh_actions(Analysis *analysis)
{
    const Scene *pinned = sl_session_get_pinned(analysis->session);
    bool is_open = sl_session_is_open(analysis->session);
    g_simple_action_set_state(action_named(analysis, "pin"), g_variant_new_boolean(pinned != NULL));
    g_simple_action_set_enabled(action_named(analysis, "restore-pinned"),
                                pinned &&
                                    !scene_equal(pinned, sl_session_get_scene(analysis->session)));
    g_simple_action_set_enabled(action_named(analysis, "pin"), is_open);
    g_simple_action_set_enabled(action_named(analysis, "show-results"), is_open);
    g_simple_action_set_enabled(action_named(analysis, "save-plots"), is_open);
}

// The views only borrow the session, so that one which GTK keeps too long does not keep a world.
static void build_views(Analysis *analysis)
{
    const Workbench *workbench = analysis->workbench;
    adw_bin_set_child(workbench->bottom, sl_pane_new(analysis->session, analysis->report));
    analysis->page = adw_view_stack_add_titled_with_icon(
        workbench->side_pages, sl_results_page_new(analysis->session, analysis->report), "results",
        _("Results"), "steerlab-results-symbolic");
}

static void set_open(GSimpleAction *action, GVariant *state, gpointer data)
{
    Analysis *analysis = data;
    bool open = g_variant_get_boolean(state);
    if (open == sl_session_is_open(analysis->session))
        return;
    g_simple_action_set_state(action, state);
    if (!analysis->page)
        build_views(analysis);
    sl_takes_finish(analysis->takes);
    sl_session_set_open(analysis->session, open);
    adw_view_stack_page_set_visible(analysis->page, open);
    gtk_widget_set_visible(GTK_WIDGET(analysis->workbench->bottom), open);
}

static void set_pinned(GSimpleAction *action, GVariant *state, gpointer data)
{
    const Analysis *analysis = data;
    (g_variant_get_boolean(state) ? sl_session_pin : sl_session_unpin)(analysis->session);
}

static void restore_pinned(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    const Analysis *analysis = data;
    sl_document_edit(analysis->workbench->document,
                     scene_copy(sl_session_get_pinned(analysis->session)), NULL);
}

static void show_results(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    const Analysis *analysis = data;
    adw_view_stack_set_visible_child_name(analysis->workbench->side_pages, "results");
}

static void on_plot_file_chosen(GFile *file, gpointer data)
{
    const Analysis *analysis = data;
    g_autoptr(GError) error = NULL;
    if (!file || !sl_session_is_open(analysis->session))
        return;
    if (plots_save(analysis->session, file, &error))
        message_toast(analysis->workbench->toasts, _("Saved the plots"));
    else
        message_show_error(GTK_WIDGET(analysis->workbench->window), _("Could Not Save"), error);
}

static void save_plots(GSimpleAction *action, GVariant *format, gpointer data)
{
    const Analysis *analysis = data;
    const char *suffix = g_variant_get_string(format, NULL);
    g_autofree char *name = g_strdup_printf("%s.%s", _("plots"), suffix);
    g_autoptr(GFile) folder = sl_document_dup_folder(analysis->workbench->document);
    file_dialog_show(GTK_WIDGET(analysis->workbench->window),
                     (FileDialog){FILE_DIALOG_SAVE, _("Save Plots"), folder, name, suffix},
                     on_plot_file_chosen, data);
}

static void detach(Analysis *analysis)
{
    g_signal_handlers_disconnect_by_data(analysis->session, analysis);
    g_object_unref(analysis->takes);
    g_object_unref(analysis->preview);
    g_object_unref(analysis->report);
    g_object_unref(analysis->session);
    g_free(analysis);
}

void analysis_attach(const Workbench *workbench)
{
    static const GActionEntry actions[] = {
        {"analyze", NULL, NULL, "false", set_open},
        {"pin", NULL, NULL, "false", set_pinned},
        {"restore-pinned", restore_pinned},
        {"show-results", show_results},
        {"save-plots", save_plots, "s"},
    };
    SlSession *session = sl_session_new(workbench->player);
    Analysis *analysis = g_new(Analysis, 1);
    *analysis = (Analysis){workbench, session, sl_report_new(session),
                           sl_preview_new(session, workbench->canvas), sl_takes_new(workbench)};
    g_action_map_add_action_entries(G_ACTION_MAP(workbench->window), actions, G_N_ELEMENTS(actions),
                                    analysis);
    g_signal_connect_swapped(session, "changed", G_CALLBACK(refresh_actions), analysis);
    g_object_set_data_full(G_OBJECT(workbench->window), "analysis", analysis,
                           (GDestroyNotify)detach);
    refresh_actions(analysis);
}
