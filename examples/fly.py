"""A thin client: flies a plane from the server's view of the world, and prints kills and scores.

mkdir -p build/python && protoc -I proto --python_out=build/python proto/sortie/v1/*.proto
PYTHONPATH=build/python /usr/bin/python3 examples/fly.py --server 127.0.0.1:1984 --match main
"""

import argparse
import json
import socket
import ssl
import sys
from collections.abc import Iterator
from typing import BinaryIO

from sortie.v1 import event_pb2, view_pb2, wire_pb2

RIGHT, LEFT, FULL_TURN = 0, 8, 16  # Angles are sixteenths of a turn.
CLEARANCE = 60  # Pixels to keep above the ground ahead.
EDGE = 200  # Pixels from the end of the map at which to turn back.


def send(connection: socket.socket, message: wire_pb2.Envelope) -> None:
    body = message.SerializeToString()
    length, prefix = len(body), bytearray()
    while length > 0x7F:
        prefix.append(length & 0x7F | 0x80)
        length >>= 7
    connection.sendall(prefix + bytes([length]) + body)


def receive(stream: BinaryIO) -> Iterator[wire_pb2.Envelope]:
    """Yields each message until the connection closes, with those that came in pieces put together."""
    length, shift, pieces = 0, 0, b""
    while byte := stream.read(1):
        length, shift = length | (byte[0] & 0x7F) << shift, shift + 7
        if byte[0] & 0x80:
            continue
        message = wire_pb2.Envelope.FromString(stream.read(length))
        length, shift = 0, 0
        if message.HasField("piece"):
            pieces += message.piece.data
            if len(pieces) < message.piece.total_bytes:
                continue
            message, pieces = wire_pb2.Envelope.FromString(pieces), b""
        yield message


class World:
    """A keyframe's view, with each tick's changes laid over it."""

    def __init__(self) -> None:
        self.things: dict[int, view_pb2.ThingView] = {}
        self.seats: dict[int, view_pb2.SeatView] = {}
        self.ground: list[int] = []

    def apply(self, view: view_pb2.View) -> None:
        for gone in view.gone:
            del self.things[gone]
        self.things.update((thing.id, thing) for thing in view.things)
        self.seats.update((seat.seat, seat) for seat in view.seats)
        for patch in view.ground:
            self.ground[patch.x : patch.x + len(patch.heights)] = patch.heights


def choose_keys(world: World, seat: int) -> int:
    """Patrols the map from end to end, shoots at planes ahead and bombs the other sides' buildings."""
    me = world.seats[seat]
    plane = world.things[me.plane]
    leftwards = plane.x > len(world.ground) - EDGE or (me.inverted and plane.x > EDGE)
    forwards = -1 if leftwards else 1
    ground_ahead = max(world.ground[max(0, plane.x - 100) : plane.x + 100])
    climb = 1 if plane.y < ground_ahead + CLEARANCE and me.speed > 4 else 0

    keys: int = wire_pb2.KEY_THROTTLE_UP
    if leftwards != me.inverted and not me.parked:
        return keys | int(wire_pb2.KEY_FLIP)
    course = LEFT - climb if leftwards else RIGHT + climb
    turn = (
        (course - plane.angle + 4) % FULL_TURN - 4
        if leftwards
        else (course - plane.angle - 4) % FULL_TURN - 12
    )
    if turn:  # Always over the top, never towards the ground.
        keys |= wire_pb2.KEY_PULL_UP if (turn > 0) != me.inverted else wire_pb2.KEY_PUSH_DOWN
    for thing in world.things.values():
        ahead = (thing.x - plane.x) * forwards
        if thing.side in (0, plane.side):
            continue
        if thing.category == "plane" and 0 < ahead < 150 and abs(thing.y - plane.y) < 20:
            keys |= wire_pb2.KEY_GUN
        if thing.category == "target" and thing.status == "active" and 90 < ahead < 130:
            keys |= wire_pb2.KEY_BOMB
    return keys


def fly(connection: socket.socket, match: str, password: str) -> int:
    wanted = wire_pb2.Subscription(
        view=True, event_types=[event_pb2.EVENT_TYPE_KILL, event_pb2.EVENT_TYPE_SCORE]
    )
    hello = wire_pb2.Hello(
        match=match,
        protocol_version=1,
        role=wire_pb2.ROLE_PLAYER,
        name="python",
        easy=True,
        subscription=wanted,
        password=password,
    )
    send(connection, wire_pb2.Envelope(hello=hello))
    world, seat = World(), 0
    for message in receive(connection.makefile("rb")):
        match message.WhichOneof("body"):
            case "welcome":
                seat = message.welcome.seat
                continue
            case "keyframe":
                world, next_tick = World(), message.keyframe.tick
                world.apply(message.keyframe.view)
            case "tick":
                world.apply(message.tick.changes)
                next_tick = message.tick.tick + 1
                for event in message.tick.events:
                    kind = event_pb2.EventType.Name(event.type).removeprefix("EVENT_TYPE_").lower()
                    print(json.dumps({"tick": event.tick, "type": kind, "kind": event.kind, "x": event.x}))
            case "finish":
                end = message.finish
                scores = [standing.score for standing in end.scoreboard.standings]
                print(json.dumps({"ticks": end.ticks, "hash": f"{end.hash:016x}", "scores": scores}))
                return 0
            case "error":
                print(message.error.message, file=sys.stderr)
                return 2
            case _:
                continue
        send(connection, wire_pb2.Envelope(control={"tick": next_tick, "keys": choose_keys(world, seat)}))
    print("the server closed the connection", file=sys.stderr)
    return 2


def main() -> int:
    parser = argparse.ArgumentParser(description="Fly one seat of a Sortie match.")
    parser.add_argument("--server", default="127.0.0.1:1984", metavar="HOST:PORT")
    parser.add_argument("--match", default="main")
    parser.add_argument("--password", default="")
    parser.add_argument("--tls", action="store_true", help="set SSL_CERT_FILE to trust a private authority")
    arguments = parser.parse_args()
    host, _, port = arguments.server.rpartition(":")
    with socket.create_connection((host.strip("[]"), int(port))) as connection:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if not arguments.tls:
            return fly(connection, arguments.match, arguments.password)
        with ssl.create_default_context().wrap_socket(connection, server_hostname=host.strip("[]")) as secure:
            return fly(secure, arguments.match, arguments.password)


if __name__ == "__main__":
    sys.exit(main())
