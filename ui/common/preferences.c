#include "common/preferences.h"

static char *store_path(void)
{
    return g_build_filename(g_get_user_config_dir(), "steerlab", "preferences.ini", NULL);
}

static GKeyFile *load_store(void)
{
    GKeyFile *store = g_key_file_new();
    g_autofree char *path = store_path();
    g_key_file_load_from_file(store, path, G_KEY_FILE_NONE, NULL);
    return store;
}

char *preference_get_string(const char *section, const char *key, const char *otherwise)
{
    g_autoptr(GKeyFile) store = load_store();
    char *value = g_key_file_get_string(store, section, key, NULL);
    return value ? value : g_strdup(otherwise);
}

void preference_set_string(const char *section, const char *key, const char *value)
{
    g_autoptr(GKeyFile) store = load_store();
    g_autofree char *former = g_key_file_get_string(store, section, key, NULL);
    if (g_strcmp0(former, value) == 0)
        return;
    g_key_file_set_string(store, section, key, value);
    g_autofree char *path = store_path();
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    g_key_file_save_to_file(store, path, NULL);
}

double preference_get_number(const char *section, const char *key, double otherwise)
{
    g_autoptr(GKeyFile) store = load_store();
    g_autoptr(GError) error = NULL;
    double value = g_key_file_get_double(store, section, key, &error);
    return error ? otherwise : value;
}

void preference_set_number(const char *section, const char *key, double value)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    preference_set_string(section, key, g_ascii_dtostr(text, sizeof text, value));
}

bool preference_get_flag(const char *section, const char *key, bool otherwise)
{
    g_autoptr(GKeyFile) store = load_store();
    g_autoptr(GError) error = NULL;
    bool value = g_key_file_get_boolean(store, section, key, &error);
    return error ? otherwise : value;
}

void preference_set_flag(const char *section, const char *key, bool value)
{
    preference_set_string(section, key, value ? "true" : "false");
}

GFile *preference_get_folder(const char *section, const char *key)
{
    g_autofree char *uri = preference_get_string(section, key, NULL);
    g_autoptr(GFile) folder = uri ? g_file_new_for_uri(uri) : NULL;
    return folder && g_file_query_exists(folder, NULL) ? g_steal_pointer(&folder) : NULL;
}

void preference_set_folder(const char *section, const char *key, GFile *folder)
{
    g_autofree char *uri = g_file_get_uri(folder);
    preference_set_string(section, key, uri);
}
