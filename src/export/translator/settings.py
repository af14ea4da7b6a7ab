"""Writes runtime/settings.h from the table of settings: the records of a preset, and the code that
reads and changes each of their settings."""

from typing import Iterable

from .tables import Owner, Setting, Tables

TYPES = {
    "number": "float",
    "coefficient": "float",
    "integer": "int",
    "choice": "int",
    "switch": "bool",
    "offset": "Vec2",
    "target": "Target",
    "path": "Name",
}
SOURCES = "Reader *reader, const Document *document, const Options *options"

TEXT = """#include "laws/conditions.h"
#include "runtime/reader.h"

enum {{ {constants} }};

typedef struct {{
    Name name;
    int law;
    int roles; // A bit for each.
    int states; // A bit for each state that it acts in; 0 for all.
    {behavior_members}
}} Behavior;

typedef struct {{
    Name name;
}} State;

// A way from one state to another.
typedef struct {{
    Name name;
    int state;
    int to;
    int when;
    Name signal;
    {exit_members}
}} Exit;

// A character's values, in the game's units. A change acts on the next step.
typedef struct {{
    Name group;
    Name variant;
    float up; // 1 where y points up, -1 where it points down.
    float y_sign; // From the scene's y to the game's.
    int group_number;
    {body_members}
    int behavior_count;
    Behavior behaviors[MAX_BEHAVIORS];
    int state_count;
    State states[MAX_STATES];
    int exit_count;
    Exit exits[MAX_EXITS]; // By state, and within it in the order of testing.
}} Preset;

ROUTINE Text digit(int value) {{ return {digits}; }}

ROUTINE int find_condition(Reader *reader, Text when)
{{
    {conditions}
    complain(reader, "The preset has the unknown condition \\"", when, "\\".");
    return 0;
}}

ROUTINE void read_body_settings(Preset *preset, {sources})
{{
    {read_body}
}}

ROUTINE void read_exit_settings(Exit *exit, {sources})
{{
    {read_exit}
}}

ROUTINE void read_behavior_settings(Behavior *behavior, {sources}, Text type)
{{
    {read_behavior}
    if (behavior->law == 0) {{
        complain(reader, "The preset needs the law \\"", type,
                 "\\", which this code lacks. Export it again.");
    }}
}}
"""


def lines(each: Iterable[str]) -> str:
    return "\n".join(each)


def merged(owners: list[Owner]) -> list[Setting]:
    return list({each.key: each for owner in owners for each in owner.settings}.values())


def members(settings: list[Setting]) -> str:
    notes = {"coefficient": " // Below 0, it follows the top speed."}
    return lines(f"{TYPES[each.kind]} {each.key};{notes.get(each.kind, '')}" for each in settings)


def reading(owner: str, setting: Setting) -> str:
    field, start = f"{owner}->{setting.key}", f'reader, document, options, "{setting.key}"'
    match setting.kind:
        case "target":
            return f"read_target({start}, &{field});"
        case "path":
            return f'{field} = read_text({start}, "");'
        case "switch":
            return f"{field} = read_switch({start}, {str(bool(setting.default)).lower()});"
        case "offset":
            return f"{field} = read_offset({start}, vec2({str(setting.default_point)[1:-1]}));"
        case "choice":
            key, choices = setting.key, setting.choices
            index = "".join(f'same_text({key}, "{e}") ? {i} : ' for i, e in enumerate(choices))
            return f"""Text {key} = read_text({start}, "{choices[int(setting.default)]}");
                {field} = {index}-1;
                if ({field} < 0) {{
                complain(reader, "The preset has the unknown {key} \\"", {key}, "\\"."); }}"""
    flags = f"{setting.is_length}, {setting.is_signed}".lower()
    return f"{field} = read_number({start}, {setting.default}, {flags});"


def accessing(owner: str, setting: Setting) -> str:
    field = f"{owner}->{setting.key}"
    match setting.kind:
        case "target":
            change, look = f"return set_target(&{field}, value);", f"get_target(&{field}, value);"
        case "path":
            change, look = "return false;", f"value->kind = VALUE_TEXT; value->text = {field};"
        case "choice":
            text = "".join(f'{field} == {i} ? "{e}" : ' for i, e in enumerate(setting.choices))
            change, look = "return false;", f'value->kind = VALUE_TEXT; value->text = {text}"";'
        case "switch":
            change = f"{field} = value->number != 0.0;"
            look = f"get_number(value, VALUE_SWITCH, {field} ? 1.0 : 0.0);"
        case "offset":
            change = f"{field} = vec2(value->point.x, value->point.y);"
            look = f"value->kind = VALUE_POINT; value->point = (Point){{{field}.x, {field}.y}};"
        case kind:
            change = f"if (value->kind == VALUE_NULL) {{ return false; }} {field} = value->number;"
            given = f"{field} < 0.0f ? VALUE_NULL : " * (kind == "coefficient")
            look = f"get_number(value, {given}VALUE_NUMBER, {field});"
    return f"""if (same_text(value->key, "{setting.key}")) {{
        if (is_setting) {{ {change} }} else {{ {look} }}
        return true; }}"""


def accessor(name: str, record: str, settings: list[Setting]) -> str:
    owner = record.lower()
    cases = lines(accessing(owner, each) for each in settings)
    head = f"ROUTINE bool access_{name}({record} *{owner}, Value *value, bool is_setting)"
    return f"{head}\n{{\n{cases}\nreturn false;\n}}\n"


def read_behavior(behavior: Owner, common: list[Setting]) -> str:
    choice = "".join(f" + behavior->{each.key}" for each in behavior.settings if each.choices)
    return f"""if (same_text(type, "{behavior.keyword}")) {{
        {lines(reading("behavior", each) for each in behavior.settings if each not in common)}
        behavior->law = LAW_{behavior.laws()[0].upper()}{choice};
        behavior->roles = {behavior.roles}; }}"""


def settings_header(tables: Tables) -> str:
    behaviors, conditions = merged(tables.behaviors), merged(tables.conditions)
    common = [e for e in behaviors if all(e in owner.settings for owner in tables.behaviors)]
    laws = [law for owner in tables.behaviors for law in owner.laws()]
    constants = tables.constants | {f"LAW_{law.upper()}": i + 1 for i, law in enumerate(laws)}
    for setting in tables.body:
        constants |= {f"{setting.key}_{e}".upper(): i for i, e in enumerate(setting.choices)}
    exits = (
        f"if (exit->when == {i}) {{ {lines(reading('exit', each) for each in owner.settings)} }}"
        for i, owner in enumerate(tables.conditions)
        if owner.settings
    )
    text = TEXT.format(
        constants=", ".join(f"{name} = {value}" for name, value in constants.items()),
        sources=SOURCES,
        behavior_members=members(behaviors),
        exit_members=members(conditions),
        body_members=members(tables.body),
        digits="".join(f'value == {i} ? "{i}" : ' for i in range(9)) + '"9"',
        conditions=lines(
            f'if (same_text(when, "{each.keyword}")) {{ return WHEN_{each.keyword.upper()}; }}'
            for each in tables.conditions
        ),
        read_body=lines(reading("preset", each) for each in tables.body),
        read_exit=lines(exits),
        read_behavior=lines(
            [read_behavior(each, common) for each in tables.behaviors]
            + [reading("behavior", each) for each in common]
        ),
    )
    owners = ("body", "Preset", tables.body), ("behavior", "Behavior", behaviors)
    return text + lines(accessor(*each) for each in (*owners, ("exit", "Exit", conditions)))
