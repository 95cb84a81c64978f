"""Starts real servers and clients on loopback, and speaks the protocol to them by hand."""

import atexit
import json
import os
import socket
import struct
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path
from unittest import mock

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ["SORTIE_BIN"]).resolve()
PATIENCE = 120  # Seconds. Only a failing test ever waits this long.

_generated = tempfile.TemporaryDirectory()
atexit.register(_generated.cleanup)
GENERATED = _generated.name
subprocess.run(
    ["protoc", "-I", ROOT / "proto", f"--python_out={GENERATED}", *ROOT.glob("proto/sortie/v1/*.proto")],
    check=True,
)
sys.path[:0] = [GENERATED, str(ROOT / "examples")]

import fly  # noqa: E402
from sortie.v1 import wire_pb2 as wire  # noqa: E402


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return value


def essence(line):
    """What every program that ends a match must agree on."""
    return {key: line[key] for key in ("ticks", "hash", "scores")}


class Program:
    """A process whose output goes to files, so that it never waits for the test to read it."""

    def __init__(self, test, *command, **options):
        self.files = [Path(tempfile.mkdtemp(dir=test.folder)) / name for name in ("out", "err")]
        with self.files[0].open("w") as out, self.files[1].open("w") as err:
            self.process = subprocess.Popen(
                [str(word) for word in command], stdout=out, stderr=err, cwd=test.folder, **options
            )
        test.addCleanup(self.kill)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def out(self):
        return self.files[0].read_text()

    def err(self):
        return self.files[1].read_text()

    def wait(self, status=0):
        assert self.process.wait(PATIENCE) == status, f"exit {self.process.returncode}: {self.err()}"
        return self

    def lines(self):
        return [json.loads(line) for line in self.wait().out().splitlines()]

    def result(self):
        return self.lines()[-1]


class Wire:
    """A client that does nothing but what the test says."""

    def __init__(self, test, address, receive_buffer=None, source=None):
        host, _, port = address.rpartition(":")
        self.socket = test.enterContext(socket.socket())
        if receive_buffer:
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
        if source:
            self.socket.bind((source, 0))
        self.socket.settimeout(PATIENCE)
        self.socket.connect((host, int(port)))
        self.stream = test.enterContext(self.socket.makefile("rb"))
        self.messages = fly.receive(self.stream)

    def send(self, **body):
        fly.send(self.socket, wire.Envelope(**body))
        return self

    def hello(self, match="m", role=wire.ROLE_PLAYER, **more):
        return self.send(hello={"match": match, "protocol_version": 1, "role": role, **more})

    def next(self, body):
        for message in self.messages:
            if message.HasField(body):
                return getattr(message, body)
            assert not message.HasField("error"), message
        raise AssertionError(f"closed before any {body}")

    def close(self):
        self.stream.close()
        self.socket.close()

    def reset(self):
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        self.close()


class ServerTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.recordings = self.folder / "recordings"
        self.enterContext(mock.patch.dict(os.environ, XDG_STATE_HOME=str(self.folder / "state")))

    def serve(self, *settings, listen="127.0.0.1:0", **options):
        command = [BIN / "sortied", "--listen", listen, "--record-dir", self.recordings, *settings]
        self.server = Program(self, *command, **options)
        until(lambda: self.server.out().endswith("\n") or self.server.process.poll() is not None)
        self.assertRegex(self.server.out(), r"^listening on \S+:\d+\n", self.server.err())
        self.address = self.server.out().split()[2]

    def sortie(self, *arguments):
        return Program(self, BIN / "sortie", *arguments)

    def client(self, *arguments):
        return self.sortie(*arguments, "--server", self.address)

    def bot(self, *arguments, match="m"):
        return self.client("bot", "--match", match, "--json", *arguments)

    def watch(self, *arguments, match="m"):
        return self.client("watch", "--match", match, "--json", *arguments)

    def wire(self, **options):
        return Wire(self, self.address, **options)

    def roster(self, match="m"):
        """Empty if there is no such match."""
        return next(
            (each for each in self.client("match", "list", "--json").lines() if each["match"] == match), {}
        )

    def await_tick(self, tick, match="m"):
        until(lambda: self.roster(match).get("tick", -1) >= tick)

    def recording(self):
        (path,) = self.recordings.glob("*.sortie")
        return path

    def stored_files(self):
        return [path for path in self.recordings.rglob("*") if path.is_file()]

    def files_but_the_index(self):
        """In the folder itself."""
        files = (path for path in self.recordings.iterdir() if path.is_file())
        return {path for path in files if not path.name.startswith("index.sqlite")}

    def verify(self, path=None):
        return self.sortie("replay", "verify", path or self.recording(), "--json").result()

    def events(self, *types):
        return [
            each
            for each in self.sortie("replay", "events", self.recording()).lines()
            if each["type"] in types
        ]

    def http(self, path, opening=b""):
        """The status and the body. `opening` is sent before the request."""
        client = self.wire()
        client.socket.sendall(opening + f"GET {path} HTTP/1.1\r\nConnection: close\r\n\r\n".encode())
        head, _, body = client.stream.read().decode().partition("\r\n\r\n")
        client.close()
        return int(head.split()[1]), body

    def metrics(self):
        lines = self.http("/metrics")[1].splitlines()
        return {line.split()[0]: float(line.split()[1]) for line in lines if not line.startswith("#")}

    def assert_refused(self, client, code, words):
        error = client.next("error")
        self.assertEqual(wire.Error.Code.Name(error.code), code, error.message)
        self.assertIn(words, error.message)
