"""Lobbies and evenings outlast their server."""

import json

from programs import until, wire
from test_admin import TOKEN, AdminTest


def table(league):
    return [(row.id, row.matches, row.wins, row.score, row.kills, row.deaths) for row in league.players]


class Restart(AdminTest):
    def start(self, *settings, **options):
        self.serve("--admin-token", TOKEN, *settings, **options)

    def kill_and_start(self, *settings):
        self.server.kill()
        self.start(*settings, listen=self.address)

    def saved(self):
        return list(self.recordings.glob("matches/*/*/state"))

    def test_a_lobby_comes_back_with_its_seats_host_bans_and_password(self):
        self.start()
        self.client("match", "create", "m", "--seats", 4, "--mission", "depot", "--password", "sesame").wait()
        self.kill_and_start()
        self.join("Ann", password="sesame")
        bob = self.join("Bob", seat=3, password="sesame")
        self.join("Eve", password="sesame")
        self.admin("ban", "m", "--name", "Eve").wait()
        self.admin("host", "m", "--name", "Bob").wait()
        self.kill_and_start()

        self.assert_refused(self.hello("Cy"), "WRONG_PASSWORD", "needs a password")
        self.assert_refused(self.hello("Eve", password="sesame"), "BANNED", "")
        back = self.join("Bob", password="sesame", match_id=bob.welcome.match_id)
        roster = back.next("roster")
        self.assertEqual((back.welcome.seat, roster.mission, roster.host), (3, "depot", bob.welcome.id))
        self.assertTrue(self.who("m")["Ann"]["away"])
        for path in self.saved()[0].parent.iterdir():
            self.assertEqual(path.stat().st_mode & 0o077, 0)
            self.assertNotRegex(path.read_bytes(), b"sesame|the secret of")

        self.admin("end", "m").wait()
        until(lambda: not list(self.recordings.glob("matches/*/*/")))

    def test_an_evening_from_the_config_file_is_killed_at_every_stage_and_counts_each_round_once(self):
        rounds = ["depot ticks=100000", "dogfight ticks=100000 mode=teams", "armada ticks=100000"]
        (self.folder / "club.json").write_text(
            json.dumps({"round": rounds, "seats": 3, "bots": 2, "tick-rate": 200})
        )
        self.start("--config", "club.json")
        ann = self.join("Ann")
        for number, mission in enumerate(("depot", "dogfight", "armada")):
            self.admin("start", "m").wait()
            self.assertEqual(self.roster()["mission"], mission)
            until(lambda n=number: sum(p.stat().st_size > 0 for p in self.recordings.glob("*.sortie")) > n)
            self.await_tick(100)
            self.kill_and_start()
            self.assertIn("is resumed at tick", self.server.err())
            ann = self.join("Ann")
            self.await_tick(200)
            self.admin("end-round", "m").wait()
            finish = ann.next("finish")
            self.assertEqual(finish.standings.matches, number + 1)

            self.kill_and_start()
            ann = self.join("Ann")
            lobby = ann.next("roster")
            self.assertEqual((lobby.phase, lobby.round), (wire.PHASE_LOBBY, number + 1))
            self.admin("lock", "m").wait()  # It is answered once all before it is saved.
            self.kill_and_start()
            ann = self.join("Ann")

        league = self.sortie("standings", self.recordings, "--json").result()
        keys = ("id", "matches", "wins", "score", "kills", "deaths")
        self.assertEqual(
            [tuple(row[key] for key in keys) for row in league["players"]], table(finish.standings)
        )

    def test_a_match_that_had_ended_gives_up_its_name_after_a_restart_too(self):
        self.start("--seats", 1, "--ticks", 5, "--pacing", "lockstep")
        self.bot().wait()
        until(lambda: not self.who("m"))
        self.admin("lock", "m").wait()  # It is answered once all before it is saved.
        self.kill_and_start()
        self.client("match", "create", "m", "--mission", "depot").wait()
        self.assertEqual(self.roster()["mission"], "depot")

    def test_sigterm_with_a_drain_keeps_a_lobby_and_without_one_closes_it(self):
        self.start("--drain-timeout", 1000)
        ann = self.join("Ann", seat=1)
        self.server.process.terminate()
        self.assert_refused(ann, "RESTARTING", "restarting")
        self.server.wait()
        self.start()
        ann = self.join("Ann", match_id=ann.welcome.match_id)
        self.assertEqual(ann.welcome.seat, 1)
        self.server.process.terminate()
        self.assert_refused(ann, "CLOSED", "stopping")
        self.server.wait()
        self.assertEqual(self.saved(), [])

    def test_a_damaged_match_is_set_aside_and_the_others_come_back(self):
        self.start()
        for name in "abcd":
            self.client("match", "create", name).wait()
        self.server.kill()
        a, b, c, _ = sorted(self.saved())
        a.write_bytes(a.read_bytes()[:10])
        next(b.parent.glob("settings-*")).unlink()
        next(c.parent.glob("settings-*")).write_bytes(b"\xff" * 100)
        self.start()
        self.assertEqual([each["match"] for each in self.client("match", "list", "--json").lines()], ["d"])
        self.assertEqual(len(list(self.recordings.glob("set-aside/*/state"))), 3)
        self.assertEqual(self.server.err().count("is set aside"), 3)

    def test_a_round_whose_recording_is_lost_goes_back_to_its_lobby(self):
        self.start()
        self.join("Ann", seat=1)
        self.admin("start", "m").wait()
        until(lambda: list(self.recordings.glob("*.sortie")))
        self.server.kill()
        self.recording().write_bytes(b"")
        self.start()
        self.assertEqual(self.join("Ann").welcome.seat, 1)
        self.assertEqual(self.roster()["phase"], "lobby")
