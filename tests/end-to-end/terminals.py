"""Runs `sortie` on a pseudo-terminal, and reads its screen back through a terminal emulator."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios
import time

import pyte
from programs import BIN, PATIENCE, ServerTest

# The emulator knows neither the kitty keyboard protocol nor that it should ignore it.
KITTY_REQUEST = re.compile(rb"\x1b\[[<>?]\d*u")


class Terminal:
    def __init__(self, folder, command, environment, **options):
        self.ours, self.theirs = pty.openpty()
        self.screen = pyte.Screen(80, 24)
        self.stream = pyte.ByteStream(self.screen)
        self.received = b""
        self.resize(80, 24)
        self.modes = termios.tcgetattr(self.theirs)
        self.process = subprocess.Popen(
            command,
            cwd=folder,
            env={"TERM": "xterm-256color", "HOME": str(folder), "USER": "ann"} | environment,
            stdin=self.theirs,
            stdout=self.theirs,
            stderr=self.theirs,
            start_new_session=True,
            **options,
        )

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.ours)
        os.close(self.theirs)

    def resize(self, columns, rows):
        fcntl.ioctl(self.ours, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
        self.screen.resize(rows, columns)

    def type(self, keys):
        os.write(self.ours, keys.encode())

    def say(self, line):
        self.type(f"t{line}\r")

    def read(self):
        data = os.read(self.ours, 1 << 16) if select.select([self.ours], [], [], 0.05)[0] else b""
        self.received += data
        self.stream.feed(KITTY_REQUEST.sub(b"", data))
        return data

    def until(self, condition, what):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            if time.monotonic() > deadline:
                raise AssertionError(f"never saw {what}:\n" + "\n".join(self.screen.display))
            self.read()

    def see(self, pattern, rows=slice(None)):
        self.until(lambda: re.search(pattern, "\n".join(self.screen.display[rows])), pattern)

    def hold(self, keys, until):
        def seen():
            self.type(keys)
            return re.search(until, "\n".join(self.screen.display))

        self.until(seen, until)

    def finish(self):
        self.until(lambda: self.process.poll() is not None, "the program end")
        while self.read():
            pass
        return self.process.returncode

    def restored(self):
        last = self.received[self.received.rindex(b"\x1b[?1049h") :]
        undone = all(code in last for code in (b"\x1b[<u", b"\x1b[?25h", b"\x1b[?7h", b"\x1b[?1049l"))
        return undone and termios.tcgetattr(self.theirs) == self.modes


class TerminalCase(ServerTest):
    def start(self, *arguments, **environment):
        terminal = Terminal(self.folder, [BIN / "sortie", *arguments], environment)
        self.addCleanup(terminal.close)
        return terminal

    def start_shell(self):
        """With job control."""
        terminal = Terminal(
            self.folder,
            ["/bin/bash", "--norc", "-b"],
            {"PATH": str(BIN)},
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY),
        )
        self.addCleanup(terminal.close)
        return terminal
