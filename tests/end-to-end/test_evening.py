"""An evening with friends in their terminals, and with `sortie bot`: teams, a host, rounds and standings."""

import json
import signal

from programs import until
from terminals import TerminalCase

ESCAPE = "\x1b"


class EveningTest(TerminalCase):
    def join(self, name, *options, command="play"):
        """Each name has a home of its own, and so is a player of its own."""
        home = self.folder / name
        arguments = (command, "--server", self.address, "--match", "m", "--name", name, *options)
        return self.start(*arguments, XDG_STATE_HOME=str(home), NO_COLOR="1")

    def places(self):
        """By name, of the seats that are taken."""
        places = enumerate(self.roster().get("places", []))
        return {each["name"]: each | {"seat": seat} for seat, each in places if each["occupant"] != "nobody"}

    def await_place(self, name, **wanted):
        return until(lambda: (place := self.places().get(name)) and wanted.items() <= place.items() and place)

    def test_six_friends_and_bots_fly_three_missions_and_the_standings_are_those_of_the_recordings(self):
        rounds = ("dogfight ticks=300", "depot ticks=0", "armada ticks=300")
        settings = ["--seats", 10, "--mode", "teams", "--fill", "--tick-rate", 50, "--seeded-start"]
        settings += [word for each in rounds for word in ("--round", each)]
        self.serve(*settings)
        ann = self.join("Ann")
        ann.see("Lobby: m, round 1 of 3.*[\\s\\S]*Ann +not ready, host")
        friends = {"Ann": ann} | {name: self.join(name) for name in ("Bob", "Cy", "Di", "Ed", "Flo")}
        for name, terminal in friends.items():
            terminal.see(f"▸ ?\\d+ {name} ")

        teams = {"Ann": "red", "Bob": "red", "Cy": "red", "Di": "blue", "Ed": "blue", "Flo": "blue"}
        numbers = {"blue": 1, "red": 2}
        for name in ("Ann", "Di", "Bob", "Ed", "Cy", "Flo"):
            friends[name].say(f"/team {teams[name]}")
            self.await_place(name, team=numbers[teams[name]])
        bots = [self.bot("--name", f"{team} bot", "--team", team, "--rounds", 3) for team in numbers]
        for team, number in numbers.items():
            self.await_place(f"{team} bot", team=number)

        pest = self.join("Pest")
        pest.see("Pest +not ready")
        pest.say("buy my planes")
        ann.see("Pest: buy my planes")
        ann.say("/ban pest no selling")
        self.assertEqual(pest.finish(), 2)
        self.assertIn(b"no selling", pest.received)
        self.assertEqual(self.join("Pest").finish(), 2)

        for terminal in friends.values():
            terminal.type("\r")
        for terminal in friends.values():
            terminal.see("After 1 round ")

        for terminal in friends.values():
            terminal.type("\r")
        until(lambda: (each := self.roster())["mission"] == "depot" and each["tick"] > 100)
        ann.see(r"Red -?\d+", rows=slice(1))
        before = self.await_place("Cy")
        friends["Cy"].process.send_signal(signal.SIGHUP)
        friends["Cy"].finish()
        self.await_place("Cy", occupant="away")
        friends["Cy"] = self.join("Cy")
        self.await_place("Cy", occupant="player", seat=before["seat"], id=before["id"])

        self.server.kill()
        ann.see("RECONNECTING")
        self.serve(*settings, listen=self.address)
        until(lambda: self.roster().get("phase") == "running")
        for name, team in teams.items():
            self.await_place(name, occupant="player", team=numbers[team])
        self.assertEqual(self.join("Pest").finish(), 2)
        ann.say("/end")
        for terminal in friends.values():
            terminal.see("After 2 rounds")

        friends["Flo"].type(ESCAPE)
        friends["Flo"].see("round 3 of 3")
        for name in ("Ann", "Bob", "Cy", "Di", "Ed"):
            friends[name].type("\r")
        friends["Flo"].see(r"Starts in \d+ s")
        ann.say("/start")
        ann.see("After 3 rounds")

        league = self.sortie("standings", self.recordings, "--json").result()
        self.assertEqual(league["matches"], 3)
        flown = {each["name"]: each["matches"] for each in league["players"]}
        self.assertLessEqual({(name, 3) for name in [*friends, "red bot", "blue bot"]}, flown.items())
        self.assertNotIn("Pest", flown)
        self.assertTrue(any(each["score"] for each in league["players"]))
        for bot in bots:
            self.assertEqual([line["standings"]["matches"] for line in bot.lines()], [1, 2, 3])
            self.assertEqual(bot.result()["standings"], league)
        ann.resize(80, 40)
        ann.process.send_signal(signal.SIGWINCH)
        for each in league["players"]:
            if each["name"] in friends:
                ann.see(rf"\d {each['name']} +{each['wins']} +{each['score']} ")
        ann.type("q")
        self.assertEqual(ann.finish(), 0)
        table = self.sortie("standings", self.recordings).wait().out()
        self.assertIn(table, ann.received.decode().replace("\r\n", "\n"))

    def test_the_host_changes_the_match_and_nobody_else_can(self):
        self.serve("--seats", 4)
        ann = self.join("Ann")
        ann.see("Ann +not ready, host")
        bob = self.join("Bob")
        bob.see("Bob +not ready")
        bob.say("/set depot")
        bob.see("host", rows=slice(16, 21))
        ann.type("/set depot mode=teams lives=2\r")
        bob.see("depot, fair rules, teams")
        team = self.await_place("Bob")["team"]
        bob.type("s")
        self.await_place("Bob", team=3 - team)
        bob.say("/name Rob Roy")
        ann.see("Rob Roy +not ready")
        ann.say("/mute rob roy")
        ann.see("Rob Roy +not ready, muted")
        ann.say("/kik rob")
        ann.see('did you mean "/kick"')
        ann.say("/rounds dogfight; armada tiks=5")
        ann.see('unknown setting "tiks"')
        ann.say("/rounds dogfight; armada ticks=50")
        bob.see("Then: .*armada")
        ann.say("/start")
        self.await_tick(1)
        ann.say("/pause")
        bob.see("PAUSED")
        ann.type("q")
        until(lambda: self.roster()["host"] == self.places()["Rob Roy"]["id"])

    def test_spectators_are_marked_and_can_talk_among_themselves(self):
        self.serve("--seats", 2)
        ann = self.join("Ann")
        ann.see("Lobby")
        eve, fay = (self.join(name, command="watch") for name in ("Eve", "Fay"))
        for spectator in (eve, fay):
            spectator.see("Watching: (Eve, Fay|Fay, Eve)")
        eve.say("/spec she will crash")
        eve.say("good luck")
        fay.see(r"\[to spectators\] Eve: she will crash")
        ann.see(r"\[spectator\] Eve: good luck")
        self.assertNotIn(b"crash", ann.received)

    def test_a_match_that_has_closed_says_so_and_can_be_joined_again(self):
        self.serve("--seats", 1, "--ticks", 5)
        ann = self.join("Ann", "--seat", "0")
        ann.see("Lobby")
        ann.type("\r")
        ann.see("After 1 round")
        self.client("match", "create", "m", "--seats", 2, "--mission", "depot").wait()
        ann.type("\r")
        ann.see("DISCONNECTED[\\s\\S]*taken this one's name[\\s\\S]*join again")
        ann.type("\r")
        self.await_place("Ann", occupant="player")
        self.assertEqual(self.roster()["mission"], "depot")

    def test_a_bot_that_is_run_again_gets_its_seat_and_two_stay_two(self):
        self.serve("--seats", 2)
        first = self.bot()
        until(lambda: len(self.places()) == 1)
        self.bot()
        self.await_tick(1)
        ids = [place["id"] for place in self.roster()["places"]]
        self.assertNotEqual(*ids)
        first.kill()
        until(lambda: self.roster()["places"][0]["occupant"] == "away")
        self.bot()
        until(lambda: self.roster()["places"][0]["occupant"] == "player")
        self.assertEqual([place["id"] for place in self.roster()["places"]], ids)

    def test_a_playlist_uploads_its_files_and_a_mistake_in_it_is_named(self):
        self.serve("--pacing", "lockstep")
        (self.folder / "my raid.json").write_text(json.dumps({"version": 1, "name": "raid"}))
        rounds = ("--round", "depot ticks=3", "--round", 'dogfight "my raid.json" ticks=4')
        self.client("match", "create", "m", "--seats", 1, *rounds).wait()
        self.assertEqual([line["ticks"] for line in self.bot("--rounds", 3).lines()], [3, 4, 3])
        for words, cause in (
            ("depot lives=many", "--lives must be"),
            ("dpot", "depot"),
            ("round=x", "unknown"),
        ):
            self.assertIn(cause, self.client("match", "create", "n", "--round", words).wait(2).err())
        self.client("match", "create", "n", "--mode", "free-for-all").wait()
        self.assertIn("no teams", self.bot("--team", "red", match="n").wait(2).err())
