#include "config.h"

#include <glib/gi18n.h>
#include <locale.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/output.h"
#include "scene/text.h"

static const struct {
    const char *name;
    ExitStatus (*run)(int argc, char **argv, GError **error);
    const char *summary;
} COMMANDS[] = {
    {"run", command_run, N_("Print every agent's position and velocity as CSV")},
    {"render", command_render, N_("Draw the end of a run as PNG or SVG")},
    {"import", command_import, N_("Make a scene of a level from Tiled or LDtk")},
    {"export", command_export, N_("Write a group as a preset, or as code for a game")},
    {"measure", command_measure, N_("Report metrics and faults, and check expectations")},
    {"trials", command_trials, N_("Run many seeds, and report catch rates and spreads")},
    {"compare", command_compare, N_("Try a group's variants side by side")},
    {"sweep", command_sweep, N_("Tabulate metrics over ranges of settings")},
    {"tune", command_tune, N_("Find settings that meet goals")},
};

static char *usage(void)
{
    GString *text = g_string_new(_("Usage:\n"
                                   "  steerlab-cli COMMAND SCENE [OPTION…]\n\n"
                                   "Runs Steerlab's scenes without a window.\n\n"
                                   "Commands:\n"));
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++)
        g_string_append_printf(text, "  %-10s%s\n", COMMANDS[i].name, _(COMMANDS[i].summary));
    g_string_append(text, _("\nOptions:\n"
                            "  -h, --help    Show this help; after a command, show its options\n"
                            "  --version     Show the version\n\n"
                            "The exit status is 0 when done, 1 when an expectation or a goal was "
                            "not met,\nand 2 for bad input.\n"));
    return g_string_free(text, FALSE);
}

static ExitStatus dispatch(int argc, char **argv, GError **error)
{
    const char *names[G_N_ELEMENTS(COMMANDS) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        names[i] = COMMANDS[i].name;
        if (g_ascii_strcasecmp(argv[0], names[i]) == 0) {
            g_autofree char *program = g_strconcat("steerlab-cli ", names[i], NULL);
            g_set_prgname(program);
            return COMMANDS[i].run(argc, argv, error);
        }
    }
    if (argv[0][0] == '-' || g_file_test(argv[0], G_FILE_TEST_IS_REGULAR))
        input_fail(error, _("A command comes first, as in: steerlab-cli run SCENE --seconds 5"));
    else
        input_fail_unknown(error, _("command"), argv[0], names);
    return EXIT_BAD_INPUT;
}

static ExitStatus run_program(int argc, char **argv, GError **error)
{
    g_autofree char *help = usage();
    if (argc < 2) {
        g_printerr("%s", help);
        return EXIT_BAD_INPUT;
    }
    if (g_str_equal(argv[1], "help") && argc > 2)
        return dispatch(2, (char *[]){argv[2], "--help", NULL}, error);
    if (g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, argv[1]))
        g_print("%s", help);
    else if (g_str_equal(argv[1], "--version"))
        g_print("steerlab-cli %s\n", VERSION);
    else
        return dispatch(argc - 1, argv + 1, error);
    return EXIT_DONE;
}

static void set_up_locale(void)
{
    (void)setlocale(LC_ALL, "");
    (void)setlocale(LC_NUMERIC, "C");
    // Scripts and containers often have no locale, and still pass names in UTF-8.
    if (g_strcmp0(setlocale(LC_CTYPE, NULL), "C") == 0)
        (void)setlocale(LC_CTYPE, "C.UTF-8");
    bindtextdomain(GETTEXT_PACKAGE, LOCALEDIR);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
}

int main(int argc, char **argv)
{
    g_auto(GStrv) arguments = console_start(argv);
    set_up_locale();
    // Every file is local, so there is no need to reach for the desktop's services.
    g_setenv("GIO_USE_VFS", "local", TRUE);

    g_autoptr(GError) error = NULL;
    ExitStatus status = run_program((int)g_strv_length(arguments), arguments, &error);
    bool finished = !error;
    if (finished && output_flush(&error))
        return status;
    // A reader such as `head` may leave once it has enough.
    if (g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_PIPE))
        return finished ? status : EXIT_DONE;
    g_printerr("steerlab-cli: %s\n", error->message);
    return finished ? EXIT_BAD_INPUT : status;
}
