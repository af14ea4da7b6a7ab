// Writing an export into a folder, without harm to what else is there.
#pragma once

#include "export/export.h"

/// The scene that an export comes from. A group of the same name in another scene is another group.
typedef struct {
    GFile *file;        ///< NULL for a scene that has none.
    GFile *former_file; ///< Optional: the file that it had before it was saved under another name.
    const char *id;     ///< Stands for it while it has no file.
} ExportSource;

/// The code with a last line by which a later export knows that nobody has edited it. `group` is
/// NULL for a file that all characters share, and `comment` starts a comment in its language.
char *export_seal(const char *text, const char *group, const char *comment);

/// In the folder, but for shared C# that another folder of the same Unity project already has: a
/// second copy would not compile.
GFile *export_place(const ExportFile *file, GFile *folder);

/// Writes each file that differs, atomically, and makes the folder if need be. Unless `force` is
/// set, it writes nothing and fails with G_IO_ERROR_EXISTS if that would lose work. It
/// never replaces a scene.
bool export_write(const GPtrArray *files, GFile *folder, ExportSource source, bool force,
                  GError **error);
