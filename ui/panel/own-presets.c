#include "panel/own-presets.h"

#include "common/preferences.h"

enum { MOST_REMEMBERED = 8 };

static GStrv remembered_uris(void)
{
    g_autofree char *uris = preference_get_string("window", "own-presets", "");
    return g_strsplit(uris, " ", -1);
}

void own_presets_remember(GFile *file)
{
    g_autofree char *latest = g_file_get_uri(file);
    g_autoptr(GString) uris = g_string_new(latest);
    g_auto(GStrv) earlier = remembered_uris();
    for (int i = 0, count = 1; earlier[i] && count < MOST_REMEMBERED; i++) {
        if (!g_str_equal(earlier[i], latest)) {
            g_string_append_printf(uris, " %s", earlier[i]);
            count++;
        }
    }
    preference_set_string("window", "own-presets", uris->str);
}

GPtrArray *own_presets_list(void)
{
    GPtrArray *files = g_ptr_array_new_with_free_func(g_object_unref);
    g_auto(GStrv) uris = remembered_uris();
    for (char **uri = uris; *uri; uri++) {
        g_autoptr(GFile) file = g_file_new_for_uri(*uri);
        if (g_file_query_exists(file, NULL))
            g_ptr_array_add(files, g_steal_pointer(&file));
    }
    return files;
}
