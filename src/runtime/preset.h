// Reading a whole preset, and changing its settings from a game.
#pragma once

#include "runtime/settings.h"

// The index of a state, or -1.
ROUTINE int find_state(const Preset *preset, Text name)
{
    for (int i = 0; i < preset->state_count; i++) {
        if (same_text(preset->states[i].name, name)) {
            return i;
        }
    }
    return -1;
}

ROUTINE int read_state_name(Reader *reader, const Preset *preset, Text name)
{
    int state = find_state(preset, name);
    if (state < 0) {
        complain(reader, "The preset has no state \"", name, "\".");
    }
    return state;
}

// Starts on an item of a list. False if it is no object, or if it is one too many.
ROUTINE bool enter_item(Reader *reader, const Document *document, int item, Text list, int room)
{
    reader->entry = item;
    if (!is_kind(document, item, VALUE_OBJECT)) {
        complain(reader, "Each of the preset's \"", list, "\" must be an object.");
    } else if (room <= 0) {
        complain(reader, "The preset has too many \"", list, "\".");
    }
    return same_text(reader->problem, "");
}

// A state's second exit of a kind is STATE.WHEN_2.
ROUTINE void name_exit(Preset *preset, Exit *exit, Text when)
{
    int number = 1;
    for (int i = 0; i < preset->exit_count; i++) {
        const Exit *earlier = &preset->exits[i];
        number += earlier->state == exit->state && earlier->when == exit->when ? 1 : 0;
    }
    exit->name = preset->states[exit->state].name;
    APPEND(exit->name, ".");
    APPEND(exit->name, when);
    APPEND(exit->name, number > 1 ? "_" : "");
    APPEND(exit->name, number > 9 ? digit(number / 10) : "");
    APPEND(exit->name, number > 1 ? digit(number % 10) : "");
}

ROUTINE void read_exits(Preset *preset, Reader *reader, const Document *document,
                        const Options *options, int state, int list)
{
    int item = first_item(document, list);
    while (item >= 0 &&
           enter_item(reader, document, item, "exits", MAX_EXITS - preset->exit_count)) {
        RESERVE(preset->exits, preset->exit_count + 1);
        Exit *exit = &preset->exits[preset->exit_count];
        Text when = take_text(reader, document, "when", "");
        exit->state = state;
        exit->to = read_state_name(reader, preset, take_text(reader, document, "to", ""));
        exit->when = find_condition(reader, when);
        if (exit->when == WHEN_SIGNAL) {
            exit->signal = take_text(reader, document, "name", "");
        }
        name_exit(preset, exit, when);
        reader->owner = exit->name;
        read_exit_settings(exit, reader, document, options);
        refuse_unread(reader, document, item);
        preset->exit_count += 1;
        item = next_item(document, list, item);
    }
}

// An exit may lead to a later state, so all the names are read first.
ROUTINE void read_states(Preset *preset, Reader *reader, const Document *document,
                         const Options *options, int list)
{
    int item = first_item(document, list);
    while (item >= 0 &&
           enter_item(reader, document, item, "states", MAX_STATES - preset->state_count)) {
        RESERVE(preset->states, preset->state_count + 1);
        preset->states[preset->state_count].name = take_text(reader, document, "name", "");
        preset->state_count += 1;
        item = next_item(document, list, item);
    }
    item = first_item(document, list);
    for (int state = 0; state < preset->state_count; state++) {
        reader->entry = item;
        int exits = take_kind(reader, document, "exits", VALUE_LIST);
        refuse_unread(reader, document, item);
        read_exits(preset, reader, document, options, state, exits);
        item = next_item(document, list, item);
    }
}

ROUTINE int read_state_mask(const Preset *preset, Reader *reader, const Document *document)
{
    int list = take_kind(reader, document, "states", VALUE_LIST);
    int item = first_item(document, list);
    int mask = 0;
    while (item >= 0) {
        int state = read_state_name(reader, preset, document->values[item].text);
        int bit = 1;
        for (int i = 0; i < state; i++) {
            bit *= 2;
        }
        mask += state < 0 || has_bit(mask, state) ? 0 : bit;
        item = next_item(document, list, item);
    }
    return mask;
}

ROUTINE void read_behaviors(Preset *preset, Reader *reader, const Document *document,
                            const Options *options, int list)
{
    int item = first_item(document, list);
    while (item >= 0 && enter_item(reader, document, item, "behaviors",
                                   MAX_BEHAVIORS - preset->behavior_count)) {
        RESERVE(preset->behaviors, preset->behavior_count + 1);
        Behavior *behavior = &preset->behaviors[preset->behavior_count];
        Text type = take_text(reader, document, "type", "");
        behavior->name = take_text(reader, document, "name", type);
        behavior->states = read_state_mask(preset, reader, document);
        reader->owner = behavior->name;
        read_behavior_settings(behavior, reader, document, options, type);
        refuse_unread(reader, document, item);
        preset->behavior_count += 1;
        item = next_item(document, list, item);
    }
}

