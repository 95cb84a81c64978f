"""`sortie play`, `watch` and `replay play`, as their user sees them."""

import json
import re
import signal

from terminals import TerminalCase

UP, RIGHT, LEFT = "\x1b[A", "\x1b[C", "\x1b[D"


class TerminalTest(TerminalCase):
    def start_local(self, *options, **environment):
        terminal = self.start("play", "--bots", "0", *options, **environment)
        terminal.see("enter start")
        terminal.type("\r")
        terminal.see("full throttle")
        return terminal

    def test_a_local_match_is_flown_recorded_and_scored(self):
        terminal = self.start_local("--record-dir", self.recordings, "--bind", "bomb=k")
        terminal.hold("x", until=r"alt \d+")
        terminal.hold("k", until="bmb ▮*·")
        terminal.type("q")
        self.assertEqual(terminal.finish(), 0)
        self.assertTrue(terminal.restored())
        self.assertRegex(terminal.received.split(b"\x1b[?1049l")[-1], rb"ann[\s\S]*After \d+ ticks")
        self.assertEqual(self.verify()["seats"][0]["name"], "ann")

    def test_with_the_kitty_protocol_one_press_acts_until_its_release(self):
        terminal = self.start_local()
        self.assertIn(b"\x1b[?u", terminal.received)
        terminal.type("\x1b[?27u\x1b[120u")
        terminal.see("thr ▮▮▮▮")
        terminal.type("\x1b[120;1:3u\x1b[122u")
        terminal.see("thr ····")
        terminal.type("\x1b[99;5u")
        self.assertEqual(terminal.finish(), 0)

    def test_four_presses_at_once_are_full_throttle(self):
        terminal = self.start_local()
        terminal.type("xxxx")
        terminal.see("thr ▮▮▮▮")

    def test_a_suspended_game_comes_back_or_can_be_killed(self):
        shell = self.start_shell()

        def send(keys, answer):
            start = len(shell.received)
            shell.type(keys)
            shell.until(lambda: re.search(answer, shell.received[start:]), answer)

        for ending in ("kill %1", "bg; kill %1"):
            send("sortie play --bots 0\r", b"start")
            send("\r", b"throttle")
            send("\x1a", b"Stopped")
            send("fg\r", b"throttle")
            send("\x1a", b"Stopped")
            send(ending + "\r", rb"\]\+ +Done")
            self.assertNotIn(b"\x1b[?1049h", shell.received.rpartition(b"\x1b[?1049l")[2])

    def test_the_terminal_is_restored_on_any_signal(self):
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGABRT, signal.SIGSEGV):
            with self.subTest(number.name):
                terminal = self.start_local()
                self.assertFalse(terminal.restored())
                terminal.process.send_signal(number)
                terminal.finish()
                self.assertTrue(terminal.restored())

    def test_an_error_is_printed_after_the_terminal_is_restored(self):
        self.serve("--seats", "2")
        terminal = self.start("play", "--server", self.address, "--seat", "9")
        self.assertEqual(terminal.finish(), 2)
        self.assertTrue(terminal.restored())
        self.assertRegex(terminal.received.split(b"\x1b[?1049l")[-1], rb"sortie: .*seat")

    def test_it_follows_resizes_and_sends_no_colour_if_asked(self):
        terminal = self.start_local(NO_COLOR="1")
        terminal.resize(140, 40)
        terminal.see("throttle.*parked", rows=slice(39, 40))
        terminal.resize(30, 8)
        terminal.see("needs 40x12")
        terminal.resize(80, 24)
        terminal.see("thr .*parked", rows=slice(23, 24))
        self.assertLessEqual(set(re.findall(rb"\x1b\[([\d;]*)m", terminal.received)), {b"0", b"1", b"22"})

    def test_players_get_ready_chat_and_have_a_rematch_while_a_spectator_looks_on(self):
        self.serve("--seats", "3", "--ticks", "10")
        ann = self.start("play", "--server", self.address, "--match", "duel")
        ann.see("ann +not ready")
        bob = self.start("play", "--server", self.address, "--match", "duel", "--name", "bob")
        eve = self.start("watch", "--server", self.address, "--match", "duel")
        eve.see("bob +not ready")
        bob.see("bob +not ready")
        ann.type("\r")
        bob.see("ann +ready")
        bob.type("tquiet, né\x7fow\r")
        ann.see("bob: quiet, now")
        eve.see("bob: quiet, now")
        bob.type("\r")
        for terminal in (ann, bob, eve):
            terminal.see("A draw")
        ann.type("\r")
        ann.see("Lobby: duel")
        ann.type("tagain?\r")
        bob.see(r"A draw[\s\S]*ann: again")
        bob.type("\x1b")
        bob.see("Lobby: duel")

    def test_a_replay_steps_both_ways_and_jumps_to_a_kill(self):
        self.sortie("sim", "--bots", "2", "--ticks", "600", "--record", "match.sortie").wait()
        events = self.sortie("replay", "events", "match.sortie", "--type", "kill").lines()
        first_kill = next(event["tick"] for event in events if event["kind"] == "plane")
        terminal = self.start("replay", "play", "match.sortie", "--paused", "--tick", "5")
        terminal.see("paused.*tick 5 ")
        terminal.type(RIGHT * 3 + LEFT)
        terminal.see("tick 7 ")
        terminal.type("n")
        terminal.see(f"tick {first_kill + 1} ")
        terminal.see("'s plane is")
        terminal.type(" " + UP * 6)
        terminal.see("end .*tick 600 ")
        terminal.type("q")
        self.assertEqual(terminal.finish(), 0)

    def test_escape_codes_in_a_mission_never_reach_the_terminal(self):
        (self.folder / "named.json").write_text(json.dumps({"version": 1, "name": "a\x1b]0;title\x07"}))
        terminal = self.start("play", "--mission", "dogfight", "--mission", "named.json")
        terminal.see(re.escape(r"a\x1b]0;title\x07"))
        self.assertNotIn(b"\x1b]", terminal.received)

    def test_mistakes_are_named_before_the_terminal_is_touched(self):
        for arguments, cause in (
            ((), "needs a terminal"),
            (("--bind", "bom=k"), 'did you mean "bomb"'),
            (("--keys", "missing"), "missing: cannot read: No such file"),
            (("--server", "127.0.0.1:1", "--bots", "2"), "--bots is for a local match"),
        ):
            with self.subTest(arguments):
                done = self.sortie("play", *arguments).wait(2)
                self.assertEqual(done.out(), "")
                self.assertIn(cause, done.err())
