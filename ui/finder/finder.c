#include "finder/finder.h"

#include <glib/gi18n.h>

#include "finder/page.h"

static void show_page(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    const Workbench *workbench = data;
    AdwViewStack *pages = workbench->side_pages;
    if (!adw_view_stack_get_child_by_name(pages, "find"))
        adw_view_stack_add_titled_with_icon(pages, sl_finder_page_new(workbench), "find", _("Find"),
                                            "edit-find-symbolic");
    adw_view_stack_set_visible_child_name(pages, "find");
    gtk_widget_grab_focus(adw_view_stack_get_visible_child(pages));
}

void finder_attach(const Workbench *workbench)
{
    const GActionEntry entry = {"find-settings", show_page};
    g_action_map_add_action_entries(G_ACTION_MAP(workbench->window), &entry, 1,
                                    (gpointer)workbench);
}
