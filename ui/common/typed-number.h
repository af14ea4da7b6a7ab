// Numbers as people type and read them, with the decimal mark of their locale.
#pragma once

#include "scene/text.h"

NumberText typed_number_format(double value);

/// Takes a decimal comma or point, and the `unit` after the number. Refuses a number such as
/// "1,500" where its mark could as well separate thousands.
bool typed_number_parse(const char *text, const char *unit, bool is_whole, double *value,
                        GError **error);
