"""Passwords, tokens, TLS, the PROXY protocol and the limits, against a real server."""

import json
import os
import resource
import signal
import socket
import ssl
import stat
import struct
import subprocess
import sys
import urllib.request

from programs import GENERATED, PATIENCE, ROOT, Program, ServerTest, essence, fly, until, wire

TOKEN = "a-token-for-the-tests"
QUICK = ("--seats", 1, "--ticks", 20, "--pacing", "lockstep")


class AccessTest(ServerTest):
    def test_a_private_match_and_its_recording_need_the_password_even_after_a_restart(self):
        self.serve("--seats", 1, "--tick-rate", 100, "--drain-timeout", 0)
        self.client("match", "create", "m", "--password", "open sesame").wait()
        bot = self.bot("--password", "open sesame", "--name", "Ann")
        self.await_tick(5)
        log = self.server.err()
        self.server.process.terminate()
        self.server.wait()
        self.serve("--admin-token", TOKEN, listen=self.address)

        self.assert_refused(self.wire().hello(), "WRONG_PASSWORD", "needs a password")
        self.assertIn("another password", self.watch("--password", "barley").wait(2).err())
        until(lambda: self.roster()["phase"] == "running")
        self.assertTrue(self.roster()["locked"])
        self.assertNotIn("Ann", json.dumps(self.roster()))
        self.assertIn("Ann", self.client("admin", "list", "--json", "--admin-token", TOKEN).wait().out())

        self.client("admin", "end", "m", "--admin-token", TOKEN).wait()
        name = bot.result()["recording"]
        self.assertEqual(self.client("recordings", "list").wait().out(), "")
        self.assertIn("needs a password", self.client("recordings", "fetch", name).wait(2).err())
        film = self.wire().hello(role=wire.ROLE_VISITOR).send(fetch_recording={"name": name, "film_from": 0})
        self.assert_refused(film, "WRONG_PASSWORD", "needs a password")
        self.client("recordings", "fetch", name, "--password", "open sesame").wait()
        self.assertEqual(essence(self.verify(self.folder / name)), essence(bot.result()))
        for kept in [
            (log + self.server.err()).encode(),
            *(p.read_bytes() for p in self.stored_files()),
        ]:
            self.assertNotIn(b"sesame", kept)
            self.assertNotIn(TOKEN.encode(), kept)

    def test_an_open_match_is_never_taken_for_a_private_one(self):
        self.serve()
        self.wire().hello().next("welcome")
        self.assert_refused(self.wire().hello(password="secret"), "WRONG_PASSWORD", "open to all")

    def test_a_password_has_at_most_256_bytes(self):
        self.serve()
        self.assert_refused(self.wire().hello(password="x" * 257), "TOO_LARGE", "at most 256 bytes")
        self.wire().hello(password="x" * 256).next("welcome")

    def test_an_address_that_keeps_guessing_is_stopped(self):
        self.serve()
        self.wire().hello(password="right").next("welcome")
        codes = [self.wire().hello(password=f"guess {n}").next("error").code for n in range(130)]
        self.assertEqual(codes[:60], [wire.Error.WRONG_PASSWORD] * 60)
        self.assertIn(wire.Error.BUSY, codes)

    def test_the_create_token_is_made_at_random_and_guards_creating_by_joining_too(self):
        self.serve("--create-token-file", "create.token")
        file = self.folder / "create.token"
        self.assertEqual(stat.S_IMODE(file.stat().st_mode), 0o600)
        self.assertRegex(file.read_text(), "^[0-9a-f]{32}\n$")
        self.assert_refused(self.wire().hello(), "FORBIDDEN", "create token")
        self.assertIn("is wrong", self.client("match", "create", "m", "--create-token", TOKEN).wait(2).err())
        self.wire().hello(create_token=file.read_text().strip()).next("welcome")
        self.assertEqual(self.wire().hello().next("welcome").seat, 1)

    def test_an_admin_pauses_kicks_ends_and_drains_and_nobody_else_does(self):
        self.serve("--admin-token", TOKEN, "--tick-rate", 100)

        def admin(*words, token=TOKEN):
            return self.client("admin", *words, "--admin-token", token)

        bot = self.bot("--seat", 0)
        pest = self.wire().hello(seat=1)
        welcome = pest.next("welcome")
        self.await_tick(1)
        self.assertIn("is wrong", admin("end", "m", token=TOKEN + "x").wait(2).err())
        stranger = self.wire().hello(role=wire.ROLE_VISITOR).send(order={"kind": "END"})
        self.assert_refused(stranger, "FORBIDDEN", "admin token")

        tick = int(admin("pause", "m").wait().out().split()[-1])
        admin("kick", "m", "--seat", 1).wait()
        self.assert_refused(pest, "KICKED", "admin")
        back = self.wire().hello(match_id=welcome.match_id, token=welcome.token)
        self.assert_refused(back, "WRONG_TOKEN", "no seat")
        self.assertIn("nobody", admin("kick", "m", "--name", "Zed").wait(2).err())
        self.assertEqual(self.roster()["tick"], tick)
        admin("resume", "m").wait()
        self.await_tick(tick + 5)

        self.assertEqual(self.http("/readyz")[0], 200)
        admin("drain").wait()
        self.assertEqual((self.http("/readyz")[0], self.http("/healthz")[0]), (503, 200))
        self.assert_refused(self.wire().hello("new"), "BUSY", "draining")
        admin("end", "m").wait()
        self.assertEqual(essence(bot.result()), essence(self.verify()))

    def test_a_match_that_has_lost_its_name_cannot_play_on_out_of_an_admins_sight(self):
        self.serve("--seats", 1, "--ticks", 1)
        player = self.wire().hello()
        player.next("finish")
        self.client("match", "create", "m").wait()
        self.assert_refused(player.send(rematch={}), "CLOSED", "has taken this one's name")

    def certificate(self, name, names="IP:127.0.0.1", issuer=None):
        make = f"openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={name}"
        make += f" -CA {issuer}.pem -CAkey {issuer}.key" if issuer else ""
        files = ["-out", f"{name}.pem", "-keyout", f"{name}.key", "-addext", f"subjectAltName={names}"]
        subprocess.run(make.split() + files, cwd=self.folder, check=True, capture_output=True)
        return "--tls-cert", f"{name}.pem", "--tls-key", f"{name}.key"

    def test_tls_carries_matches_and_http_and_clients_verify_the_certificate(self):
        self.certificate("other")
        self.serve(*QUICK, *self.certificate("own"))
        self.assertEqual(essence(self.bot("--tls-ca", "own.pem").result()), essence(self.verify()))
        self.client("recordings", "fetch", self.recording().name, "--tls-ca", "own.pem").wait()
        self.assertIn("only TLS", self.bot().wait(2).err())
        for trust in (["--tls"], ["--tls-ca", "other.pem"]):
            self.assertIn("not trusted", self.client("match", "list", *trust).wait(2).err())
        by_name = self.address.replace("127.0.0.1", "localhost")
        misnamed = self.sortie("match", "list", "--server", by_name, "--tls-ca", "own.pem")
        self.assertIn("mismatch", misnamed.wait(2).err())

        https = urllib.request.HTTPSHandler(
            context=ssl.create_default_context(cafile=self.folder / "own.pem")
        )
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}), https)
        self.assertEqual(direct.open(f"https://{self.address}/healthz").read(), b"ok\n")
        environment = {**os.environ, "PYTHONPATH": GENERATED, "SSL_CERT_FILE": "own.pem"}
        example = [sys.executable, ROOT / "examples/fly.py", "--server", self.address, "--tls"]
        self.assertEqual(Program(self, *example, env=environment).result()["ticks"], 20)

    def test_a_client_may_trust_a_certificate_that_is_no_root(self):
        self.certificate("root")
        self.certificate("middle", issuer="root")
        self.certificate("sibling", issuer="middle")
        self.serve(*self.certificate("leaf", issuer="middle"))
        chain = "".join((self.folder / name).read_text() for name in ("leaf.pem", "middle.pem"))
        (self.folder / "chain.pem").write_text(chain)
        for trusted in ("chain.pem", "middle.pem", "leaf.pem"):
            self.client("match", "list", "--tls-ca", trusted).wait()
        self.assertIn("not trusted", self.client("match", "list", "--tls-ca", "sibling.pem").wait(2).err())

    def test_sighup_takes_a_new_certificate_drops_nobody_and_keeps_it_over_a_bad_one(self):
        self.serve("--seats", 1, *self.certificate("own"))
        player = self.bot("--tls-ca", "own.pem")
        until(lambda: "starts" in self.server.err())
        self.certificate("own")
        self.server.process.send_signal(signal.SIGHUP)
        until(lambda: "reloaded the certificate" in self.server.err())
        (self.folder / "own.key").write_text("half written")
        self.server.process.send_signal(signal.SIGHUP)
        until(lambda: 'kept the old certificate: cannot use "own.key"' in self.server.err())
        self.client("match", "list", "--tls-ca", "own.pem").wait()
        self.assertNotIn("has gone from", self.server.err())
        self.server.process.terminate()
        self.assertEqual(player.result()["reason"], "the server is stopping")

    def test_an_order_that_comes_with_the_end_of_tls_is_answered(self):
        self.serve("--admin-token", "a token that is long enough", *self.certificate("own"))
        self.bot("--tls-ca", "own.pem")
        until(lambda: "is created" in self.server.err())
        visitor = self.wire()
        context = ssl.create_default_context(cafile=self.folder / "own.pem")
        visitor.socket = self.enterContext(
            context.wrap_socket(visitor.socket.dup(), server_hostname="127.0.0.1")
        )
        visitor.messages = fly.receive(self.enterContext(visitor.socket.makefile("rb")))
        visitor.hello(role=wire.ROLE_VISITOR, admin_token="a token that is long enough").next("welcome")
        visitor.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_CORK, 1)  # So that both come in one read.
        visitor.send(order=wire.Order(kind=wire.Order.LOCK))
        visitor.socket.setblocking(False)
        self.assertRaises(ssl.SSLWantReadError, visitor.socket.unwrap)
        visitor.socket.settimeout(PATIENCE)
        visitor.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_CORK, 0)
        self.assertIn("lock", visitor.next("order_done").text)

    def test_an_address_is_limited_in_tls_handshakes(self):
        self.serve("--max-tls-handshakes-per-address", 1, *self.certificate("own"))
        context = ssl.create_default_context(cafile=self.folder / "own.pem")

        def shake_hands(source):
            return self.enterContext(
                context.wrap_socket(self.wire(source=source).socket.dup(), server_hostname="127.0.0.1")
            )

        shake_hands("127.0.0.2")
        self.assertRaises(OSError, shake_hands, "127.0.0.2")
        other = shake_hands("127.0.0.3")
        other.sendall(b"GET /metrics HTTP/1.1\r\n\r\n")
        with other.makefile("rb") as response:
            self.assertIn(b"sortie_tls_handshakes_refused_total 1\n", list(response))


