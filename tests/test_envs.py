import copy
import pickle
import re
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium import wrappers
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode

import sim
import sim.envs
from sim.envs import pack
from sim.envs.interface import MOOR as COLUMNS
from sim.replay import Recorder, Recording, verify
from tests.processes import ROOT

WOLF, MOOR = "Skittish/Wolf-v0", "Skittish/Wolf-v1"
OUT_OF_DATE = ".*is out of date"  # Gymnasium says so of any version but the last.
pytestmark = pytest.mark.filterwarnings(f"ignore:{OUT_OF_DATE}")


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


@pytest.mark.parametrize(("name", "preset"), [(WOLF, None), (WOLF, "paper"), (MOOR, None), (MOOR, "meadow")])
def test_it_passes_gymnasiums_checks_without_a_warning(name, preset):
    env = gymnasium.make(name, preset=preset, render_mode="rgb_array").unwrapped
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        warnings.filterwarnings("ignore", OUT_OF_DATE)
        check_env(env)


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


@pytest.mark.parametrize("action", [[np.nan, 0, 0, 0], [1, 0], ["north"] * 4])
def test_a_bad_action_is_refused(action):
    env = gymnasium.make(WOLF, disable_env_checker=True)
    env.reset(seed=1)
    with pytest.raises(sim.SkittishError):
        env.step(np.array(action))


def actions(env, steps, seed=1):
    return np.random.default_rng(seed).uniform(-1.5, 1.5, (steps, *env.action_space.shape)).astype(np.float32)


def test_it_takes_what_wrappers_and_collectors_pass():
    env = gymnasium.make(MOOR).unwrapped
    assert data_equivalence(env.reset(seed=np.int64(4)), env.reset(seed=4, options={"their own": 1}))
    assert data_equivalence(env.reset(seed=2**70), env.reset(seed=2**70, options={}))
    for action in ([1, 0, True, 0, 0, 0, 0], np.ones(7, int), np.full(7, 1e30), (0.5,) * 7):
        assert env.step(action)[0] in env.observation_space
    with pytest.raises(sim.SkittishError, match="Did you mean founders"):
        env.reset(options={"founder": None})


@pytest.mark.parametrize(
    "wrap",
    [
        wrappers.FlattenObservation,
        wrappers.Autoreset,
        wrappers.ClipAction,
        wrappers.RecordEpisodeStatistics,
        wrappers.RenderCollection,
        lambda env: wrappers.AddRenderObservation(env, render_only=True),
        lambda env: wrappers.FrameStackObservation(env, 3),
        lambda env: wrappers.DelayObservation(env, 2),
    ],
)
def test_it_works_in_common_wrappers(wrap):
    env = wrap(gymnasium.make(MOOR, max_ticks=2, render_mode="rgb_array"))
    env.reset(seed=1)
    steps = [env.step(action) for action in actions(env, 6)]
    assert all(step[0] in env.observation_space for step in steps)
    assert [step[3] for step in steps] == [False] * 5 + [True]


def test_a_frame_shows_the_wolf_where_it_is_and_changes_nothing():
    env = gymnasium.make(MOOR, overrides={"terrain.map": ["." * 44] * 20}, render_mode="rgb_array")
    env.reset(seed=1)
    env.step(np.array([1, 0, 1, 0, 0, 0, 0], np.float32))
    world = env.unwrapped.world
    before, frame = world.state_hash(), env.render()
    assert (frame.shape, frame.dtype, world.state_hash()) == ((240, 528, 3), np.uint8, before)
    red = np.argwhere((frame == sim.envs.frames.WOLF).all(axis=2)).mean(axis=0) / 12 - 0.5
    np.testing.assert_allclose(red, [world.player.y, world.player.x], atol=0.3)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("make", [gymnasium.make, lambda name, **more: gymnasium.make_vec(name, 2, threads=2, **more)])
def test_a_copy_is_an_independent_twin(duplicate, make):
    env = duplicate(make(MOOR, max_ticks=20))
    env.reset(seed=1)
    env.step(actions(env, 1)[0])
    twin = duplicate(env)
    first, second = ([*map(each.step, actions(env, 30)), each.reset()] for each in (env, twin))
    assert data_equivalence(first, second, exact=True)


def test_a_copy_leaves_the_recording_to_the_original(tmp_path):
    env = gymnasium.make(MOOR)
    env.reset(seed=1, options={"record": tmp_path / "agent.replay"})
    copy.deepcopy(env).close()
    env.step(actions(env, 1)[0])
    env.close()
    assert verify(Recording(tmp_path / "agent.replay")).state_hash() == env.unwrapped.world.state_hash()


def test_the_moor_shows_what_the_screen_does_and_no_more():
    env = gymnasium.make(MOOR, sheep_in_view=400, frame_skip=12, overrides={"genes.instincts": ["hide: alarmed 9"]})
    env.reset(seed=1)
    world, hidden = env.unwrapped.world, 0
    assert not set(COLUMNS.sheep) & {*sim.model.terms.HABITS, "energy", "age"}
    for _ in range(40):
        seen, sheep, size = env.step(np.array([1, 0.3, 1, -1, -1, -1, -1]))[0], world.sheep, world.config.world.size
        offsets = [(sheep[axis] - world.player[axis] + size / 2) % size - size / 2 for axis in "xy"]
        near = np.hypot(*offsets) < world.config.hunter.sight - 1.5
        shown = np.isin(sheep["legs"] + sheep["wool"], seen["sheep"][:, -3] + seen["sheep"][:, -4])
        np.testing.assert_array_equal(shown[near], sheep["seen"][near])
        hidden += (~sheep["seen"][near]).sum()
        rows, columns = ((int(world.player[axis] + 0.5) + np.arange(-4, 5)) % size for axis in "yx")
        ground = world.terrain[np.ix_(rows, columns)]
        np.testing.assert_array_equal(seen["ground"], [ground == sim.Ground.THICKET, ground >= sim.Ground.ROCK])
    assert hidden


