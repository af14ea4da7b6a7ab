"""Runs steerlab-cli, whose path is the first argument, on scenes in a temporary folder."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CLI = os.path.abspath(sys.argv.pop(1))

UNDER_WINE = "UNDER_WINE" in os.environ
unix_only = unittest.skipIf(UNDER_WINE, "Windows has no such thing")


class ProgramTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, text, name="scene.json"):
        path = self.folder / name
        path.write_text(text, encoding="utf-8")
        return path

    def scene(self, *groups, **keys):
        return self.write(json.dumps({"steerlab": 1, "groups": groups, **keys}))

    def cli(self, *arguments, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        return subprocess.run([CLI, *arguments], encoding="utf-8", timeout=60, **options)

    def assert_refused(self, cause, *arguments, **options):
        result = self.cli(*arguments, **options)
        self.assertEqual(result.returncode, 2, result.stderr)
        self.assertIn(cause, result.stderr)
        self.assertFalse(result.stdout)
