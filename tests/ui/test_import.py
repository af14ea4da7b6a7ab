"""Importing a level, in the real window."""

import unittest

from harness import WindowTest


def level(walls):
    layers = "".join(
        f'<layer name="{name}" width="4" height="2"><data encoding="csv">{cells}</data></layer>'
        for name, cells in (("Ground", "1,1,1,1,1,1,1,1"), ("Rock", walls))
    )
    size = 'width="4" height="2" tilewidth="100" tileheight="100"'
    return f'<map orientation="orthogonal" {size}>{layers}</map>'


def extent(scene):
    xs, ys = zip(*scene["obstacles"][0]["points"])
    return min(xs), min(ys), max(xs), max(ys)


class ImportTest(WindowTest):
    def test_choose_a_layer_import_and_import_again(self):
        path = self.home / "cave.tmx"
        path.write_text(level("1,1,0,0,1,1,0,0"))
        app = self.start(self.write_scene(groups=[{"name": "guard", "at": [[-5, 0]]}]))
        app.activate("win.open")
        app.choose_file("Open Scene", path)
        app.find_text("Nothing is solid yet")
        app.click(app.find("Rock › tiles", "check box"))
        app.find_text("400 × 200 px")
        app.press("Import")
        app.wait_gone("Level preview")
        scene = app.save()
        self.assertEqual(extent(scene), (0, 0, 200, 200))
        self.assertEqual((scene["level"]["file"], scene["level"]["solid"]), ("cave.tmx", ["Rock"]))
        x, y = scene["groups"][0]["at"][0]
        self.assertTrue(200 < x < 400 and 0 < y < 200, "the guard is out of the rock")

        path.write_text(level("1,0,0,0,0,0,0,0"))
        app.find_text("The level cave.tmx has changed.")
        app.press("Import Again")
        app.wait(lambda: app.title().startswith("•"), "the edit")
        self.assertEqual(extent(app.save()), (0, 0, 100, 100))
        app.press("Undo")
        self.assertEqual(extent(app.save()), (0, 0, 200, 200))
        app.quit()

        path.write_text(level("1,0,0,0,1,0,0,0"))
        self.start(self.home / "scene.json").find_text("The level cave.tmx has changed.")

    def test_groups_added_to_a_dropped_level_start_in_the_open(self):
        path = self.home / "cave.tmx"
        path.write_text(level("1,1,1,0,1,1,1,0").replace("Rock", "Walls"))
        app = self.start()
        app.drop(path, lambda: app.find_all("Level preview"))
        app.press("Import")
        app.find("No Groups Yet")
        for name in "Player", "Grunt":
            app.pick("Add Group", name)
            app.find(name.lower())
        self.assertFalse(app.find_all("Click to add a group. Drag to give it a start velocity."))
        for group in app.save()["groups"]:
            self.assertTrue(320 <= group["at"][0][0] <= 380, group["at"])

    def test_groups_in_meters_are_sized_to_small_tiles(self):
        path = self.home / "cave.tmx"
        path.write_text(level("1,0,0,0,1,0,0,0").replace("Rock", "Walls").replace("100", "16"))
        app = self.start(self.write_scene(groups=[{"name": "kept", "body": {"radius": 0.25}}]))
        app.activate("win.open")
        app.choose_file("Open Scene", path)
        app.press("Import")
        app.wait_gone("Level preview")
        app.pick("Add Group", "Player")
        app.find("player")
        app.pick("Add Behavior", "Arrival")
        slider = app.find("Slowing radius", "slider").queryValue()
        self.assertEqual([slider.currentValue, slider.maximumValue], [3 * 16, 15 * 16])
        kept, player = (group["body"] for group in app.save()["groups"])
        self.assertEqual([kept["radius"], player["radius"]], [0.25 * 16, 0.4 * 16])
        self.assertEqual(player["max_speed"], 5 * 16)


if __name__ == "__main__":
    unittest.main()
