"""`sortie admin` as an operator and as a match's host use it, and bans from the whole server."""

import json
import socket
import stat

from programs import BIN, Program, ServerTest, until, wire

TOKEN = "the admin's token!"


def secret(name):
    return f"the secret of {name}".ljust(20, ".")


class AdminTest(ServerTest):
    def admin(self, *words):
        return self.client("admin", *words, "--admin-token", TOKEN)

    def hello(self, name, match="m", source=None, **more):
        return self.wire(source=source).hello(match, name=name, secret=secret(name), **more)

    def join(self, name, match="m", **more):
        client = self.hello(name, match, **more)
        client.welcome = client.next("welcome")
        return client

    def who(self, *match):
        return {each["name"]: each for each in self.admin("who", *match, "--json").lines()}


class Orders(AdminTest):
    def test_answers_keep_their_order_and_outlast_a_half_closed_socket(self):
        self.serve("--admin-token", TOKEN)
        self.join("Ann")
        visitor = self.wire().hello("m", role=wire.ROLE_VISITOR, admin_token=TOKEN)
        visitor.send(order=wire.Order(kind=wire.Order.LOCK))
        visitor.send(list_matches=wire.ListMatches())
        visitor.socket.shutdown(socket.SHUT_WR)
        self.assertIn("lock", visitor.next("order_done").text)
        self.assertEqual(len(visitor.next("match_list").matches), 1)

    def test_an_admin_does_all_that_a_host_can(self):
        self.serve("--admin-token", TOKEN, "--seats", 4, "--mode", "teams")
        ann, bob = self.join("Ann"), self.join("Bob", source="127.0.0.2")
        self.join("Cy", "other", role=wire.ROLE_SPECTATOR)
        self.assertEqual(
            {name: (each["match"], each["address"], each["seat"]) for name, each in self.who().items()},
            {"Ann": ("m", "127.0.0.1", 0), "Bob": ("m", "127.0.0.2", 1), "Cy": ("other", "127.0.0.1", None)},
        )
        self.assertRegex(self.admin("who", "m").wait().out(), rf"1 {bob.welcome.id} 127.0.0.2 +playing +Bob")

        self.admin("set", "m", "--mission", "depot", "--ticks", 9000).wait()
        self.assertEqual((self.roster()["mission"], self.roster()["time_limit"]), ("depot", 9000))
        self.admin("shuffle", "m").wait()
        self.admin("move", "m", "--name", "Ann", "--to-watch").wait()
        self.assertIsNone(self.who("m")["Ann"]["seat"])
        self.admin("move", "m", "--name", "Bob", "--to-seat", 3).wait()
        self.admin("move", "m", "--id", ann.welcome.id, "--to-team", "red").wait()
        self.assertEqual([self.who("m")[name]["seat"] for name in ("Ann", "Bob")], [1, 3])

        self.admin("mute", "m", "--seat", 3).wait()
        self.assertTrue(self.who("m")["Bob"]["muted"])
        self.admin("unmute", "m", "--name", "Bob").wait()
        self.assertFalse(self.who("m")["Bob"]["muted"])
        self.admin("host", "m", "--name", "Bob").wait()
        until(lambda: bob.next("roster").host == bob.welcome.id)

        self.admin("lock", "m").wait()
        self.assertIn("locked", self.hello("Eve").next("error").message)
        self.admin("unlock", "m").wait()
        eve = self.join("Eve")
        self.admin("ban", "m", "--name", "Eve", "--reason", "spam").wait()
        self.assert_refused(eve, "BANNED", "spam")
        self.assert_refused(self.hello("Eve"), "BANNED", "")
        self.assertEqual([each["name"] for each in self.admin("bans", "m", "--json").lines()], ["Eve"])
        self.assertEqual(self.admin("bans", "--json").lines(), [])
        self.admin("unban", "m", "--name", "Eve").wait()
        self.join("Eve")

        self.admin("start", "m").wait()
        self.await_tick(1)
        self.assertIn("tick", self.admin("end-round", "m", "--json").result()["text"])
        self.assertEqual(ann.next("finish").ticks, self.verify()["ticks"])
        self.assertEqual(self.roster()["phase"], "ended")

    def test_whoever_created_a_match_gives_it_orders_with_no_token_and_sees_no_address(self):
        self.serve("--max-things", 5000)
        self.client("match", "create", "m", "--seats", 3).wait()
        self.join("Bob")
        self.join("Cy", "other")
        self.assertEqual(self.client("admin", "who", "m", "--json").result()["address"], "")
        self.assertIn("host", self.client("admin", "start", "other").wait(2).err())
        self.assertIn("admin token", self.client("admin", "ban", "--address", "192.0.2.1").wait(2).err())
        visitor = self.hello("Cy", "other", role=wire.ROLE_VISITOR)
        visitor.send(order={"kind": "BAN", "whole_server": True, "address": "192.0.2.1"})
        self.assert_refused(visitor, "FORBIDDEN", "admin token")

        def upload(things, *flags):
            mission = json.loads(self.sortie("mission", "convert", "dogfight").wait().out())
            mission.update(name="mine", limits={"things": things})
            (self.folder / "mine.json").write_text(json.dumps(mission))
            return self.client("admin", "set", "m", *flags, "mine.json")

        self.assertIn("allows 5000", upload(5001, "--mission").wait(2).err())
        self.assertIn("allows 5000", upload(5001, "--round", "depot", "--round").wait(2).err())
        upload(5000, "--mission").wait()
        self.assertEqual(self.roster()["mission"], "mine")

    def test_a_mission_whose_worst_tick_is_too_costly_is_refused_however_it_comes(self):
        snipers = {"kind": "sniper", "x": 300, "alert": True, "repeat": 2000, "spacing": 0}
        mission = {
            "version": 1,
            "kinds": {"sniper": {"like": "walker", "speed": 0, "range": 1000, "solid": False}},
            "walls": [{"x1": 900, "y1": 150, "x2": 900, "y2": 160, "repeat": 500, "spacing": 0}],
            "things": [snipers],
        }
        (self.folder / "snipers.json").write_text(json.dumps(mission))
        cause = 'up to 2000 things of kind "sniper" aiming at every plane'
        self.assertIn(cause, self.sortie("mission", "check", "snipers.json").wait().err())

        self.serve()
        self.client("match", "create", "m").wait()
        for command in (("match", "create", "other"), ("admin", "set", "m")):
            for flags in (("--mission",), ("--round", "depot", "--round")):
                self.assertIn(cause, self.client(*command, *flags, "snipers.json").wait(2).err())

    def test_the_cost_that_a_server_affords_is_an_option_and_only_for_uploads(self):
        self.sortie("mission", "convert", "depot", "--out", "mine.json").wait()
        report = self.sortie("mission", "check", "mine.json", "--cost", "--json").result()
        millions = report["cost"]["millions"]
        self.serve("--max-tick-cost", millions - 1)
        refusal = self.client("match", "create", "m", "--mission", "mine.json").wait(2).err()
        self.assertIn(f"could take {millions} million instructions", refusal)
        self.client("match", "create", "m", "--mission", "depot").wait()

    def test_a_list_shows_no_address_and_nobody_of_a_private_match(self):
        self.serve("--mission", "depot")
        self.join("Ann", "open")
        bob = self.join("Bob", "private", password="sesame")
        until(lambda: "Ann" in str(self.roster("open")))
        listed = str(self.wire().hello(role=wire.ROLE_VISITOR).send(list_matches={}).next("match_list"))
        for hidden in ("127.0.0.1", "Bob", bob.welcome.id):
            self.assertNotIn(hidden, listed)
        self.assertNotIn("depot", listed.partition('"private"')[2])

    def test_a_mistake_is_named_and_nothing_is_done(self):
        self.serve("--admin-token", TOKEN)
        self.wire().hello(name="Old").next("welcome")
        for words, cause in (
            ("ban", "say whom"),
            ("ban --name Old", "name the match"),
            ("ban m --name Old --for 1h", "add --server-wide"),
            ("ban m --name Old --server-wide", "ban its address, 127.0.0.1"),
            ("ban --id Old", "16 hexadecimal digits"),
            ("ban --address 192.0.2.0/33", "is no address or network"),
            ("ban --address 192.0.2.1 --for 5", "such as 90s"),
            ("ban --address 192.0.2.1 --for 99999d", "such as 90s"),
            ("unban --address 192.0.2.1", "no such ban"),
            ("move m --seat 0", "say where"),
            ("set m", "say what to change"),
            ("who nowhere", "no match named"),
        ):
            self.assertIn(cause, self.admin(*words.split()).wait(2).err(), words)
        self.assertEqual((self.admin("bans", "--json").lines(), list(self.who())), ([], ["Old"]))


