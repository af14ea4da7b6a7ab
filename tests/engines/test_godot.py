"""Exported bodies and swarms in Godot 4: test_godot.py CLI"""

import json
import re
import unittest

from playing import CAST, CLI, HERE, ROOT, Project, call
from godot_project import make_strict, run_godot

import cases

# What a game may well call its own classes.
GAME_CLASSES = "Obstacle Guard Chaser Steering World Level Agent Swarm Body Stage Tuning Route Grid"


class Godot(Project):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        make_strict(cls.folder)
        cls.declare_classes()
        cls.write_tracks()
        scene = cls.write_scene("cast", {"groups": CAST})
        faster = ["--set=chaser.pursuit.coefficient=4", "--set=chaser.body.max_speed=7"]
        cls.export(scene, "preset", "faster", *faster, groups=["chaser"])
        cls.export(scene, "godot", ".")
        # A character of another scale and y direction shares the folder.
        fitted = cls.write_scene("other", {"groups": [CAST[0], {**CAST[1], "name": "fitted"}]})
        cls.export(fitted, "godot", ".", "--scale=50", "--y-axis=down", groups=["fitted"])
        snippet = re.search(r"3D body.*?```gdscript\n(.*?)```", cls.manual(), re.DOTALL)[1]
        snippet = snippet.replace('"target"', '"player"')
        (cls.folder / "snippet.gd").write_text(
            f"extends CharacterBody3D\nvar player: Node3D\n{snippet}"
        )

    @staticmethod
    def manual():
        return (ROOT / "docs/engines.md").read_text()

    @classmethod
    def declare_classes(cls):
        entries = []
        for name in GAME_CLASSES.split():
            (cls.folder / f"own_{name}.gd").write_text(f"class_name {name}\nextends Node\n")
            entries.append(
                f'{{"base": &"Node", "class": &"{name}", "icon": "", "language": &"GDScript", '
                f'"is_abstract": false, "is_tool": false, "path": "res://own_{name}.gd"}}'
            )
        (cls.folder / ".godot").mkdir()
        (cls.folder / ".godot/global_script_class_cache.cfg").write_text(
            f"list=[{', '.join(entries)}]"
        )

    def play(self, script, *tests, **options):
        output = run_godot(self.folder, script, *tests, **options)
        all_tests = re.findall(
            r"^func (test_\w+)", (self.folder / script).read_text(), re.MULTILINE
        )
        self.check_output(output, tests or all_tests)
        self.assertNotIn("leaked", output)
        return output

    def test_levels(self):
        self.assertRegex(self.play("levels.gd"), "does not steer round .*SeparationRayShape2D")

    def test_bodies(self):
        self.play("bodies.gd")

    def test_swarms(self):
        self.play("swarms.gd")

    def test_allocations(self):
        counter = self.folder / "counter.so"
        call("gcc", "-shared", "-fPIC", HERE / "count-allocations.c", "-o", counter)
        self.play("allocations.gd", LD_PRELOAD=str(counter))

    def test_other_frame_rates(self):
        for rate in (25, 144):
            self.play("bodies.gd", "test_a_target_that_moves_in_process_is_led_steadily", rate=rate)

    def test_a_plain_chaser_is_short(self):
        for name in ("chaser.gd", "chaser_body.gd", "chaser_swarm.gd"):
            self.assertLessEqual(len((self.folder / name).read_text().splitlines()), 150, name)

    def test_any_name_and_every_behavior_gives_scripts_that_run(self):
        """The names of some behaviors and paths, with a suffix, spell members of a body."""
        members = run_godot(self.folder, "members.gd").split("members:")[1].split()
        keys = re.findall(r"^\| `(\w+)`", (ROOT / "docs/settings.md").read_text(), re.MULTILINE)
        stems = {m.removesuffix(f"_{k}") for m in members for k in keys if m.endswith(f"_{k}")}
        self.assertLessEqual({"collision", "process"}, stems)
        groups = [
            {"name": f"clash {i}", "behaviors": [{"type": kind, "name": stem} for stem in stems]}
            for i, kind in enumerate(["wander", "avoid_agents", "avoid_obstacles"])
        ]
        groups.append(
            {"name": "walker", "behaviors": [{"type": "follow_path", "path": "scene file"}]}
        )
        clashes = {"groups": groups, "paths": [{"name": "scene file", "points": [[0, 0]]}]}
        scripts = []
        for name, scene in [
            ("clashes", clashes),
            ("names", cases.awkward_names()),
            ("together", cases.together()),
        ]:
            files = self.export(self.write_scene(name, scene), "godot", "many")
            scripts += [
                f"many/{f.name}" for f in files if f.name.endswith(("_body.gd", "_swarm.gd"))
            ]
        (self.folder / "scripts.json").write_text(json.dumps(scripts))
        self.play("scripts.gd")

    def test_the_command_line_saves_a_level_and_keeps_the_rest_of_a_scene(self):
        (self.folder / "room.tscn").write_text(
            '[gd_scene format=3]\n[sub_resource type="RectangleShape2D" id="1"]\n'
            '[node name="Room" type="Node2D"]\nposition = Vector2(100, 0)\n'
            '[node name="Wall" type="StaticBody2D" parent="."]\nposition = Vector2(0, 50)\n'
            '[node name="Shape" type="CollisionShape2D" parent="Wall"]\nshape = SubResource("1")\n'
        )
        path = self.write_scene(
            "room", {"units": "px", "seed": 7, "groups": [{"name": "é", "count": 2}]}
        )
        run_godot(self.folder, "steerlab_v1.gd", "res://room.tscn", path)
        scene = json.loads(path.read_text())
        corners = sorted(scene["obstacles"][0]["points"])
        self.assertEqual(corners, [[90, 40], [90, 60], [110, 40], [110, 60]])
        self.assertRegex(path.read_text(), r"\n +\[110, 40\],?\n")
        self.assertEqual((scene["seed"], scene["groups"]), (7, [{"name": "é", "count": 2}]))
        call(CLI, "run", path, "--seconds=0")

        path.write_text("my notes")
        with self.assertRaisesRegex(AssertionError, "is not a Steerlab scene"):
            run_godot(self.folder, "steerlab_v1.gd", "res://room.tscn", path)
        self.assertEqual(path.read_text(), "my notes")
        path.unlink()
        run_godot(self.folder, "steerlab_v1.gd", "res://room.tscn", path)
        call(CLI, "run", path, "--seconds=0")


if __name__ == "__main__":
    unittest.main()
