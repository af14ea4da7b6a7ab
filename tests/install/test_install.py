"""Installs the build into an empty folder, and uses what is there."""

import csv
import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import jsonschema

APP_ID = "app.steerlab.Steerlab"
COMMANDS = ["run", "render", "export", "measure", "trials", "sweep", "tune"]
HAS_WINDOW = os.environ["HAS_WINDOW"] == "true"
SOURCE = Path(__file__).resolve().parents[2]


class Install(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        options = "--quiet", "--destdir", cls.folder
        subprocess.run(["meson", "install", "-C", os.environ["BUILD_DIR"], *options], check=True)
        cls.prefix = cls.folder / os.environ["PREFIX"].lstrip("/")
        cls.share, cls.cli = cls.prefix / "share", cls.prefix / "bin/steerlab-cli"
        cls.scenes = sorted((cls.share / "steerlab/scenes").iterdir())

    def succeed(self, *command):
        run = subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8")
        self.assertEqual((run.returncode, run.stderr), (0, ""), run.stdout)
        return run.stdout

    def options_of(self, command):
        found = re.findall(
            r"(?m)^  (?:-\w, )?(--[\w-]+)", self.succeed(self.cli, command, "--help")
        )
        self.assertIn("--seconds", found)
        return found

    def complete(self, *words):
        script = 'source "$0"; COMP_WORDS=(steerlab-cli "$@"); COMP_CWORD=$#; '
        script += (
            '_steerlab_cli steerlab-cli "${@: -1}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}"'
        )
        completion = self.share / "bash-completion/completions/steerlab-cli"
        return self.succeed("bash", "-c", script, completion, *words).split()

    def test_every_scene_is_installed_and_fits_the_installed_schema(self):
        shipped = sorted(path.name for path in (SOURCE / "data/scenes").glob("*.json"))
        self.assertEqual([scene.name for scene in self.scenes], shipped)
        schema = json.loads((self.share / "steerlab/scene.schema.json").read_text())
        for scene in self.scenes:
            jsonschema.validate(json.loads(scene.read_text()), schema)

    def test_the_installed_program_runs_and_exports_a_scene(self):
        scene = self.scenes[0]
        printed = self.succeed(self.cli, "run", scene, "--seconds=1", "--rate=60", "--every=60")
        last = list(csv.DictReader(printed.splitlines()))[-1]
        self.assertEqual(last["step"], "60")
        self.succeed(self.cli, "export", scene, "--group", last["group"], "--format=js", "-o", "js")
        modules = {path.stem for path in (self.folder / "js").glob("*.mjs")}
        self.assertEqual(modules, {last["group"], "steerlab_v1"})

    @unittest.skipUnless(shutil.which("ldd"), "needs ldd")
    def test_the_command_line_does_not_link_gtk(self):
        libraries = self.succeed("ldd", self.cli)
        self.assertIn("libgio", libraries)
        self.assertNotRegex(libraries, "libgtk|libadwaita")

    def test_the_man_page_has_every_command_and_option(self):
        page = self.share / "man/man1/steerlab-cli.1"
        text = self.succeed("groff", "-man", "-ww", "-Tutf8", "-P-cbou", page)
        for command in COMMANDS:
            self.assertRegex(text, rf"(?m)^   {command}$")
            for option in self.options_of(command):
                self.assertIn(option, text)

    def test_bash_completes_commands_options_and_choices(self):
        self.assertEqual(self.complete("t"), ["trials", "tune"])
        for command in COMMANDS:
            self.assertEqual(self.complete(command, "scene.json", "--"), self.options_of(command))
        self.assertEqual(self.complete("export", "scene.json", "--format", "c"), ["c", "csharp"])

    def test_the_window_is_installed_only_when_it_is_built(self):
        for name in (
            "bin/steerlab",
            "share/man/man1/steerlab.1",
            f"share/applications/{APP_ID}.desktop",
            f"share/icons/hicolor/scalable/apps/{APP_ID}.svg",
            f"share/icons/hicolor/symbolic/apps/{APP_ID}-symbolic.svg",
        ):
            self.assertEqual((self.prefix / name).exists(), HAS_WINDOW, name)

    @unittest.skipUnless(HAS_WINDOW, "the window is not built")
    def test_the_desktop_file_is_valid(self):
        entry = self.share / f"applications/{APP_ID}.desktop"
        self.assertEqual(self.succeed("desktop-file-validate", entry), "")

    @unittest.skipUnless(HAS_WINDOW, "the window is not built")
    def test_the_appstream_data_lacks_only_a_home_page(self):
        command = "appstreamcli", "validate", "--no-net", "--no-color"
        metainfo = self.share / f"metainfo/{APP_ID}.metainfo.xml"
        report = subprocess.run([*command, metainfo], capture_output=True, encoding="utf-8").stdout
        self.assertIn("Validation", report)
        faults = set(re.findall(r"(?m)^[EW]: \S+ (\S+)", report))
        self.assertLessEqual(faults, {"url-homepage-missing"})


if __name__ == "__main__":
    unittest.main()
