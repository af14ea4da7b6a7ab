"""Input past each limit is refused, within a gigabyte of memory."""

import os
import resource
import unittest

from program import ProgramTest

FILE_LIMIT = 256 << 20


def cap_memory():
    # A sanitizer reserves terabytes of addresses.
    if os.environ.get("SANITIZED") != "true":
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))


class LimitsTest(ProgramTest):
    def refuse(self, cause, path):
        self.assert_refused(cause, "run", path, preexec_fn=cap_memory)

    def test_size(self):
        self.refuse("256 MiB", "/dev/zero")
        at_limit = self.write('{"steerlab": 1}'.ljust(FILE_LIMIT))
        self.assertEqual(self.cli("run", at_limit).returncode, 0)
        os.truncate(at_limit, FILE_LIMIT + 1)
        self.refuse("256 MiB", at_limit)

    def test_full_of_tiny_values(self):
        for item in ("{}", "[]", "0", '""'):
            row = "[" + ",".join([item] * 1000) + "]"
            rows = ",".join([row] * 8000)
            self.refuse("too many values", self.write(f"[{rows}]"))
        self.refuse("nested", self.write("[" * 10**6))

    def test_agents(self):
        self.refuse("1000000", self.scene({"name": "a", "count": 1_000_001}))
        self.refuse("1000000", self.scene({"name": "a", "at": [[0, 0]] * 1_000_001}))

    def test_lists(self):
        point = {"name": "p", "points": [[0, 0]]}
        self.refuse("256", self.scene(*({"name": str(i)} for i in range(257))))
        self.refuse("32", self.scene({"name": "a", "behaviors": [{"type": "coast"}] * 33}))
        self.refuse("100000", self.scene(obstacles=[{"at": [0, 0], "radius": 1}] * 100_001))
        self.refuse("256", self.scene(paths=[point] * 257))
        self.refuse(
            "100000", self.scene(paths=[point, {"name": "q", "points": [[0, 0]] * 100_000}])
        )
        self.refuse("60000", self.scene(take={"runs": [{}] * 60_001}))

    def test_numbers(self):
        def pursuit(**settings):
            return {"behaviors": [{"type": "pursuit", **settings}]}

        self.refuse("1 to 1000", self.scene(rate=1001))
        self.refuse("out of range", self.scene(world={"size": [0, 1]}))
        for limit, group in (
            ("-1000000 to 1000000", {"at": [[0, -1_000_001]]}),
            ("0 to 1000000", {"body": {"radius": 1_000_001}}),
            ("0 to 1000000", {"body": {"max_speed": 1_000_001}}),
            ("0 to 1000000", {"body": {"max_acceleration": -1}}),
            ("0 to 60", {"body": {"response_time": 61}}),
            ("0 to 2", {"body": {"reaction_time": 2.1}}),
            ("0 to 100", pursuit(weight=101)),
            ("0 to 60", pursuit(look_ahead=61)),
            ("16000000", {"count": 10**6, "body": {"reaction_time": 2}, **pursuit(target="a")}),
        ):
            self.refuse(f"{limit}.", self.scene({"name": "a", **group}))

    def test_pictures(self):
        render = "render", self.scene(), "-o", self.folder / "a.png", "--size=8193x8192"
        self.assert_refused("16 to 8192", *render, preexec_fn=cap_memory)

    def test_text(self):
        self.refuse("200 bytes", self.scene({"name": "n" * 201}))
        self.refuse("2000 bytes", self.scene(title="t" * 2001))


if __name__ == "__main__":
    unittest.main()
