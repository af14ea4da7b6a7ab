"""Times the real window. It runs under Xvfb, whose screen is a file in the current folder."""

import contextlib
import json
import mmap
import os
import struct
import subprocess
import sys
import time
from pathlib import Path

import scenes
from report import seconds, verdict

PATIENCE = 30


class Screen:
    """Watches pixels. With no window manager a window opens at the top left, on black."""

    def __init__(self):
        with open("Xvfb_screen0", "rb") as file:
            self.dump = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        header = struct.unpack(">20I", self.dump[:80])
        header_bytes, row_bytes, colors = header[0], header[12], header[19]
        self.start, self.row_bytes = header_bytes + 12 * colors, row_bytes

    def row(self, y, left, right):
        start = self.start + y * self.row_bytes
        return self.dump[start + 4 * left : start + 4 * right]

    def wait_until(self, is_drawn):
        deadline = time.perf_counter() + PATIENCE
        while any(self.row(300, 300, 301)[:3]) != is_drawn:
            if time.perf_counter() > deadline:
                sys.exit("The window did not open or close.")
            time.sleep(0.001)


@contextlib.contextmanager
def opened(screen, *command):
    screen.wait_until(is_drawn=False)
    with subprocess.Popen(command) as process:
        try:
            screen.wait_until(is_drawn=True)
            yield process
        finally:
            process.terminate()


def time_to_first_frame(screen, program):
    screen.wait_until(is_drawn=False)
    start = time.perf_counter()
    with opened(screen, program):
        return time.perf_counter() - start


def cpu_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def print_idle_share(label, process, settling=6, span=4):
    time.sleep(settling)
    before = cpu_seconds(process)
    time.sleep(span)
    share = (cpu_seconds(process) - before) / span
    print(label, f"{share:.1%} of a core", "< 1%", verdict(share < 0.01), sep="\t")


def print_drag_rate(label, screen, x, y, watched):
    """Drags to and fro for five seconds, and counts how often a row of pixels changes."""
    command = ["xdotool", "mousemove", x, y, "mousedown", 1]
    for i in range(600):
        command += ["mousemove", x + abs((i + 50) % 100 - 50), y, "sleep", 0.008]
    times, last = [time.perf_counter()], screen.row(*watched)
    with subprocess.Popen([*map(str, command), "mouseup", "1"]) as pointer:
        while pointer.poll() is None:
            row, now = screen.row(*watched), time.perf_counter()
            # One frame can reach the screen in several parts.
            if row != last and now - times[-1] > 0.004:
                times.append(now)
            last = row
            time.sleep(0.002)
    times.append(time.perf_counter())
    rate = (len(times) - 2) / (times[-1] - times[0])
    longest = max(later - earlier for earlier, later in zip(times, times[1:]))
    print(label, f"{rate:.0f} frames a second; longest wait {seconds(longest)}", "-", "-", sep="\t")


def print_drag_rates(screen, steerlab, agents=1_000_000):
    birds = scenes.crowd("birds", agents, scenes.FLOCKING)
    Path("birds.json").write_text(json.dumps(scenes.scene_of([birds], agents, "wrap")))
    # The first slider's place depends on the font.
    Path("config/gtk-4.0").mkdir(parents=True, exist_ok=True)
    Path("config/gtk-4.0/settings.ini").write_text("[Settings]\ngtk-font-name=Cantarell 11\n")
    with opened(screen, steerlab, "birds.json"):
        time.sleep(3)
        print_drag_rate(f"Pan over {agents:,} flocking", screen, 420, 250, (350, 400, 1200))
        print_drag_rate(f"Drag a slider of {agents:,} flocking", screen, 97, 233, (226, 20, 200))


def main():
    build = Path(sys.argv[1])
    steerlab, empty = build / "ui/shell/steerlab", build / "tests/bench/empty-window"
    os.environ.update(GSK_RENDERER="cairo", GTK_A11Y="none", GIO_USE_VFS="local")
    for kind in ("CONFIG", "DATA", "STATE", "CACHE"):
        os.environ[f"XDG_{kind}_HOME"] = str(Path(kind.lower()).resolve())
    screen = Screen()

    pairs = [[time_to_first_frame(screen, name) for name in (steerlab, empty)] for _ in range(5)]
    ours, least = map(min, zip(*pairs))
    figure = f"{seconds(ours)}; an empty GTK window takes {seconds(least)}"
    print("Start to first frame", figure, "≤ 300 ms more", verdict(ours - least <= 0.3), sep="\t")

    with opened(screen, steerlab) as process:
        time.sleep(1)
        subprocess.run(["xdotool", "mousemove", "300", "300", "key", "space"], check=True)
        print_idle_share("Paused", process)

    arrival = {"type": "arrival", "target": [2, 0], "curve": "brake"}
    group = {"name": "walker", "behaviors": [arrival]}
    Path("rest.json").write_text(json.dumps(scenes.scene_of([group], 1)))
    with opened(screen, steerlab, "rest.json") as process:
        print_idle_share("At rest", process)

    print_drag_rates(screen, steerlab)


if __name__ == "__main__":
    main()
