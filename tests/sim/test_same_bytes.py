"""Every vector width and number of threads gives the same motion and metrics, byte for byte."""

import subprocess
import sys
import unittest

PROGRAM = sys.argv[1]
WIDTHS = ("baseline", "avx2", "avx512")


def hash_of(threads, width):
    command = [PROGRAM, str(threads), str(width)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout


class SameBytes(unittest.TestCase):
    def test_widths_and_threads(self):
        expected = hash_of(1, 0)
        self.assertEqual(len(expected.strip()), 64)
        for width, threads in ((0, 2), (1, 1), (1, 2), (2, 1), (2, 2)):
            with self.subTest(width=WIDTHS[width], threads=threads):
                if not (actual := hash_of(threads, width)):
                    self.skipTest(f"this processor has no {WIDTHS[width]}")
                self.assertEqual(actual, expected)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1], verbosity=2)
