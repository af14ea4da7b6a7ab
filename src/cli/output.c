#include "cli/output.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <stdio.h>

enum { BUFFER_BYTES = 1 << 16 };

static bool fail_to_write(int code, GError **error)
{
#ifdef G_OS_WIN32
    // Its C library has this code for a pipe whose reader has left.
    code = code == EINVAL ? EPIPE : code;
#endif
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(code),
                _("Could not write the output: %s"), g_strerror(code));
    return false;
}

bool output_drain(GString *text, GError **error)
{
    if (fwrite(text->str, 1, text->len, stdout) != text->len || fflush(stdout) != 0)
        return fail_to_write(errno, error);
    g_string_truncate(text, 0);
    return true;
}

bool output_drain_if_full(GString *text, GError **error)
{
    return text->len < BUFFER_BYTES || output_drain(text, error);
}

bool output_flush(GError **error)
{
    if (fflush(stdout) != 0)
        return fail_to_write(errno, error);
    // An earlier write failed, and its cause is gone.
    return !ferror(stdout) || fail_to_write(EIO, error);
}
