// How each language writes a value.
#pragma once

#include "scene/json.h"

typedef struct {
    const char *start, *end; ///< On one line, with any padding.
} Brackets;

typedef struct {
    const char *comment;
    const char *indent;
    const char *null;
    Brackets list, object;
    Brackets key;             ///< Round a key that is a string, up to its value.
    const char *bare_key_end; ///< Follows a key that can be an identifier; NULL if none can.
    const char *whole_suffix; ///< Makes a whole number a real one.
    const char *real_suffix;
    const char *escaped; ///< Printable characters that need a backslash in a string.
    int escape_base;     ///< 8 or 10 escapes each byte of a control character; 16, the whole.
} Syntax;

extern const Syntax C_SYNTAX, CSHARP_SYNTAX, GDSCRIPT_SYNTAX, JS_SYNTAX, LUA_SYNTAX;

/// JSON that can be the argument of a C macro.
extern const Syntax C_JSON_SYNTAX;

/// Appends a value as a literal. A long list or object takes several lines, which are indented from
/// the last line so far.
void syntax_append(GString *out, const Syntax *syntax, const json_t *value);

/// Appends a number with no suffix.
void syntax_append_plain(GString *out, double value);
