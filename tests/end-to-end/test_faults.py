"""Clients that misbehave or vanish, and servers that are stopped, killed or out of disk."""

import resource
import select
import signal
import socket
import stat
import threading

from programs import ServerTest, essence, until, wire


class Relay:
    """Carries one connection after another to the server, and can cut the present one."""

    def __init__(self, test):
        self.listener = test.enterContext(socket.create_server(("127.0.0.1", 0)))
        self.address = "{}:{}".format(*self.listener.getsockname())
        self.server = ("127.0.0.1", int(test.address.rpartition(":")[2]))
        threading.Thread(target=self.run, daemon=True).start()

    def run(self):
        for _ in range(2):
            with self.listener.accept()[0] as self.near, socket.create_connection(self.server) as far:
                other = {self.near: far, far: self.near}
                try:
                    while data := (source := select.select(list(other), [], [])[0][0]).recv(65_536):
                        other[source].sendall(data)
                except ConnectionError:
                    pass

    def cut(self):
        self.near.shutdown(socket.SHUT_RDWR)


class FaultTest(ServerTest):
    def stop_and_compare(self, bots):
        self.server.process.terminate()
        self.server.wait()
        replayed = essence(self.verify())
        for bot in bots:
            self.assertEqual(essence(bot.result()), replayed)
            self.assertEqual(bot.result()["desyncs"], 0)

    def test_a_bad_frame_gets_an_error_and_closes_only_its_connection(self):
        self.serve("--seats", 4, "--tick-rate", 100)
        bot = self.bot("--ready")
        self.await_tick(1)

        def raw(data, client=None):
            client = client or self.wire()
            client.socket.sendall(data)
            return client

        for cause, code, client in [
            ("not protobuf", wire.Error.MALFORMED, raw(b"\x03\xff\xff\xff")),
            ("endless length", wire.Error.MALFORMED, raw(b"\x80" * 20)),
            ("oversized", wire.Error.TOO_LARGE, raw(b"\x81\x80\x04" + bytes(65_537))),
            ("oversized in a match", wire.Error.TOO_LARGE, raw(b"\xff\xff\x7f", self.wire().hello())),
            ("empty", wire.Error.OUT_OF_TURN, raw(b"\x00")),
            ("input first", wire.Error.OUT_OF_TURN, self.wire().send(control={"keys": 1})),
            ("second hello", wire.Error.OUT_OF_TURN, self.wire().hello().hello()),
            ("the server's message", wire.Error.OUT_OF_TURN, self.wire().hello().send(tick={"tick": 1})),
            (
                "spectator's input",
                wire.Error.OUT_OF_TURN,
                self.wire().hello(role=wire.ROLE_SPECTATOR).send(control={"keys": 1}),
            ),
            ("version", wire.Error.VERSION, self.wire().hello(protocol_version=2)),
            ("rules", wire.Error.VERSION, self.wire().hello(rules_version=99)),
            ("no role", wire.Error.INVALID, self.wire().hello(role=0)),
            ("no name", wire.Error.INVALID, self.wire().hello("")),
            ("escape code", wire.Error.INVALID, self.wire().hello("\x1b[2J")),
            ("return to nothing", wire.Error.NOT_FOUND, self.wire().hello("other", match_id="1", token="2")),
        ]:
            with self.subTest(cause):
                error = client.next("error")
                self.assertEqual(error.code, code, error.message)
                self.assertTrue(error.message)
                self.assertEqual(list(client.messages), [])
                client.close()
        self.assertFalse(self.roster("other"))
        self.await_tick(self.roster()["tick"] + 5)
        self.stop_and_compare([bot])

    def test_the_others_fly_on_when_a_client_closes_resets_or_stops_in_mid_frame(self):
        self.serve("--seats", 4, "--tick-rate", 100)
        clean, reset, torn = (self.wire().hello(seat=seat) for seat in (1, 2, 3))
        bot, watcher = self.bot("--seat", 0), self.watch("--type", "leave")
        until(lambda: self.roster().get("spectators"))
        self.await_tick(5)
        clean.socket.shutdown(socket.SHUT_WR)
        reset.reset()
        torn.socket.sendall(b"\x20half")
        torn.socket.shutdown(socket.SHUT_WR)
        until(lambda: watcher.out().count("\n") == 3)
        self.stop_and_compare([bot])
        self.assertEqual(sorted(event["seat"] for event in watcher.lines()), [1, 2, 3])
        self.assertEqual(watcher.lines(), self.events("leave"))

    def test_a_client_that_stops_reading_is_dropped_with_a_reason(self):
        self.serve("--seats", 8, "--bots", 7, "--tick-rate", 1000, "--peer-timeout", 2)
        subscription = {"view": True, "all_events": True}
        deaf = self.wire(receive_buffer=4096).hello(subscription=subscription)
        until(lambda: "reads too slowly" in self.server.err())
        self.assertEqual(deaf.next("error").code, wire.Error.TOO_SLOW)

    def test_a_silent_seat_times_out_by_name_in_lockstep(self):
        self.serve("--pacing", "lockstep", "--ticks", 50, "--input-timeout", 1)
        self.wire().hello(name="Sleepy").next("welcome")
        bot = self.bot()
        self.assertEqual(bot.result()["seats"][0]["late_ticks"], 50)
        self.assertIn("Sleepy (seat 0) timed out", bot.err())

    def test_64_bots_finish_armada_though_one_is_stopped_and_one_cut_off(self):
        self.serve("--mission", "armada", "--seats", 64, "--peer-timeout", 100)
        relay = Relay(self)
        cut = self.sortie("bot", "--server", relay.address, "--match", "m", "--seat", 0, "--json")
        stopped, *others = (self.bot("--seat", seat) for seat in range(1, 64))
        self.await_tick(3)

        stopped.process.send_signal(signal.SIGSTOP)
        self.await_tick(self.roster()["tick"] + 20)
        stopped.process.send_signal(signal.SIGCONT)
        relay.cut()
        until(lambda: "The connection is back" in cut.err())
        self.await_tick(self.roster()["tick"] + 3)

        self.stop_and_compare([cut, stopped, *others])
        self.assertEqual(cut.result()["seat"], 0)
        self.assertGreaterEqual(self.verify()["seats"][1]["late_ticks"], 10)

    def test_sigint_closes_the_recordings_whole(self):
        self.serve("--seats", 1, "--tick-rate", 100)
        bot = self.bot()
        self.await_tick(10)
        self.server.process.send_signal(signal.SIGINT)
        self.server.wait()
        self.assertEqual(essence(bot.result()), essence(self.verify()))
        self.assertEqual(bot.result()["reason"], "the server is stopping")
        self.assertEqual(self.files_but_the_index(), {self.recording()})

    def kill_in_mid_match(self):
        def recorded_ticks():
            process = self.sortie("replay", "verify", self.recording(), "--json")
            return process.process.wait() != 2 and process.out() and '"ticks":0,' not in process.out()

        self.await_tick(1)
        until(recorded_ticks)
        self.server.kill()

    def test_a_killed_server_resumes_its_match_and_the_players_return_to_their_seats(self):
        self.serve("--seats", 3, "--bots", 1, "--tick-rate", 100)
        bots = [self.bot("--seat", seat) for seat in (0, 1)]
        self.await_tick(1)
        before = self.roster()
        self.kill_in_mid_match()
        (claims,) = self.recordings.glob("*.seats")
        self.assertEqual(stat.S_IMODE(claims.stat().st_mode), 0o600)

        self.serve("--seats", 8, listen=self.address)
        self.assertRegex(self.server.err(), r"resumed at tick [1-9]")
        until(lambda: [place["occupant"] for place in self.roster()["places"]] == ["player", "player", "bot"])
        self.await_tick(self.roster()["tick"] + 20)
        self.assertEqual((self.roster()["id"], self.roster()["tick_rate"]), (before["id"], 100))
        self.stop_and_compare(bots)
        self.assertEqual([bot.result()["seat"] for bot in bots], [0, 1])

    def test_a_match_that_cannot_be_resumed_is_set_aside_and_no_token_is_on_disk(self):
        self.serve("--seats", 1, "--tick-rate", 100)
        token = self.wire().hello().next("welcome").token
        self.kill_in_mid_match()
        for path in [*self.stored_files(), self.server.files[1]]:
            self.assertNotIn(token.encode(), path.read_bytes())
        damaged = bytearray(self.recording().read_bytes())
        damaged[100] ^= 1
        self.recording().write_bytes(damaged)

        self.serve()
        self.assertIn("set aside", self.server.err())
        self.assertEqual(
            [path.read_bytes() for path in self.recordings.glob("set-aside/*.sortie")], [damaged]
        )
        self.assertEqual(len(list(self.recordings.glob("set-aside/*.sortie.seats"))), 1)
        self.assertEqual(self.roster()["phase"], "lobby")

    def test_a_full_disk_is_reported_and_the_match_goes_on(self):
        self.serve("--seats", 4, "--bots", 3, "--ticks", 3000, "--pacing", "lockstep")
        resource.prlimit(self.server.process.pid, resource.RLIMIT_FSIZE, (8000, resource.RLIM_INFINITY))
        bot = self.bot()
        self.assertEqual(bot.result()["ticks"], 3000)
        self.assertNotIn("sha256", bot.result())
        self.assertIn("recording has stopped", self.server.err())
        self.assertRegex(bot.err(), "recording of (this match has stopped|the last round is not stored)")
        until(lambda: list(self.recordings.glob("*.sortie*")) == [self.recording()])
        self.assertEqual(self.http("/readyz")[0], 503)
        resource.prlimit(
            self.server.process.pid, resource.RLIMIT_FSIZE, resource.getrlimit(resource.RLIMIT_FSIZE)
        )
        until(lambda: self.http("/readyz")[0] == 200)
        self.assertEqual(self.verify()["ticks"], 3000)

    def test_an_empty_match_ends_and_its_recording_is_whole(self):
        self.serve("--seats", 1, "--tick-rate", 100, "--empty-timeout", 0.2)
        bot = self.bot()
        self.await_tick(5)
        bot.kill()
        self.assertEqual(self.watch("--result").result()["reason"], "everyone has left")
        self.assertGreater(self.verify()["ticks"], 5)
