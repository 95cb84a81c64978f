"""Plays today's programs with those of the released commit, which are in the folder $SORTIE_RELEASED_BIN."""

import os
import subprocess
from pathlib import Path
from unittest import mock

import programs
from google.protobuf.descriptor_pb2 import FileDescriptorSet
from programs import ROOT, ServerTest, essence, until

TODAY = programs.BIN
RELEASED = Path(os.environ["SORTIE_RELEASED_BIN"]).resolve()
RELEASED_SOURCE = Path(os.environ["SORTIE_RELEASED_SOURCE"]).resolve()


def using(folder):
    return mock.patch.object(programs, "BIN", folder)


class ProgramsTest(ServerTest):
    def assert_both_verify(self, results):
        for folder in (RELEASED, TODAY):
            with using(folder):
                self.assertEqual(
                    [essence(result) for result in results], [essence(self.verify())] * len(results)
                )
        self.assertEqual([result["desyncs"] for result in results], [0] * len(results))

    def play(self, server, clients):
        with using(server):
            self.serve(
                "--mission",
                "depot",
                "--rules",
                "classic",
                "--seats",
                3,
                "--ticks",
                300,
                "--pacing",
                "lockstep",
            )
        with using(clients):
            self.client("match", "create", "m").wait()
            self.assertEqual(len(self.roster()["places"]), 3)
            watcher = self.watch()
            results = [bot.result() for bot in [self.bot() for _ in range(3)]]
            replayed_events = self.sortie("replay", "events", self.recording()).lines()
        self.assertEqual(results[0]["ticks"], 300)
        self.assertEqual(watcher.lines(), replayed_events)
        self.assert_both_verify(results)

    def test_released_clients_play_on_todays_server(self):
        self.play(server=TODAY, clients=RELEASED)

    def test_todays_clients_play_on_the_released_server(self):
        self.play(server=RELEASED, clients=TODAY)

    def recorded_ticks(self):
        verify = self.sortie("replay", "verify", self.recording(), "--json")
        return verify.process.wait() == 0 and verify.result()["ticks"]

    def test_todays_server_resumes_a_match_that_the_released_one_was_killed_in(self):
        with using(RELEASED):
            self.serve("--seats", 3, "--bots", 1, "--tick-rate", 50)
            bots = [self.bot("--seat", seat) for seat in (0, 1)]
            self.await_tick(1)
            match_id = self.roster()["id"]
            until(self.recorded_ticks)
            self.server.kill()
            killed_at = self.recorded_ticks()

        self.serve(listen=self.address)
        until(
            lambda: (
                [place["occupant"] for place in self.roster().get("places", [])]
                == ["player", "player", "bot"]
            )
        )
        self.await_tick(max(killed_at, self.roster()["tick"]) + 20)
        self.assertEqual((self.roster()["id"], self.roster()["tick_rate"]), (match_id, 50))
        self.server.process.terminate()
        self.server.wait()
        results = [bot.result() for bot in bots]
        self.assertEqual([result["seat"] for result in results], [0, 1])
        self.assert_both_verify(results)


def declarations(scope, messages, enumerations):
    """Each field and enumerator, with all that its users depend on."""
    for enumeration in enumerations:
        for value in enumeration.value:
            yield f"{scope}.{enumeration.name}.{value.name} = {value.number}"
    for message in messages:
        name = f"{scope}.{message.name}"
        yield name
        for field in message.field:
            oneof = message.oneof_decl[field.oneof_index].name if field.HasField("oneof_index") else None
            yield (
                f"{name}.{field.name} = {field.number}: label {field.label},"
                f" type {field.type_name or field.type}, in JSON {field.json_name}, oneof {oneof}"
            )
        yield from declarations(name, message.nested_type, message.enum_type)


def schema_of(root):
    command = ["protoc", "-I", root / "proto", "-o/dev/stdout", *root.glob("proto/sortie/v1/*.proto")]
    files = FileDescriptorSet.FromString(
        subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
    ).file
    return {
        declaration
        for file in files
        for declaration in declarations(f"{file.name}: {file.package}", file.message_type, file.enum_type)
    }


class SchemaTest(ServerTest):
    def test_the_proto_files_have_only_gained(self):
        released = schema_of(RELEASED_SOURCE)
        self.assertIn("sortie/v1/wire.proto: sortie.v1.Hello", released)
        self.assertEqual(sorted(released - schema_of(ROOT)), [])