class ServerBans(AdminTest):
    def test_an_id_is_removed_from_every_match_and_kept_out_after_a_kill(self):
        self.serve("--admin-token", TOKEN, "--seats", 3)
        self.join("Ann")
        eves = [self.join("Eve"), self.join("Eve", "other"), self.join("Eve", role=wire.ROLE_VISITOR)]
        ban = self.admin("ban", "m", "--name", "Eve", "--server-wide", "--for", "2h", "--reason", "spam")
        self.assertIn(eves[0].welcome.id, ban.wait().out())
        for eve in (eves[0], eves[1], eves[2].send(ping={})):
            self.assert_refused(eve, "BANNED", "UTC: spam")
        self.assertEqual(list(self.who("m")), ["Ann"])
        self.assertEqual(stat.S_IMODE((self.recordings / "bans.json").stat().st_mode), 0o600)

        self.server.kill()
        self.serve("--admin-token", TOKEN)
        self.assert_refused(self.hello("Eve", "new", source="127.0.0.2"), "BANNED", "spam")
        self.assertRegex(self.admin("bans").wait().out(), rf"{eves[0].welcome.id} +- +20\S+ \S+ Eve +spam")
        self.admin("unban", "--name", "Eve").wait()
        self.join("Eve")

    def test_a_network_is_kept_out_whoever_comes_from_it_but_an_admin(self):
        self.serve("--admin-token", TOKEN, "--no-record", "--ban-file", "kept.json")
        inside = self.wire().hello()
        inside.next("welcome")
        self.join("Ann", "other", source="127.0.0.4")
        self.admin("ban", "--address", "127.0.0.0/30").wait()
        self.assert_refused(inside, "BANNED", "your address")
        self.assert_refused(self.hello("Bob", source="127.0.0.3"), "BANNED", "for good")
        self.assertIn("banned", self.bot().wait(2).err())
        self.assertEqual(list(self.who("other")), ["Ann"])
        self.assertEqual(
            json.loads((self.folder / "kept.json").read_text()), {"bans": [{"address": "127.0.0.0/30"}]}
        )

    def test_a_ban_ends_by_itself(self):
        self.serve("--admin-token", TOKEN, "--no-record")
        self.assertIn(
            "A restart lifts it", self.admin("ban", "--address", "127.0.0.2", "--for", "1s").wait().out()
        )
        until(lambda: not self.admin("bans", "--json").lines())
        self.join("Ann", source="127.0.0.2")

    def test_a_server_does_not_start_without_bans_that_it_cannot_read(self):
        (self.folder / "bans.json").write_text('{"bans": [{"address": "everyone"}]}')
        server = Program(self, BIN / "sortied", "--listen", "127.0.0.1:0", "--ban-file", "bans.json")
        self.assertRegex(server.wait(2).err(), 'bans.json.*"everyone" is no address')
