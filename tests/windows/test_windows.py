"""The zip for Windows, unpacked in a folder with spaces and other scripts, under Wine."""

import json
import os
import struct
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path
from timeit import repeat

import desktop
from desktop import wait_for, xdotool

ROOT = Path(__file__).resolve().parents[2]
HOME = Path(os.environ["STEERLAB_WINDOWS"])
LINUX = [os.environ["STEERLAB_CLI"]]
WINDOWS = ["wine", str(HOME / "steerlab-cli.exe")]


def setUpModule():
    desktop.start()
    del os.environ["GDK_BACKEND"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "check": True}
    os.makedirs(os.environ["WINEPREFIX"])
    subprocess.run(["wineserver", "--persistent"], **quiet)
    subprocess.run(["wine", "wineboot", "--init"], **quiet)
    # Pango cannot resolve Wine's own message font, and would draw all text as boxes.
    font = struct.pack("<5i8x64s", -13, 0, 0, 0, 400, "DejaVu Sans".encode("utf-16le"))
    key = r"HKCU\Control Panel\Desktop\WindowMetrics"
    value = ["/v", "MessageFont", "/t", "REG_BINARY", "/d", font.hex(), "/f"]
    subprocess.run(["wine", "reg", "add", key, *value], **quiet)
    # While one window is open, Wine's services do too, and so never start with a test's pipes.
    del quiet["check"]
    keeper = subprocess.Popen(["wine", "notepad"], **quiet)
    unittest.addModuleCleanup(keeper.wait)
    unittest.addModuleCleanup(keeper.kill)
    wait_for(lambda: xdotool("search", "--onlyvisible", "--name", "Notepad"), "Notepad")


def output(program, *arguments):
    return subprocess.run(
        [*program, *map(str, arguments)], stdout=subprocess.PIPE, check=True
    ).stdout


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="żółw 龜 ")))


class CommandLineTest(Case):
    def test_the_commands_own_tests(self):
        launcher = self.folder / "steerlab-cli"
        launcher.write_text('#!/bin/sh\nexec wine "$STEERLAB_WINDOWS/steerlab-cli.exe" "$@"\n')
        launcher.chmod(0o755)
        for test in ("cli/test_run.py", "lab/test_measure.py", "search/test_commands.py"):
            with self.subTest(test):
                env = {**os.environ, "PYTHONPATH": str(ROOT / "tests/cli"), "UNDER_WINE": "true"}
                command = [sys.executable, "-B", ROOT / "tests" / test, launcher]
                self.assertEqual(subprocess.run(command, env=env, timeout=300).returncode, 0)

    def test_every_scene_gives_the_same_bytes(self):
        scenes = sorted((HOME / "scenes").glob("*.json"))
        self.assertEqual(len(scenes), len(list((ROOT / "data/scenes").iterdir())))
        for scene in scenes:
            with self.subTest(scene.name):
                run = ("run", scene, "--every", 200, "--with", "facing,state")
                self.assertTrue(output(WINDOWS, *run) == output(LINUX, *run))

    def test_exports_are_the_same(self):
        for name, program in (("linux", LINUX), ("windows", WINDOWS)):
            export = ("export", HOME / "scenes/grunts.json", "--group", "grunts", "--format", "js")
            output(program, *export, "-o", self.folder / name)
        for name in ("grunts.json", "steerlab_v1.mjs"):
            texts = {(self.folder / each / name).read_bytes() for each in ("linux", "windows")}
            self.assertEqual(len(texts), 1, name)

    def test_a_save_waits_for_a_reader(self):
        export = ("export", HOME / "scenes/grunts.json", "--group", "grunts", "--format", "preset")
        output(WINDOWS, *export, "-o", self.folder)
        program = self.folder / "hold.exe"
        subprocess.run(
            ["x86_64-w64-mingw32-gcc", Path(__file__).with_name("hold.c"), "-o", program],
            check=True,
        )
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen(["wine", program, "grunts.json"], cwd=self.folder, **pipes) as holder:
            holder.stdout.readline()
            change = (*export, "-o", self.folder, "--set", "grunts.body.max_speed=9", "--force")
            with self.assertRaises(subprocess.CalledProcessError):
                output(WINDOWS, *change)
            saving = subprocess.Popen([*WINDOWS, *map(str, change)], stdout=subprocess.DEVNULL)
            time.sleep(1)
            holder.communicate(b"go\r\n")
        self.assertEqual(saving.wait(), 0)
        preset = json.loads((self.folder / "grunts.json").read_text())
        self.assertEqual(preset["body"]["max_speed"], 9)


