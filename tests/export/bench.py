"""Times exports in each runtime that is installed: bench.py CLI [WORD...]

Only the runtimes whose names have one of the words are run. FLOCK_YARDSTICK_NS and YUKA_PURSUIT_NS
are what the figures are held against. Each program in bench/ takes these arguments:
    one|swarm AGENTS STEPS_OF_A_ROUND SIDE_OF_THE_WORLD WALLS TARGETS
"""

import json
import math
import os
import shutil
import sys
import tempfile
from pathlib import Path

from recording import call
from runtimes import MCS, build_with_dotnet

HERE = Path(__file__).resolve().parent
PROGRAMS = HERE / "bench"


def gcc(folder):
    call("gcc", "-O2", "-I.", "-xc", PROGRAMS / "crowd.c.in", "-lm", cwd=folder)
    return [folder / "a.out"]


def mono(folder):
    call("mcs", *MCS, "-out:a.exe", *folder.glob("*.cs"), PROGRAMS / "Crowd.cs", cwd=folder)
    return ["mono", "a.exe"]


def dotnet(folder):
    shutil.copy(PROGRAMS / "Crowd.cs", folder)
    return build_with_dotnet(folder, "crowd")


def script(program, name):
    return lambda folder: [program, shutil.copy(PROGRAMS / name, folder)]


# A name, the program that it needs, the format, how to build it, the agent-steps of a round, and
# the most that a flock may take, in yardsticks.
RUNTIMES = [
    ("C, gcc -O2", "gcc", "c", gcc, 200_000, 8),
    ("C#, .NET", "dotnet", "csharp", dotnet, 200_000, 12),
    ("C#, Mono", "mcs", "csharp", mono, 100_000, None),
    ("JavaScript, Node", "node", "js", script("node", "crowd.mjs"), 200_000, 20),
    ("LuaJIT", "luajit", "lua", script("luajit", "crowd.lua"), 50_000, None),
    ("Lua 5.4", "lua5.4", "lua", script("lua5.4", "crowd.lua"), 10_000, None),
]


# Each is an export of its own. The scene of a flock or of pursuit is the simulator's benchmark.
BEHAVIORS = {
    "guards": [{"type": "wander"}, {"type": "avoid_obstacles"}],
    "hiders": [{"type": "hide", "target": "target"}],
}
MOST_GROWTH = 2  # What counts as flat, since caches and a tree's depth have their say.


def timer(cli, folder, work, code_format, build, agent_steps):
    name = "pursuit" if work in BEHAVIORS else work
    scene = json.loads((HERE.parent / f"bench/{name}.json").read_text())
    group = scene["groups"][-1]
    group.update(name="agent", behaviors=BEHAVIORS.get(work, group["behaviors"]))
    folder.mkdir()
    (folder / "scene.txt").write_text(json.dumps(scene))
    call(
        cli, "export", folder / "scene.txt", "--group=agent", "--format", code_format, "-o", folder
    )
    command = build(folder)

    def nanoseconds(count, mode="swarm", walls=0, targets=1):
        """There are 25 m² for each wall or, with none, 10 m² for each agent."""
        side = round(math.sqrt(25 * walls or 10 * count))
        steps = max(agent_steps // count // (4 if walls or targets > 1 else 1), 1)
        return float(call(*command, mode, count, steps, side, walls, targets, cwd=folder))

    return nanoseconds


def held_against(name):
    return float(os.environ.get(name, "").replace("None", "") or 0)


def growth(work, sizes, small, large):
    text = f"{small:,.0f} → {large:,.0f} ns per agent-step"
    return f"{work}, {sizes}", text, f"≤ {MOST_GROWTH}×", large <= MOST_GROWTH * small


def rows(timers, flock_limit, is_javascript):
    flock, pursuit = timers["flock"], timers["pursuit"]
    many, yardstick = flock(10_000), held_against("FLOCK_YARDSTICK_NS")
    text = f"{many:,.0f} ns per agent-step"
    if yardstick and flock_limit:
        is_met = many <= flock_limit * yardstick
        yield "a flock as a swarm", f"{text}; {many / yardstick:.1f}×", f"≤ {flock_limit}×", is_met
    else:
        yield "a flock as a swarm", text, "-", None

    yuka = held_against("YUKA_PURSUIT_NS")
    for how, mode, least in (("as a swarm", "swarm", 4), ("one by one", "one", 2)):
        time = pursuit(10_000, mode)
        text = f"{time:,.0f} ns per agent-step"
        if yuka and is_javascript:
            text += f"; {yuka / time:.1f}× as fast as Yuka"
            yield f"pursuit {how}", text, f"≥ {least}×", yuka >= least * time
        else:
            yield f"pursuit {how}", text, "-", None

    yield growth("a flock", "100 → 10,000 agents", flock(100), many)
    nearest = (pursuit(count, targets=count // 10) for count in (1000, 10_000))
    yield growth("pursuit of the nearest", "100 → 1,000 targets", *nearest)
    for work in BEHAVIORS:
        times = (timers[work](1000, walls=walls) for walls in (200, 2000))
        yield growth(work, "200 → 2,000 walls", *times)


def main(cli, *words):
    for name, program, *how, flock_limit in RUNTIMES:
        if not shutil.which(program) or words and not any(word in name for word in words):
            continue
        with tempfile.TemporaryDirectory() as folder:
            works = ("flock", "pursuit", *BEHAVIORS)
            timers = {work: timer(cli, Path(folder, work), work, *how) for work in works}
            for work, figure, target, is_met in rows(timers, flock_limit, program == "node"):
                verdict = {True: "met", False: "missed", None: "-"}[is_met]
                print(f"{name}: {work}", figure, target, verdict, sep="\t", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
