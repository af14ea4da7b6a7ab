"""Uses exports as a game does, beyond what a replay can: test_swarms.py CLI"""

import json
import math
import sys
import tempfile
import unittest
from pathlib import Path

import cases
from recording import call
from runtimes import need
from skipping import main

CLI = Path(sys.argv[1]).resolve()

STATES = [
    {"name": "calm", "exits": [{"to": "angry", "when": "signal", "name": "hurt"}]},
    {"name": "angry"},
]
BATS = cases.scene([{"name": "bat", "states": STATES, "behaviors": [{"type": "wander"}]}])

# Each hurts the second of three bats, drops the first and the second in turn, and adds a newcomer.
CHANGING_LISTS = {
    "js": """
        const swarm = new (await import("./bat.mjs")).Swarm();
        const [a, b, c, d] = [0, 1, 2, 3].map((x) => ({ position: { x, y: 0 } }));
        for (const bats of [[a, b, c], [a, b, c], [c, b], [d, c]]) {
          swarm.step(bats, {}, 0.1);
          console.log(bats.map((bat) => swarm.getState(bat)).join(" "));
          if (bats.includes(a)) swarm.send(b, "hurt");
        }""",
    "lua": """
        local swarm, all = require("bat").new_swarm(), {}
        for x = 1, 4 do all[x] = { position = { x = x, y = 0 } } end
        for _, ids in ipairs({ { 1, 2, 3 }, { 1, 2, 3 }, { 3, 2 }, { 4, 3 } }) do
          local bats = {}
          for i, id in ipairs(ids) do bats[i] = all[id] end
          swarm:step(bats, {}, 0.1)
          for _, bat in ipairs(bats) do print(swarm:get_state(bat)) end
          if #ids == 3 then swarm:send(all[2], "hurt") end
        end""",
    "c": """
        #include <stdio.h>
        #include "bat.h"
        int main(void) {
            static BatPreset preset;
            bat_tuned_preset(&preset);
            BatSwarm swarm = bat_swarm(&preset);
            SlWorld world = sl_world(NULL, 0);
            int ids[4][3] = {{1, 2, 3}, {1, 2, 3}, {3, 2}, {4, 3}};
            for (int step = 0; step < 4; step++) {
                SlMember bats[3] = {0};
                int count = step < 2 ? 3 : 2;
                for (int i = 0; i < count; i++) bats[i].id = ids[step][i];
                sl_swarm_step(&swarm, bats, count, &world, 0.1f);
                for (int i = 0; i < count; i++) puts(sl_get_state(sl_nth(&swarm, i)));
                if (count == 3) sl_send(sl_nth(&swarm, 1), "hurt");
            }
            sl_swarm_clear(&swarm);
        }""",
}


class Swarms(unittest.TestCase):
    def setUp(self):
        temporary = tempfile.TemporaryDirectory()
        self.addCleanup(temporary.cleanup)
        self.folder = Path(temporary.name)

    def export(self, scene, group, code_format, *options):
        (self.folder / "scene.txt").write_text(json.dumps(scene))
        command = [CLI, "export", self.folder / "scene.txt", "--format", code_format, "--force"]
        call(*command, "-o", self.folder, f"--group={group}", *options)

    def node(self, source):
        return call(need("node"), "--input-type=module", "-e", source, cwd=self.folder)

    def c(self, source):
        (self.folder / "game.c").write_text(source)
        call(need("gcc"), "-fsanitize=address,undefined", "game.c", "-lm", cwd=self.folder)
        return call(self.folder / "a.out")

    def lua(self, source):
        return call(need("lua5.1"), "-e", source, cwd=self.folder)

    def test_who_stays_keeps_its_state_and_a_newcomer_starts_afresh(self):
        expected = "calm calm calm  calm angry calm  calm angry  calm calm".split()
        for code_format, run in (("js", self.node), ("lua", self.lua), ("c", self.c)):
            with self.subTest(code_format):
                self.export(BATS, "bat", code_format)
                self.assertEqual(run(CHANGING_LISTS[code_format]).split(), expected)

    def test_a_mirrored_swarm_finds_the_way_round_and_leaves_a_polygon_that_it_starts_in(self):
        chasing = [{"type": "seek", "target": "prey"}, {"type": "avoid_obstacles"}]
        scene = cases.scene([{"name": "prey"}, {"name": "wolf", "behaviors": chasing}])
        self.export(scene, "wolf", "js", "--scale=50", "--y-axis=down")
        output = self.node(
            """
            const swarm = new (await import("./wolf.mjs")).Swarm();
            const pocket = [[-300, -200], [100, -200], [100, 200], [-300, 200], [-300, 150],
                            [-100, 150], [-100, -150], [-300, -150]];
            const wolves = [[-200, 10], [-70, 40]].map(([x, y]) => ({ position: { x, y } }));
            const groups = { prey: [{ position: { x: 300, y: 0 } }] };
            const closest = [1e9, 1e9];
            for (let step = 0; step < 600; step++) {
              const world = { groups, obstacles: [{ points: pocket }] };
              swarm.step(wolves, world, 1 / 60);
              swarm.move(wolves, world, 1 / 60);
              wolves.forEach(({ position: { x, y } }, i) => {
                closest[i] = Math.min(closest[i], Math.hypot(x - 300, y));
                if (Math.abs(x) < 100 && Math.abs(y) < 200) throw new Error("In the wall.");
              });
            }
            console.log(...closest);"""
        )
        self.assertLess(max(map(float, output.split())), 20)

    def test_a_variant_whose_coefficient_follows_the_top_speed_does_so_in_lua(self):
        variants = [{"name": "slow"}, {"name": "fast", "numbers": {"seek.coefficient": None}}]
        seek = {"type": "seek", "target": [100, 0], "coefficient": 1}
        body = {"max_acceleration": 1000}
        group = {"name": "bat", "body": body, "behaviors": [seek], "variants": variants}
        self.export(cases.scene([group]), "bat", "lua")
        output = self.lua(
            """
            local steering, own = require("bat").new(), { position = { x = 0, y = 0 } }
            print(steering:step(own, {}, 0.1).x)
            steering:set_variant("fast")
            print(steering:step(own, {}, 0.1).x)"""
        )
        for printed, speed in zip(output.split(), (1, 5), strict=True):
            self.assertAlmostEqual(float(printed), speed * (1 - math.exp(-1)), places=5)

    def test_a_plain_chasers_file_is_short(self):
        for code_format in ("c", "csharp", "godot", "js", "lua"):
            self.export(cases.chases(), "c1", code_format)
        files = list(self.folder.glob("c1*"))
        self.assertGreaterEqual(len(files), 8)
        for file in files:
            self.assertLessEqual(len(file.read_text(encoding="utf-8").splitlines()), 150, file.name)


if __name__ == "__main__":
    main()
