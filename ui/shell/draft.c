#include "shell/draft.h"

#include <glib/gstdio.h>

#include "scene/file.h"
#include "shell/file-lock.h"

#define SUFFIX ".draft"

struct Draft {
    char *path;
    FileLock *lock; ///< Held while its owner runs.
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
static char *lock_path(const char *name)
{
    g_autofree char *lock_name = g_strdup_printf("steerlab-%.*s", (int)strcspn(name, "."), name);
    return g_build_filename(g_get_user_runtime_dir(), lock_name, NULL);
}

Draft *draft_new(void)
{
    g_autofree char *name = g_strdup_printf("%08x%08x" SUFFIX, g_random_int(), g_random_int());
    g_autofree char *folder = drafts_folder();
    Draft *draft = g_new(Draft, 1);
    g_autofree char *lock = lock_path(name);
    // Without the lock the draft is as safe; another start would only offer it too early.
    *draft = (Draft){g_build_filename(folder, name, NULL), file_lock_take(lock, NULL)};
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
    file_lock_release(draft->lock);
    g_free(draft->path);
    g_free(draft);
}

static bool has_owner(const char *name)
{
    g_autofree char *path = lock_path(name);
    bool is_held = false;
    file_lock_release(file_lock_take(path, &is_held));
    return is_held;
}

GStrv draft_list_orphans(void)
{
    g_autoptr(GStrvBuilder) orphans = g_strv_builder_new();
    g_autofree char *folder = drafts_folder();
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        if (!strstr(name, SUFFIX) || has_owner(name))
            continue;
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
