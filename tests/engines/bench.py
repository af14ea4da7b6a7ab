"""Times exports in Godot 4 against a hard-wired script: bench.py CLI [WORD...]

Only the rows whose names have one of the words are run.
"""

import json
import re
import shutil
import sys
import tempfile
from functools import cache
from pathlib import Path

from playing import CLI, HERE, ROOT, call
from godot_project import run_godot

GUARD = {
    "name": "guard",
    "body": {"max_speed": 96, "radius": 10},
    "behaviors": [{"type": "wander"}, {"type": "avoid_obstacles"}],
}
NODES, BODIES = ("nodes", 1000), ("bodies", 300)
ROWS = (
    [  # A name, the arguments of swarm.gd, those of the yardstick, and the most that it may take.
        ("1,000 bats under a swarm", ("swarm", 1000, "bat_swarm.gd"), NODES, 2),
        ("100 bats under a swarm", ("swarm", 100, "bat_swarm.gd"), ("nodes", 100), None),
        ("10,000 bats under a swarm", ("swarm", 10000, "bat_swarm.gd"), ("nodes", 10000), None),
        ("300 bats that are bodies", ("body", 300, "bat_body.gd"), BODIES, 3),
        ("100 guards, bodies, 64 × 64 tiles", ("body", 100, "guard_body.gd", 64), NODES, 3),
        ("100 guards, bodies, 208 × 208 tiles", ("body", 100, "guard_body.gd", 208), NODES, 3),
        (
            "500 bats through the example's doors",
            ("swarm", 500, "ai/bat_swarm.gd", "level.tscn"),
            NODES,
            5,
        ),
    ]
)


def prepare(folder):
    shutil.copy(ROOT / "examples/godot/level.tscn", folder)
    shutil.copy(HERE / "bench/swarm.gd", folder)
    shutil.copy(HERE / "godot/game.gd", folder)
    (folder / "project.godot").touch()
    (folder / "guards.json").write_text(
        json.dumps({"steerlab": 1, "units": "px", "groups": [GUARD]})
    )
    for scene, group, place in [
        (HERE / "bench/swarm.json", "bat", folder),
        (folder / "guards.json", "guard", folder),
        (ROOT / "examples/godot/dungeon.json", "bat", folder / "ai"),
    ]:
        call(CLI, "export", scene, "--group", group, "--format=godot", "-o", place)


@cache
def milliseconds(folder, arguments):
    output = run_godot(folder, "swarm.gd", *arguments)
    assert "ERROR" not in output, output[:3000]
    return float(re.search(r"([\d.]+) ms", output)[1])


def main(words):
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        prepare(folder)
        for name, work, yardstick, most in ROWS:
            if words and not any(word in name for word in words):
                continue
            time, other = milliseconds(folder, work), milliseconds(folder, yardstick)
            figure = f"{time:.2f} ms a frame, {1000 * time / work[1]:.1f} µs an agent, "
            figure += f"{time / other:.1f}× `{yardstick[0]}` with {yardstick[1]:,}"
            verdict = "met" if most and time <= most * other else "missed"
            print(
                f"Godot: {name}",
                figure,
                *([f"{most}×", verdict] if most else "--"),
                sep="\t",
                flush=True,
            )


if __name__ == "__main__":
    main(sys.argv[1:])
