"""The three environments: that they play the world's own match, alike for both sides."""

import importlib.util
import multiprocessing
import os
import threading
import unittest
import warnings

import numpy as np
import sortie
from sortie import World


def sampled(env, steps):
    env.action_space.seed(1)
    return [env.action_space.sample() for _ in range(steps)]


class VectorEnvTest(unittest.TestCase):
    def test_each_world_is_the_match_of_its_seed_and_starts_again_when_it_ends(self):
        settings = {"seats": 3, "ticks": 60, "seeded_start": True}
        env = sortie.VectorEnv(2, bots={1: "ace"}, **settings)
        observations, _ = env.reset(seed=10)
        worlds = [World(seed=10 + index, **settings) for index in range(2)]
        total = np.zeros((2, 2))
        for action in sampled(env, 60):
            self.assertIn(observations, env.observation_space)
            np.testing.assert_array_equal(observations, [[w.observe(0), w.observe(2)] for w in worlds])
            observations, rewards, terminated, truncated, info = env.step(action)
            total += rewards
            for world, (first, last) in zip(worlds, action, strict=True):
                keys = [world.assist(0, sortie.keys_of(first)), world.assist(2, sortie.keys_of(last))]
                world.step([keys[0], world.bot_input(1, "ace"), keys[1]])
        self.assertTrue(truncated.all() and not terminated.any())
        self.assertEqual([each.hash for each in info["final_worlds"]], [world.hash for world in worlds])
        np.testing.assert_array_equal(info["final_obs"][1, 1], worlds[1].observe(2))
        self.assertEqual(total.tolist(), [world.scores[::2] for world in worlds])
        self.assertTrue(total.any())
        np.testing.assert_array_equal(observations[1, 0], World(seed=13, **settings).observe(0))

    def test_threads_change_nothing_and_may_share_one_env(self):
        envs = [
            sortie.VectorEnv(64, "depot", 4, threads=threads, ticks=15, seeded_start=True)
            for threads in (1, 3)
        ]
        actions = sampled(envs[0], 20)
        for action in actions:
            for one, another in zip(*(env.step(action)[:4] for env in envs), strict=True):
                np.testing.assert_array_equal(one, another)
        env = sortie.VectorEnv(64, "depot", 4, threads=2)
        callers = [threading.Thread(target=lambda: [*map(env.step, actions)]) for _ in range(2)]
        for caller in callers:
            caller.start()
        for caller in callers:
            caller.join()
        self.assertEqual(env.world(63).tick, 40)

    def test_a_forked_child_steps_an_env_that_has_threads(self):
        env = sortie.VectorEnv(64, threads=2)
        (action,) = sampled(env, 1)
        fork = multiprocessing.get_context("fork")
        answers = fork.Queue()

        def step_and_count_new_threads():
            before = len(os.listdir("/proc/self/task"))
            observations = env.step(action)[0]
            answers.put((observations, len(os.listdir("/proc/self/task")) - before))

        child = fork.Process(target=step_and_count_new_threads)
        child.start()
        observations, new_threads = answers.get(timeout=60)
        np.testing.assert_array_equal(observations, env.step(action)[0])
        self.assertEqual(new_threads, 1)
        child.join()

    def test_each_seat_sees_the_nearest_enemies_nearest_first(self):
        env = sortie.VectorEnv(1, "dogfight", 7)
        columns = [
            [sortie.OBSERVATIONS.index(f"enemy{n}.{way}") for way in ("ahead", "above")] for n in (0, 1)
        ]
        for _ in range(60):
            observations = env.step(env.bot_actions())[0][0]
        world = env.world(0)
        for seat, own in enumerate(world.planes):
            np.testing.assert_array_equal(observations[seat], world.observe(seat))
            enemies = [p for p in world.planes if p.alive and world.teams[p.seat] != world.teams[seat]]
            distances = sorted(np.hypot(p.x - own.x, p.y - own.y) / 128 for p in enemies)[:2]
            for distance, seen in zip(distances, observations[seat][columns], strict=False):
                if distance < sortie._engine.OBSERVATION_LIMIT:
                    self.assertAlmostEqual(np.hypot(*seen), distance, delta=0.02)

    def test_both_sides_of_a_mirrored_map_see_the_same(self):
        world = World("dogfight", animals=False)
        for keys in [sortie.Key.THROTTLE_UP] * 12 + [sortie.Key.PULL_UP, 0, 0, sortie.Key.GUN] * 6:
            world.step([keys, keys])
            np.testing.assert_allclose(world.observe(0), world.observe(1), atol=3 / 128)
        self.assertGreater(world.observe(0)[sortie.OBSERVATIONS.index("sin")], 0.5)

    def test_any_mission_gives_observations_within_bounds(self):
        for mission, seats in (("dogfight", 1), ("depot", 5), ("armada", 64)):
            env = sortie.VectorEnv(1, mission, seats, seeded_start=True)
            for _ in range(40):
                observations, *_ = env.step(env.bot_actions("novice"))
                self.assertIn(observations, env.observation_space)

    def test_an_episode_ends_when_its_agents_have_no_planes(self):
        env = sortie.VectorEnv(1, seats=3, bots=2, lives=1, mode="free-for-all", seeded_start=True)
        dive = [[[2, 1, 0, 0, 0, 0, 0, 0]]]
        self.assertTrue(any(env.step(dive)[2].all() for _ in range(300)))

    def test_a_wrong_action_is_named_and_plays_nothing(self):
        env = sortie.VectorEnv(2)
        action = np.zeros((2, 2, 8), int)
        with self.assertRaisesRegex(ValueError, r"shape \(2, 2, 8\), not \(2, 8\)"):
            env.step(action[0])
        with self.assertRaisesRegex(TypeError, "integers, not float64"):
            env.step(action / 2)
        action[1, 1, 0] = 3
        with self.assertRaisesRegex(ValueError, "pitch must be from 0 to 2, not 3"):
            env.step(action)
        self.assertEqual(env.world(0).tick, 0)
        with self.assertRaisesRegex(TypeError, "bots must be a count"):
            sortie.VectorEnv(1, bots="ace")
        for wrong in ({"num_envs": 0}, {"bots": 2}, {"threads": 0}, {"bots": {0: "ace", 1: "ace"}}):
            with self.assertRaises(ValueError):
                sortie.VectorEnv(**{"num_envs": 1, **wrong})


