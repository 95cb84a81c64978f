"""Configuring a server, watching it and stopping it."""

import fcntl
import json
import os
import pty
import select
import signal
import termios

from programs import BIN, PATIENCE, Program, ServerTest, essence, until, wire


class OperatingTest(ServerTest):
    def test_a_variable_overrides_the_file_and_a_flag_both(self):
        config = {"seats": 3.0, "ticks": 3, "seed": 3, "mission": ["depot"], "fill": True, "no_record": False}
        (self.folder / "c.json").write_text("\ufeff// A comment.\r\n" + json.dumps(config))
        variables = {"SORTIED_CONFIG": "c.json", "SORTIED_TICKS": "4", "SORTIED_SEED": "4"}
        self.serve("--seed", 5, env={**os.environ, **variables})
        made = self.client("match", "create", "m", "--json").result()
        self.assertEqual(
            [made[key] for key in ("mission", "seats", "time_limit", "seed")], ["depot", 3, 4, 5]
        )

    def test_a_bad_setting_is_named_and_no_token_is_repeated(self):
        for text, words in (
            ('{"max-matchs": 1}', 'did you mean "max-matches"'),
            ('{"seats": 1000}', "c.json:1: --seats must be"),
            ('{"seats": 4,\n}', "c.json:2: expected another item after the last comma"),
            ('{\r"seats": null}', 'c.json:2: "seats" must have a value, not null'),
            ('{"seats": 4.5}', 'a whole number from 1 to 64, not "4.5"'),
            ('{"seats": 4, "seats": 5}', "duplicate key"),
            ('{"seats": [1]}', "single value"),
            ('{\n"admin-token": "hush}', "c.json:2: "),
            ('{"admin-token": "hush"}', "--admin-token must be 16 to 256"),
            ('{"tls-cert": "none.pem", "tls-key": "none.key"}', '"none.pem" as a certificate'),
            ("[" * 100_000, "nested more than"),
            ("[]", "one object"),
        ):
            (self.folder / "c.json").write_text(text)
            errors = (
                Program(self, BIN / "sortied", "--listen", "127.0.0.1:0", "--config", "c.json").wait(2).err()
            )
            self.assertIn(words, errors)
            self.assertNotIn("hush", errors)

    def test_logs_and_metrics_tell_what_happened(self):
        self.serve("--log-format", "json", "--seats", 1, "--ticks", 25, "--pacing", "lockstep")
        name = 'a "match" {}'
        self.bot("--name", '"\n', match=name).wait()
        self.wire().send(ping={}).next("error")
        metrics = self.metrics()
        self.assertEqual(metrics["sortie_ticks_total"], 25)
        self.assertEqual(metrics["sortie_matches_opened_total"], 1)
        self.assertEqual(metrics['sortie_refusals_total{code="out_of_turn"}'], 1)
        entries = [json.loads(line) for line in self.server.err().splitlines()]
        created = next(entry for entry in entries if "created" in entry["message"])
        self.assertEqual([created[key] for key in ("level", "match", "address")], ["info", name, "127.0.0.1"])

    def test_a_log_that_nobody_reads_holds_up_no_match_and_says_what_it_lost(self):
        reader, writer = os.pipe()
        self.addCleanup(os.close, reader)
        fcntl.fcntl(writer, fcntl.F_SETPIPE_SZ, 4096)
        self.serve("--seats", 1, "--no-record", preexec_fn=lambda: os.dup2(writer, 2))
        os.close(writer)
        for number in range(200):
            self.wire().hello(f"match {number}").next("welcome")
        log = os.read(reader, 4096)
        self.assertTrue(select.select([reader], [], [], PATIENCE)[0])
        self.wire().hello("one more").next("welcome")
        while b"lines are lost" not in log:
            self.assertTrue(select.select([reader], [], [], PATIENCE)[0])
            log += os.read(reader, 4096)

    def serve_on_a_terminal(self, hangup=signal.SIG_DFL):
        """Returns the terminal, whose closing hangs up."""
        ours, theirs = (self.enterContext(open(each, "rb", buffering=0)) for each in pty.openpty())

        def log_in():
            fcntl.ioctl(theirs, termios.TIOCSCTTY)
            signal.signal(signal.SIGHUP, hangup)

        self.serve("--seats", 1, start_new_session=True, preexec_fn=log_in)
        return ours

    def test_sighup_reloads_the_bans_and_a_bad_file_keeps_the_old(self):
        self.serve_on_a_terminal()
        ann = self.wire().hello()
        eve = self.wire(source="127.0.0.2").hello(role=wire.ROLE_SPECTATOR)
        eve.next("welcome")
        (self.recordings / "bans.json").write_text('{"bans": [{"address": "127.0.0.2"}]}')
        self.server.process.send_signal(signal.SIGHUP)
        self.assert_refused(eve, "BANNED", "your address")
        (self.recordings / "bans.json").write_text("{")
        self.server.process.send_signal(signal.SIGHUP)
        until(lambda: "error kept the old bans" in self.server.err())
        (self.recordings / "bans.json").unlink()
        self.server.process.send_signal(signal.SIGHUP)
        until(lambda: "it was gone" in self.server.err())
        self.assertIn("127.0.0.2", (self.recordings / "bans.json").read_text())
        self.assertEqual(self.metrics()["sortie_reloads_failed_total"], 2)
        self.assert_refused(self.wire(source="127.0.0.2").hello(), "BANNED", "your address")
        ann.send(ping={}).next("pong")

    def test_closing_the_terminal_is_a_clean_stop_even_just_after_its_sighup(self):
        for signal_first in (False, True):
            terminal = self.serve_on_a_terminal()
            player = self.wire().hello()
            player.next("tick")
            if signal_first:
                self.server.process.send_signal(signal.SIGHUP)
                until(lambda: "reloaded" in self.server.err())
            terminal.close()
            self.verify(self.recordings / player.next("finish").recording)
            self.assertIn("the terminal has gone", self.server.wait().err())

    def test_under_nohup_it_outlives_its_terminal(self):
        self.serve_on_a_terminal(hangup=signal.SIG_IGN).close()
        until(lambda: "reloaded" in self.server.err())
        self.wire().hello().next("tick")

    def test_sigterm_lets_matches_finish_and_then_exits(self):
        self.serve(
            "--seats",
            1,
            "--ticks",
            2,
            "--pacing",
            "lockstep",
            "--drain-timeout",
            1000,
            "--input-timeout",
            1000,
        )
        player = self.wire().hello()
        until(lambda: self.roster().get("phase") == "running")
        self.server.process.terminate()
        until(lambda: self.http("/readyz")[0] == 503)
        self.assert_refused(self.wire().hello("new"), "BUSY", "draining")
        for tick in range(2):
            player.send(control={"tick": tick})
        self.assertEqual(player.next("finish").reason, "")
        self.server.wait()
        self.assertEqual(self.verify()["ticks"], 2)

    def test_after_the_deadline_the_rest_are_resumed_by_the_next_server(self):
        self.serve("--tick-rate", 100, "--drain-timeout", 0.2)
        bots = [self.bot(), self.bot()]
        self.await_tick(5)
        self.server.process.terminate()
        tick = int(self.server.wait().err().split("is left at tick ")[1].split(",")[0])
        self.serve(listen=self.address)
        self.assertIn(f"resumed at tick {tick},", self.server.err())
        until(lambda: [place["occupant"] for place in self.roster()["places"]] == ["player", "player"])
        self.await_tick(tick + 10)
        self.server.process.terminate()
        for bot in bots:
            self.assertEqual(essence(bot.result()), essence(self.verify()))
