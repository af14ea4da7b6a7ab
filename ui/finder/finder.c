#include "finder/finder.h"

#include <glib/gi18n.h>

#include "finder/page.h"

static void fill_page(AdwBin *bin, const Workbench *workbench)
{
    if (!adw_bin_get_child(bin))
        adw_bin_set_child(bin, sl_finder_page_new(workbench));
}

static void show_page(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    const Workbench *workbench = data;
    AdwBin *bin = ADW_BIN(adw_view_stack_get_child_by_name(workbench->side_pages, "find"));
    fill_page(bin, workbench);
    adw_view_stack_set_visible_child(workbench->side_pages, GTK_WIDGET(bin));
    gtk_widget_grab_focus(adw_bin_get_child(bin));
}

void finder_attach(const Workbench *workbench)
{
    GtkWidget *bin = adw_bin_new();
    g_signal_connect(bin, "map", G_CALLBACK(fill_page), (gpointer)workbench);
    adw_view_stack_add_titled_with_icon(workbench->side_pages, bin, "find", _("Find Settings"),
                                        "edit-find-symbolic");
    const GActionEntry entry = {"find-settings", show_page};
    g_action_map_add_action_entries(G_ACTION_MAP(workbench->window), &entry, 1,
                                    (gpointer)workbench);
}
