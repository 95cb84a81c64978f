"""Sortie on other people's engines: HAProxy, GNU parallel and Prometheus."""

import json
import os
import re
import socket
import subprocess
import time

from programs import BIN, ROOT, Program, ServerTest, essence, until, wire

SETTINGS = ("--proxy-protocol", "--tick-rate", 20, "--max-connections-per-address", 20)
NAMES = [f"match {number} é" for number in range(12)]


class ProxyTest(ServerTest):
    def start(self, number, listen="127.0.0.1:0"):
        self.recordings = self.folder / f"recordings-{number}"
        self.serve(*SETTINGS, listen=listen)
        self.servers[number], self.addresses[number] = self.server, self.address

    def setUp(self):
        super().setUp()
        self.servers, self.addresses = {}, {}
        for number in range(3):
            self.start(number)
        listeners = [self.enterContext(socket.create_server(("127.0.0.1", 0))) for _ in range(5)]
        self.front, *self.admin_ports, self.tls_front = (
            f"127.0.0.1:{each.getsockname()[1]}" for each in listeners
        )
        self.address = self.front
        # A private port to each server for its operator, as docs/hosting.md has it.
        (self.folder / "admin.cfg").write_text(
            "".join(
                f"listen admin{n}\n  bind fd@{listeners[n + 1].fileno()}\n  server s {self.addresses[n]}\n"
                for n in range(3)
            )
        )
        variables = {f"SORTIE_{letter}": self.addresses[n] for n, letter in enumerate("ABC")}
        variables |= {"SORTIE_BIND": f"fd@{listeners[0].fileno()}", "SORTIE_MAXCONN": "200"}
        make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=sortie -out site.pem -keyout site.pem.key"
        Program(self, *make.split(), "-addext", "subjectAltName=IP:127.0.0.1").wait()
        variables |= {"SORTIE_TLS_BIND": f"fd@{listeners[4].fileno()}", "SORTIE_PEM": "site.pem"}
        hasty = re.sub(
            r"(timeout (client|server)) \w+", r"\1 2s", (ROOT / "packaging/haproxy.cfg").read_text()
        )
        (self.folder / "haproxy.cfg").write_text(hasty)
        command = ["haproxy", "-db", "-f", "haproxy.cfg", "-f", "admin.cfg"]
        Program(self, *command, env=os.environ | variables, pass_fds=[each.fileno() for each in listeners])

    def listed(self, status=0):
        merged = self.sortie("match", "list", "--json", "--server", ",".join(self.admin_ports)).wait(status)
        return [json.loads(line) for line in merged.out().splitlines()]

    def test_players_meet_and_a_killed_server_touches_only_its_own_matches(self):
        for name in NAMES:  # A long hello has a length of two bytes.
            self.wire().hello(name, name="x" * 200, seat=0).next("welcome")
        homes = {each["match"]: self.admin_ports.index(each["server"]) for each in self.listed()}
        self.assertEqual(set(homes.values()), {0, 1, 2})
        doomed, spared = (next(name for name in NAMES if homes[name] == n) for n in (0, 1))
        bot, witness = self.bot(match=doomed), self.wire().hello(spared)
        self.assertEqual(witness.next("welcome").seat, 1)

        def match(name, status=0):
            return next((each for each in self.listed(status) if each["match"] == name), None)

        until(lambda: match(doomed)["tick"] > 40)
        before = match(doomed)
        self.servers[0].kill()
        self.assertEqual(list(self.wire().hello(doomed).messages), [])
        self.assertIsNone(match(doomed, status=2))
        tick = match(spared, status=2)["tick"]
        while witness.next("tick").tick < tick + 20:
            pass

        self.start(0, listen=self.addresses[0])
        until(lambda: match(doomed)["places"][1]["occupant"] == "player")
        self.assertEqual([each["id"] for each in self.listed() if each["match"] == doomed], [before["id"]])
        self.servers[0].process.terminate()
        self.assertEqual(essence(bot.result()), essence(self.verify()))

    def test_players_on_the_tls_port_meet_those_on_the_plain_one(self):
        for name in NAMES[:6]:
            plain = self.wire().hello(name)
            plain.next("welcome")
            self.sortie("bot", "--server", self.tls_front, "--tls-ca", "site.pem", "--match", name)
            plain.next("tick")  # It starts once both seats are taken.

    def test_a_websocket_reaches_the_server_of_its_match(self):
        for name in NAMES:
            self.wire().hello(name, wire.ROLE_SPECTATOR).next("welcome")
            browser = self.wire()
            query = "".join(f"%{byte:02X}" for byte in name.encode())
            browser.socket.sendall(
                f"GET /ws?match={query} HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\n"
                "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
                "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
            )
            self.assertIn(b" 101 ", next(browser.stream))
            while next(browser.stream).strip():
                pass
            hello = {"match": name, "protocolVersion": 1, "role": "ROLE_SPECTATOR", "mustExist": True}
            text = json.dumps({"hello": hello}, separators=(",", ":")).encode()
            browser.socket.sendall(bytes([0x81, 0x80 | len(text), 0, 0, 0, 0]) + text)
            self.assertIn(b"welcome", browser.stream.read(20))
            browser.close()
        self.assertEqual([self.http(path)[0] for path in ("/healthz", "/metrics")], [200, 403])

    def test_a_client_that_never_pings_is_kept_and_probed(self):
        client = self.wire().hello()
        client.next("keyframe")
        time.sleep(3)
        ends = f":{client.socket.getpeername()[1]:04X} 0100007F:{client.socket.getsockname()[1]:04X}"
        with open("/proc/net/tcp") as sockets:
            timer, hundredths = next(line for line in sockets if ends in line).split()[5].split(":")
        self.assertEqual(timer, "02", "keepalive")
        self.assertLessEqual(int(hundredths, 16), 1000)
        client.send(ping={}).next("pong")

    def test_the_limit_for_each_address_holds_through_the_proxy(self):
        def visit(source):
            client = self.wire(source=source)
            return client.hello(role=wire.ROLE_VISITOR)

        for _ in range(20):
            visit("127.0.0.2").next("welcome")
        self.assert_refused(visit("127.0.0.2"), "BUSY", "one address")
        visit("127.0.0.3").next("welcome")


class ToolTest(ServerTest):
    def test_promtool_finds_nothing_wrong_with_the_metrics(self):
        self.serve()
        status, text = self.http("/metrics")
        self.assertEqual(status, 200)
        subprocess.run(["promtool", "check", "metrics"], input=text.encode(), check=True)

    def test_shards_run_by_gnu_parallel_merge_into_the_report_of_one_run(self):
        fuzz = "fuzz --mission depot --scenes --rules classic --runs 6 --seed 1 --jobs 1".split()
        shard = [BIN / "sortie", *fuzz, "--shard", "{}/3", "--out", "shards"]
        parallel = Program(self, "parallel", "--will-cite", "--quote", *shard, ":::", 1, 2, 3)
        self.assertIn(parallel.process.wait(), (1, 2, 3), "it counts the shards that found something")
        reports = sorted(self.folder.glob("shards/report-*.json"))
        self.assertEqual(len(reports), 3)

        def summary(*arguments):
            report = json.loads(self.sortie(*arguments, "--json").wait(1).out().splitlines()[-1])
            return report["runs"], report["schedules"], [each["signature"] for each in report["findings"]]

        merged = summary("fuzz", "merge", *reports, "--out", "merged")
        self.assertEqual(merged, summary(*fuzz, "--out", "whole"))
