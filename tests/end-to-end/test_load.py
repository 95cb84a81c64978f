"""The load generator, and the search for a host's capacity."""

import sys
import unittest
from pathlib import Path

from programs import ServerTest

sys.path.append(str(Path(__file__).resolve().parents[2] / "scripts"))
import load


class Generator(ServerTest):
    def play(self, *options):
        self.serve("--seats", 4)
        generator = self.client("load", "--matches", 3, "--seconds", 1, "--json", *options)
        report = generator.result()
        self.assertGreater(report["ticks"], 0)
        return report, self.client("match", "list", "--json").lines()

    def test_players_fill_every_seat(self):
        report, matches = self.play()
        self.assertEqual((report["players"], len(matches)), (12, 3))
        self.assertEqual(self.server.err().count("starts with 4 of 4 seats"), 3)

    def test_fly_now_leaves_three_seats_to_bots(self):
        report, matches = self.play("--fly-now")
        self.assertEqual((report["players"], len(matches)), (3, 3))
        self.assertEqual(self.server.err().count("starts with 1 of 4 seats"), 3)


class Capacity(unittest.TestCase):
    def test_the_search_ends_just_under_the_limit_from_either_side(self):
        for limit in (0, 1, 7, 999, 1000, 23_456):
            found = load.largest(lambda matches, limit=limit: matches <= limit, 1000)
            self.assertTrue(limit / load.PRECISION <= found <= limit, (limit, found))
