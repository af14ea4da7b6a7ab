#include <glib/gi18n.h>

#include "cli/options.h"
#include "draw/image-file.h"
#include "draw/picture.h"
#include "scene/address.h"
#include "scene/text.h"

ExitStatus command_render(int argc, char **argv, GError **error)
{
    g_autofree char *output = NULL;
    g_autofree char *size = NULL;
    g_autofree char *group = NULL;
    gboolean dark = false;
    gboolean shares = false;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
         N_("The .png, .svg or .gif file to write"), N_("FILE")},
        {"size", 0, 0, G_OPTION_ARG_STRING, &size,
         N_("Size in pixels (default: 1280x800, or 800x500 for a .gif)"), "WxH"},
        {"group", 0, 0, G_OPTION_ARG_STRING, &group,
         N_("The group to stress (default: the first with a target)"), N_("NAME")},
        {"shares", 0, 0, G_OPTION_ARG_NONE, &shares, N_("Show each behavior's vector and share")},
        {"dark", 0, 0, G_OPTION_ARG_NONE, &dark, N_("Use dark colors")},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(Request) request = {0};
    if (!request_parse(&request, argc, argv,
                       _("Runs a scene, and draws the canvas at its end, or all of it as a GIF."),
                       entries, error))
        return EXIT_BAD_INPUT;
    if (!output) {
        input_fail(error, _("Name the picture to write with -o FILE."));
        return EXIT_BAD_INPUT;
    }

    g_autoptr(GFile) file = g_file_new_for_path(output);
    bool is_clip = file_ends_in(file, ".gif");
    if (!is_clip && !file_ends_in(file, ".png") && !file_ends_in(file, ".svg")) {
        g_autofree char *name = g_file_get_parse_name(file);
        input_fail(error, _("%s: the name must end in .png or .svg, or in .gif for a clip"), name);
        return EXIT_BAD_INPUT;
    }
    int width = is_clip ? 800 : 1280;
    int height = is_clip ? 500 : 800;
    Overlays overlays = DEFAULT_OVERLAYS | (shares ? OVERLAY_BIT(OVERLAY_SHARES) : 0);
    ShownRun run = {request.scene,   request.steps,
                    request.threads, scene_group_to_show(request.scene),
                    overlays,        dark};
    bool ok = (!size || picture_size_parse(size, &width, &height, error)) &&
              (!group || group_parse(request.scene, group, &run.chosen_group, error)) &&
              (is_clip ? clip_save(file, width, height, &run, NULL, NULL, error)
                       : picture_save(file, width, height, paint_still, &run, error));
    return ok ? EXIT_DONE : EXIT_BAD_INPUT;
}
