#include <glib/gi18n.h>
#include <stdio.h>

#include "cli/options.h"
#include "export/folder.h"
#include "scene/address.h"
#include "scene/text.h"

typedef struct {
    char *group, *format, *output, *scale, *y_axis;
    gboolean force;
} Arguments;

static void arguments_clear(Arguments *arguments)
{
    g_free(arguments->group);
    g_free(arguments->format);
    g_free(arguments->output);
    g_free(arguments->scale);
    g_free(arguments->y_axis);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arguments, arguments_clear)

static bool read_scale(const char *text, double *scale, GError **error)
{
    if (number_parse(text, scale, NULL) && *scale >= MIN_UNITS_PER_METER &&
        *scale <= MAX_UNITS_PER_METER)
        return true;
    return input_fail(error, _("--scale must be a number from %s to %s."),
                      number_text(MIN_UNITS_PER_METER).text, number_text(MAX_UNITS_PER_METER).text);
}

static bool read_y_axis(const char *text, bool *y_down, GError **error)
{
    *y_down = g_ascii_strcasecmp(text, "down") == 0;
    return *y_down || g_ascii_strcasecmp(text, "up") == 0 ||
           input_fail(error, _("--y-axis must be up or down."));
}

static bool read_options(const Arguments *arguments, Units units, ExportOptions *options,
                         GError **error)
{
    ExportFormat format;
    if (!export_format_parse(arguments->format, &format, error))
        return false;
    if (format == EXPORT_PRESET && (arguments->scale || arguments->y_axis))
        return input_fail(error, _("--scale and --y-axis are for code. A preset file keeps the "
                                   "scene's units, and exported code converts it."));
    *options = export_scene_options(format, units);
    return (!arguments->scale || read_scale(arguments->scale, &options->units_per_meter, error)) &&
           (!arguments->y_axis || read_y_axis(arguments->y_axis, &options->y_down, error));
}

static bool write_and_list(const GPtrArray *files, GFile *scene_file, const Arguments *arguments,
                           GError **error)
{
    g_autoptr(GFile) folder = g_file_new_for_path(arguments->output);
    g_autoptr(GError) cause = NULL;
    ExportSource source = {scene_file, .id = "standard input"};
    if (!export_write(files, folder, source, arguments->force, &cause)) {
        if (!arguments->force && g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_EXISTS))
            return input_fail(error, _("%s Nothing was written; --force overwrites."),
                              cause->message);
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    for (guint i = 0; i < files->len; i++) {
        const ExportFile *file = files->pdata[i];
        g_autofree char *path = g_build_filename(arguments->output, file->name, NULL);
        g_autoptr(GFile) place = export_place(file, folder);
        puts(g_file_has_parent(place, folder) ? path : g_file_peek_path(place));
    }
    return true;
}

static bool export_group(const Request *request, const Arguments *arguments, GError **error)
{
    const Scene *scene = request->scene;
    if (!arguments->group || !arguments->format || !arguments->output || !*arguments->output)
        return input_fail(error, _("export needs --group GROUP, --format FORMAT and -o FOLDER."));
    int group = 0;
    ExportOptions options = {0};
    if (!group_parse(scene, arguments->group, &group, error) ||
        !read_options(arguments, scene->units, &options, error))
        return false;
    g_autoptr(GPtrArray) files = export_files(scene, group, options);
    return write_and_list(files, request->file, arguments, error);
}

ExitStatus command_export(int argc, char **argv, GError **error)
{
    g_auto(Arguments) arguments = {0};
    const GOptionEntry entries[] = {
        {"group", 0, 0, G_OPTION_ARG_STRING, &arguments.group, N_("The group to export"),
         N_("GROUP")},
        {"format", 0, 0, G_OPTION_ARG_STRING, &arguments.format,
         N_("What to write: preset, c, csharp, unity, godot, js or lua"), N_("FORMAT")},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &arguments.output, N_("The folder to write into"),
         N_("DIR")},
        {"scale", 0, 0, G_OPTION_ARG_STRING, &arguments.scale,
         N_("The game's pixels or units in a meter (default: the scene's)"), "N"},
        {"y-axis", 0, 0, G_OPTION_ARG_STRING, &arguments.y_axis,
         N_("Where the game's y points: up or down (default: the scene's)"), N_("WAY")},
        {"force", 0, 0, G_OPTION_ARG_NONE, &arguments.force,
         N_("Overwrite files that were edited, or that are not this group's export")},
        {NULL},
    };
    g_auto(Request) request = {0};
    const char *summary = _("Writes a group's preset as GROUP.json, and code that moves by it.");
    bool done = request_parse(&request, argc, argv, summary, entries, error) &&
                export_group(&request, &arguments, error);
    return done ? EXIT_DONE : EXIT_BAD_INPUT;
}
