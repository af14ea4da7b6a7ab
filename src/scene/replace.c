// g_file_replace() is not used for local files: it overwrites in place where it meets a link or a
// read-only folder, and keeps a half-written file when the disk fills up.
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "scene/file.h"

enum { MOST_LINKS = 40, PERMISSION_BITS = 0777, NEW_FILE_MODE = 0666 };

#ifdef G_OS_WIN32
enum { PATIENCE = 3 * G_USEC_PER_SEC };
#else
enum { PATIENCE = 0 };
#endif

// NULL for a loop of links.
static char *follow_links(const char *path)
{
    g_autofree char *current = g_strdup(path);
    for (int i = 0; i < MOST_LINKS; i++) {
        g_autofree char *target = g_file_read_link(current, NULL);
        if (!target)
            return g_steal_pointer(&current);
        g_autofree char *folder = g_path_get_dirname(current);
        g_free(current);
        current =
            g_path_is_absolute(target) ? g_strdup(target) : g_build_filename(folder, target, NULL);
    }
    return NULL;
}

// A device or a pipe is written to, never replaced.
static bool write_special(GFile *file, const char *contents, size_t length, GError **error)
{
    g_autoptr(GFileOutputStream) stream = g_file_append_to(file, G_FILE_CREATE_NONE, NULL, error);
    return stream &&
           g_output_stream_write_all(G_OUTPUT_STREAM(stream), contents, length, NULL, NULL, error);
}

// Windows refuses to replace a file while a game, an editor or a virus scanner has it open.
static bool set_contents(const char *path, const char *contents, size_t length, int mode,
                         GError **error)
{
    gint64 deadline = g_get_monotonic_time() + PATIENCE;
    for (gulong pause = 5000;; pause = MIN(2 * pause, 200000)) {
        g_autoptr(GError) failure = NULL;
        if (g_file_set_contents_full(path, contents, (gssize)length, G_FILE_SET_CONTENTS_CONSISTENT,
                                     mode, &failure))
            return true;
        if (failure->code != G_FILE_ERROR_ACCES || g_get_monotonic_time() >= deadline) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return false;
        }
        g_usleep(pause);
    }
}

static bool replace_local(GFile *file, const char *contents, size_t length, GError **error)
{
    g_autoptr(GFileInfo) old =
        g_file_query_info(file,
                          G_FILE_ATTRIBUTE_STANDARD_TYPE "," G_FILE_ATTRIBUTE_UNIX_MODE
                                                         "," G_FILE_ATTRIBUTE_ACCESS_CAN_WRITE,
                          G_FILE_QUERY_INFO_NONE, NULL, NULL);
    GFileType type = old ? g_file_info_get_file_type(old) : G_FILE_TYPE_UNKNOWN;
    if (type == G_FILE_TYPE_SPECIAL)
        return write_special(file, contents, length, error);
    bool exists = type == G_FILE_TYPE_REGULAR;
    if (exists && !g_file_info_get_attribute_boolean(old, G_FILE_ATTRIBUTE_ACCESS_CAN_WRITE))
        return input_fail(error, _("The file is read-only"));
    g_autofree char *path = follow_links(g_file_peek_path(file));
    if (!path)
        return input_fail(error, _("Its links form a loop"));

    int mode = exists ? (int)g_file_info_get_attribute_uint32(old, G_FILE_ATTRIBUTE_UNIX_MODE) &
                            PERMISSION_BITS
                      : NEW_FILE_MODE;
    if (!set_contents(path, contents, length, mode, error))
        return false;
    // The umask may have narrowed the mode. Some file systems have none to restore.
    if (exists)
        g_chmod(path, mode);
    return true;
}

bool file_replace(GFile *file, const char *contents, size_t length, GError **error)
{
    g_autoptr(GError) failure = NULL;
    if (g_file_peek_path(file) ? replace_local(file, contents, length, &failure)
                               : g_file_replace_contents(file, contents, length, NULL, FALSE,
                                                         G_FILE_CREATE_NONE, NULL, NULL, &failure))
        return true;

    // GLib names its temporary file and the system call before the cause.
    const char *colon = g_strrstr(failure->message, ": ");
    g_autofree char *name = g_file_get_parse_name(file);
    g_set_error(error, failure->domain, failure->code, _("Could not write %s: %s."), name,
                colon ? colon + 2 : failure->message);
    return false;
}
