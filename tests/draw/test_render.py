"""steerlab-cli render."""

import struct
import subprocess
import unittest
import xml.etree.ElementTree as ElementTree

from program import ProgramTest

RUNNER = {"name": "runner", "velocity": [5, 0], "behaviors": [{"type": "coast"}]}
FIRST_COLOR = "rgb(83.529412%,36.862745%,0%)"


class RenderTest(ProgramTest):
    def render(self, name, scene, *options):
        result = self.cli("render", scene, "-o", self.folder / name, *options)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return (self.folder / name).read_bytes()

    def darts(self, svg):
        """The corners of the solid four-cornered shapes in the first group's color."""
        for path in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}path"):
            paint = str(path.attrib).replace(" ", "")
            outline = path.get("d").split("Z")[0]
            if FIRST_COLOR in paint and "stroke-width" not in paint and outline.count("L") == 3:
                numbers = [float(word) for word in outline.split() if word not in "ML"]
                yield list(zip(numbers[::2], numbers[1::2]))

    def test_colon_in_file_name(self):
        result = self.cli("render", self.scene(), "-o", "run-12:30.png", cwd=self.folder)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertTrue((self.folder / "run-12:30.png").is_file())

    def test_png_has_the_size_asked_for(self):
        for options, size in ((), (1280, 800)), (("--size", "333X222"), (333, 222)):
            png = self.render("a.PNG", self.scene(RUNNER), *options)
            self.assertEqual((png[1:4], struct.unpack(">II", png[16:24])), (b"PNG", size))

    def test_an_agent_that_left_the_world_is_in_the_picture(self):
        svg = self.render("a.svg", self.scene(RUNNER), "--seconds", "60", "--size", "800x600")
        ((nose, *tail),) = self.darts(svg)
        self.assertTrue(600 < nose[0] < 800, nose)
        self.assertAlmostEqual(nose[1], 300, delta=1)
        self.assertTrue(all(x < nose[0] for x, _ in tail))

    def test_y_points_up_in_meters_and_down_in_pixels(self):
        for units, y, is_above in ("m", 10, True), ("px", 500, False):
            scene = self.scene({"name": "a", "at": [[0, y]]}, units=units)
            ((nose, *_),) = self.darts(self.render("a.svg", scene))
            self.assertEqual(nose[1] < 400, is_above)

    def test_a_name_stays_text(self):
        svg = self.render("a.svg", self.scene({"name": '<script>&"</svg><b'}))
        tags = {element.tag.split("}")[1] for element in ElementTree.fromstring(svg).iter()}
        self.assertNotIn("script", tags)

    def test_a_crowd_makes_a_small_svg(self):
        scene = self.scene({"name": "a", "count": 200000})
        self.assertLess(len(self.render("a.svg", scene, "--seconds", "0")), 8 << 20)

    def test_options_change_the_picture_and_runs_repeat(self):
        seeker = {"name": "b", "at": [[0, 9]], "behaviors": [{"type": "seek", "target": "runner"}]}
        scene = self.scene(RUNNER, seeker)
        options = [(), (), ("--dark",), ("--shares",), ("--group", "runner")]
        self.assertEqual(len({self.render("a.png", scene, *option) for option in options}), 4)

    def test_a_clip_loops_and_shows_the_run_in_real_time(self):
        start = {**RUNNER, "at": [[-5, 0]]}
        gif = self.render("a.GIF", self.scene(start), "--seconds", "2", "--size", "400x250")
        self.assertIn(b"NETSCAPE2.0\x03\x01\x00\x00", gif)
        delays = subprocess.check_output(["identify", "-format", "%T ", "gif:-"], input=gif)
        self.assertEqual(delays.split(), [b"4"] * 50)
        decode = ["convert", "gif:-", "-coalesce", "-depth", "8", "rgb:-"]
        pixels = subprocess.check_output(decode, input=gif)
        zoom = (250 - 2 * 250 / 6) / 25  # The world is 25 m high, within margins of a sixth.
        for frame in 0, 25, 49:
            row = pixels[(frame * 250 + 125) * 1200 :][:1200]
            first = row.find(bytes.fromhex("d55e00")) / 3
            # The ring round it is 11 pixels in radius.
            self.assertAlmostEqual(first, 193 + zoom * (-5 + 5 * frame / 25), delta=5)

    def test_an_empty_scene(self):
        self.assertEqual(list(self.darts(self.render("a.svg", self.scene()))), [])

    def test_refusals_leave_the_old_file(self):
        scene, old = self.scene(RUNNER), self.write("old", "a.png")
        self.assert_refused("-o FILE", "render", scene)
        self.assert_refused(".png or .svg", "render", scene, "-o", self.folder / "a.jpg")
        self.assert_refused("WIDTHxHEIGHT", "render", scene, "-o", old, "--size", "big")
        self.assert_refused("16 to 8192", "render", scene, "-o", old, "--size", "9999999999x50")
        self.assert_refused("runner", "render", scene, "-o", old, "--group", "runer")
        self.assert_refused("nowhere", "render", scene, "-o", self.folder / "nowhere/a.png")
        clip = self.folder / "a.gif"
        self.assert_refused("60 seconds", "render", scene, "-o", clip, "--seconds", "61")
        self.assert_refused("2048 pixels", "render", scene, "-o", clip, "--size", "4000x50")
        self.assertEqual(old.read_text(), "old")


if __name__ == "__main__":
    unittest.main()