class LimitTest(ServerTest):
    def test_connections_are_limited_in_all_and_for_each_address_that_the_proxy_names(self):
        self.serve("--proxy-protocol", "--max-connections", 5, "--max-connections-per-address", 1)
        binary = b"\r\n\r\n\0\r\nQUIT\n"

        def visit(header):
            client = self.wire()
            client.socket.sendall(header)
            return client.hello(role=wire.ROLE_VISITOR)

        def text(source):
            family, destination = ("TCP6", "::1") if ":" in source else ("TCP4", "127.0.0.1")
            return f"PROXY {family} {source} {destination} 5 1984\r\n".encode()

        first = visit(text("192.0.2.1"))
        first.next("welcome")
        visit(text("2001:db8::1")).next("welcome")
        visit(binary + b"\x20\0\0\0").next("welcome")
        same = binary + struct.pack("!BBH4s4xHH", 0x21, 0x11, 12, socket.inet_aton("192.0.2.1"), 5, 1984)
        for header in (same, text("2001:db8::2"), text("::ffff:192.0.2.1")):
            self.assert_refused(visit(header), "BUSY", "one address may have at most 1")
        self.assertEqual(self.http("/", text("192.0.2.1"))[0], 503)
        for header in (b"", b"PROXY TCP4 nonsense\r\n"):  # These two stay open, and take the last places.
            self.assert_refused(visit(header), "MALFORMED", "PROXY header")
        self.assert_refused(visit(text("192.0.2.2")), "BUSY", "limit of 5 connections")
        first.close()
        until(lambda: next(visit(text("192.0.2.1")).messages).HasField("welcome"))

    def test_http_requests_are_limited_for_each_network_that_the_proxy_names(self):
        self.serve("--proxy-protocol", "--max-http-requests-per-address", 1)

        def proxy(source):
            return f"PROXY TCP6 {source} ::1 5 1984\r\n".encode()

        self.assertEqual(self.http("/healthz", proxy("2001:db8::1"))[0], 200)
        client = self.wire()
        client.socket.sendall(proxy("2001:db8::2") + b"GET / HTTP/1.1\r\n\r\n")
        self.assertRegex(
            client.stream.read(), rb"(?s)^HTTP/1.1 429 .*\r\nRetry-After: [1-9]\d?\r\n.*a minute"
        )
        self.assertIn(
            "sortie_http_requests_refused_total 1\n", self.http("/metrics", proxy("2001:db9::1"))[1]
        )

    def test_a_match_whose_ticks_cost_too_much_is_ended_and_its_recording_is_whole(self):
        self.serve("--max-tick-ms", 0.0001, "--seats", 4, "--bots", 3, "--pacing", "lockstep")
        result = self.bot().result()
        self.assertIn("its ticks cost too much", result["reason"])
        self.assertEqual(essence(self.verify()), essence(result))
        self.assertRegex(self.server.err(), "warning .* is ended: its ticks cost too much")
        self.assertEqual(self.metrics()["sortie_matches_overrun_total"], 1)

    def test_an_upload_takes_its_match_to_the_background_for_good_but_only_the_hosts(self):
        def in_background():
            return self.metrics()["sortie_matches_in_background"]

        def configure(secret):
            mission = {"version": 1, "ground": [[0, 50], [999, 50]], "runways": [{"x": 80}], "mirror": True}
            order = {"kind": "CONFIGURE", "settings": {"files": [{"contents": json.dumps(mission).encode()}]}}
            return self.wire().hello(role=wire.ROLE_VISITOR, secret=secret).send(order=order)

        self.serve()
        self.wire().hello(role=wire.ROLE_VISITOR, secret="h" * 16).send(create_match={}).next("match_created")
        self.assert_refused(configure("s" * 16), "FORBIDDEN", "host")
        self.assertEqual(in_background(), 0)
        configure("h" * 16).next("order_done")
        self.assertEqual(in_background(), 1)
        self.server.kill()
        self.serve("--admin-token", TOKEN)
        until(lambda: in_background() == 1)
        self.client("admin", "end", "m", "--admin-token", TOKEN).wait()
        until(lambda: in_background() == 0)

    def test_a_client_must_say_hello_in_time(self):
        self.serve("--hello-timeout", 0.1)
        self.assert_refused(self.wire(), "TIMED_OUT", "no hello came in 0.1 s")

    def test_a_flood_is_refused_but_lockstep_may_run_flat_out(self):
        self.serve("--max-message-rate", 5, "--seats", 1, "--ticks", 500, "--pacing", "lockstep")
        self.assertEqual(self.bot().result()["ticks"], 500)
        for role in (wire.ROLE_SPECTATOR, wire.ROLE_VISITOR):
            client = self.wire().hello("idle", role)
            client.socket.sendall(b"\x02\x22\0" * 1000)  # Pings.
            self.assert_refused(client, "TOO_FAST", "5 messages a second")

    def test_matches_are_limited_in_all_and_for_each_address(self):
        for flag, words in (("--max-matches", "limit of 1 matches"), ("--max-matches-per-address", "1 open")):
            self.serve(flag, 1, "--no-record")
            self.wire().hello("a").next("welcome")
            self.assert_refused(self.wire().hello("b"), "BUSY", words)
            self.assertIn(words, self.client("match", "create", "b").wait(2).err())
            self.wire().hello("a").next("welcome")

    def test_an_address_is_limited_in_joins_and_in_time_for_its_requests(self):
        self.serve("--max-joins-per-address", 2, "--max-request-ms-per-address", 1, "--admin-token", TOKEN)
        for _ in range(2):
            self.wire().hello(role=wire.ROLE_SPECTATOR).next("welcome")
        self.assert_refused(self.wire().hello(), "BUSY", "may join 2 times a minute")
        self.wire(source="127.0.0.2").hello().next("welcome")

        def create(name, source=None, **more):
            client = self.wire(source=source).hello(name, wire.ROLE_VISITOR, **more)
            client.next("welcome")
            return next(client.send(create_match={"mission": "armada", "seats": 64}).messages)

        refusal = next(answer for n in range(100) if (answer := create(f"m{n}")).HasField("error"))
        self.assertIn("may take 1 ms a minute", refusal.error.message)
        self.assertTrue(create("other", "127.0.0.2").HasField("match_created"))
        self.assertTrue(create("admin", admin_token=TOKEN).HasField("match_created"))

    def test_without_the_create_token_an_upload_is_refused_at_its_first_piece(self):
        self.serve("--create-token", TOKEN)
        stranger = (
            self.wire().hello(role=wire.ROLE_VISITOR).send(piece={"total_bytes": 1 << 20, "data": b"x"})
        )
        self.assert_refused(stranger, "FORBIDDEN", "create token")
        upload = wire.Envelope(create_match={"seats": 3}).SerializeToString()
        host = self.wire().hello(role=wire.ROLE_VISITOR, create_token=TOKEN)
        host.send(piece={"total_bytes": len(upload), "data": upload[:1]}).send(ping={}).next("pong")
        host.send(piece={"total_bytes": len(upload), "data": upload[1:], "index": 1})
        self.assertEqual(len(host.next("match_created").match.places), 3)

    def test_an_upload_is_limited_in_size_and_in_the_work_that_it_may_ask_for(self):
        self.serve("--max-upload", 0.01)
        greedy = {"version": 1, "ground": [[0, 50], [999, 50]], "runways": [{"x": 80}], "mirror": True}
        greedy["limits"] = {"blast_work": 4_000_000}
        files = {"files": [{"contents": json.dumps(greedy).encode()}]}
        for request, words in (
            ({"create_match": {"playlist": [{}, files]}}, "limits.blast_work"),
            ({"create_match": {"files": [{"contents": b" " * 20_000}]}}, "over the limit"),
            ({"piece": {"total_bytes": 1 << 20, "data": b"x"}}, "over the limit"),
            ({"create_match": files}, "limits.blast_work"),
        ):
            self.assert_refused(self.wire().hello(role=wire.ROLE_VISITOR).send(**request), "TOO_LARGE", words)

    def test_a_match_that_lasts_too_long_is_ended_and_its_recording_is_whole(self):
        self.serve("--max-match-ticks", 30, "--seats", 1, "--pacing", "lockstep")
        self.assertIn("may last 30 ticks", self.bot().result()["reason"])
        self.assertEqual(self.verify()["ticks"], 30)
        self.serve("--max-match-time", 0.2)
        self.assert_refused(self.wire().hello(), "CLOSED", "may last 0.2 s")

    def test_a_full_folder_refuses_matches_and_retention_deletes_only_the_oldest_finished(self):
        self.serve(*QUICK)
        ancient, old, new = (self.recordings / self.bot(match=name).result()["recording"] for name in "abc")
        os.utime(ancient, (0, 0))
        unfinished, foreign = self.recordings / "cut.sortie", self.recordings / "notes.txt"
        for path in (unfinished, foreign):
            path.write_bytes(b"x")
            os.utime(path, (0, 0))

        self.serve("--max-disk", 0.001, "--keep-days", 30)
        self.assertEqual(self.files_but_the_index(), {old, new, unfinished, foreign})
        self.assert_refused(self.wire().hello(), "BUSY", "space for recordings is full")
        self.assertEqual(self.http("/readyz")[0], 503)
        self.serve("--keep-size", (new.stat().st_size + 100) / 2**20)
        self.assertEqual(self.files_but_the_index(), {new, unfinished, foreign})

    def test_running_out_of_descriptors_is_survived(self):
        self.serve("--seats", 1, "--tick-rate", 100)
        player = self.wire().hello()
        player.next("tick")
        resource.prlimit(self.server.process.pid, resource.RLIMIT_NOFILE, (32, 32))
        clients = [self.wire() for _ in range(60)]
        until(lambda: len(os.listdir(f"/proc/{self.server.process.pid}/fd")) == 32)
        tick = player.next("tick").tick
        while player.next("tick").tick < tick + 50:
            pass
        for client in clients:
            client.close()
        self.assertGreater(self.metrics()["sortie_accept_failures_total"], 0)
        self.wire().hello("another").next("tick")
