"""What steerlab-cli export writes, and what it leaves alone: test_command.py CLI"""

import json
import os
import sys
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "cli"))

import cases  # noqa: E402
from program import ProgramTest  # noqa: E402

CHASER = {"name": "chaser", "behaviors": [{"type": "pursuit", "target": [1, 2]}]}
FILES = {
    "preset": [],
    "c": ["chaser.h", "steerlab_v1.h"],
    "csharp": ["chaser.cs", "SteerlabV1.cs"],
    "unity": ["ChaserAgent.cs", "chaser.cs", "SteerlabV1.cs"],
    "godot": [
        "chaser_body.gd",
        "chaser_swarm.gd",
        "chaser.gd",
        "steerlab_v1.gd",
    ],
    "js": ["chaser.mjs", "chaser.d.mts", "steerlab_v1.mjs", "steerlab_v1.d.mts"],
    "lua": ["chaser.lua", "steerlab_v1.lua"],
}


class Export(ProgramTest):
    def setUp(self):
        super().setUp()
        self.out = self.folder / "game" / "steering"
        self.source = self.scene(CHASER)

    def command(self, code_format="js", group="chaser"):
        return "export", self.source, f"--group={group}", "--format", code_format, "-o", self.out

    def export(self, *options, code_format="js", group="chaser"):
        result = self.cli(*self.command(code_format, group), *options)
        self.assertEqual(result.returncode, 0, result.stderr)
        return [Path(line) for line in result.stdout.splitlines()]

    def contents(self):
        return {file: file.read_text() for file in self.out.rglob("*") if file.is_file()}

    def test_each_format_writes_its_code_beside_the_same_preset(self):
        (preset,) = self.export(code_format="preset")
        written = preset.read_text()
        self.assertEqual(json.loads(written)["behaviors"][0]["look_ahead"], 1)
        for code_format, names in FILES.items():
            fit = ["--scale", "32", "--y-axis", "down"] if names else []
            files = self.export(*fit, code_format=code_format)
            self.assertEqual(files, [self.out / name for name in [*names, "chaser.json"]])
            self.assertEqual(preset.read_text(), written)
            for file in files[:-1]:
                self.assertRegex(file.read_text()[:400], r"without[\s/#-]+attribution")

    def test_an_export_leaves_the_other_characters_in_its_folder_as_they_were(self):
        others = [
            {"name": name, "behaviors": [{"type": "wander"}]} for name in ("bat", "steerlab_v1")
        ]
        self.source = self.scene(CHASER, *others)
        for code_format in list(FILES)[1:]:
            self.export(code_format=code_format)
            before = self.contents()
            for other in others:
                fit = ["--scale=32", "--y-axis=down", "--seed=9"]
                self.export(*fit, code_format=code_format, group=other["name"])
            self.assertLessEqual(before.items(), self.contents().items(), code_format)

    def test_a_unity_project_gets_one_copy_of_the_shared_file(self):
        for folder in ("Assets/Enemies", "Assets/Bosses/New"):
            self.out = self.folder / folder
            files = self.export(code_format="unity")
            self.assertIn(self.folder / "Assets/Enemies/SteerlabV1.cs", files)
        self.assertEqual(len(list(self.folder.rglob("Steerlab*.cs"))), 1)

    def test_any_name_stays_in_the_folder_with_files_of_its_own(self):
        self.source = self.write(json.dumps(cases.awkward_names()))
        files = [file for name in cases.AWKWARD_NAMES for file in self.export(group=name)]
        self.assertEqual(
            len({file.name.casefold() for file in files}), 3 * len(cases.AWKWARD_NAMES) + 2
        )
        records = {self.out / ".steerlab" / f"{file.stem}.ini" for file in files[4::5]}
        found = {file for file in self.folder.rglob("*") if file.is_file()}
        self.assertEqual({*files, *records, self.source}, found)
        self.assertIn(self.out / "big bad wolf.mjs", files)

    def test_it_replaces_its_own_files_even_with_other_line_ends(self):
        for file in self.export():
            file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
        code, *_, preset = self.export("--set", "chaser.pursuit.look_ahead=3")
        self.assertIn("look_ahead: 3,", code.read_text())
        self.assertIn('"look_ahead": 3,', preset.read_text())

    def test_it_does_not_touch_a_file_that_would_be_the_same(self):
        code = self.export()[0]
        os.utime(code, (0, 0))
        self.export()
        self.assertEqual(code.stat().st_mtime, 0)

    def test_a_foreign_or_edited_file_stops_the_whole_export_until_it_is_forced(self):
        code, *_, preset = self.export()
        for file, text in [
            (code, "mine"),
            (code, ""),
            (code, code.read_text().replace("look_ahead: 1", "look_ahead: 7")),
            (code, code.read_text() + "export const mine = 1;\n"),
            (preset, preset.read_text().replace('"look_ahead": 1', '"look_ahead": 7')),
            (preset, json.dumps({"steerlab": 1, **CHASER})),
            (preset, preset.read_text().replace('"chaser"', '"Chaser"')),
        ]:
            file.write_text(text)
            before = self.contents()
            self.assert_refused(file.name, *self.command(), "--set", "chaser.body.radius=2")
            self.assertEqual(self.contents(), before)
            self.export("--force")
            self.assertNotEqual(file.read_text(), text)

    def test_not_even_force_replaces_a_scene(self):
        self.out.mkdir(parents=True)
        text, place = self.source.read_text(), self.out / "chaser.json"
        for put_scene in (place.symlink_to, place.hardlink_to, lambda _: place.write_text(text)):
            put_scene(self.source)
            self.assert_refused("would replace a scene", *self.command(), "--force")
            self.assertEqual(self.contents(), {place: text})
            place.unlink()
        self.source = self.source.rename(place)
        self.assert_refused("would replace a scene", *self.command(), "--force")
        self.assertEqual(self.contents(), {place: text})

    def test_the_same_name_in_another_scene_is_another_group(self):
        self.export()
        before = self.contents()
        faster = {**CHASER, "body": {"max_speed": 9}}
        self.source = self.write(json.dumps({"steerlab": 1, "groups": [faster]}), "boss.json")
        self.assert_refused("scene.json", *self.command())
        self.assertEqual(self.contents(), before)
        self.export("--force")
        self.export("--set", "chaser.body.radius=2")

    def test_a_project_that_has_moved_still_knows_its_exports(self):
        self.export()
        moved = self.folder / "moved"
        moved.mkdir()
        self.source = self.source.rename(moved / self.source.name)
        self.out = self.out.parent.rename(moved / "game") / self.out.name
        self.export("--set", "chaser.body.radius=2")

    def test_a_link_to_nowhere_is_not_written_through(self):
        self.out.mkdir(parents=True)
        (self.out / "chaser.json").symlink_to(self.folder / "elsewhere.json")
        self.assert_refused("chaser.json", *self.command())
        self.assertFalse((self.folder / "elsewhere.json").exists())

    def test_bad_requests_are_refused(self):
        self.assert_refused('"csharp"', *self.command("c#sharp"))
        self.assert_refused('"chaser"', *self.command(group="chasr"))
        self.assert_refused("--format FORMAT", "export", self.source, "--group=chaser")
        self.assert_refused("--scale must", *self.command(), "--scale=0")
        self.assert_refused("up or down", *self.command(), "--y-axis=left")
        self.assert_refused("are for code", *self.command("preset"), "--scale=2")
        self.out = self.source
        self.assert_refused("is not a folder", *self.command())


if __name__ == "__main__":
    unittest.main()
