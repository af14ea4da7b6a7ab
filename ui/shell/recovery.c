#include "shell/recovery.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "common/message.h"

enum { MAX_LISTED = 6 };

static char *describe(const char *path)
{
    g_autoptr(UnsavedScene) work = draft_read(path, NULL);
    if (!work)
        return g_strdup(_("A scene that cannot be read"));
    if (work->file)
        return g_file_get_parse_name(work->file);
    return g_strdup(work->scene->title ? work->scene->title : _("Untitled"));
}

static void restore_all(SlWindow *first, GStrv paths)
{
    SlWindow *free_window = first;
    for (; *paths; paths++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(UnsavedScene) work = draft_read(*paths, &error);
        if (!work) {
            message_show_error(GTK_WIDGET(first), _("Could Not Restore"), error);
            continue;
        }
        SlWindow *window = g_steal_pointer(&free_window);
        if (!window || !sl_storage_can_take(sl_window_get_storage(window), work->file))
            window = sl_window_open_another(first);
        if (sl_storage_restore(sl_window_get_storage(window), work))
            g_remove(*paths);
    }
}

static void on_answer(AdwMessageDialog *dialog, const char *answer, SlWindow *window)
{
    GStrv paths = g_object_get_data(G_OBJECT(dialog), "paths");
    if (g_str_equal(answer, "restore"))
        restore_all(window, paths);
    else if (g_str_equal(answer, "discard"))
        for (; *paths; paths++)
            g_remove(*paths);
}

void recovery_offer(SlWindow *window)
{
    g_auto(GStrv) paths = draft_list_orphans();
    guint count = g_strv_length(paths);
    if (count == 0)
        return;

    g_autoptr(GString) body = g_string_new(_("Steerlab ended before these changes were saved:"));
    g_string_append_c(body, '\n');
    for (guint i = 0; i < MIN(count, MAX_LISTED); i++) {
        g_autofree char *description = describe(paths[i]);
        g_string_append_printf(body, "\n%s", description);
    }
    if (count > MAX_LISTED)
        g_string_append(body, "\n…");

    AdwMessageDialog *dialog =
        message_new(GTK_WIDGET(window), _("Restore Unsaved Work?"), body->str);
    adw_message_dialog_set_response_label(dialog, "cancel", _("_Later"));
    message_add_answer(dialog, "discard", _("_Discard"), ADW_RESPONSE_DESTRUCTIVE);
    message_add_answer(dialog, "restore", _("_Restore"), ADW_RESPONSE_SUGGESTED);
    g_object_set_data_full(G_OBJECT(dialog), "paths", g_steal_pointer(&paths),
                           (GDestroyNotify)g_strfreev);
    g_signal_connect(dialog, "response", G_CALLBACK(on_answer), window);
    gtk_window_present(GTK_WINDOW(dialog));
}
