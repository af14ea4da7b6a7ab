"""Every vector width and number of threads gives the same motion and metrics, byte for byte.

The arguments are pairs: a processor flag, and the program that was built for it.
"""

import subprocess
import sys
import unittest
from pathlib import Path

PROGRAMS = dict(zip(sys.argv[1::2], sys.argv[2::2]))


def hash_of(program, threads):
    return subprocess.run([program, str(threads)], check=True, stdout=subprocess.PIPE).stdout


class SameBytes(unittest.TestCase):
    def test_widths_and_threads(self):
        flags = Path("/proc/cpuinfo").read_text().split()
        expected = hash_of(PROGRAMS["any"], 1)
        self.assertEqual(len(expected.strip()), 64)
        for flag, program in PROGRAMS.items():
            for threads in (1, 2):
                with self.subTest(flag=flag, threads=threads):
                    if flag != "any" and flag not in flags:
                        self.skipTest(f"this processor has no {flag}")
                    self.assertEqual(hash_of(program, threads), expected)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1], verbosity=2)
