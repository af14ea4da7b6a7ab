#include "cli/options.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <math.h>
#include <stdio.h>

#include "scene/address.h"
#include "scene/file.h"
#include "search/driver.h"

enum { DEFAULT_SECONDS = 10, MAX_THREADS = 256 };

// The options as they were typed.
typedef struct {
    char *seconds, *rate, *seed, *threads, *player;
    char **assignments, **files;
} Arguments;

static void arguments_clear(Arguments *arguments)
{
    g_free(arguments->seconds);
    g_free(arguments->rate);
    g_free(arguments->seed);
    g_free(arguments->threads);
    g_free(arguments->player);
    g_strfreev(arguments->assignments);
    g_strfreev(arguments->files);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arguments, arguments_clear)

static bool fail_in_option(const char *option, GError **error)
{
    g_prefix_error(error, "%s: ", option);
    return false;
}

bool option_integer(const char *option, const char *text, gint64 min, gint64 max, gint64 *value,
                    GError **error)
{
    return !text || integer_parse(text, min, max, value, error) || fail_in_option(option, error);
}

static void add_option_names(GStrvBuilder *names, const GOptionEntry *entries)
{
    for (; entries && entries->long_name; entries++) {
        g_autofree char *name = g_strconcat("--", entries->long_name, NULL);
        if (*entries->long_name)
            g_strv_builder_add(names, name);
    }
}

// Replaces GLib's complaint about an unknown option, which ends with that option.
static void suggest_option(const GOptionEntry *own, const GOptionEntry *common, GError **error)
{
    if (!error || !g_error_matches(*error, G_OPTION_ERROR, G_OPTION_ERROR_UNKNOWN_OPTION))
        return;
    const char *start = strchr((*error)->message, '-');
    if (!start)
        return;
    g_autofree char *option = g_strndup(start, strcspn(start, "="));
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    add_option_names(builder, own);
    add_option_names(builder, common);
    g_auto(GStrv) names = g_strv_builder_end(builder);
    g_clear_error(error);
    input_fail_unknown(error, _("option"), option, (const char *const *)names);
}

bool options_parse(int argc, char **argv, const char *summary, const GOptionEntry *entries,
                   const GOptionEntry *common, GError **error)
{
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_translation_domain(context, GETTEXT_PACKAGE);
    g_option_context_set_summary(context, summary);
    if (entries)
        g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
    if (common)
        g_option_context_add_main_entries(context, common, GETTEXT_PACKAGE);
    g_auto(GStrv) words = g_strdupv(argv);
    if (g_option_context_parse_strv(context, &words, error))
        return true;
    suggest_option(entries, common, error);
    return false;
}

static bool parse_arguments(Arguments *arguments, int argc, char **argv, const char *summary,
                            const GOptionEntry *entries, GError **error)
{
    const GOptionEntry common[] = {
        {"seconds", 0, 0, G_OPTION_ARG_STRING, &arguments->seconds,
         N_("How long to run (default: 10)"), "S"},
        {"rate", 0, 0, G_OPTION_ARG_STRING, &arguments->rate,
         N_("Steps per second (default: the scene's)"), "HZ"},
        {"seed", 0, 0, G_OPTION_ARG_STRING, &arguments->seed,
         N_("The source of all randomness (default: the scene's)"), "N"},
        {"set", 0, 0, G_OPTION_ARG_STRING_ARRAY, &arguments->assignments,
         N_("Change a setting, as in chaser.body.max_speed=6; may be repeated"), "SETTING=VALUE"},
        {"player", 0, 0, G_OPTION_ARG_STRING, &arguments->player,
         N_("What drives the player: take, behaviors, still, or a stand-in such as dodger"),
         N_("DRIVER")},
        {"threads", 0, 0, G_OPTION_ARG_STRING, &arguments->threads,
         N_("The most threads to use (default: one per core)"), "N"},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &arguments->files, NULL,
         N_("SCENE")},
        G_OPTION_ENTRY_NULL,
    };
    return options_parse(argc, argv, summary, entries, common, error);
}

