#include "shell/help.h"

#include <glib/gi18n.h>

#include "common/message.h"

void help_show(GtkWindow *window)
{
    bool is_installed = g_file_test(INSTALLED_MANUAL, G_FILE_TEST_IS_DIR);
    g_autofree char *path =
        g_build_filename(is_installed ? INSTALLED_MANUAL : SOURCE_MANUAL, "tutorial.md", NULL);
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
    g_autoptr(GdkAppLaunchContext) context =
        gdk_display_get_app_launch_context(gtk_widget_get_display(GTK_WIDGET(window)));
    g_autoptr(GError) error = NULL;
    if (g_app_info_launch_default_for_uri(uri, G_APP_LAUNCH_CONTEXT(context), &error))
        return;
    g_prefix_error(&error, "%s: ", path);
    message_show_error(GTK_WIDGET(window), _("Could Not Open the Tutorial"), error);
}
