"""The solo game and the built-in games, from the command line and in the terminal."""

import json
import subprocess

from programs import BIN
from terminals import TerminalCase


class SoloTest(TerminalCase):
    def run_sortie(self, *arguments, status=0):
        done = subprocess.run(
            [BIN / "sortie", *arguments],
            cwd=self.folder,
            env={"HOME": str(self.folder)},
            capture_output=True,
            text=True,
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout + done.stderr

    def test_a_bots_game_is_scored_again_from_its_recordings_and_a_false_high_score_is_found(self):
        output = self.run_sortie("sim", "--solo", "--ticks", "5000", "--record", "game.sortie", "--json")
        result = json.loads(output.splitlines()[0])
        self.assertGreaterEqual(result["level"], 1)
        files = sorted(self.folder.glob("game*.sortie"))
        self.assertEqual(len(files), result["level"] + 1)
        again = json.loads(self.run_sortie("scores", "--json", *files))
        self.assertEqual(again, {key: result[key] for key in ("level", "score", "awards")} | {"ranked": True})

        kept = self.folder / ".local/state/sortie/solo"
        kept.mkdir(parents=True)
        for number, file in enumerate(files):
            file.rename(kept / f"solo-7-level-{number}.sortie")
        ribbons = sum(award.endswith("ribbon") for award in result["awards"])
        rest = f"{len(result['awards']) - ribbons} {ribbons} {result['level']} 7"
        (kept / "high-scores").write_text(f"ANN {result['score']} {rest}\nEVE 99999 {rest}\n")
        table = self.run_sortie("scores", "--verify", status=1)
        self.assertRegex(table, "ANN .* verified")
        self.assertRegex(table, "EVE .* its recordings give")

    def test_options_that_the_solo_game_decides_are_refused(self):
        for option in ("--bots", "--lives"):
            self.assertIn("--solo", self.run_sortie("sim", "--solo", option, "2", status=2))

    def test_a_novice_flies_pauses_and_keeps_the_recording(self):
        terminal = self.start("play", "--solo", "novice", "--record-dir", "kept")
        terminal.see("Destroy every enemy building")
        terminal.type("\r")
        terminal.see("enemy targets: 16 left")
        terminal.hold("x", until=r"alt \d+")
        terminal.type("\r")
        terminal.see("Paused")
        terminal.type("q")
        self.assertEqual(terminal.finish(), 0)
        self.assertTrue(terminal.restored())
        self.assertIn("no high score", self.run_sortie("scores", *(self.folder / "kept").iterdir()))

    def test_a_game_shows_its_briefing_zones_and_progress(self):
        terminal = self.start("play", "--mission", "flags", "--bots", "0")
        terminal.see("Fly through the enemy's flag")
        terminal.type("\r")
        terminal.see("captures ●0 of 3")
        terminal.see("base")
