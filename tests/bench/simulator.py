"""The sections that time the simulator. Each yields a header, then its rows."""

import functools
import itertools
import os

import scenes
from report import FIGURE_COLUMNS, at_most, number, times, verdict
from timing import duration, output

CROWD = 10_000


def yardstick(bench):
    """Crowds on one core, in ns per agent-step, beside a hard-wired loop."""
    yield "Work", "Agents", "Steerlab", "Yardstick", "Ratio", "Target", "Result"
    for name in ("pursuit", "flock"):
        for agents in bench.sizes(10_000, 100_000, 1_000_000):
            ns, steps = bench.stepping(scenes.workload(name, agents))
            limit = bench.yardstick(name, agents, steps)
            yield name, f"{agents:,}", number(ns), number(limit), *at_most(ns / limit, 2)
    for agents in bench.sizes(10_000, 100_000, 1_000_000):
        ns, steps = bench.stepping(scenes.behavior("avoid_agents", agents))
        limit = bench.yardstick("flock", agents, steps)
        cells = at_most(ns / limit, 3.5, "flock")
        yield "`avoid_agents`", f"{agents:,}", number(ns), number(limit), *cells


def behaviors(bench):
    """Every behavior on one core, in ns per agent-step. Ratios are for 10,000 agents."""
    sizes = bench.sizes(2, 100, CROWD, 1_000_000)
    yield "Behavior", *(f"{size:,}" for size in sizes), "Ratio", "Target", "Result"
    for name in scenes.BEHAVIORS:
        figures = {size: bench.ns(scenes.behavior(name, size)) for size in sizes}
        peer, limit = ("pursuit", 3) if name in scenes.LONE else ("flock", 2)
        ratio = figures[CROWD] / bench.ns(scenes.workload(peer, CROWD))
        cells = at_most(ratio, limit, peer)
        if name == "avoid_agents":  # Its target is against the yardstick.
            cells = cells[0], "-", "-"
        yield f"`{name}`", *map(number, figures.values()), *cells


def yuka(bench):
    """Beside Yuka on Node.js, in ns per agent-step, for 10,000 agents."""
    yield "Work", "Steerlab", "Yuka", "Yuka takes"
    works = {f"`{name}`": scenes.behavior(name, CROWD) for name in scenes.BEHAVIORS}
    for label, scene in (works | {"flock": scenes.workload("flock", CROWD)}).items():
        if theirs := bench.yuka(scene):
            ours = bench.ns(scene)
            yield label, number(ours), number(theirs), times(theirs / ours)


def scaling(bench):
    """Ten times the work, in ns per agent-step. The ratio is that of the worst tenfold step."""
    yield "Work", "Counts", "Times", "Growth", "Target", "Result"
    crowds = bench.sizes(1000, 10_000, 100_000, 1_000_000)
    avoiding = [{"type": "wander"}, {"type": "avoid_agents"}]

    def features(name):
        return functools.partial(scenes.behavior, name, CROWD)

    for label, make, counts in (
        ("Agents in pursuit", functools.partial(scenes.workload, "pursuit"), crowds),
        ("Agents flocking", functools.partial(scenes.workload, "flock"), crowds),
        ("Agents flocking in one spot", functools.partial(scenes.pile, scenes.FLOCKING), crowds),
        ("Agents avoiding in one spot", functools.partial(scenes.pile, avoiding), crowds),
        ("Agents in two hunting groups", scenes.hunt, crowds),
        ("Groups avoiding each other", functools.partial(scenes.mingling, CROWD), (1, 10, 100)),
        ("Solid agents in pursuit", scenes.solid_chase, crowds),
        ("Obstacles to avoid", features("avoid_obstacles"), (10, 100, 1000, 10_000)),
        ("Obstacles to hide behind", features("hide"), (10, 100, 1000, 10_000)),
        ("Path points", features("follow_path"), (10, 100, 1000, 10_000, 100_000)),
    ):
        figures = [bench.ns(make(count)) for count in counts]
        growth = max(after / before for before, after in itertools.pairwise(figures))
        span = f"{counts[0]:,} to {counts[-1]:,}"
        yield label, span, " → ".join(map(number, figures)), *at_most(growth, 2)


def threads(bench):
    """Two cores against one, by the clock on the wall."""
    yield FIGURE_COLUMNS
    path, steps = bench.save(scenes.workload("flock", 100_000)), 300

    # Taking turns spreads a busy spell of the machine over both.
    runs = [bench.run_command(path, n, threads=count) for count in (1, 2) for n in (1, 1 + steps)]
    rounds = [[duration(run).wall for run in runs] for _ in range(7)]
    one_short, one_long, two_short, two_long = map(min, zip(*rounds))
    gain = (one_long - one_short) / (two_long - two_short)
    result = verdict(gain >= 1.6) if len(os.sched_getaffinity(0)) > 1 else "-"
    yield "100,000 flocking", f"{times(gain)} as fast", "≥ 1.6×", result
    same = len({output(*bench.run_command(path, steps, threads=count)) for count in (1, 2)}) == 1
    yield "Its CSV", "the same bytes" if same else "other bytes", "the same bytes", verdict(same)


def memory(bench):
    """Peak memory for each further agent."""
    yield FIGURE_COLUMNS
    few, many = 1000, bench.largest
    works = {name: functools.partial(scenes.workload, name) for name in ("pursuit", "flock")}
    works["two hunting groups"] = scenes.hunt
    works |= {f"`{name}`": functools.partial(scenes.behavior, name) for name in scenes.SEARCHING}
    for label, make in works.items():
        low, high = (
            bench.peak_bytes(bench.run_command(bench.save(make(agents)), 3))
            for agents in (few, many)
        )
        each = (high - low) / (many - few)
        yield label, f"{each:.0f} bytes", "≤ 150 bytes", verdict(each <= 150)
