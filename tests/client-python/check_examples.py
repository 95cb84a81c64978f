"""The examples, as their readers run them."""

import unittest

from test_examples import wins_of


class WholeExamplesTest(unittest.TestCase):
    def test_looking_ahead_beats_the_ace(self):
        self.assertGreaterEqual(wins_of("lookahead.py", 100), 60)

    def test_a_learnt_policy_beats_the_novice(self):
        self.assertGreaterEqual(wins_of("learn.py", 100), 60)


if __name__ == "__main__":
    unittest.main()
