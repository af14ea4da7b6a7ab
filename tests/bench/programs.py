"""The sections that time whole commands, or call a benchmark program of another folder."""

import os
import sys

import scenes
from report import FIGURE_COLUMNS, number, seconds, times, verdict
from timing import HERE, duration, output


def csv(bench):
    """`run` writing every step of 1,000 agents."""
    yield FIGURE_COLUMNS
    agents, steps = 1000, 2000
    path = bench.save(scenes.workload("pursuit", agents))
    short, long = (bench.run_command(path, n, every=1) for n in (steps // 10, steps))
    rate = agents * (steps + 1) / duration(long, 2).cpu / 1e6
    yield "Rows a second", f"{number(rate)} million", "≥ 0.8 million", verdict(rate >= 0.8)
    growth = bench.peak_bytes(long) / bench.peak_bytes(short)
    yield "Memory for ten times the rows", times(growth), "constant", verdict(growth < 1.1)


def commands(bench):
    """Each command from start to exit, on ten seconds of a scene, with all cores."""
    crowds = bench.sizes(1000, 100_000)
    yield "Command", "2 agents", *(f"{agents:,} agents" for agents in crowds)
    duel = scenes.duel()
    hunter, prey = duel["groups"]
    paths = [
        bench.save(scenes.scene_of([{**hunter, "count": agents - 1}, prey], agents, "walls"))
        for agents in (2, *crowds)
    ]
    setting = "hunter.pursuit.look_ahead"
    for arguments in (
        ["run", "--every", "600"],
        ["render", "-o", "picture.png"],
        ["render", "-o", "picture.svg"],
        ["export", "--group", "hunter", "--format", "godot", "-o", "exported"],
        ["measure"],
        ["trials", "--count", "10"],
        ["sweep", "--vary", f"{setting}=0:2:10", "--count", "1"],
        ["tune", "--vary", "hunter.body.max_speed=1:9", "--goal", "hunter.top_speed=3"]
        + ["--count", "1"],
    ):
        walls = [duration([bench.cli, *arguments, path]).wall for path in paths]
        yield f"`{' '.join(arguments)}`", *map(seconds, walls)


def files(bench):
    """Loading and saving a scene that lists every start, beside jansson alone on that file."""
    yield "Starts", "File", "Load", "To jansson", "Save", "To jansson"
    for agents in bench.sizes(2, 1000, 50_000, 500_000):
        path = bench.save(scenes.listed_starts(agents))
        printed = output(bench.build / "tests/bench/bench-files", path, "saved.json")
        load, plain_load, save, plain_save = map(float, printed.split())
        loading = seconds(load), times(load / plain_load)
        saving = seconds(save), times(save / plain_save)
        yield f"{agents:,}", f"{number(path.stat().st_size / 1000)} kB", *loading, *saving


def figures_of(bench, *command, **variables):
    """The rows of a program that prints a line of four tab-separated cells for each figure."""
    variables["YARDSTICK_PURSUIT_NS"] = bench.yardstick("pursuit", 10_000, 10_000)
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    yield FIGURE_COLUMNS
    for line in output(*command, env=environment).splitlines():
        yield line.split("\t")


def drawing(bench):
    """A frame of the canvas at 1280×800."""
    return figures_of(bench, bench.build / "tests/draw/bench-draw")


def window(bench):
    """The real window, on a virtual screen with software rendering."""
    screen = f"-screen 0 1280x800x24 -nocursor -fbdir {bench.scratch}"
    session = "xvfb-run", "--auto-servernum", f"--server-args={screen}", "dbus-run-session"
    return figures_of(bench, *session, sys.executable, HERE / "window.py", bench.build)


def exports(bench):
    """Exported code."""
    yuka = bench.yuka(scenes.workload("pursuit", 10_000))
    script = HERE.parent / "export/bench.py"
    given = {"YUKA_PURSUIT_NS": yuka, "FLOCK_YARDSTICK_NS": bench.yardstick("flock", 10_000, 60)}
    return figures_of(bench, sys.executable, script, bench.cli, **given)


def godot(bench):
    """Exports in Godot 4, against a hard-wired script."""
    return figures_of(bench, sys.executable, "-B", HERE.parent / "engines/bench.py", bench.cli)


def measuring(bench):
    """Metrics and the path that follows a slider."""
    return figures_of(bench, bench.build / "tests/lab/bench-lab")


def search(bench):
    """Trials, sweeps and tuning."""
    return figures_of(bench, bench.build / "tests/search/bench-search")
