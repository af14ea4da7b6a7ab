#include "export/export.h"

#include <glib/gi18n.h>

#include "export/describe.h"
#include "export/folder.h"
#include "export/inspector.h"
#include "export/names.h"
#include "export/template.h"
#include "scene/file.h"

typedef struct {
    const char *name; ///< A template too.
    const char *template;
    bool is_shared; ///< By all the characters of a folder, so it depends on none.
} Output;

typedef struct {
    const char *keyword;
    const char *label;
    const Syntax *syntax;
    Output outputs[5]; ///< Ends with a NULL name.
} Format;

// clang-format off
static const Format FORMATS[N_EXPORT_FORMATS] = {
    [EXPORT_PRESET] = {"preset", N_("Preset Only")},
    [EXPORT_GODOT] = {"godot", N_("Godot"), &GDSCRIPT_SYNTAX, {
        {"{{stem}}_body.gd", "godot/body.gd.in"},
        {"{{stem}}_swarm.gd", "godot/swarm.gd.in"},
        {"{{stem}}.gd", "godot/character.gd.in"},
        {"{{runtime}}.gd", "godot/runtime.gd.in", true}}},
    [EXPORT_UNITY] = {"unity", N_("Unity"), &CSHARP_SYNTAX, {
        {"{{Id}}Agent.cs", "unity/agent.cs.in"},
        {"{{stem}}.cs", "csharp/character.cs.in"},
        {"{{runtime|pascal}}.cs", "csharp/runtime.cs.in", true}}},
    [EXPORT_CSHARP] = {"csharp", N_("C#"), &CSHARP_SYNTAX, {
        {"{{stem}}.cs", "csharp/character.cs.in"},
        {"{{runtime|pascal}}.cs", "csharp/runtime.cs.in", true}}},
    [EXPORT_C] = {"c", N_("C and C++"), &C_SYNTAX, {
        {"{{stem}}.h", "c/character.h.in"},
        {"{{runtime}}.h", "c/runtime.h.in", true}}},
    [EXPORT_JS] = {"js", N_("JavaScript"), &JS_SYNTAX, {
        {"{{stem}}.mjs", "js/character.mjs.in"},
        {"{{stem}}.d.mts", "js/character.d.mts.in"},
        {"{{runtime}}.mjs", "js/runtime.mjs.in", true},
        {"{{runtime}}.d.mts", "js/runtime.d.mts.in", true}}},
    [EXPORT_LUA] = {"lua", N_("Lua"), &LUA_SYNTAX, {
        {"{{stem}}.lua", "lua/character.lua.in"},
        {"{{runtime}}.lua", "lua/runtime.lua.in", true}}},
};
// clang-format on

const char *export_format_keyword(ExportFormat format)
{
    return FORMATS[format].keyword;
}

const char *export_format_label(ExportFormat format)
{
    return _(FORMATS[format].label);
}

bool export_format_parse(const char *keyword, ExportFormat *format, GError **error)
{
    const char *keywords[N_EXPORT_FORMATS + 1] = {NULL};
    for (*format = 0; *format < N_EXPORT_FORMATS; ++*format) {
        keywords[*format] = FORMATS[*format].keyword;
        if (g_ascii_strcasecmp(keyword, keywords[*format]) == 0)
            return true;
    }
    return input_fail_unknown(error, _("format"), keyword, keywords);
}

ExportOptions export_scene_options(ExportFormat format, Units units)
{
    return (ExportOptions){format, quantity_scale(QUANTITY_LENGTH, units), units == UNITS_PIXELS};
}

ExportOptions export_usual_options(ExportFormat format, Units units)
{
    if (format == EXPORT_GODOT || format == EXPORT_UNITY)
        units = format == EXPORT_GODOT ? UNITS_PIXELS : UNITS_METERS;
    return export_scene_options(format, units);
}

// What an engine's script multiplies lengths by, so that code in the scene's units works at once.
static double engine_scale(ExportOptions options, Units units)
{
    double own = export_scene_options(options.format, units).units_per_meter;
    double usual = export_usual_options(options.format, units).units_per_meter;
    return options.units_per_meter == own ? usual / own : 1;
}

static void export_file_free(gpointer data)
{
    ExportFile *file = data;
    g_free(file->name);
    g_free(file->text);
    g_free(file);
}

static void add_file(GPtrArray *files, ExportFile file)
{
    g_ptr_array_add(files, g_memdup2(&file, sizeof file));
}

static void add_code(GPtrArray *files, const Scene *scene, int group, ExportOptions options,
                     const char *preset_text)
{
    const Format *format = &FORMATS[options.format];
    g_autoptr(json_t) values = describe_group(scene, group, options, preset_text);
    g_autoptr(json_t) shared_values = describe_runtime();
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_MD5, preset_text, -1);
    json_object_set_new(values, "preset_md5", json_string(digest));
    json_object_set_new(values, "engine_scale", json_real(engine_scale(options, scene->units)));
    describe_inspector(values);
    for (const Output *output = format->outputs; output->name; output++) {
        const char *group_name = output->is_shared ? NULL : scene->groups[group].name;
        g_autofree char *code =
            template_fill(export_resource(output->template),
                          output->is_shared ? shared_values : values, format->syntax);
        add_file(files, (ExportFile){template_fill(output->name, values, format->syntax),
                                     export_seal(code, group_name, format->syntax->comment),
                                     group_name, format->syntax->comment});
    }
}

GPtrArray *export_files(const Scene *scene, int group, ExportOptions options)
{
    GPtrArray *files = g_ptr_array_new_with_free_func(export_file_free);
    NamedPreset preset = group_preset(scene, group);
    char *text = preset_to_json(&preset);
    if (options.format != EXPORT_PRESET)
        add_code(files, scene, group, options, text);
    g_autofree char *stem = group_file_stem(scene, group);
    add_file(files, (ExportFile){g_strconcat(stem, ".json", NULL), text, preset.name});
    return files;
}
