#!/usr/bin/env python3
"""Teaches a small neural network to fly, with NumPy alone: it imitates an ace, and then practises.

./run python && PYTHONPATH=build/python /usr/bin/python3 examples/learn.py
"""

import argparse
from itertools import pairwise

import numpy as np
import sortie
from numpy.typing import NDArray
from tqdm import trange

Floats = NDArray[np.float32]
Integers = NDArray[np.int64]

WORLDS, TICKS = 256, 128  # Of each round of training.
ALIVE = sortie.OBSERVATIONS.index("alive")
COLUMNS = list(pairwise(np.cumsum([0, *sortie.ACTIONS.values()])))  # The outputs for each part of an action.
random = np.random.default_rng(1)


class Network:
    """Two hidden layers, trained by Adam. Each matrix has a last row of biases."""

    def __init__(self) -> None:
        sizes = pairwise([len(sortie.OBSERVATIONS), 128, 64, COLUMNS[-1][1]])
        self.layers = [random.normal(0, a**-0.5, (a + 1, b)).astype(np.float32) for a, b in sizes]
        self.moments = [np.zeros((2, *layer.shape), np.float32) for layer in self.layers]

    def forward(self, observations: Floats) -> list[Floats]:
        values = [np.tanh(observations)]
        for layer in self.layers:
            sums = values[-1] @ layer[:-1] + layer[-1]
            values.append(sums if layer is self.layers[-1] else np.maximum(sums, 0))
        return values

    def act(self, observations: Floats, explore: bool = False) -> Integers:
        logits = self.forward(observations)[-1]
        if explore:
            logits += random.gumbel(size=logits.shape)
        return np.stack([logits[..., a:b].argmax(-1) for a, b in COLUMNS], -1)

    def learn(self, observations: Floats, actions: Integers, weights: Floats | float, rate: float) -> None:
        """Makes each action likelier by its weight."""
        *values, error = self.forward(observations)
        for (a, b), action in zip(COLUMNS, actions.T, strict=True):  # The gradient of the cross-entropy.
            odds = np.exp(error[:, a:b] - error[:, a:b].max(1, keepdims=True))
            error[:, a:b] = odds / odds.sum(1, keepdims=True) - (action[:, None] == np.arange(b - a))
        error *= weights
        for layer, (mean, square), value in [*zip(self.layers, self.moments, values, strict=True)][::-1]:
            gradient = np.vstack([value.T @ error, error.sum(0)]) / len(error)
            error = error @ layer[:-1].T * (value > 0)
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            layer -= rate * mean / (np.sqrt(square) + 1e-8)


def imitate(network: Network, env: sortie.VectorEnv, rounds: int) -> None:
    """DAgger: the network flies, and learns what an ace would have done in its place."""
    observations, _ = env.reset()
    seen, advised = [], []
    for done in trange(rounds, desc="imitating", disable=None):
        for _ in range(TICKS):
            advice, alive = env.bot_actions("ace"), observations[..., ALIVE] > 0
            seen.append(observations[alive])
            advised.append(advice[alive])
            observations, *_ = env.step(network.act(observations[:, 0])[:, None] if done else advice)
        inputs, targets = np.concatenate(seen), np.concatenate(advised)
        for rows in random.integers(len(inputs), size=(1500, 256)):
            network.learn(inputs[rows], targets[rows], 1, rate=0.003 * (1 - done / rounds))


def practise(network: Network, env: sortie.VectorEnv, rounds: int) -> None:
    """REINFORCE: it does more of what came just before points, and less of what came before its death."""
    observations = env.reset()[0][:, 0]
    for _ in trange(rounds, desc="practising", disable=None):
        steps = []
        for _ in range(TICKS):
            before, actions = observations, network.act(observations, explore=True)
            observations, points = (array[:, 0] for array in env.step(actions[:, None])[:2])
            died = observations[:, ALIVE] < before[:, ALIVE]
            steps.append((before, actions, (points > 0).astype(np.float32) - died))
        seen, taken, returns = (np.array(column) for column in zip(*steps, strict=True))
        for tick in reversed(range(TICKS - 1)):
            returns[tick] += 0.93 * returns[tick + 1]
        seen, taken, returns = (array[seen[..., ALIVE] > 0] for array in (seen, taken, returns))
        advantages = (returns - returns.mean()) / returns.std()
        for rows in np.array_split(random.permutation(len(seen)), 8):
            network.learn(seen[rows], taken[rows], advantages[rows, None], rate=0.0003)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--imitate", type=int, default=8, metavar="ROUNDS")
    parser.add_argument("--practise", type=int, default=80, metavar="ROUNDS")
    parser.add_argument("--duels", type=int, default=100)
    options = parser.parse_args()

    network = Network()
    env = sortie.VectorEnv(
        WORLDS, bots=1, skill="novice", seed=1000, seeded_start=True, mode="free-for-all", ticks=1000
    )
    imitate(network, env, options.imitate)
    practise(network, env, options.practise)

    def policy(world: sortie.World, seat: int) -> int:
        return sortie.keys_of(network.act(world.observe(seat)))

    print("Against novice it", sortie.duel(policy, "novice", options.duels))


if __name__ == "__main__":
    main()
