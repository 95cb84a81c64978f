"""One server under joins, drops, garbage and stalled readers, for $SOAK_SECONDS."""

import os
import random
import statistics
import sys
import time

from programs import ServerTest, essence, until, wire

SECONDS = float(os.environ.get("SOAK_SECONDS", 60))
GARBAGE = [b"", b"GET /", b"\x05\x0a", b"\xff\xff\xff\xff", b"PROXY TCP4 "]


class SoakTest(ServerTest):
    def play_round(self, name, dice):
        secret = {"password": name} if dice.random() < 0.5 else {}
        player = self.wire().hello(name, **secret)
        welcome = player.next("welcome")
        stalled = self.wire(receive_buffer=1024)
        stalled.hello(name, wire.ROLE_SPECTATOR, subscription={"view": True, "inputs": True}, **secret)
        bot = self.bot(*(["--password", name] if secret else []), match=name)
        player.next("tick")
        player.reset()
        player = self.wire().hello(name, match_id=welcome.match_id, token=welcome.token, **secret)

        strangers = [self.wire() for _ in range(20)]
        for stranger in strangers:
            stranger.socket.sendall(dice.choice(GARBAGE) + dice.randbytes(dice.choice([0, 3, 500])))
        for _ in range(8):
            stalled.send(resync={})
            self.wire().hello(name, wire.ROLE_SPECTATOR, password=secret.get("password", "")).reset()
            time.sleep(0.3)

        recording = self.recordings / player.next("finish").recording
        self.assertEqual(essence(self.verify(recording)), essence(bot.result()))
        for client in [player, stalled, *strangers]:
            dice.choice([client.close, client.reset])()
        return recording

    def test_memory_and_descriptors_stay_flat_and_every_recording_verifies(self):
        self.serve("--seats", 3, "--bots", 1, "--ticks", 100, "--tick-rate", 20, "--hello-timeout", 2)
        idle = self.metrics()["process_open_fds"]
        dice, deadline = random.Random(1984), time.monotonic() + SECONDS
        verified, memory = set(), []
        while time.monotonic() < deadline or len(memory) < 9:
            verified.add(self.play_round(f"m{len(memory)}", dice))
            memory.append(self.metrics()["process_resident_memory_bytes"] / 2**20)

        until(lambda: (now := self.metrics())["sortie_matches"] == 0 and now["process_open_fds"] <= idle)
        third = len(memory) // 3  # The first is for warming up.
        middle, last = statistics.median(memory[third:-third]), statistics.median(memory[-third:])
        end = self.metrics()
        print(
            f"{len(verified)} matches, {end['sortie_connections_accepted_total']:.0f} connections; resident "
            f"{middle:.1f} MiB, then {last:.1f}; descriptors {idle:.0f}, then {end['process_open_fds']:.0f}",
            file=sys.stderr,
        )
        self.assertLess(last, middle + 2)
        self.assertEqual(end["sortie_matches_failed_total"], 0)
        self.assertEqual(set(self.recordings.glob("*.sortie")), verified)
