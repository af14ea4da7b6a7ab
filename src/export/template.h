// Filling in templates, with a small dialect of Mustache.
//
//   {{name}}                 A value: text as it is, anything else as a literal.
//   {{name|filter}}          literal, json (for a C macro), plain (no suffix), camel, pascal or
//   upper.
//   {{#name}}...{{/name}}    Once for each item of a list, or once unless it is false or null.
//   {{^name}}...{{/name}}    Once if that would be never.
//   {{*name}}...{{/name}}    Each item, with commas between, on as many lines as they need.
//   {{$name}}...{{/name}}    Defines a part, for {{>name}} to put in.
//   {{>name}}                That part, or the template of that name.
//
// A name is looked up in the innermost item first, where `first` tells if it begins its list. A
// line that holds only a section's tag, or only {{>name}}, leaves no trace of its own.
#pragma once

#include "export/syntax.h"

/// A template, such as "js/runtime.mjs.in", or the translated code. It is never freed.
const char *export_resource(const char *name);

/// Templates are part of the program, so a mistake in one, such as an unknown name, aborts.
char *template_fill(const char *template, const json_t *values, const Syntax *syntax);
