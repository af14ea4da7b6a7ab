"""Translates the runtime into every export language: translate.py TABLES SRC OUTPUT_FOLDER

It writes kernel-LANGUAGE.txt for each, and kernel.d, which lists the headers that were read.
"""

import gc
import sys
from pathlib import Path

from translator import LANGUAGES, tree
from translator.reader import Reader
from translator.settings import settings_header
from translator.source import SubsetError
from translator.stages import stages_header
from translator.tables import Tables

HEADERS = ("runtime/step.h", "runtime/motion.h")

# The functions that templates call.
ENTRIES = """
    add_value end_value read_preset access_setting update_override add_override copy_options
    find_override needs_obstacles list_segment list_corner close_polygon finish_obstacles set_edges
    resize_group open_group find_group open_path watches watches_everybody watched_count
    watched_name follows_paths add_agent remove_agent set_alias alias_of set_home set_waypoint
    facing_of state_name force_state send_signal carry_states_over step_agents move_agents
    are_plain_chasers step_plain_chasers
""".split()


def main(tables_file: Path, source: Path, output: Path) -> None:
    tables, paths = Tables(tables_file.read_text(encoding="utf-8")), []

    def text_of(name: str, definitions: tree.Definitions) -> str:
        if name == "runtime/settings.h":
            return settings_header(tables)
        if name == "runtime/stages.h":
            return stages_header(tables, definitions)
        paths.append(source / name)
        return paths[-1].read_text(encoding="utf-8")

    reader = Reader(text_of)
    try:
        for header in HEADERS:
            reader.include(header)
    except SubsetError as error:
        sys.exit(str(error))
    definitions = tree.needed_by(ENTRIES, reader.definitions)
    for name, language in LANGUAGES.items():
        text = language(definitions).text(ENTRIES)
        (output / f"kernel-{name}.txt").write_text(text, encoding="utf-8")
    needs = " ".join(str(path).replace(" ", "\\ ") for path in paths)
    (output / "kernel.d").write_text(f"{output}/kernel-c.txt: {needs}\n", encoding="utf-8")


if __name__ == "__main__":
    gc.disable()  # It would spend a third of the time, on trees that are all still in use.
    main(*map(Path, sys.argv[1:]))
