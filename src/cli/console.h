// Makes the command line and the standard streams the same on every system: UTF-8, with \n.
#pragma once

#include <glib.h>

/// Call first. Returns the arguments.
GStrv console_start(char **argv);
