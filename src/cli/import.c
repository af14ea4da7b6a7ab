#include <glib/gi18n.h>

#include "cli/options.h"
#include "import/apply.h"
#include "import/load.h"
#include "scene/file.h"
#include "sim/solids.h"

static bool choose_solid(Level *level, char **choices, GError **error)
{
    if (!level_choose(level, choices, error)) {
        g_prefix_error(error, "--solid: ");
        return false;
    }
    g_autofree char *layers = level_list_layers(level);
    return level_has_solid(level) ||
           input_fail(error,
                      _("No layer is named as solid, and no tile has a collision shape. Choose "
                        "with --solid LAYER[=VALUE,…]. The layers are:%s"),
                      layers);
}

// A scene keeps its starts, wherever the new walls fall.
static void warn_of_stranded_starts(const Scene *scene)
{
    g_autoptr(Solids) solids = scene->n_groups ? solids_for(scene, NULL) : NULL;
    for (int i = 0; i < scene->n_groups; i++) {
        const PointList *at = scene->groups[i].at;
        bool is_stranded = false;
        for (int j = 0; at && j < at->count && !is_stranded; j++)
            is_stranded = !box_contains(world_box(scene), at->points[j]) ||
                          solids_enclose(solids, at->points[j]);
        if (is_stranded)
            g_printerr(_("%s starts outside the level or inside a wall.\n"), scene->groups[i].name);
    }
}

static bool write_scene(const Level *level, GFile *file, GError **error)
{
    g_autoptr(Scene) old =
        g_file_query_exists(file, NULL) ? scene_load(file, error) : scene_new(UNITS_PIXELS);
    if (!old) {
        g_prefix_error(error, _("The output is not a scene, so it is left alone: "));
        return false;
    }
    g_autoptr(GFile) folder = g_file_get_parent(file);
    g_autoptr(Scene) scene = scene_with_level(old, level, folder, error);
    if (!scene || !scene_save(scene, file, error))
        return false;
    g_print(_("%s x %s px; obstacles: %d; paths: %u\n"), number_text(scene->size.x).text,
            number_text(scene->size.y).text, scene->n_obstacles, level->paths->len);
    for (guint i = 0; i < level->parts->len; i++) {
        const LevelPart *part = level->parts->pdata[i];
        if (part->is_solid)
            g_print(_("Solid: %s=%s\n"), part->layer, part->value);
    }
    warn_of_stranded_starts(scene);
    return true;
}

ExitStatus command_import(int argc, char **argv, GError **error)
{
    g_autofree char *output = NULL, *name = NULL;
    g_auto(GStrv) solid = NULL;
    g_auto(GStrv) files = NULL;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
         N_("The scene to write; one that exists keeps all but its level"), N_("FILE")},
        {"level", 0, 0, G_OPTION_ARG_STRING, &name,
         N_("Which of an LDtk project's levels (default: the first)"), N_("NAME")},
        {"solid", 0, 0, G_OPTION_ARG_STRING_ARRAY, &solid,
         N_("What is solid, in place of the usual; may be repeated"), N_("LAYER[=VALUE,…]")},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &files, NULL, N_("LEVEL")},
        G_OPTION_ENTRY_NULL,
    };
    if (!options_parse(argc, argv,
                       _("Makes a scene of a level from Tiled (.tmx, .tmj) or LDtk (.ldtk)."),
                       entries, NULL, error))
        return EXIT_BAD_INPUT;
    if (!files || files[1] || !output || !*output || g_str_equal(files[0], "-") ||
        g_str_equal(output, "-")) {
        input_fail(error, _("Name one level file and a scene file, as in: steerlab-cli import "
                            "cave.tmx -o cave.json"));
        return EXIT_BAD_INPUT;
    }
    g_autoptr(GFile) file = g_file_new_for_path(files[0]), scene = g_file_new_for_path(output);
    g_autoptr(Level) level = level_load(file, name, error);
    return level && choose_solid(level, solid, error) && write_scene(level, scene, error)
               ? EXIT_DONE
               : EXIT_BAD_INPUT;
}
