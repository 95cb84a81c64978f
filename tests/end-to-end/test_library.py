"""The server's library of recordings: searching it, and its index following the files."""

import shutil
import time

from programs import ROOT, ServerTest, until, wire

GOLDEN = ROOT / "tests/golden/v1"
SECRET = "ann's own secret, long enough"


class LibraryTest(ServerTest):
    def setUp(self):
        super().setUp()
        self.recordings.mkdir()
        self.index = self.recordings / "index.sqlite"
        shutil.copy(GOLDEN / "dogfight-fair.sortie", self.recordings / "old.sortie")

    def start(self):
        self.serve("--seats", "2", "--bots", "1", "--ticks", "20", "--pacing", "lockstep")

    def listed(self):
        return [each["name"] for each in self.client("recordings", "list", "--json").lines()]

    def search(self, *arguments):
        return self.client("recordings", "search", "--json", *arguments).lines()

    def await_found(self, *names):
        until(lambda: sorted(each["name"] for each in self.search()) == sorted(names))

    def test_a_row_has_the_players_mission_length_and_winner(self):
        self.start()
        result = self.bot("--name", "Ann").result()
        (row,) = until(lambda: self.search("--player", "ann"))
        self.assertEqual(
            (row["name"], row["match"], row["mission"], row["ticks"]),
            (result["recording"], "m", "dogfight", 20),
        )
        self.assertEqual(row["players"], result["players"])
        self.assertIn(row["summary"], self.client("recordings", "search", "--player", "ann").wait().out())
        today = time.strftime("%Y-%m-%d", time.gmtime(row["started"]))
        self.assertEqual(self.search("--player", "Ann", "--since", today, "--until", today), [row])
        self.assertEqual(self.search("--player", "Ann", "--until", "2001-01-01"), [])
        self.assertEqual(self.search("--player", "Ann", "--mission", "depot"), [])
        self.assertIn(
            "2027-02-30", self.client("recordings", "search", "--since", "2027-02-30").wait(2).err()
        )
        leaders = self.client("recordings", "leaderboard", "--json").result()
        self.assertIn(("Ann", 1), [(each["name"], each["matches"]) for each in leaders["players"]])

    def test_pages_follow_each_other(self):
        for name in "ab":
            shutil.copy(GOLDEN / "dogfight-classic.sortie", self.recordings / f"{name}.sortie")
        self.start()
        self.await_found("a.sortie", "b.sortie", "old.sortie")
        first = self.client("recordings", "search", "--json", "--limit", "2")
        rows = first.lines()
        self.assertEqual(len(rows), 2)
        self.assertEqual(
            rows + self.search("--page", rows[-1]["next"]),
            [
                {**row, **({"next": rows[-1]["next"]} if index == 1 else {})}
                for index, row in enumerate(self.search())
            ],
        )
        self.assertIn("--page", first.err())

    def test_files_that_are_copied_in_or_deleted_are_noticed(self):
        self.start()
        whole = (GOLDEN / "armada-custom.sortie").read_bytes()
        (self.recordings / "new.sortie").write_bytes(whole)
        (self.recordings / "half.sortie").write_bytes(whole[:-100])
        self.assertEqual(self.listed(), ["new.sortie", "old.sortie"])
        self.await_found("new.sortie", "old.sortie")
        (self.recordings / "old.sortie").unlink()
        self.assertEqual(self.listed(), ["new.sortie"])
        self.server.kill()
        (self.recordings / "new.sortie").rename(self.recordings / "moved.sortie")
        self.start()
        self.await_found("moved.sortie")

    def test_an_index_that_is_missing_or_damaged_is_rebuilt(self):
        self.start()
        self.await_found("old.sortie")
        self.index.unlink()
        self.await_found("old.sortie")
        self.assertTrue(self.index.exists())
        for damage in (
            lambda data: b"nonsense" * 99,
            lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
        ):
            self.server.process.terminate()
            self.server.wait()
            self.index.write_bytes(damage(self.index.read_bytes()))
            self.start()
            self.await_found("old.sortie")
            self.assertIn("rebuilding the index", self.server.err())

    def test_a_private_match_is_listed_and_served_for_those_who_played_in_it(self):
        self.start()
        ann = self.wire().hello(secret=SECRET, password="sesame", easy=True)
        for tick in range(20):
            ann.send(control={"tick": tick})
        name = ann.next("finish").recording

        def visit(secret):
            return self.wire().hello(role=wire.ROLE_VISITOR, secret=secret)

        def found(secret):
            return [
                each.name
                for each in visit(secret).send(search_recordings={}).next("recording_page").recordings
            ]

        until(lambda: name in found(SECRET))
        self.assertNotIn(name, found("a stranger's secret") + found("") + self.listed())
        self.assertTrue(visit(SECRET).send(fetch_recording={"name": name}).next("recording_part").data)
        stranger = visit("a stranger's secret").send(fetch_recording={"name": name})
        self.assert_refused(stranger, "WRONG_PASSWORD", "password")
        (self.recordings / f"{name}.lock").unlink()
        self.await_found(name, "old.sortie")