class WindowTest(Case):
    """Wine has no accessibility bus and no letter shortcuts, so this goes by places on screen."""

    TARGET, SLIDER = (826, 396), (97, 261)
    SAVE, EXPORT_CODE = ((1137, 28), (1075, 156)), ((1070, 28), (1020, 112))

    def open(self, scene):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        program = subprocess.Popen(["wine", HOME / "steerlab.exe", scene], **quiet)
        self.addCleanup(program.wait)
        self.addCleanup(program.kill)
        window = wait_for(lambda: self.find(scene.name), "the window")
        xdotool("windowmove", window, 0, 0, "sleep", 3)
        return program

    def find(self, title):
        return xdotool("search", "--onlyvisible", "--name", title).partition("\n")[0]

    def click(self, *places):
        for place in places:
            xdotool("mousemove", *place, "sleep", 0.3, "click", 1, "sleep", 1)

    def drag(self, start, across):
        xdotool("mousemove", *start, "sleep", 0.3, "mousedown", 1)
        for _ in range(4):
            xdotool("sleep", 0.1, "mousemove_relative", across // 4, 0)
        xdotool("sleep", 0.5, "mouseup", 1, "sleep", 0.5)

    def test_tune_save_reopen_and_export(self):
        arrival = {"type": "arrival", "target": [0, 0], "coefficient": 4}
        group = {"name": "a", "at": [[-10, -5]], "body": {"max_speed": 0}, "behaviors": [arrival]}
        scene, other = self.folder / "tuned.json", self.folder / "other.json"
        for path in (scene, other):
            path.write_text(json.dumps({"steerlab": 1, "groups": [group]}))
        user = next(Path(os.environ["WINEPREFIX"]).glob("drive_c/users/*/AppData/Local"))
        (user / "steerlab").mkdir(exist_ok=True)
        folder = self.folder.as_uri().replace("file:///", "file:///Z:/")
        (user / "steerlab/preferences.ini").write_text(f"[export]\nfolder={folder}\n")

        first = self.open(scene)
        self.drag(self.TARGET, 96)
        self.drag(self.SLIDER, 80)
        wait_for(lambda: list(user.glob("steerlab/drafts/*.draft")), "a draft")

        # A second program leaves the first one's draft alone, and so opens no dialog.
        second = self.open(other)
        self.assertFalse(self.find("Recover"))
        second.kill()
        wait_for(lambda: not self.find(other.name), "the second window to close")

        def saved():
            return json.loads(scene.read_text())["groups"][0]["behaviors"][0]

        self.click(*self.SAVE)
        wait_for(lambda: saved() != arrival, "the save")
        self.assertAlmostEqual(saved()["target"][0], 5, delta=0.5)
        self.assertAlmostEqual(saved()["coefficient"], 9, delta=1)
        first.kill()
        wait_for(lambda: not self.find(scene.name), "the window to close")

        self.open(scene)
        self.click(*self.EXPORT_CODE)
        dialog = wait_for(lambda: self.find("^Export"), "the dialog")
        size = dict(
            line.split("=") for line in xdotool("getwindowgeometry", "--shell", dialog).split()
        )
        xdotool(
            "sleep", 2, "mousemove", "--window", dialog, int(size["WIDTH"]) - 50, 28, "click", 1
        )
        wait_for((self.folder / "a.json").exists, "the export")
        self.assertEqual(json.loads((self.folder / "a.json").read_text())["behaviors"][0], saved())


def print_speed():
    """On one core: the best of five runs, less the time that it takes to start."""
    for name in ("pursuit", "flock"):
        times = []
        for program in (LINUX, WINDOWS):
            run = ("run", ROOT / f"tests/bench/{name}.json", "--threads=1", "--every=1000000")
            steps = 60000 if name == "pursuit" else 2400

            def best(seconds):
                return min(repeat(lambda: output(program, *run, "--seconds", seconds), number=1))

            times.append(best(steps / 60) - best(0))
        print(f"{name}: {times[1] / times[0]:.2f} times as long under Wine; the target is 1.5")


if __name__ == "__main__":
    if sys.argv[1:] == ["speed"]:
        setUpModule()
        print_speed()
        unittest.case.doModuleCleanups()
    else:
        unittest.main(verbosity=2)
