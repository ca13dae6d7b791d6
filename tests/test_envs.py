import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import sim
import sim.envs
from sim.replay import Recording, verify

WOLF = "Skittish/Wolf-v0"


def chase(observation):
    _, east, south = observation["sheep"][0, :3]
    gap = max(np.hypot(east, south), 1e-6)
    return np.array([east / gap, south / gap, 1, 0.7 - min(gap, 1)], np.float32)


def episode(env, **reset):
    observation, _ = env.reset(**reset)
    rewards, terminated, truncated = [], False, False
    while not (terminated or truncated):
        observation, reward, terminated, truncated, _ = env.step(chase(observation))
        assert observation in env.observation_space
        rewards.append(reward)
    return rewards, terminated, truncated


@pytest.mark.parametrize("preset", ["meadow", "paper"])
def test_it_passes_gymnasiums_checks_without_a_warning(preset):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make(WOLF, preset=preset).unwrapped)


def test_time_truncates_and_the_rewards_are_the_kills():
    env = gymnasium.make(WOLF, max_ticks=100, frame_skip=7)
    rewards, terminated, truncated = episode(env, seed=1)
    world = env.unwrapped.world
    assert (terminated, truncated, world.tick, world.phase) == (False, True, 100, 0)
    assert sum(rewards) == world.player.kills > 3
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(np.zeros(4))


def test_the_last_sheep_terminates():
    env = gymnasium.make(WOLF, overrides={"world.size": 7, "sheep.initial": 1})
    assert episode(env, seed=1)[1:] == (True, False)


def test_the_view_is_the_nearest_sheep_across_the_seam():
    env = gymnasium.make(WOLF, frame_skip=12, sheep_in_view=5)
    env.reset(seed=2)
    for _ in range(40):
        seen, world = env.step(np.array([1, 0.4, -1, -1], np.float32))[0]["sheep"], env.unwrapped.world
        sheep, size = world.sheep, world.config.world.size
        offsets = [sheep[axis] - sheep[f"d{axis}"] - world.player[axis] for axis in "xy"]
        east, south = (np.array(offsets) + size / 2) % size - size / 2
        nearest = np.lexsort((sheep["id"], np.hypot(east, south).round(9)))[:5]
        columns = [
            np.ones(len(sheep)),
            east,
            south,
            *(sheep[name] for name in ("dx", "dy", "wool", "legs", "ears", "wariness")),
        ]
        np.testing.assert_allclose(seen, np.transpose(columns)[nearest], atol=1e-5)


def test_an_episode_is_recorded_and_its_flock_can_found_the_next(tmp_path):
    env = gymnasium.make(WOLF, max_ticks=60)
    episode(env, seed=3, options={"record": tmp_path / "agent.replay"})
    world = env.unwrapped.world
    assert verify(Recording(tmp_path / "agent.replay")).state_hash() == world.state_hash()
    env.reset(options={"founders": world.flock()})
    assert set(env.unwrapped.world.sheep["wool"]) <= set(world.sheep["wool"])


@pytest.mark.parametrize("action", [[np.nan, 0, 0, 0], [1, 0]])
def test_a_bad_action_is_refused(action):
    env = gymnasium.make(WOLF, disable_env_checker=True)
    env.reset(seed=1)
    with pytest.raises(sim.SkittishError):
        env.step(np.array(action))
