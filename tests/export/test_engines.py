"""Uses exports as a script does: test_engines.py CLI Scripts"""

import json
import math
import re
import sys
import tempfile
import unittest
from pathlib import Path

import cases
from recording import call
from runtimes import need
from skipping import main

CLI = Path(sys.argv[1]).resolve()

CHASE = cases.scene(
    [
        {"name": "target", "at": [[20, 3]], "velocity": [0, 3], "behaviors": [{"type": "coast"}]},
        {
            "name": "chaser",
            "behaviors": [{"type": "pursuit", "target": "target", "coefficient": 2}],
        },
    ]
)

TYPESCRIPT = """
import { PRESET, type Member, type World } from "./chaser.mjs";
declare const player: Member, bats: Member[], world: World, dt: number;
const typed = new Swarm<Member & { health: number }>(PRESET, { seed: 3 });
typed.onStateChange = (bat, from, to) => (bat.health -= from.length + to.length);
steering.setTarget("pursuit", [1, 2]);
// @ts-expect-error
steering.step({ x: 0, y: 0 }, world, dt);
// @ts-expect-error
typed.step(bats, world, dt);
// @ts-expect-error
steering.state = "chase";
"""


class Scripts(unittest.TestCase):
    """From rest, one step closes 1 - exp(-dt / 0.1) of the gap to the desired velocity."""

    def setUp(self):
        temporary = tempfile.TemporaryDirectory()
        self.addCleanup(temporary.cleanup)
        self.folder = Path(temporary.name)

    def export(self, scene, group, code_format, *options):
        path = self.folder / "scene.txt"
        path.write_text(json.dumps(scene))
        command = [CLI, "export", path, "--format", code_format, "-o", self.folder, "--force"]
        call(*command, f"--group={group}", *options)

    def check(self, code_format, *command):
        self.export(CHASE, "chaser", code_format, "--set", "chaser.body.max_acceleration=1000")
        output = call(need(command[0]), *command[1:], cwd=self.folder)
        expected = [0, 2 * (1 - math.exp(-0.1)), 0, 2 * (1 - math.exp(-5)), 0, 0]
        for value, wanted in zip(output.split(), expected, strict=True):
            self.assertAlmostEqual(float(value), wanted, places=6)

    def test_javascript_takes_a_new_target_and_any_dt_without_affecting_other_agents(self):
        source = """
            const { Steering } = await import("./chaser.mjs");
            const [aimed, idle] = [new Steering(), new Steering()];
            const self = { position: { x: 1, y: 1 } };
            aimed.setTarget("pursuit", { x: 1, y: 9 });
            for (const [steering, dt] of [[aimed, 0.01], [aimed, 0.5], [idle, 0.5]])
              process.stdout.write(Object.values(steering.step(self, {}, dt)).join(" ") + " ");"""
        self.check("js", "node", "--input-type=module", "-e", source)

    def test_a_javascript_group_may_be_a_list_a_member_or_an_iterator_on_any_step(self):
        self.export(CHASE, "chaser", "js")
        source = """
            const steering = new (await import("./chaser.mjs")).Steering();
            const [self, near, far] = [0, 1, -9].map((x) => ({ position: { x, y: 0 } }));
            for (const target of [[near], [near], near, [far, near].values(), [null], [self], far])
              console.log(Math.sign(steering.step(self, { groups: { target } }, 0.1).x));"""
        output = call(need("node"), "--input-type=module", "-e", source, cwd=self.folder)
        self.assertEqual(output.split(), "1 1 1 1 0 0 -1".split())

    def test_lua_takes_a_new_target_and_any_dt_without_affecting_other_agents(self):
        source = """
            local Steering = require("chaser")
            local aimed, idle, own = Steering.new(), Steering.new(), { position = { x = 1, y = 1 } }
            aimed:set_target("pursuit", { x = 1, y = 9 })
            for _, step in ipairs({ { aimed, 0.01 }, { aimed, 0.5 }, { idle, 0.5 } }) do
              local velocity = step[1]:step(own, {}, step[2])
              print(velocity.x, velocity.y)
            end"""
        self.check("lua", "lua5.1", "-e", source)

    def test_typescript_takes_the_manuals_snippets_and_every_method_and_refuses_mistakes(self):
        self.export(CHASE, "chaser", "js")
        manual = (cases.DATA.parent / "docs/engines.md").read_text(encoding="utf-8")
        snippets = "".join(re.findall(r"```js\n(.*?)```", manual, re.DOTALL))
        snippets = snippets.replace("bat.mjs", "chaser.mjs").replace("(dt)", "(dt: number)")
        methods = """
            import * as all from "./chaser.mjs";
            for (const kind of [all.Steering, all.Swarm]) {
              const own = [kind, kind.__proto__, kind.__proto__.__proto__];
              for (const name of own.flatMap((each) => Object.getOwnPropertyNames(each.prototype)))
                if (name[0] !== "_") console.log(`${kind.name.toLowerCase()}.${name};`);
            }"""
        used = call(need("node"), "--input-type=module", "-e", methods, cwd=self.folder)
        self.assertIn("swarm.setWaypoint;", used)
        (self.folder / "game.mts").write_text(snippets + used + TYPESCRIPT)
        options = "--strict --noEmit --module node16 --target es2022 --lib es2022".split()
        call(need("tsc"), *options, "game.mts", cwd=self.folder)


if __name__ == "__main__":
    main(sys.argv[2:])
