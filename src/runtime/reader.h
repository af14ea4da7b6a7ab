// Reading one setting of a preset: from what the game has set, or else from the chosen variant, the
// file or the default.
#pragma once

#include "laws/vector.h"
#include "runtime/document.h"

// A group's name, a point, the agent's home, or none of them.
typedef struct {
    bool is_point;
    bool is_home;
    Point point;
    Name group;
} Target;

// One setting that the game has changed, in the game's units.
typedef struct {
    Name owner;
    Value value;
} Override;

// How one character reads preset files.
typedef struct {
    Name group;
    int group_number;       // In its scene, which decides the samples that are taken of a pile.
    double units_per_meter; // As exported.
    double up;              // As exported: 1 where y points up, -1 where it points down.
    double scale;           // Multiplies every length.
    bool is_flipped;        // Its y points the other way than it was exported for.
    Name variant;           // Empty for the one that the file has in use.
    Override *overrides;
    int override_count;
} Options;

typedef struct {
    double scale;     // From the file's lengths to the game's.
    double per_meter; // The same for the defaults.
    double y_sign;
    int entry;   // The object that is being read, or -1.
    int numbers; // Those of the variant, or -1.
    Name owner;  // Of the entry: "body", a behavior's name, or STATE.WHEN.
    Name key;
    bool *is_read; // For each value of the document.
    Value found;
    double found_scale;
    Name problem; // Empty while all is well.
} Reader;

// The first problem is the one that is told.
ROUTINE void complain(Reader *reader, Text before, Text name, Text after)
{
    if (same_text(reader->problem, "")) {
        reader->problem = before;
        APPEND(reader->problem, name);
        APPEND(reader->problem, after);
    }
}

ROUTINE int take_member(Reader *reader, const Document *document, Text key)
{
    int index = find_member(document, reader->entry, key);
    if (index >= 0) {
        reader->is_read[index] = true;
    }
    return index;
}

// A member that has to be of one kind, if it is there at all.
ROUTINE int take_kind(Reader *reader, const Document *document, Text key, ValueKind kind)
{
    int index = take_member(reader, document, key);
    // In Lua, an empty object is an empty list.
    bool is_empty = is_kind(document, index, VALUE_LIST) && first_item(document, index) < 0;
    if (!is_kind(document, index, kind) && !is_kind(document, index, VALUE_NULL) && !is_empty) {
        complain(reader, "The preset's \"", key, "\" is of the wrong kind.");
    }
    return is_kind(document, index, kind) ? index : -1;
}

ROUTINE Text take_text(Reader *reader, const Document *document, Text key, Text fallback)
{
    int index = take_kind(reader, document, key, VALUE_TEXT);
    return index < 0 ? fallback : document->values[index].text;
}

ROUTINE void refuse_unread(Reader *reader, const Document *document, int object)
{
    int item = first_item(document, object);
    while (item >= 0) {
        if (!reader->is_read[item]) {
            complain(reader, "The preset has the unknown key \"", document->values[item].key,
                     "\".");
        }
        item = next_item(document, object, item);
    }
}

ROUTINE void copy_value(Value *to, const Value *from)
{
    to->kind = from->kind;
    to->key = from->key;
    to->text = from->text;
    to->number = from->number;
    to->point = from->point;
}

ROUTINE int find_override(const Options *options, Text owner, Text key)
{
    for (int i = 0; i < options->override_count; i++) {
        const Override *each = &options->overrides[i];
        if (same_text(each->value.key, key) && same_text(each->owner, owner)) {
            return i;
        }
    }
    return -1;
}

// A list of two numbers becomes a point, and {"place": NAME} that name.
ROUTINE void take_from_file(Reader *reader, const Document *document, int index, double y_sign)
{
    Value *found = &reader->found;
    copy_value(found, &document->values[index]);
    int size = document->values[index].end - index - 1;
    if (found->kind == VALUE_LIST && size == 2 && is_kind(document, index + 1, VALUE_NUMBER) &&
        is_kind(document, index + 2, VALUE_NUMBER)) {
        found->kind = VALUE_POINT;
        found->point = (Point){document->values[index + 1].number * reader->scale,
                               document->values[index + 2].number * reader->scale * y_sign};
    }
    if (size == 1 && same_text(document->values[index + 1].key, "place")) {
        found->text = document->values[index + 1].text;
    }
}

