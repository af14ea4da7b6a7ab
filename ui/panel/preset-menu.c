#include "panel/preset-menu.h"

#include <glib/gi18n.h>

#include "panel/own-presets.h"
#include "scene/library.h"
#include "scene/settings.h"

static void add_library(GtkBox *picker, const char *action, bool stand_ins)
{
    for (int i = 0; i < library_count_presets(); i++) {
        LibraryPreset preset = library_preset(i);
        if (preset.is_stand_in == stand_ins)
            picker_add_item(picker, preset.title, preset.description, action,
                            g_variant_new_printf("%d", i));
    }
}

static void add_own(GtkBox *picker, const char *action)
{
    g_autoptr(GPtrArray) files = own_presets_list();
    for (guint i = 0; i < files->len; i++) {
        if (i == 0)
            picker_add_heading(picker, _("Your Presets"));
        g_autofree char *path = g_file_get_parse_name(files->pdata[i]);
        g_autofree char *name = g_path_get_basename(path);
        g_autofree char *folder = g_path_get_dirname(path);
        picker_add_item(picker, name, folder, action,
                        g_variant_new_take_string(g_file_get_uri(files->pdata[i])));
    }
}

void preset_menu_fill(GtkBox *picker, const char *action)
{
    picker_add_item(picker, _("Plain Group"), _("Has no behaviors yet."), action,
                    g_variant_new_string("plain"));
    picker_add_item(picker, _("Player"), _("You steer it with the arrows or WASD."), action,
                    g_variant_new_string("player"));
    picker_add_heading(picker, _("Stand-ins for a Player"));
    add_library(picker, action, true);
    add_own(picker, action);
    picker_add_heading(picker, _("Enemies and Companions"));
    add_library(picker, action, false);
}

bool preset_menu_load(const char *item, NamedPreset *preset, GError **error)
{
    gint64 index = 0;
    if (integer_parse(item, 0, library_count_presets() - 1, &index, NULL)) {
        *preset = library_preset((int)index).preset;
        return true;
    }
    if (g_uri_peek_scheme(item)) {
        g_autoptr(GFile) file = g_file_new_for_uri(item);
        return preset_load(file, preset, error);
    }
    bool is_player = g_str_equal(item, "player");
    *preset = (NamedPreset){g_intern_string(is_player ? "player" : _("group")),
                            UNITS_METERS,
                            {body_default(UNITS_METERS)}};
    if (is_player) {
        preset->preset.body.solid = true;
        BehaviorType type = behavior_type_with(ROLE_PLAYED);
        preset->preset.behaviors[preset->preset.n_behaviors++] =
            behavior_default(type, behavior_info(type)->keyword, preset->name, UNITS_METERS);
    }
    return true;
}
