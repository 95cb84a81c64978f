"""Real servers whose folder is taken away, or that are short of descriptors."""

import hashlib
import resource
import shutil

from programs import until
from test_admin import TOKEN, AdminTest


class Storage(AdminTest):
    def test_matches_that_a_start_has_no_descriptors_for_are_resumed_by_the_next(self):
        self.serve("--seats", 1)
        for number in range(30):
            self.wire().hello(f"m{number}").next("tick")
        until(lambda: sum(path.stat().st_size > 0 for path in self.recordings.glob("*.sortie*")) == 60)
        self.server.kill()

        self.serve(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (32, 32)))
        self.assertIn("is left for the next start", self.server.err())
        self.assertGreater(self.metrics()["sortie_storage_failures_total"], 0)
        self.server.kill()

        self.serve()
        self.assertEqual(self.server.err().count("is resumed at tick"), 30)
        self.assertFalse((self.recordings / "set-aside").exists())

    def test_a_folder_that_is_deleted_or_renamed_in_a_match_is_made_again_and_nothing_is_lost(self):
        self.serve("--admin-token", TOKEN, "--seats", 1, "--tick-rate", 50)
        self.client("match", "create", "lobby").wait()
        self.admin("ban", "--address", "192.0.2.1").wait()
        player = self.wire().hello()
        wanted = ("*.sortie", "*.seats", "bans.json", "index.sqlite")

        def is_whole():
            states = list(self.recordings.glob("matches/*/*/state"))
            return len(states) == 2 and all(list(self.recordings.glob(each)) for each in wanted)

        until(is_whole)
        old = self.folder / "old"
        for delete in (False, True):
            self.recordings.rename(old)
            if delete:
                shutil.rmtree(old)
            self.assertIn("recording of this match has stopped", player.next("notice").text)
            while "recorded again" not in player.next("notice").text:
                pass
            until(lambda: is_whole() and self.http("/readyz")[0] == 200)
            shutil.rmtree(old, ignore_errors=True)
        self.assertEqual(self.metrics()["sortie_recordings_failed_total"], 2)
        self.assertRegex(self.server.err(), "error .*deleted or moved")

        self.admin("end-round", "m").wait()
        finish = player.next("finish")
        self.assertEqual(hashlib.sha256(self.recording().read_bytes()).hexdigest(), finish.sha256)
        self.assertNotIn("from_snapshot", self.verify())
        self.assertIn(finish.recording, self.client("recordings", "list").wait().out())

    def test_no_other_output_replaces_a_recording_whatever_its_name(self):
        self.sortie("sim", "--bots", 2, "--ticks", 5, "--record", "a.sortie").wait()
        recording = (self.folder / "a.sortie").read_bytes()
        for name in ("b.sortie", "b", "b.html", "b.json", "b.xml"):
            (self.folder / name).write_bytes(recording)
            for command in (
                ("replay", "export", "a.sortie", "--html"),
                ("replay", "state", "a.sortie", "--scene"),
                ("replay", "cut", "a.sortie", "--out"),
                ("fuzz", "--runs", 1, "--junit"),
                ("fuzz", "--runs", 1, "--html"),
                ("fuzz", "--runs", 1, "--write-known"),
            ):
                self.sortie(*command, name).wait(2)
                self.assertEqual((self.folder / name).read_bytes(), recording)
