"""Drives the real window as a user does: by mouse, keys and the names that a screen reader hears.

A test derives from WindowTest. To explore by hand, from this folder:

    from harness import App
    with App(size=(1280, 720), dark=True) as app:
        app.set_value("Coefficient", 2)
        print(app.outline())
        app.screenshot("window.png")

$STEERLAB is the program, by default the one in build/.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
import unittest
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import complaints
import desktop
from accessible import Node, search
from desktop import T, xdotool

desktop.start()  # Before pyatspi, which looks for the bus when it is imported.

import pyatspi  # noqa: E402
from gi.repository import GLib  # noqa: E402

# A call waits for a busy window as long as anything else does.
pyatspi.setTimeout(int(desktop.PATIENCE * 1000), int(desktop.PATIENCE * 1000))

ROOT = Path(__file__).resolve().parents[2]
STEERLAB = os.path.abspath(os.environ.get("STEERLAB", ROOT / "build/ui/shell/steerlab"))
STEERLAB_CLI = os.path.abspath(os.environ.get("STEERLAB_CLI", ROOT / "build/src/cli/steerlab-cli"))

# Without a compositor, GTK draws a border of this many pixels around a window.
BORDER = 5

GTK_SETTINGS = """[Settings]
gtk-enable-animations=false
gtk-cursor-blink=false
gtk-font-name=Cantarell 11
gtk-decoration-layout=:close
"""

Point = tuple[float, float]


class App:
    """One running steerlab. `home` holds its settings and drafts, and is its working folder."""

    def __init__(
        self,
        *arguments: object,
        home: Path | None = None,
        size: tuple[int, int] = (1280, 720),
        dark: bool = False,
        env: dict[str, str] | None = None,
        **popen_options: Any,
    ) -> None:
        self.home = home or Path(tempfile.mkdtemp(dir=os.environ["HOME"]))
        self._write_once(".config/gtk-4.0/settings.ini", GTK_SETTINGS)
        self._write_once(
            ".config/steerlab/preferences.ini",
            f"[window]\nwidth={size[0]}\nheight={size[1]}\nstyle={'dark' if dark else 'light'}\n",
        )
        handle, log = tempfile.mkstemp(dir=os.environ["HOME"])
        self.log = Path(log)
        self.saw_file_dialog = False
        caches = {"XDG_CACHE_HOME": os.environ["HOME"]}
        self.process = subprocess.Popen(
            [STEERLAB, *map(str, arguments)],
            cwd=self.home,
            env={**os.environ, "HOME": str(self.home), **caches, **(env or {})},
            stdout=handle,
            stderr=handle,
            **popen_options,
        )
        os.close(handle)
        try:
            self.wait(self._x_windows, "the window")
        except AssertionError:
            self.kill()
            raise

    def _write_once(self, name: str, text: str) -> None:
        path = self.home / name
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)

    def __enter__(self) -> "App":
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        self.kill() if failure else self.quit()

    def wait(self, condition: Callable[[], T | None], what: str = "", ending: bool = False) -> T:
        """Returns the first true value of the condition. Fails at once if the program ended."""

        def attempt() -> T | None:
            assert ending or self.process.poll() is None, f"It ended:\n{self.log.read_text()}"
            try:
                return condition()
            except (GLib.Error, IndexError):  # A widget went away while it was being read.
                return None

        return desktop.wait_for(attempt, what)

    # Finding

    def windows(self) -> list[Node]:
        """The windows and dialogs, oldest first."""
        for application in pyatspi.Registry.getDesktop(0):
            if application and application.get_process_id() == self.process.pid:
                return [window for window in application if window]
        return []

    def _search(
        self, named: Callable[[str], bool], role: str | None, within: Node
    ) -> Iterator[Node]:
        for top in [within] if within is not None else reversed(self.windows()):
            yield from search(top, named, role)

    def _matches(self, name: str | None, role: str | None, within: Node) -> Iterator[Node]:
        def named(its_name: str) -> bool:
            # GTK 4.8 calls a button with a mnemonic "_Save Save".
            return name in (None, its_name) or its_name.replace("_", "") == f"{name} {name}"

        return self._search(named, role, within)

    def find_all(
        self, name: str | None = None, role: str | None = None, within: Node = None
    ) -> list[Node]:
        """What is there now, from the newest window to the oldest."""
        return self.wait(lambda: [list(self._matches(name, role, within))])[0]

    def find(self, name: str | None = None, role: str | None = None, within: Node = None) -> Node:
        """Waits for a widget. Roles are such as "push button", "slider", "text" and "label"."""
        found = self.wait(
            lambda: next(([node] for node in self._matches(name, role, within)), None),
            f"the {role or 'widget'} {name!r}",
        )
        return found[0]

    def find_text(self, part: str) -> str:
        """Waits for a label that contains `part`, and returns its whole text."""
        return self.wait(
            lambda: next((n.name for n in self._search(lambda s: part in s, "label", None)), None),
            repr(part),
        )

    def wait_gone(self, name: str, role: str | None = None) -> None:
        self.wait(lambda: not self.find_all(name, role), f"{name!r} to go")

    def title(self) -> str:
        """That of the oldest window. It starts with a bullet while there are unsaved changes."""
        return str(self.wait(self.windows, "a window")[0].name)

    def outline(self) -> str:
        """Every named widget, to see what can be found."""
        named = self._search(lambda name: name[:3] not in ("", "Gtk", "Adw"), None, None)
        nodes = (node for node in named if "Component" in node.get_interfaces())
        return "\n".join(f"{node.getRoleName()}: {node.name!r} {self.box(node)}" for node in nodes)

    def box(self, node: Node) -> tuple[int, int, int, int]:
        """x, y, width and height within its window. GTK does not know them in a popover."""
        extents = node.queryComponent().getExtents(pyatspi.WINDOW_COORDS)
        frame = self._window_of(node).queryComponent().getExtents(pyatspi.WINDOW_COORDS)
        return extents.x - frame.x, extents.y - frame.y, extents.width, extents.height

    # Acting by name

    def press(self, name: str, within: Node = None) -> None:
        """Presses a button, a switch or an item of an open menu, once it is sensitive."""

        def pressed() -> bool:
            for node in self._matches(name, None, within):
                if node.getRoleName() != "label" and "Action" in node.get_interfaces():
                    action = node.queryAction()
                    names = [action.getName(i) for i in range(action.nActions)]
                    if names[:1] in (["click"], ["toggle"]) and self.is_sensitive(node):
                        return bool(action.doAction(0))
            return False

        self.wait(pressed, f"{name!r} to be pressed")
        # GTK shows a button as pressed for 250 ms before it acts, so keys could overtake it.
        time.sleep(0.3)

    def pick(self, menu: str, item: str, within: Node = None) -> None:
        """Opens a menu button or a drop-down, and picks an item."""
        self.press(menu, within)
        drop_downs = self.find_all(menu, "combo box", within)
        if not drop_downs:
            self.press(item, within=self.find(menu, "push button", within))
            return
        # The rows of a drop-down have no action, so the keys go there.
        row = self.find(item, "label", self.find(role="list", within=drop_downs[0])).parent.parent
        self.key("Home", *["Down"] * row.getIndexInParent(), "Return")
        self.wait(lambda: not self.find_all(role="list", within=drop_downs[0]), "the pick")

    def activate(self, action: str) -> None:
        """Activates a window action that takes no parameter, such as "win.save"."""
        actions = self.wait(self.windows, "a window")[0].queryAction()
        actions.doAction([actions.getName(i) for i in range(actions.nActions)].index(action))

    def is_sensitive(self, node: Node) -> bool:
        return bool(node.getState().contains(pyatspi.STATE_SENSITIVE))

    def value(self, slider: str) -> float:
        return float(self.find(slider, "slider").queryValue().currentValue)

    def set_value(self, slider: str, value: float) -> None:
        self.find(slider, "slider").queryValue().currentValue = value

    def text(self, entry: str) -> str:
        """The entry beside a slider is named like "Coefficient value"."""
        text = self.find(entry, "text").queryText()
        return str(text.getText(0, text.characterCount))

    def choose_group(self, name: str) -> None:
        groups = self.find("Groups", "table")
        groups.querySelection().selectChild(self.find(name, within=groups).getIndexInParent())

    # Mouse and keys

    def _x_windows(self) -> list[str]:
        return xdotool("search", "--onlyvisible", "--pid", self.process.pid).split()

    def _window_of(self, node: Node) -> Node:
        while node.parent.getRoleName() != "application":
            node = node.parent
        return node

    def _x_window(self, node: Node) -> str:
        node = self._window_of(node)

        def named() -> str | None:
            windows = self._x_windows()
            return next((x for x in windows if xdotool("getwindowname", x) == node.name), None)

        return self.wait(named, f"the window {node.name!r}")

    def focus(self, window: Node = None) -> None:
        """Gives the keyboard to a window, by default the newest."""
        x_window = self._x_window(self.wait(self.windows)[-1] if window is None else window)
        xdotool("windowactivate", x_window)
        self.wait(lambda: xdotool("getactivewindow") == x_window, "the keyboard")

    def _pointer(self, node: Node) -> Callable[[Point | None], list[object]]:
        self.wait(lambda: self.box(node)[2] > 0, f"{node.name!r} to be laid out")
        x, y, width, height = self.box(node)
        window = self._x_window(node)

        def move(at: Point | None) -> list[object]:
            dx, dy = at or (width / 2, height / 2)
            return ["mousemove", "--window", window, round(BORDER + x + dx), round(BORDER + y + dy)]

        return move

    def move(self, node: Node, at: Point | None = None) -> None:
        """Moves the pointer to a pixel of a widget, by default its middle."""
        xdotool(*self._pointer(node)(at))

    def click(self, node: Node, at: Point | None = None, button: int = 1, count: int = 1) -> None:
        """Buttons 4 and 5 turn the wheel."""
        xdotool(*self._pointer(node)(at), "click", "--repeat", count, "--delay", 30, button)

    def drag(
        self, node: Node, start: Point, end: Point, steps: int = 10, release: bool = True
    ) -> None:
        """Drags between two pixels of a widget, at the pace of a hand."""
        move = self._pointer(node)
        xdotool(*move(start), "mousedown", 1)
        for step in range(1, steps + 1):
            x, y = (a + (b - a) * step / steps for a, b in zip(start, end))
            xdotool(*move((x, y)))
            time.sleep(0.02)
        if release:
            xdotool("mouseup", 1)

    def drop(self, path: Path, done: Callable[[], object]) -> None:
        """Drags a file from another program onto the oldest window, until it has had its effect."""
        window = self._x_window(self.wait(self.windows)[0])
        command = [sys.executable, str(Path(__file__).with_name("drag_source.py")), str(path)]
        with subprocess.Popen(command) as source:
            try:
                start = self.wait(
                    lambda: xdotool("search", "--onlyvisible", "--name", "Drag source")
                )
                xdotool("windowmove", start, 0, 0)

                def dropped() -> object:
                    xdotool("mousemove", "--window", start, 100, 100, "mousedown", 1)
                    for over, x in [(start, 120), (start, 150), (window, 600), (window, 610)]:
                        xdotool("mousemove", "--window", over, x, 150)
                        time.sleep(0.1)
                    xdotool("mouseup", 1)
                    time.sleep(0.3)
                    return done()

                self.wait(dropped, "the drop")
            finally:
                source.kill()

    def key(self, *keys: str) -> None:
        """Presses keys such as "ctrl+s", "space" or "Return" in the active window."""
        xdotool("key", *keys)

    def type(self, text: str) -> None:
        xdotool("type", "--", text)

    def enter(self, entry: str, text: str) -> None:
        """Clicks an entry, types over its text, and presses Enter."""
        self.click(self.find(entry, "text"))
        self.key("ctrl+a", "BackSpace")
        self.type(text)
        self.key("Return")

    def choose_file(self, title: str, path: Path) -> None:
        """Answers the file dialog with this title. It does not answer "Replace?"."""
        dialog = self.wait(lambda: [w for w in self.windows() if w.name == title], title)[0]
        self.saw_file_dialog = True
        self.focus(dialog)
        self.key("ctrl+l")

        def typed() -> bool:
            for entry in self._matches(None, "text", dialog):
                if "Server" not in entry.name:
                    entry.queryEditableText().setTextContents(str(path))
                    return True
            return False

        def answered() -> bool:
            if self.windows()[-1:] != [dialog]:
                return True
            for label in ("Open", "Save", "Select"):
                for button in self._matches(label, "push button", dialog):
                    if self.is_sensitive(button):
                        button.queryAction().doAction(0)
            time.sleep(0.5)  # The dialog ignores the button until it has read the folder.
            return False

        self.wait(typed, "the dialog's entry")
        # An answer may end the program.
        self.wait(answered, "the dialog to close", ending=True)

    # Results

    def save(self, name: str = "scene.json") -> Any:
        """Saves the scene, as `name` in `home` if it has no file yet, and returns its JSON."""
        path = self.home / name
        self.activate("win.save")
        if not path.exists():
            self.choose_file("Save Scene", path)
        self.wait(lambda: path.exists() and self.title().startswith(name), "the save")
        return json.loads(path.read_text())

    def _capture(self, *arguments: object) -> bytes:
        command = ["import", "-silent", *map(str, arguments)]
        return subprocess.run(
            command, capture_output=True, check=True, timeout=desktop.PATIENCE
        ).stdout

    def screenshot(self, path: Path | str) -> None:
        """The oldest window, with the dialogs and menus that are over it."""
        self._capture("-screen", "-window", self._x_window(self.wait(self.windows)[0]), path)

    def pixels(self, node: Node) -> bytes:
        """What a widget shows, row by row, in three bytes a pixel."""
        x, y, width, height = self.box(node)
        crop = f"{width}x{height}+{x + BORDER}+{y + BORDER}"
        return self._capture("-window", self._x_window(node), "-crop", crop, "-depth", 8, "rgb:-")

    # Ending

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def check_log(self) -> None:
        log = self.log.read_text(errors="replace")
        complaints.check(complaints.FILE_DIALOG.sub("", log) if self.saw_file_dialog else log)

    def wait_for_exit(self) -> None:
        """Fails on a bad exit status, a GTK warning or a sanitizer's report."""
        desktop.wait_for(lambda: self.process.poll() is not None, "steerlab to end")
        self.check_log()
        assert self.process.returncode == 0, f"status {self.process.returncode}"

    def quit(self) -> None:
        """Closes every window, discarding changes, and then does as wait_for_exit()."""

        def ended() -> bool:
            try:
                for window in self.windows()[-1:]:
                    if window.name == "Save Changes?":
                        discard = list(self._matches("Discard", "push button", window))
                        discard[0].queryAction().doAction(0)
                    else:
                        windows = self._x_windows()
                        named = [x for x in windows if xdotool("getwindowname", x) == window.name]
                        xdotool("windowactivate", named[0])
                        if xdotool("getactivewindow") == named[0]:
                            self.key("Escape", "alt+F4")  # Escape closes an open menu.
                self.process.wait(0.5)
            except (GLib.Error, IndexError, subprocess.TimeoutExpired):
                pass
            return self.process.poll() is not None

        try:
            desktop.wait_for(ended, "steerlab to quit")
        finally:
            self.kill()
        self.wait_for_exit()


class WindowTest(unittest.TestCase):
    """Each test has an empty `home`, and ends by quitting every App that still runs."""

    def setUp(self) -> None:
        warnings.filterwarnings("ignore", category=DeprecationWarning, module="pyatspi")
        self.home = Path(tempfile.mkdtemp(dir=os.environ["HOME"]))

    def write_scene(self, name: str = "scene.json", /, **keys: object) -> Path:
        path = self.home / name
        path.write_text(json.dumps({"steerlab": 1, **keys}))
        return path

    def start(self, *arguments: object, **options: Any) -> App:
        """Takes the arguments of App. Returns once the window has the keyboard."""
        app = App(*arguments, home=self.home, **options)
        self.addCleanup(lambda: app.quit() if app.process.poll() is None else app.check_log())
        app.focus()
        return app
