"""The examples, cut short. check_examples.py runs them whole."""

import re
import subprocess
import sys
import unittest
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


def wins_of(example, duels, *flags):
    command = [sys.executable, EXAMPLES / example, f"--duels={duels}", *flags]
    printed = subprocess.check_output(command, text=True)
    print(printed, end="")
    result = re.search(rf"won (\d+) of {duels} .*; 0 were forfeits", printed)
    assert result, printed
    return int(result[1])


class ExamplesTest(unittest.TestCase):
    def test_looking_ahead_beats_the_ace(self):
        self.assertGreaterEqual(wins_of("lookahead.py", 6), 4)

    def test_a_barely_trained_policy_flies_whole_duels_and_is_no_match_yet(self):
        self.assertLess(wins_of("learn.py", 4, "--imitate=1", "--practise=1"), 4)