// A variant that the game chose, and that a later file lacks, gives way to the file's own.
ROUTINE void choose_variant(Preset *preset, Reader *reader, const Document *document,
                            const Options *options)
{
    int list = take_kind(reader, document, "variants", VALUE_LIST);
    Text in_use = take_text(reader, document, "variant", "");
    int item = first_item(document, list);
    while (item >= 0 && enter_item(reader, document, item, "variants", 1)) {
        Text name = take_text(reader, document, "name", "");
        int numbers = take_kind(reader, document, "numbers", VALUE_OBJECT);
        refuse_unread(reader, document, item);
        bool is_first = same_text(preset->variant, "");
        bool is_in_use = same_text(name, in_use) && !same_text(preset->variant, options->variant);
        if (is_first || is_in_use || same_text(name, options->variant)) {
            preset->variant = name;
            reader->numbers = numbers;
        }
        item = next_item(document, list, item);
    }
}

// False if it is no preset file.
ROUTINE bool read_units(Preset *preset, Reader *reader, const Document *document,
                        const Options *options)
{
    int version = take_member(reader, document, "steerlab");
    Text units = take_text(reader, document, "units", "m");
    bool in_pixels = same_text(units, "px");
    preset->up = (float)(options->is_flipped ? -options->up : options->up);
    reader->per_meter = options->units_per_meter * options->scale;
    reader->scale = in_pixels ? reader->per_meter / PIXELS_PER_METER : reader->per_meter;
    reader->y_sign = in_pixels ? -preset->up : preset->up;
    return is_kind(document, version, VALUE_NUMBER) &&
           document->values[version].number == FORMAT_VERSION &&
           find_member(document, 0, "groups") < 0 && (in_pixels || same_text(units, "m"));
}

// Fills in a preset that is all zeros. The reader is new too, and is left with any problem.
ROUTINE void read_preset(Preset *preset, Reader *reader, const Document *document,
                         const Options *options)
{
    RESERVE(reader->is_read, document->count);
    reader->numbers = -1;
    if (document->count == 0 || !read_units(preset, reader, document, options)) {
        reader->problem = "This is not a Steerlab preset file of format ";
        APPEND(reader->problem, digit(FORMAT_VERSION));
        APPEND(reader->problem, ".");
        return;
    }
    preset->group = options->group;
    preset->group_number = options->group_number;
    preset->y_sign = (float)reader->y_sign;
    take_member(reader, document, "$schema");
    take_member(reader, document, "name");
    int body = take_kind(reader, document, "body", VALUE_OBJECT);
    int states = take_kind(reader, document, "states", VALUE_LIST);
    int behaviors = take_kind(reader, document, "behaviors", VALUE_LIST);
    choose_variant(preset, reader, document, options);
    refuse_unread(reader, document, 0);

    reader->entry = body;
    reader->owner = "body";
    read_body_settings(preset, reader, document, options);
    refuse_unread(reader, document, body);
    read_states(preset, reader, document, options, states);
    read_behaviors(preset, reader, document, options, behaviors);
    refuse_unread(reader, document, reader->numbers);
}

// Fills in the value of the setting that `value` has the key of, or with `is_setting` takes it on
// without any check. False if there is no such setting, or if it cannot be changed in place.
ROUTINE bool access_setting(Preset *preset, Text owner, Value *value, bool is_setting)
{
    if (same_text(owner, "body")) {
        return access_body(preset, value, is_setting);
    }
    for (int i = 0; i < preset->behavior_count; i++) {
        if (same_text(preset->behaviors[i].name, owner)) {
            return access_behavior(&preset->behaviors[i], value, is_setting);
        }
    }
    for (int i = 0; i < preset->exit_count; i++) {
        if (same_text(preset->exits[i].name, owner)) {
            return access_exit(&preset->exits[i], value, is_setting);
        }
    }
    return false;
}

// Changes again a setting that the game has changed before, which spares reading the preset anew.
ROUTINE bool update_override(Preset *preset, Options *options, Text owner, Value *value)
{
    int index = find_override(options, owner, value->key);
    bool is_valid = value->kind != VALUE_NUMBER || (value->number >= 0.0 && value->number < 2e9);
    if (index < 0 || options->overrides[index].value.kind != value->kind || !is_valid) {
        return false;
    }
    if (!access_setting(preset, owner, value, true)) {
        return false;
    }
    copy_value(&options->overrides[index].value, value);
    return true;
}

ROUTINE void add_override(Options *options, Text owner, const Value *value)
{
    RESERVE(options->overrides, options->override_count + 1);
    options->overrides[options->override_count].owner = owner;
    copy_value(&options->overrides[options->override_count].value, value);
    options->override_count += 1;
}

// Fills in new options as a copy of others, without the override of one setting.
ROUTINE void copy_options(Options *to, const Options *from, Text owner, Text key)
{
    to->group = from->group;
    to->group_number = from->group_number;
    to->units_per_meter = from->units_per_meter;
    to->up = from->up;
    to->scale = from->scale;
    to->is_flipped = from->is_flipped;
    to->variant = from->variant;
    int left_out = find_override(from, owner, key);
    for (int i = 0; i < from->override_count; i++) {
        if (i != left_out) {
            add_override(to, from->overrides[i].owner, &from->overrides[i].value);
        }
    }
}
