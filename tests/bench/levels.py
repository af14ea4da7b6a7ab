"""The section that times sight and routes in a level of scattered tiles."""

import random

import scenes
from report import at_most, number

CHASERS = 2000


def scattered_tiles(side, count, as_walls):
    """Chasers all over a level, after a player who roams from its middle."""
    middle = side // 2
    cells = [(x, y) for x in range(side) for y in range(side)]
    away = [(x, y) for x, y in cells if max(abs(x - middle), abs(y - middle)) > 2]
    obstacles = []
    for x, y in random.Random(count).sample(away, count):
        corners = [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]]
        walls = [{"from": corners[i - 1], "to": corners[i]} for i in range(4)]
        obstacles += walls if as_walls else [{"points": corners}]
    avoid = {"type": "avoid_obstacles"}
    roam = {"type": "wander", "coefficient": 3}
    return {
        "steerlab": 1,
        "world": {"size": [side, side], "center": [side / 2, side / 2], "edges": "walls"},
        "obstacles": obstacles,
        "groups": [
            {"name": "player", "at": [[middle, middle]], "behaviors": [roam, avoid]},
            scenes.crowd("chasers", CHASERS, [{"type": "pursuit", "target": "player"}, avoid]),
        ],
    }


def routes(bench):
    """2,000 chasers that take routes among scattered tiles, in ns per agent-step."""
    yield "Level", "Tiles", "Steerlab", "Flock yardstick", "Ratio", "Target", "Result"
    limit = bench.yardstick("flock", 10_000, 200)
    for side, count, as_walls in (
        (128, 200, False),
        (128, 2000, False),
        (128, 2000, True),
        (512, 20_000, False),
    ):
        ns = bench.ns(scattered_tiles(side, count, as_walls))
        tiles = f"{count:,} as {'walls' if as_walls else 'polygons'}"
        ratio, *target = at_most(ns / limit, 5)
        yield f"{side} × {side}", tiles, number(ns), number(limit), ratio, *(
            target if side == 128 else ("-", "-")
        )