class ParallelEnvTest(unittest.TestCase):
    def test_agents_are_stepped_together_until_the_end(self):
        env = sortie.ParallelEnv(seats=3, bots=1, ticks=30)
        observations, infos = env.reset(seed=4)
        self.assertEqual([*observations], ["seat_0", "seat_1"])
        with self.assertRaisesRegex(ValueError, "actions for"):
            env.step({"seat_0": env.action_space("seat_0").sample()})
        while env.agents:
            results = env.step({agent: env.action_space(agent).sample() for agent in env.agents})
            self.assertEqual([[*each] for each in results], [env.possible_agents] * 5)
            self.assertIn(results[0]["seat_1"], env.observation_space("seat_1"))
        self.assertEqual((env.world.tick, results[3]), (30, {"seat_0": True, "seat_1": True}))


@unittest.skipUnless(importlib.util.find_spec("gymnasium"), "Gymnasium is not installed")
class GymnasiumTest(unittest.TestCase):
    def test_gymnasiums_own_checker_passes_it_with_no_warning(self):
        import gymnasium
        from gymnasium.utils.env_checker import check_env

        env = gymnasium.make("sortie.gym_env:Sortie-v0", mission="depot", seat=1, seeded_start=True)
        self.assertIsInstance(env.unwrapped, sortie.Env)
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            check_env(env.unwrapped)
