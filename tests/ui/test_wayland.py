"""The window opens and plays under a headless Wayland compositor."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import complaints
from desktop import wait_for

WESTON = ["weston", "--backend=headless-backend.so", "--use-pixman", "--debug", "--no-config"]


class WaylandTest(unittest.TestCase):
    def start(self, *command, **options):
        process = subprocess.Popen(command, env=self.env, cwd=self.home, **options)
        self.addCleanup(process.wait)
        self.addCleanup(process.terminate)
        return process

    def middle_of_the_screen(self):
        subprocess.run(["weston-screenshooter"], env=self.env, cwd=self.home, timeout=60)
        pictures = list(self.home.glob("*.png"))
        if not pictures:
            return b""
        crop = ["convert", pictures[0], "-gravity", "center", "-crop", "500x400+0+0", "gray:-"]
        pixels = subprocess.run(crop, stdout=subprocess.PIPE, check=True).stdout
        pictures[0].unlink()
        return pixels

    def test_it_plays(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.env = {
            "PATH": os.environ["PATH"],
            "HOME": str(self.home),
            "XDG_RUNTIME_DIR": str(self.home),
            "WAYLAND_DISPLAY": "wayland-test",
            "LC_ALL": "C.UTF-8",
            "GDK_BACKEND": "wayland",
            "GSK_RENDERER": "cairo",
            "GTK_A11Y": "none",
            "GSETTINGS_BACKEND": "memory",
            "ADW_DISABLE_PORTAL": "1",
        }
        size = ["--width=1400", "--height=900", "--socket=wayland-test"]
        self.start(*WESTON, *size, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        wait_for((self.home / "wayland-test").exists, "the compositor")
        log = self.enterContext((self.home / "log").open("w+"))
        window = self.start(os.environ["STEERLAB"], stderr=log)
        self.addCleanup(lambda: complaints.check((self.home / "log").read_text()))

        # The canvas is nearly white, unlike the desktop, and changes as the agents move.
        seen = set()

        def has_played():
            self.assertIsNone(window.poll(), (self.home / "log").read_text())
            pixels = self.middle_of_the_screen()
            if sum(value > 230 for value in pixels) > len(pixels) / 2:
                seen.add(pixels)
            return len(seen) >= 3

        wait_for(has_played, "three different frames")


if __name__ == "__main__":
    unittest.main(verbosity=2)
