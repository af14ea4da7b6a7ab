// The commands of steerlab-cli. argv[0] is the command's name. Each returns its exit status, and
// sets `error` with EXIT_BAD_INPUT.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { EXIT_DONE, EXIT_NOT_MET, EXIT_BAD_INPUT } ExitStatus;

ExitStatus command_run(int argc, char **argv, GError **error);
ExitStatus command_render(int argc, char **argv, GError **error);
ExitStatus command_import(int argc, char **argv, GError **error);
ExitStatus command_export(int argc, char **argv, GError **error);
ExitStatus command_measure(int argc, char **argv, GError **error);
ExitStatus command_trials(int argc, char **argv, GError **error);
ExitStatus command_compare(int argc, char **argv, GError **error);
ExitStatus command_sweep(int argc, char **argv, GError **error);
ExitStatus command_tune(int argc, char **argv, GError **error);