// One byte past the limit is enough for the parser to refuse an endless stream.
static Scene *read_standard_input(GError **error)
{
    g_autofree char *text = g_malloc(MAX_FILE_BYTES + 1);
    size_t length = fread(text, 1, MAX_FILE_BYTES + 1, stdin);
    if (!ferror(stdin))
        return scene_parse(text, length, _("standard input"), error);
    input_fail(error, _("Could not read standard input: %s"), g_strerror(errno));
    return NULL;
}

static Scene *load_scene(Request *request, char **files, GError **error)
{
    if (!files || !*files[0]) {
        input_fail(error, _("Name a scene file. See \"%s --help\"."), g_get_prgname());
        return NULL;
    }
    if (files[1]) {
        g_autofree char *first = text_quoted(files[0]), *second = text_quoted(files[1]);
        input_fail(error, _("Expected one scene file, but found both %s and %s."), first, second);
        return NULL;
    }
    if (g_str_equal(files[0], "-"))
        return read_standard_input(error);
    request->file = g_file_new_for_path(files[0]);
    return scene_load(request->file, error);
}

static bool apply_arguments(const Arguments *arguments, Scene *scene, GError **error)
{
    gint64 rate = scene->rate, seed = scene->seed;
    if (!option_integer("--rate", arguments->rate, 1, MAX_RATE, &rate, error) ||
        !option_integer("--seed", arguments->seed, 0, G_MAXINT, &seed, error))
        return false;
    scene->seed = (int)seed;

    // Reaction times need more history at a higher rate, so the rate goes up last and down first.
    scene->rate = MIN(scene->rate, (int)rate);
    Driver driver;
    if (arguments->player && !(driver_parse(arguments->player, &driver, error) &&
                               scene_set_driver(scene, driver, error)))
        return fail_in_option("--player", error);
    for (char **assignment = arguments->assignments; assignment && *assignment; assignment++)
        if (!scene_assign(scene, *assignment, error))
            return fail_in_option("--set", error);
    scene->rate = (int)rate;
    return scene_check(scene, error) || fail_in_option("--rate", error);
}

static bool read_length(Request *request, const char *seconds, GError **error)
{
    request->seconds = DEFAULT_SECONDS;
    if (seconds && !number_parse(seconds, &request->seconds, error))
        return false;
    if (request->seconds < 0)
        return input_fail(error, _("A run cannot last less than 0 seconds."));
    double steps = round(request->seconds * request->scene->rate);
    if (steps > MAX_RUN_STEPS)
        return input_fail(error, _("The run is longer than the limit of %s steps."),
                          number_text(MAX_RUN_STEPS).text);
    request->steps = (gint64)steps;
    return true;
}

bool request_parse(Request *request, int argc, char **argv, const char *summary,
                   const GOptionEntry *entries, GError **error)
{
    *request = (Request){0};
    g_auto(Arguments) arguments = {0};
    gint64 threads = MIN(g_get_num_processors(), MAX_THREADS);
    if (!parse_arguments(&arguments, argc, argv, summary, entries, error) ||
        !option_integer("--threads", arguments.threads, 1, MAX_THREADS, &threads, error))
        return false;
    request->threads = (int)threads;
    request->scene = load_scene(request, arguments.files, error);
    request->original = request->scene ? scene_copy(request->scene) : NULL;
    request->has_driver = arguments.player;
    return request->scene && apply_arguments(&arguments, request->scene, error) &&
           (read_length(request, arguments.seconds, error) || fail_in_option("--seconds", error));
}

char *request_title(const Request *request)
{
    if (request->scene->title || !request->file)
        return g_strdup(request->scene->title ? request->scene->title : _("Untitled scene"));
    return g_filename_display_basename(g_file_peek_path(request->file));
}

void request_clear(Request *request)
{
    g_clear_object(&request->file);
    g_clear_pointer(&request->original, scene_free);
    g_clear_pointer(&request->scene, scene_free);
}