ROUTINE const Value *find_setting(Reader *reader, const Document *document, const Options *options,
                                  Text key, double y_sign)
{
    int index = take_member(reader, document, key);
    if (reader->numbers >= 0) {
        reader->key = reader->owner;
        APPEND(reader->key, ".");
        APPEND(reader->key, key);
        int varied = find_member(document, reader->numbers, reader->key);
        if (varied >= 0) {
            reader->is_read[varied] = true;
            index = varied;
        }
    }
    int set = find_override(options, reader->owner, key);
    reader->found.kind = VALUE_NULL;
    reader->found_scale = set >= 0 ? 1.0 : reader->scale;
    if (set >= 0) {
        copy_value(&reader->found, &options->overrides[set].value);
    } else if (index >= 0) {
        take_from_file(reader, document, index, y_sign);
    }
    return &reader->found;
}

ROUTINE double read_number(Reader *reader, const Document *document, const Options *options,
                           Text key, double fallback, bool is_length, bool is_signed)
{
    const Value *found = find_setting(reader, document, options, key, 1.0);
    if (found->kind == VALUE_NUMBER && fabs(found->number) < 2e9 &&
        (is_signed || found->number >= 0.0)) {
        return is_length ? found->number * reader->found_scale : found->number;
    }
    if (found->kind != VALUE_NULL) {
        complain(reader, "The preset's \"", key,
                 is_signed ? "\" must be a number." : "\" must be a number, 0 or more.");
    }
    return is_length && fallback > 0.0 ? fallback * reader->per_meter : fallback;
}

ROUTINE bool read_switch(Reader *reader, const Document *document, const Options *options, Text key,
                         bool fallback)
{
    const Value *found = find_setting(reader, document, options, key, 1.0);
    if (found->kind != VALUE_NULL && found->kind != VALUE_SWITCH) {
        complain(reader, "The preset's \"", key, "\" must be true or false.");
    }
    return found->kind == VALUE_SWITCH ? found->number != 0.0 : fallback;
}

ROUTINE Text read_text(Reader *reader, const Document *document, const Options *options, Text key,
                       Text fallback)
{
    const Value *found = find_setting(reader, document, options, key, 1.0);
    if (found->kind != VALUE_NULL && found->kind != VALUE_TEXT) {
        complain(reader, "The preset's \"", key, "\" must be a name.");
    }
    return found->kind == VALUE_TEXT ? found->text : fallback;
}

// An offset is ahead and to the left, whichever way y points.
ROUTINE Vec2 read_offset(Reader *reader, const Document *document, const Options *options, Text key,
                         Vec2 fallback)
{
    const Value *found = find_setting(reader, document, options, key, 1.0);
    if (found->kind == VALUE_POINT) {
        return vec2((float)found->point.x, (float)found->point.y);
    }
    if (found->kind != VALUE_NULL) {
        complain(reader, "The preset's \"", key, "\" must be a point [x, y].");
    }
    return scale(fallback, (float)reader->per_meter);
}

// False if the value is no target.
ROUTINE bool set_target(Target *target, const Value *value)
{
    target->is_point = value->kind == VALUE_POINT;
    target->is_home = value->kind == VALUE_OBJECT && same_text(value->text, "home");
    target->point = value->point;
    target->group = value->kind == VALUE_TEXT ? value->text : "";
    return target->is_point || target->is_home || value->kind == VALUE_TEXT ||
           value->kind == VALUE_NULL;
}

ROUTINE void read_target(Reader *reader, const Document *document, const Options *options, Text key,
                         Target *target)
{
    if (!set_target(target, find_setting(reader, document, options, key, reader->y_sign))) {
        complain(reader, "The preset's \"", key, "\" must be a group's name or a point [x, y].");
    }
}

ROUTINE void get_target(const Target *target, Value *value)
{
    value->kind = same_text(target->group, "") ? VALUE_NULL : VALUE_TEXT;
    value->kind = target->is_point ? VALUE_POINT : target->is_home ? VALUE_OBJECT : value->kind;
    value->point = target->point;
    value->text = target->is_home ? "home" : target->group;
}

LAW void get_number(Value *value, ValueKind kind, double number)
{
    value->kind = kind;
    value->number = number;
}
