"""Trains one wolf with Stable-Baselines3's PPO, and tests it beside the scripts. It needs the `bench` extra.

`python -m tests.benchmarks.ppo WOLF.zip [STEPS]` trains and saves the wolf, unless that file exists already.

It trains alone in `Wolf-v1`, seeing the four nearest sheep, among founders and among flocks that the scripts have
hunted. Figures are over eight flocks that training never met. It holds each action for four sub-steps, so it reacts in
25 ms on average. For 225 ms it is shown the sheep of three steps ago, moved on as a script's are. It did not train that
way.
"""

import sys
import time
from dataclasses import replace
from pathlib import Path

import gymnasium
import numpy as np
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from stable_baselines3.common.vec_env import VecEnv, VecMonitor

import sim
import sim.envs
from sim.envs.interface import MOOR
from sim.model.traits import headline_traits
from sim.study.catch import FROZEN

NAME, ARGUMENTS = "Skittish/Wolf-v1", {"sheep_in_view": 4}
CONFIG = sim.preset("moor")
STEPS, WORLDS, TRAINING_TICKS = 1_200_000, 32, 600
FIRST_SEED, FLOCKS, ROUNDS = 9000, 8, 4  # Training never meets these seeds.
SEASON_TICKS, PACK = 9000, 4
# An action is held for four sub-steps, so what the agent acts on is on average a sub-step and a half old.
AGENTS_REACTION, DELAYED_STEPS = 0.025, 3
SCRIPTS = ("chaser", "stalker", "flusher", "flanker")


class Native(VecEnv):
    """The native vector environment, as Stable-Baselines3 wants one. Each episode starts from one of `flocks`."""

    def __init__(self, flocks):
        self.flocks, self.chance = flocks, np.random.default_rng(1)
        self.worlds = gymnasium.make_vec(NAME, WORLDS, max_ticks=TRAINING_TICKS, autoreset_mode="Disabled", **ARGUMENTS)
        super().__init__(WORLDS, self.worlds.single_observation_space, self.worlds.single_action_space)

    def reset(self):
        return self.worlds.reset(seed=self._seeds)[0]

    def step_async(self, actions):
        self.actions = actions

    def step_wait(self):
        seen, rewards, terminated, truncated, _ = self.worlds.step(self.actions)
        infos = [{} for _ in range(WORLDS)]
        for world in np.flatnonzero(terminated | truncated):
            last, flock = {part: rows[world] for part, rows in seen.items()}, self.chance.integers(len(self.flocks))
            infos[world] = {"terminal_observation": last, "TimeLimit.truncated": truncated[world]}
            seen, _ = self.worlds.reset(
                options={"reset_mask": np.arange(WORLDS) == world, "founders": self.flocks[flock]}
            )
        return seen, rewards, terminated | truncated, infos

    def get_attr(self, name, indices=None):
        return [getattr(self.worlds, name)] * WORLDS

    def close(self):
        self.worlds.close()

    def env_is_wrapped(self, wrapper, indices=None):
        return [False] * WORLDS

    set_attr = env_method = None


class Features(BaseFeaturesExtractor):
    """Offsets become a direction and a nearness, and of the ground it keeps only what blocks the tiles beside it."""

    def __init__(self, space):
        sheep, columns = space["sheep"].shape
        super().__init__(space, space["wolf"].shape[0] + sheep * columns + 25)

    def forward(self, seen):
        sheep = seen["sheep"]
        gap = sheep[..., 1:3].norm(dim=2, keepdim=True)
        sheep = torch.cat([sheep[..., :1] * 2 / (1 + gap), 2 * sheep[..., 1:3] / (gap + 0.2), sheep[..., 3:]], dim=2)
        return torch.cat([seen["wolf"], sheep.flatten(1), seen["ground"][:, 1, 2:7, 2:7].flatten(1)], dim=1)


def training_flocks():
    """Fresh founders, and flocks that each script has hunted for a season, so that it meets every defence."""
    flocks = [None] * 4
    for seed, name in enumerate(SCRIPTS * 2):
        world = sim.World(sim.preset("moor", {"pack.size": PACK}), seed, player=True)
        world.run(SEASON_TICKS, name)
        flocks += [world.flock()] * (not world.extinct)
    return flocks


def train(steps):
    model = PPO(
        "MultiInputPolicy",
        VecMonitor(Native(training_flocks())),
        learning_rate=lambda left: 1e-3 * left,
        n_steps=128,
        batch_size=512,
        n_epochs=4,
        gamma=0.99,
        policy_kwargs={"features_extractor_class": Features, "log_std_init": -0.5},
        seed=1,
        verbose=1,
    )
    with torch.no_grad():  # A wolf that makes a move in every other step never gets anywhere.
        model.policy.action_net.bias[4:] = -1.3
    return model.learn(steps, log_interval=40)


