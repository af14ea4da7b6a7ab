#include "shell/draft.h"

#include <gio/gunixsocketaddress.h>
#include <glib/gstdio.h>

#include "scene/file.h"

#define SUFFIX ".draft"

struct Draft {
    char *path;
    char *socket_path;
    GSocket *socket;
};

void unsaved_scene_free(UnsavedScene *work)
{
    g_clear_pointer(&work->scene, scene_free);
    g_clear_object(&work->file);
    g_free(work->stamp);
    g_free(work);
}

static char *drafts_folder(void)
{
    return g_build_filename(g_get_user_state_dir(), "steerlab", "drafts", NULL);
}

/// `name` is that of a draft, or of the temporary file that was to replace it.
static char *owner_socket_path(const char *name)
{
    g_autofree char *socket_name = g_strdup_printf("steerlab-%.*s", (int)strcspn(name, "."), name);
    return g_build_filename(g_get_user_runtime_dir(), socket_name, NULL);
}

static GSocket *local_socket(void)
{
    GSocket *socket =
        g_socket_new(G_SOCKET_FAMILY_UNIX, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_DEFAULT, NULL);
    if (socket)
        g_socket_set_blocking(socket, FALSE);
    return socket;
}

Draft *draft_new(void)
{
    g_autofree char *name = g_strdup_printf("%08x%08x" SUFFIX, g_random_int(), g_random_int());
    g_autofree char *folder = drafts_folder();
    Draft *draft = g_new(Draft, 1);
    *draft = (Draft){g_build_filename(folder, name, NULL), owner_socket_path(name), local_socket()};

    // Without the socket the draft is as safe; another start would only offer it too early.
    g_autoptr(GSocketAddress) address = g_unix_socket_address_new(draft->socket_path);
    if (draft->socket && g_socket_bind(draft->socket, address, FALSE, NULL))
        g_socket_listen(draft->socket, NULL);
    return draft;
}

bool draft_write(Draft *draft, const UnsavedScene *work, GError **error)
{
    g_autofree char *folder = drafts_folder();
    g_mkdir_with_parents(folder, 0700);
    g_autofree char *uri = work->file ? g_file_get_uri(work->file) : NULL;
    g_autofree char *json = scene_to_json(work->scene);
    g_autofree char *text =
        g_strjoin("\n", uri ? uri : "", work->stamp ? work->stamp : "", json, NULL);
    return g_file_set_contents_full(draft->path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600,
                                    error);
}

void draft_free(Draft *draft)
{
    g_remove(draft->path);
    g_remove(draft->socket_path);
    g_clear_object(&draft->socket);
    g_free(draft->path);
    g_free(draft->socket_path);
    g_free(draft);
}

static bool is_listening(const char *socket_path)
{
    g_autoptr(GSocket) socket = local_socket();
    g_autoptr(GSocketAddress) address = g_unix_socket_address_new(socket_path);
    g_autoptr(GError) error = NULL;
    // An owner never accepts, so after many visits its queue is full and a visitor has to wait.
    return socket && (g_socket_connect(socket, address, NULL, &error) ||
                      error->code == G_IO_ERROR_WOULD_BLOCK || error->code == G_IO_ERROR_PENDING);
}

GStrv draft_list_orphans(void)
{
    g_autoptr(GStrvBuilder) orphans = g_strv_builder_new();
    g_autofree char *folder = drafts_folder();
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *socket_path = owner_socket_path(name);
        if (!strstr(name, SUFFIX) || is_listening(socket_path))
            continue;
        g_remove(socket_path);
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_str_has_suffix(name, SUFFIX))
            g_strv_builder_add(orphans, path);
        else
            g_remove(path); // A write that was cut short.
    }
    return g_strv_builder_end(orphans);
}

UnsavedScene *draft_read(const char *path, GError **error)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, error))
        return NULL;
    g_auto(GStrv) parts = g_strsplit(text, "\n", 3);
    const char *json = g_strv_length(parts) == 3 ? parts[2] : "";
    g_autofree char *source = g_filename_display_name(path);
    Scene *scene = scene_parse(json, strlen(json), source, error);
    if (!scene)
        return NULL;
    UnsavedScene *work = g_new(UnsavedScene, 1);
    *work =
        (UnsavedScene){scene, *parts[0] ? g_file_new_for_uri(parts[0]) : NULL, g_strdup(parts[1])};
    return work;
}
