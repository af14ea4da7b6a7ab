"""Exported agents under a stand-in for Unity: test_unity.py CLI"""

import re
import unittest

from playing import CAST, HERE, Project, call

import cases

MCS = ["mcs", "-warnaserror", "-r:System.Numerics", "-d:UNITY_2021_2_OR_NEWER"]


class Unity(Project):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.write_tracks()
        scene = cls.write_scene("cast", {"groups": CAST})
        cls.export(
            scene, "preset", "faster", "--set=chaser.pursuit.coefficient=4", groups=["chaser"]
        )
        cls.export(scene, "unity", "Assets/Enemies")
        chaser = {"name": "pixels", "behaviors": CAST[1]["behaviors"]}
        pixels = cls.write_scene("pixels", cases.in_pixels({"groups": [CAST[0], chaser]}))
        cls.export(pixels, "unity", "Assets/Other/Folder", groups=["pixels"])

    def build(self, folder, *options):
        call(
            *MCS,
            HERE / "unity/UnityEngine.cs",
            *(self.folder / folder).rglob("*.cs"),
            *options,
            cwd=self.folder
        )

    def test_games(self):
        game = HERE / "unity/Game.cs"
        tests = re.findall(r"void (Test\w+)", game.read_text())
        for options, chosen in [([], tests), (["-d:UNITY_6000_0_OR_NEWER"], tests[:1])]:
            self.build("Assets", game, "-out:game.exe", *options)
            self.check_output(call("mono", "game.exe", *chosen, cwd=self.folder), chosen)

    def test_a_plain_chaser_is_short(self):
        for name in ("chaser.cs", "ChaserAgent.cs"):
            lines = (self.folder / "Assets/Enemies" / name).read_text().splitlines()
            self.assertLessEqual(len(lines), 150, name)

    def test_all_behaviors_and_awkward_names_compile_in_one_project(self):
        for name in ("awkward_names", "together"):
            self.export(self.write_scene(name, getattr(cases, name)()), "unity", "many")
        variants = [{"name": name} for name in ("none", "Easy", "easy!", '"1", 2', "class")]
        self.export(
            self.write_scene("named", {"groups": [{"name": "v", "variants": variants}]}),
            "unity",
            "many",
        )
        self.build("many", "-target:library", "-out:many.dll")


if __name__ == "__main__":
    unittest.main()
