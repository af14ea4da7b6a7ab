"""Times exports in each runtime that is installed: bench.py CLI [WORD...]

Only the runtimes whose names have one of the words are run. FLOCK_YARDSTICK_NS and YUKA_PURSUIT_NS
are what the figures are held against.
"""

import json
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


def timer(cli, folder, work, code_format, build, agent_steps):
    scene = json.loads((HERE.parent / f"bench/{work}.json").read_text())
    scene["groups"][-1]["name"] = "agent"
    folder.mkdir()
    (folder / "scene.txt").write_text(json.dumps(scene))
    call(
        cli, "export", folder / "scene.txt", "--group=agent", "--format", code_format, "-o", folder
    )
    command = build(folder)
    return lambda count, mode: float(call(*command, count, agent_steps // count, mode, cwd=folder))


def rows(flock, pursuit, flock_limit, is_javascript):
    yardstick, yuka = (
        float(os.environ.get(name, "").replace("None", "") or 0)
        for name in ("FLOCK_YARDSTICK_NS", "YUKA_PURSUIT_NS")
    )
    few, many = flock(100, "swarm"), flock(10_000, "swarm")
    text = f"{many:,.0f} ns per agent-step with 10,000, {few:,.0f} with 100"
    if yardstick and flock_limit:
        is_met = many <= flock_limit * yardstick
        yield "a flock as a swarm", f"{text}; {many / yardstick:.1f}×", f"≤ {flock_limit}×", is_met
    else:
        yield "a flock as a swarm", text, "-", None

    together, alone = pursuit(10_000, "swarm"), pursuit(10_000, "one")
    text = f"{together:,.0f} ns per agent-step as a swarm, {alone:,.0f} one by one"
    if yuka and is_javascript:
        text += f"; {yuka / together:.1f}× and {yuka / alone:.1f}× as fast as Yuka"
        yield "pursuit", text, "≥ 4× as a swarm", yuka >= 4 * together
    else:
        yield "pursuit", text, "-", None


def main(cli, *words):
    for name, program, *how, flock_limit in RUNTIMES:
        if not shutil.which(program) or words and not any(word in name for word in words):
            continue
        with tempfile.TemporaryDirectory() as folder:
            timers = [timer(cli, Path(folder, work), work, *how) for work in ("flock", "pursuit")]
            for work, figure, target, is_met in rows(*timers, flock_limit, program == "node"):
                verdict = {True: "met", False: "missed", None: "-"}[is_met]
                print(f"{name}: {work}", figure, target, verdict, sep="\t", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
