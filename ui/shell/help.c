#include "shell/help.h"

#include <glib/gi18n.h>

#include "common/message.h"

static char *manual_folder(void)
{
#ifdef G_OS_WIN32
    g_autofree char *home = g_win32_get_package_installation_directory_of_module(NULL);
    return g_build_filename(home, "docs", NULL);
#else
    return g_strdup(g_file_test(INSTALLED_MANUAL, G_FILE_TEST_IS_DIR) ? INSTALLED_MANUAL
                                                                      : SOURCE_MANUAL);
#endif
}

// Many systems have no program for Markdown, and all have one for text.
static bool open_as_text(const char *uri, GAppLaunchContext *context)
{
    g_autofree char *type = g_content_type_from_mime_type("text/plain");
    g_autoptr(GAppInfo) editor = type ? g_app_info_get_default_for_type(type, FALSE) : NULL;
    return editor && g_app_info_launch_uris(editor, &(GList){(gpointer)uri}, context, NULL);
}

void help_show(GtkWindow *window)
{
    g_autofree char *folder = manual_folder(),
                    *path = g_build_filename(folder, "tutorial.md", NULL);
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
    g_autoptr(GdkAppLaunchContext) context =
        gdk_display_get_app_launch_context(gtk_widget_get_display(GTK_WIDGET(window)));
    g_autoptr(GError) error = NULL;
    if (g_app_info_launch_default_for_uri(uri, G_APP_LAUNCH_CONTEXT(context), &error) ||
        open_as_text(uri, G_APP_LAUNCH_CONTEXT(context)))
        return;
    g_prefix_error(&error, "%s: ", path);
    message_show_error(GTK_WIDGET(window), _("Could Not Open the Tutorial"), error);
}
