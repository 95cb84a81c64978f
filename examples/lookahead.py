#!/usr/bin/env python3
"""A bot that tries a few manoeuvres on copies of the world, and flies the one that ends best.

./run python && PYTHONPATH=build/python /usr/bin/python3 examples/lookahead.py
"""

import argparse

import sortie
from sortie import Key, World

PITCH = int(Key.PULL_UP | Key.PUSH_DOWN)
MANOEUVRES = [int(Key.PULL_UP), int(Key.PUSH_DOWN), 0]
TICKS_AHEAD = 24
RANGE = 250  # Pixels. Further off, nothing is decided within those ticks.


def outcome(world: World, seat: int, keys: int) -> int:
    """Presses the keys, and then lets two aces fly on. 1 if only the enemy is down by then."""
    for tick in range(TICKS_AHEAD):
        inputs = [world.bot_input(each, "ace") for each in range(2)]
        if tick == 0:
            inputs[seat] = keys
        world.step(inputs)
    planes = world.planes
    return planes[seat].alive - planes[1 - seat].alive


def look_ahead(world: World, seat: int) -> int:
    usual = world.bot_input(seat, "ace")
    own, enemy = world.planes[seat], world.planes[1 - seat]
    if not (own.alive and enemy.alive) or abs(own.x - enemy.x) > RANGE:
        return usual
    choices = dict.fromkeys([usual, *(usual & ~PITCH | pitch for pitch in MANOEUVRES)])
    return max(choices, key=lambda keys: outcome(world.clone(), seat, keys))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--duels", type=int, default=100)
    print("Against ace it", sortie.duel(look_ahead, "ace", parser.parse_args().duels))
