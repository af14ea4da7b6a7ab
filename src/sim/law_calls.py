"""Writes the header that calls each behavior's law from its signature.

Usage: law_calls.py OUTPUT HEADER...

For a law NAME it defines INPUTS_NAME, a mask of what the law reads; MEMORY_PARTS_NAME and
TALLY_PARTS_NAME, the floats that it keeps; and DEFINE_CALL_NAME, which defines remember_NAME() and
call_NAME() for one agent. A parameter is an input of sim/loop.h, or else a member of the tuning.
"""

import re
import sys
from pathlib import Path

SIGNATURE = re.compile(r"^(?:LAW|ROUTINE) (\w+) (\w+)\(([^)]*)\)", re.MULTILINE)
PARAMETER = re.compile(r"(\w+) \*?(\w+)$")
INPUTS = ("target", "other", "intent", "input", "home", "entered", "points")
LOCALS = ("agent", "memory", "tally")

Parameters = dict[str, str]  # From name to type.


def call(name: str, parameters: Parameters) -> str:
    arguments = (
        key if key in LOCALS else f"{key}_input(in, i)" if key in INPUTS else f"tuning.{key}"
        for key in parameters
    )
    return f"{name}({', '.join(arguments)})"


def macros(name: str, own: Parameters, remembering: Parameters) -> list[str]:
    both = own | remembering
    columns = [f"DEFINE_COLUMNS({both[key]}, {name}_{key})" for key in LOCALS[1:] if key in both]
    loads, remember = [], []
    if "tally" in both:
        loads.append(
            f"G_GNUC_UNUSED {both['tally']} tally = {name}_tally_at(in.block->tallies + i, BLOCK);"
        )
    if "memory" in both:
        place = "in.memory.columns + i, in.memory.stride"
        loads.append(f"G_GNUC_UNUSED {both['memory']} memory = {name}_memory_at({place});")
        remember.append(f"put_{name}_memory({place}, {call(name + '_memory', remembering)});")
    functions = [
        f"LAW {head}_{name}(Inputs in, int i, Agent agent, Tuning tuning) {{ {' '.join(body)} }}"
        for head, body in (
            ("void remember", loads + remember),
            ("Desire call", loads + [f"return {call(name, own)};"]),
        )
    ]
    mask = " | ".join(["0"] + [f"INPUT_{key.upper()}" for key in both if key in INPUTS])
    return [
        f"#define INPUTS_{name} ({mask})",
        *(
            f"#define {key.upper()}_PARTS_{name} {f'PARTS({both[key]})' if key in both else 0}"
            for key in LOCALS[1:]
        ),
        f"#define DEFINE_CALL_{name} {' '.join(columns + functions)}",
    ]


def main() -> None:
    results: dict[str, str] = {}
    laws: dict[str, Parameters] = {}
    for header in sys.argv[2:]:
        for result, name, listed in SIGNATURE.findall(Path(header).read_text()):
            matches = (PARAMETER.search(each.strip()) for each in listed.split(","))
            results[name] = result
            laws[name] = {match[2]: match[1] for match in matches if match}

    lines = ["// Written by law_calls.py.", "#pragma once"]
    for name, parameters in laws.items():
        if results[name] == "Desire":
            lines += macros(name, parameters, laws.get(name + "_memory", {}))
    summed = ["tally", "neighbor", "radius"]
    sums = (
        f"X({name[:-5]})" for name in laws if name.endswith("_term") and [*laws[name]] == summed
    )
    lines.append(f"#define EACH_SUMMED_TERM(X) {' '.join(sums)}")
    Path(sys.argv[1]).write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
