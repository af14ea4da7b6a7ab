"""Measures Steerlab's speed against its targets, and prints Markdown."""

import argparse
import contextlib
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import levels
import programs
import simulator
import states
from report import print_table
from timing import Bench, output

SECTIONS = {
    section.__name__: section
    for section in (
        simulator.yardstick,
        simulator.behaviors,
        simulator.yuka,
        simulator.scaling,
        simulator.threads,
        simulator.memory,
        levels.routes,
        states.states,
        programs.csv,
        programs.commands,
        programs.files,
        programs.drawing,
        programs.window,
        programs.exports,
        programs.godot,
        programs.measuring,
        programs.search,
    )
}


def parse_arguments():
    parser = argparse.ArgumentParser(
        prog="./run bench",
        description=__doc__,
        epilog="sections:\n" + "\n".join(f"  {n:10} {s.__doc__}" for n, s in SECTIONS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("sections", nargs="*", metavar="SECTION", help="all, if none is named")
    parser.add_argument("--build", type=Path, default="build", help="the build folder")
    parser.add_argument(
        "--largest",
        type=int,
        choices=(10_000, 100_000, 1_000_000),
        default=1_000_000,
        help="leave out larger crowds, for a quicker run",
    )
    arguments = parser.parse_args()
    for name in set(arguments.sections) - set(SECTIONS):
        parser.error(f"there is no section {name}; choose from {', '.join(SECTIONS)}")
    return arguments


def describe_machine(build):
    cpu = Path("/proc/cpuinfo").read_text()
    model = re.search(r"model name\s*: (.*)", cpu)
    vectors = "AVX-512" if "avx512f" in cpu else "AVX2" if "avx2" in cpu else "baseline vectors"
    facts = (
        model[1] if model else os.uname().machine,
        f"{len(os.sched_getaffinity(0))} cores",
        vectors,
        (build / "tests/bench/compiler.txt").read_text().strip(),
        f"Node.js {output('node', '--version').strip()}",
    )
    return ", ".join(facts)


def main():
    arguments = parse_arguments()
    build = arguments.build.resolve()
    print(f"Hardware: {describe_machine(build)}.")
    missed, broken = 0, []
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        bench = Bench(build, Path(scratch), arguments.largest)
        for name in arguments.sections or SECTIONS:
            print(f"\n## `{name}`\n\n{SECTIONS[name].__doc__}\n")
            try:
                missed += print_table(SECTIONS[name](bench))
            except (OSError, subprocess.CalledProcessError) as error:
                print(f"{name}: {error}", file=sys.stderr)
                broken.append(name)
    print(f"\nTargets missed: {missed}.")
    return f"These sections did not finish: {', '.join(broken)}" if broken else 0


if __name__ == "__main__":
    sys.exit(main())
