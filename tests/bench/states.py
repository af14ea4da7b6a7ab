"""What states cost."""

from report import at_most, number
from scenes import coaster, crowd, scene_of

AGENTS = 10_000
HOME = {"place": "home"}
BEHAVIORS = {
    "roam": {"type": "wander"},
    "chase": {"type": "pursuit", "target": "target"},
    "return": {"type": "arrival", "target": HOME},
}
EXITS = {
    "distances": (
        {"when": "near", "target": "target", "distance": 60},
        {"when": "far", "target": "target", "distance": 90},
        {"when": "near", "target": HOME},
    ),
    "timers": tuple({"when": "after", "seconds": seconds} for seconds in (2, 3, 1)),
}


def guards(behaviors, **rest):
    return scene_of([coaster("target", [5, 0]), crowd("guards", AGENTS, behaviors, **rest)], AGENTS)


def states(bench):
    """10,000 agents that wander, pursue and go home, in ns per agent-step."""
    yield "Exits", "In three states", "Without states", "Ratio", "Target", "Result"
    plain = bench.ns(guards(list(BEHAVIORS.values())))
    names = list(BEHAVIORS)
    behaviors = [{**behavior, "states": [name]} for name, behavior in BEHAVIORS.items()]
    for kind, exits in EXITS.items():
        cycle = [
            {"name": name, "exits": [{"to": to, **way}]}
            for name, to, way in zip(names, names[1:] + names[:1], exits)
        ]
        ns = bench.ns(guards(behaviors, states=cycle))
        yield kind, number(ns), number(plain), *at_most(ns / plain, 1.5)
