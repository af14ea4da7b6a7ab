"""Runs Godot 4 on a project in which every warning about a script is an error."""

import os
import shutil

from playing import HERE, call

WARNINGS = """untyped_declaration unused_variable unused_local_constant unused_parameter
    unused_private_class_variable shadowed_variable shadowed_variable_base_class
    shadowed_global_identifier integer_division narrowing_conversion incompatible_ternary
    unreachable_code standalone_expression static_called_on_instance confusable_local_declaration
    unassigned_variable unused_signal int_as_enum_without_cast""".split()


def make_strict(folder):
    lines = "".join(f"gdscript/warnings/{warning}=2\n" for warning in WARNINGS)
    with open(folder / "project.godot", "a") as project:
        project.write(f"\n[debug]\n{lines}")
    for script in (HERE / "godot").iterdir():
        shutil.copy(script, folder)


def run_godot(folder, script, *arguments, rate=60, **variables):
    """A broken script makes Godot hang, so the number of frames has a limit."""
    program = os.environ.get("GODOT4") or call(HERE / "../../data/packaging/get-godot").split()[-1]
    home = {f"XDG_{kind}_HOME": str(folder / ".home") for kind in ("DATA", "CONFIG", "CACHE")}
    options = ["--headless", "--fixed-fps", rate, "--quit-after", 20000, "--path", folder]
    return call(
        program, *options, "-s", script, "--", *arguments, env={**os.environ, **home, **variables}
    )
