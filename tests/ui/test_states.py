"""States and variants in the side panel, in the real window."""

import time
import unittest

from harness import WindowTest

PLAYER = {"name": "player", "at": [[18, 0]]}


class PanelTest(WindowTest):
    def chip(self, app, row, name):
        return app.find(name, "table cell", app.find(row, "table"))

    def add(self, app, menu, item, name):
        """Takes the name that the dialog suggests, which must be `name`."""
        app.pick(menu, item)
        app.wait(lambda: app.text("Name") == name, name)
        app.click(app.find("Add", "push button"))
        app.wait_gone("Name", "text")
        app.focus()

    def drag_to(self, app, name, fraction):
        slider, before = app.find(name, "slider"), app.value(name)
        boxes = []

        def has_settled():
            app.move(slider)  # After a menu closed under the pointer, a press needs a move first.
            time.sleep(0.2)
            boxes.append(app.box(slider))
            return boxes[-1][2] > 0 and boxes[-3:] == [boxes[-1]] * 3

        app.wait(has_settled, "the slider to come to rest")
        _, _, length, thickness = app.box(slider)
        app.drag(slider, (length * 0.9, thickness / 2), (length * fraction, thickness / 2), steps=3)
        app.wait(lambda: app.value(name) != before, "the slider to move")


class StateTest(PanelTest):
    def add_exit(self, app, state):
        app.click(self.chip(app, "States", state))
        app.find(f"No exits from {state}")
        app.click(app.find("Add Exit", "push button"))
        app.find(f"Exits from {state}")

    def test_building_a_grunt_from_a_plain_group(self):
        app = self.start(self.write_scene(groups=[PLAYER]), size=(1280, 900))
        app.key("space")
        app.pick("Add Group", "Plain Group")
        app.pick("Add Behavior", "Wander")
        app.find("Sharpest turn", "slider")
        app.press("More Settings")
        self.drag_to(app, "Roam radius", 0.2)
        self.assertEqual(app.find_all("States") + app.find_all("Acts In"), [])

        self.add(app, "Group Menu", "Add State…", "roam")
        self.add(app, "State Menu", "Add State…", "chase")
        app.find_text("This state has no behaviors")
        app.pick("Add Behavior", "Pursuit")
        self.add(app, "State Menu", "Add State…", "return")
        app.pick("Add Behavior", "Arrival")
        app.pick("Target", "Home")
        app.pick("Add Behavior", "Avoid obstacles")

        self.add_exit(app, "roam")
        self.drag_to(app, "Distance", 0.5)
        self.add_exit(app, "chase")
        app.pick("Condition", "it has lost")
        self.add_exit(app, "return")
        app.pick("Condition", "it is near")
        app.pick("Target", "Home")
        app.wait(lambda: app.value("Distance") == 1)

        grunt, home = app.save()["groups"][1], {"place": "home"}
        exits = [(s["name"], e) for s in grunt["states"] for e in s["exits"]]
        self.assertEqual(
            [(state, e["when"], e["target"], e["to"]) for state, e in exits],
            [
                ("roam", "sees", "player", "chase"),
                ("chase", "lost", "player", "return"),
                ("return", "near", home, "roam"),
            ],
        )
        self.assertAlmostEqual(exits[0][1]["distance"], 12.5, delta=1)
        self.assertEqual(
            [(b["type"], b.get("target"), b.get("states")) for b in grunt["behaviors"]],
            [
                ("wander", None, ["roam"]),
                ("pursuit", "player", ["chase"]),
                ("arrival", home, ["return"]),
                ("avoid_obstacles", None, None),
            ],
        )

    def test_a_signal_changes_which_card_is_marked(self):
        hurt = {"to": "chase", "when": "signal", "name": "hurt"}
        grunt = {
            "name": "grunt",
            "states": [{"name": "wait", "exits": [hurt]}, {"name": "chase"}],
            "behaviors": [
                {"type": "coast", "states": ["wait"]},
                {"type": "pursuit", "target": "player", "states": ["chase"]},
            ],
        }
        app = self.start(self.write_scene(groups=[PLAYER, grunt]))

        def acts(label):
            switch = app.find(f"Enable {label}")
            switch.clear_cache()
            return switch.description == "Acting now"

        app.wait(lambda: acts("Coast"), "the mark")
        self.assertEqual(app.find_all("Pursuit"), [])
        app.click(self.chip(app, "States", "chase"))
        self.assertFalse(acts("Pursuit"))
        app.click(app.find("Send hurt", "push button"))
        app.wait(lambda: acts("Pursuit"), "the chase")

        app.press("Acts In")
        app.find("wait", "check box")
        app.key("space", "Escape")  # On "All states".
        app.wait(lambda: "states" not in app.save()["groups"][1]["behaviors"][1])
        app.pick("State Menu", "Start in This State")
        app.wait(lambda: app.save()["groups"][1]["states"][0]["name"] == "chase")


class VariantTest(PanelTest):
    def test_three_difficulties(self):
        hunter = {"name": "hunter", "behaviors": [{"type": "pursuit", "target": "player"}]}
        app = self.start(self.write_scene(groups=[PLAYER, hunter]))
        app.key("space")
        app.find("Look-ahead", "slider")
        self.assertEqual(app.find_all("Variants"), [])
        self.add(app, "Group Menu", "Add Variant…", "easy")
        app.set_value("Look-ahead", 0.2)
        app.find("normal: 1")
        self.add(app, "Variant Menu", "Add Variant…", "hard")
        app.set_value("Look-ahead", 2)
        for name, look_ahead in (("normal", 1), ("easy", 0.2), ("hard", 2)):
            app.click(self.chip(app, "Variants", name))
            app.wait(lambda: app.value("Look-ahead") == look_ahead, name)
        self.assertEqual(
            app.save()["groups"][1]["variants"],
            [
                {"name": "normal", "numbers": {}},
                {"name": "easy", "numbers": {"pursuit.look_ahead": 0.2}},
                {"name": "hard", "numbers": {"pursuit.look_ahead": 2}},
            ],
        )

        # Each variant goes back to its own saved value, whichever was in use.
        app.click(self.chip(app, "Variants", "easy"))
        app.wait(lambda: app.value("Look-ahead") == 0.2)
        self.assertEqual(app.find_all("Reset Look-ahead"), [])
        app.set_value("Look-ahead", 4)
        app.press("Reset Look-ahead")
        app.wait(lambda: app.value("Look-ahead") == 0.2)

        app.pick("Variant Menu", "Delete")
        app.wait_gone("easy")
        app.press("Undo")
        self.chip(app, "Variants", "easy")


if __name__ == "__main__":
    unittest.main()
