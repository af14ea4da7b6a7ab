#include "shell/application.h"

#include <glib/gi18n.h>

#include "common/preferences.h"
#include "config.h"
#include "shell/recovery.h"
#include "shell/shortcuts.h"
#include "shell/window.h"

struct _SlApplication {
    AdwApplication parent;
};

G_DEFINE_FINAL_TYPE(SlApplication, sl_application, ADW_TYPE_APPLICATION)

static SlWindow *show_window(SlApplication *self)
{
    SlWindow *window = sl_window_new(GTK_APPLICATION(self));
    gtk_window_present(GTK_WINDOW(window));
    return window;
}

static void new_window(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    show_window(self);
}

static void quit(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    // Each window asks about its own changes.
    g_autoptr(GList) windows = g_list_copy(gtk_application_get_windows(self));
    for (GList *item = windows; item; item = item->next)
        gtk_window_close(item->data);
}

static void about(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    adw_show_about_window(gtk_application_get_active_window(self), "application-name", "Steerlab",
                          "application-icon", APP_ID, "version", VERSION, "developer-name",
                          _("Tune how game characters move"), "license-type", GTK_LICENSE_MIT_X11,
                          "title", _("About Steerlab"), NULL);
}

static void change_style(GSimpleAction *action, GVariant *state, gpointer data)
{
    const char *style = g_variant_get_string(state, NULL);
    AdwColorScheme scheme = g_str_equal(style, "dark")    ? ADW_COLOR_SCHEME_FORCE_DARK
                            : g_str_equal(style, "light") ? ADW_COLOR_SCHEME_FORCE_LIGHT
                                                          : ADW_COLOR_SCHEME_DEFAULT;
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(), scheme);
    preference_set_string("window", "style", style);
    g_simple_action_set_state(action, state);
}

static void startup(GApplication *application)
{
    static const GActionEntry actions[] = {
        {"new-window", new_window},
        {"quit", quit},
        {"about", about},
        {"style", NULL, "s", "'system'", change_style},
    };
    SlApplication *self = SL_APPLICATION(application);
    G_APPLICATION_CLASS(sl_application_parent_class)->startup(application);
    gtk_window_set_default_icon_name(APP_ID);
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    shortcuts_set_accelerators(GTK_APPLICATION(self));

    g_autofree char *style = preference_get_string("window", "style", NULL);
    if (style)
        g_action_group_change_action_state(G_ACTION_GROUP(self), "style",
                                           g_variant_new_string(style));
}

static void activate(GApplication *application)
{
    recovery_offer(show_window(SL_APPLICATION(application)));
}

static void open_files(GApplication *application, GFile **files, int n_files, const char *hint)
{
    for (int i = 0; i < n_files; i++) {
        SlWindow *window = show_window(SL_APPLICATION(application));
        sl_window_open(window, files[i]);
        if (i == n_files - 1)
            recovery_offer(window);
    }
}

static int handle_local_options(GApplication *application, GVariantDict *options)
{
    if (!g_variant_dict_contains(options, "version"))
        return -1;
    g_print("steerlab %s\n", VERSION);
    return 0;
}

static void sl_application_class_init(SlApplicationClass *class)
{
    GApplicationClass *application_class = G_APPLICATION_CLASS(class);
    application_class->startup = startup;
    application_class->activate = activate;
    application_class->open = open_files;
    application_class->handle_local_options = handle_local_options;
}

static void sl_application_init(SlApplication *self)
{
    GApplication *application = G_APPLICATION(self);
    g_set_application_name("Steerlab");
    g_application_set_option_context_parameter_string(application, _("[SCENE…]"));
    g_application_set_option_context_summary(application,
                                             _("Tune the steering behaviors of game characters."));
    g_application_add_main_option(application, "version", 0, G_OPTION_FLAG_NONE, G_OPTION_ARG_NONE,
                                  _("Print the version"), NULL);
}

GApplication *sl_application_new(void)
{
    // Each start is a process of its own, so that a heavy scene slows no other.
    return g_object_new(SL_TYPE_APPLICATION, "application-id", APP_ID, "flags",
                        G_APPLICATION_HANDLES_OPEN | G_APPLICATION_NON_UNIQUE, "resource-base-path",
                        "/app/steerlab/shell", NULL);
}
