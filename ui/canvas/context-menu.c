#include "canvas/context-menu.h"

#include <glib/gi18n.h>

#include "canvas/pick.h"
#include "common/widgets.h"

static GMenu *add_section(GMenu *menu)
{
    g_autoptr(GMenu) section = g_menu_new();
    g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
    return section;
}

static void add_placing(GMenu *section, const char *label, Tool tool, Point at)
{
    menu_append_text(section, label, "viewport.place", g_variant_new("(idd)", tool, at.x, at.y));
}

GMenuModel *context_menu_new(Editor *editor)
{
    const Scene *scene = sl_document_get_scene(editor->document);
    Item item = editor_pick(
        editor, PICK_LEVEL | (editor->tool == TOOL_PLAY ? PICK_AGENTS | PICK_DOTS : PICK_STARTS));
    Item whole = item_whole(scene, item);
    if (selection_find(editor->selection, whole) < 0)
        editor_select(editor, whole);
    editor_choose(editor, item);

    GMenu *menu = g_menu_new(), *section = add_section(menu);
    if (whole.kind != ITEM_NONE) {
        g_menu_append(section, _("_Duplicate"), "viewport.duplicate");
        g_menu_append(section, _("De_lete"), "viewport.delete");
    } else if (item.kind == ITEM_AGENT) {
        g_menu_append(section, _("_Rename Group"), "win.rename-group");
        g_menu_append(section, _("_Duplicate Group"), "win.duplicate-group");
    }

    section = add_section(menu);
    int chosen = sl_document_get_chosen_group(editor->document);
    add_placing(section, _("Add Group Here"), TOOL_GROUP, editor->pointer);
    if (chosen >= 0) {
        g_autofree char *label = g_strdup_printf(_("Add “%s” Here"), scene->groups[chosen].name);
        add_placing(section, label, TOOL_AGENT, editor->pointer);
    }
    add_placing(section, _("Add Circle Here"), TOOL_CIRCLE, editor->pointer);
    add_placing(section, _("Add Box Here"), TOOL_BOX, editor->pointer);

    section = add_section(menu);
    g_menu_append(section, _("Select _All"), "viewport.select-all");
    g_menu_append(section, _("Zoom to _Fit"), "canvas.fit");
    return G_MENU_MODEL(menu);
}
