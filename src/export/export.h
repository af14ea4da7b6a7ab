// A group's preset, and the code that moves by it, as the text of files.
#pragma once

#include "scene/scene.h"

typedef enum {
    EXPORT_PRESET,
    EXPORT_GODOT,
    EXPORT_UNITY,
    EXPORT_CSHARP,
    EXPORT_C,
    EXPORT_JS,
    EXPORT_LUA,
    N_EXPORT_FORMATS,
} ExportFormat;

static const double MIN_UNITS_PER_METER = 0.001;
static const double MAX_UNITS_PER_METER = 10000;

/// How code fits the game. The preset file stays in the scene's units, and the code converts it.
typedef struct {
    ExportFormat format;
    double units_per_meter;
    bool y_down;
} ExportOptions;

typedef struct {
    char *name; ///< Safe on every system, and never a path.
    char *text;
    const char *group;   ///< NULL for a file that all the characters of a folder share.
    const char *comment; ///< What starts a comment in code; NULL for the preset file.
} ExportFile;

/// Such as "csharp".
const char *export_format_keyword(ExportFormat format);

/// Such as "C#"; translated.
const char *export_format_label(ExportFormat format);
bool export_format_parse(const char *keyword, ExportFormat *format, GError **error);

/// The scene's own scale and y direction.
ExportOptions export_scene_options(ExportFormat format, Units units);

/// An engine's usual scale and y direction, or the scene's for a plain language.
ExportOptions export_usual_options(ExportFormat format, Units units);

/// An array of ExportFile: the code, if the format has any, and then the preset file.
GPtrArray *export_files(const Scene *scene, int group, ExportOptions options);
