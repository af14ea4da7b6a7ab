// What every command takes: a scene, --seconds, --rate, --seed, --set, --player and --threads.
#pragma once

#include "cli/commands.h"
#include "scene/scene.h"

/// Far more than can be run, and far less than overflows a count of steps times a rate.
#define MAX_RUN_STEPS G_GINT64_CONSTANT(1000000000000)

typedef struct {
    Scene *scene;    ///< With the options applied.
    Scene *original; ///< As it was read.
    GFile *file;     ///< NULL for standard input.
    double seconds;
    gint64 steps;
    int threads;
    bool has_driver; ///< --player was given.
} Request;

/// Parses two lists of options, either of which may be NULL, for a command that takes no scene.
bool options_parse(int argc, char **argv, const char *summary, const GOptionEntry *entries,
                   const GOptionEntry *common, GError **error);

/// Parses a command's arguments, with its own options in `entries`, and loads the scene.
bool request_parse(Request *request, int argc, char **argv, const char *summary,
                   const GOptionEntry *entries, GError **error);
void request_clear(Request *request);

/// What a picture calls the scene: its title, or else its file's name.
char *request_title(const Request *request);

/// Reads the text of a whole-number option such as "--every". NULL leaves the value as it is.
bool option_integer(const char *option, const char *text, gint64 min, gint64 max, gint64 *value,
                    GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)