@pytest.mark.parametrize("move", COLUMNS.moves)
def test_each_move_can_be_made(move):
    env = gymnasium.make(MOOR)
    before = dict(zip(COLUMNS.wolf, env.reset(seed=1)[0]["wolf"], strict=True))
    action = np.array([name == move for name in COLUMNS.actions], np.float32)
    after = dict(zip(COLUMNS.wolf, env.step(action)[0]["wolf"], strict=True))
    assert (before[f"ready_to_{move}"], after[f"ready_to_{move}"], after[f"making_{move}"]) == (1, 0, 1)


@pytest.mark.parametrize("mode", list(AutoresetMode))
@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        (WOLF, {"overrides": {"world.size": 5, "sheep.initial": 1}, "max_ticks": 12, "frame_skip": 7}),
        (MOOR, {"max_episode_steps": 25}),
    ],
)
def test_the_native_vector_gives_what_gymnasiums_does(name, arguments, mode):
    native = gymnasium.make_vec(name, 3, autoreset_mode=mode, threads=2, **arguments)
    sync = gymnasium.make_vec(name, 3, "sync", {"autoreset_mode": mode}, **arguments)
    assert isinstance(native, sim.envs.WolfVectorEnv)
    assert (native.observation_space, native.action_space) == (sync.observation_space, sync.action_space)
    np.testing.assert_equal(native.reset(seed=5), sync.reset(seed=5))
    ends = 0
    for action in actions(native, 70):
        step = native.step(action)
        np.testing.assert_equal(plain(step), plain(sync.step(action)))
        ends += (ended := step[2] | step[3]).sum()
        if ended.any() and mode == AutoresetMode.DISABLED:
            np.testing.assert_equal(*(each.reset(options={"reset_mask": ended}) for each in (native, sync)))
    assert ends >= 6


def plain(step):
    return *step[:4], step[4] | {"final_obs": list(step[4].get("final_obs", ()))}


def test_a_world_among_many_can_outgrow_its_arrays_or_be_recorded(tmp_path):
    booming = {"sheep.initial": 8, "grass.initial_share": 1, "grass.energy": 60, "wolves.initial": 0}
    env = gymnasium.make_vec(WOLF, 2, overrides=booming, frame_skip=60)
    env.reset(seed=[7, 7])
    with Recorder(env.worlds[1], tmp_path / "one.replay"):
        for _ in range(40):
            env.step(np.zeros((2, 4)))
    assert env.worlds[0].population > 8 * 1.5 + 16
    assert verify(Recording(tmp_path / "one.replay")).state_hash() == env.worlds[0].state_hash()


@pytest.mark.parametrize("bad", [np.zeros((3, 7)), np.full((2, 7), np.nan), None])
def test_bad_actions_leave_all_the_worlds_as_they_were(bad):
    env = gymnasium.make_vec(MOOR, 2)
    env.reset(seed=1)
    with pytest.raises(sim.SkittishError):
        env.step(bad)
    assert [world.moment for world in env.worlds] == [0, 0]


@pytest.mark.filterwarnings("ignore:Observation", "ignore:The old environment")  # PettingZoo prefers a Box to a Dict.
def test_the_pack_passes_pettingzoos_own_tests():
    from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test

    parallel_api_test(pack.parallel_env(max_ticks=20), num_cycles=100)
    parallel_seed_test(lambda: pack.parallel_env(max_ticks=20))
    api_test(pack.env(max_ticks=10), num_cycles=100)
    seed_test(lambda: pack.env(max_ticks=10))


@pytest.mark.parametrize("shared", [False, True])
def test_each_of_the_pack_is_paid_for_kills_and_sees_the_others(tmp_path, shared):
    env = pack.parallel_env(2, max_ticks=150, shared_reward=shared)
    (seen, _), paid = env.reset(seed=1, options={"record": tmp_path / "pack.replay"}), np.zeros(2)
    while env.agents:
        seen, rewards, *_ = env.step({"wolf_1": [*chase(seen["wolf_1"]), 0, 0, 0]})
        paid += [rewards["wolf_0"], rewards["wolf_1"]]
        assert seen["wolf_0"] in env.observation_space("wolf_0")
    wolves, size = env.world.pack, env.config.world.size
    assert wolves["kills"][0] == 0 < wolves["kills"][1]
    assert list(paid) == ([wolves["kills"].mean()] * 2 if shared else list(wolves["kills"]))
    assert (wolves["x"][0] + seen["wolf_0"]["pack"][0, 0]) % size == pytest.approx(wolves["x"][1], abs=1e-4)
    assert verify(Recording(tmp_path / "pack.replay")).state_hash() == env.world.state_hash()


def test_the_manuals_programs_run(tmp_path, monkeypatch):
    page = (ROOT / "docs" / "rl.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    program = "".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
    assert "\nassert " in program
    exec(compile(program, "rl.md", "exec"), {})


@pytest.mark.slow
@pytest.mark.parametrize("name", [WOLF, MOOR])
def test_stable_baselines_trains_by_name(name):
    baselines = pytest.importorskip("stable_baselines3", reason="It is in the bench extra.")
    from stable_baselines3.common.env_util import make_vec_env

    for env in (name, make_vec_env(f"sim.envs:{name}", 2, seed=1)):
        model = baselines.PPO("MultiInputPolicy", env, n_steps=16, batch_size=16, n_epochs=1).learn(32)
        assert model.get_env().render().shape[2] == 3