def agents_catches(model, flock, seed, delay=0, uses=None):
    """As `sim.catch_test`, in the same worlds. With `delay`, it is shown the sheep that it saw so many steps ago.

    As a scripted hunter does, it then expects them to have kept going, and knows where it is itself.
    """
    env = gymnasium.make_vec(NAME, ROUNDS, overrides=FROZEN, max_ticks=CONFIG.hunter.test_ticks, **ARGUMENTS)
    seen, _ = env.reset(seed=seed * 1_000_000, options={"founders": flock})
    memories, size, over = [], CONFIG.world.size, False
    while not over:
        if delay:
            places = np.array([(world.player.x, world.player.y) for world in env.worlds])[:, None]
            memories = [*memories, (places, seen["sheep"])][-delay - 1 :]
            then, sheep = memories[0][0], memories[0][1].copy()
            ticks = (len(memories) - 1) * 4 / CONFIG.pace.substeps
            shift = (then - places + size / 2) % size - size / 2 + sheep[..., 3:5] * ticks
            sheep[..., 1:3] += shift * sheep[..., :1]
            seen["sheep"] = sheep
        seen, _, _, truncated, info = env.step(model.predict(seen, deterministic=True)[0])
        over = truncated.any()
        if uses is not None:
            uses.append(seen["wolf"].mean(axis=0))
    return info["kills"].mean() * 60 * CONFIG.pace.ticks_per_second / CONFIG.hunter.test_ticks


def scripts_catches(name, flock, seed, reaction):
    return sim.catch_test(CONFIG, flock, replace(sim.HUNTERS[name], reaction_seconds=reaction), ROUNDS, seed)


def seasons(model, seeds):
    """Return each seed's world after a season under a pack in which every wolf follows the policy."""
    from sim.envs.pack import parallel_env

    envs = [parallel_env(PACK, max_ticks=SEASON_TICKS, **ARGUMENTS) for _ in seeds]
    seen = [env.reset(seed=seed)[0] for env, seed in zip(envs, seeds, strict=True)]
    while any(env.agents for env in envs):
        views = [view for world in seen for view in world.values()]
        batch = {part: np.array([view[part] for view in views]) for part in model.observation_space}
        actions = model.predict(batch, deterministic=True)[0].reshape(len(envs), PACK, -1)
        for index, env in enumerate(envs):
            if env.agents:
                seen[index] = env.step(dict(zip(env.agents, actions[index], strict=True)))[0]
    return [env.world for env in envs]


def control_for(world):
    """The same founders, after a season in which as many die at random."""
    config = sim.preset("moor", {"hunter.cull_rate": world.deaths["eaten"] / world.tick})
    control = sim.World(config, world.seed)
    control.run(world.tick, "cull")
    return control


def spread(values):
    digits = 1 if max(values) > 1 else 2
    return f"{np.mean(values):.{digits}f} ± {np.std(values, ddof=1) / len(values) ** 0.5:.{digits}f}"


def report(model):
    seeds = range(FIRST_SEED, FIRST_SEED + FLOCKS)
    worlds = seasons(model, seeds)
    print(f"Sheep left after a season: {[world.population for world in worlds]}")
    worlds = [world for world in worlds if not world.extinct] or sys.exit("Every flock died out.")
    print(f"Generations: {spread([world.sheep['generation'].mean() for world in worlds])}")
    groups = [sim.World(CONFIG, world.seed) for world in worlds], worlds, [*map(control_for, worlds)]
    print("\n| Trait | Founders | After a season of PPO | After random deaths |\n|---|---|---|---|")
    for trait in headline_traits(CONFIG):
        means = (spread([world.sheep[trait].mean() for world in group]) for group in groups)
        print(f"| {trait} | {' | '.join(means)} |")
    print(f"Its catches after random deaths: {spread([agents_catches(model, w.flock(), w.seed) for w in groups[2]])}")

    uses = []
    hunters = {
        "PPO | 25 ms": lambda flock, seed: agents_catches(model, flock, seed, uses=uses),
        "PPO | 225 ms": lambda flock, seed: agents_catches(model, flock, seed, DELAYED_STEPS),
    }
    for name in SCRIPTS:
        for reaction in (AGENTS_REACTION, 0.225):
            hunters[f"`{name}` | {1000 * reaction:.0f} ms"] = lambda flock, seed, name=name, reaction=reaction: (
                scripts_catches(name, flock, seed, reaction)
            )
    print("\n| Hunter | Reaction time | Founders | After a season of PPO |\n|---|---|---|---|")
    for name, catches in hunters.items():
        before = [catches(world.founders, world.seed) for world in worlds]
        print(f"| {name} | {spread(before)} | {spread([catches(world.flock(), world.seed) for world in worlds])} |")
    shares = zip(MOOR.wolf, np.mean(uses, axis=0), strict=True)
    print("\nThe agent's mean state:", ", ".join(f"{name} {share:.2f}" for name, share in shares))


if __name__ == "__main__":
    torch.set_num_threads(1)
    path = Path(sys.argv[1])
    if not path.exists():
        train(int(sys.argv[2]) if len(sys.argv) > 2 else STEPS).save(path)
        print(f"Trained in {time.process_time():.0f} s of processor time.", flush=True)
    report(PPO.load(path))
