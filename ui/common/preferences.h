// What is remembered between starts. Each call goes to the file, which several processes share, so
// none of them belongs in a drag or a frame. A getter gives `otherwise` for a missing or bad value.
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

char *preference_get_string(const char *section, const char *key, const char *otherwise);
void preference_set_string(const char *section, const char *key, const char *value);

double preference_get_number(const char *section, const char *key, double otherwise);
void preference_set_number(const char *section, const char *key, double value);

bool preference_get_flag(const char *section, const char *key, bool otherwise);
void preference_set_flag(const char *section, const char *key, bool value);

/// NULL unless it still exists.
GFile *preference_get_folder(const char *section, const char *key);
void preference_set_folder(const char *section, const char *key, GFile *folder);
