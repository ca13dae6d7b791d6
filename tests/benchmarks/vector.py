"""The native vector environment beside `SyncVectorEnv`: `python -m tests.benchmarks.vector`, for docs/rl.md.

Both step the same worlds under the same random actions for a whole episode. They take turns, so that a busy machine
slows both alike, and times are processor time.
"""

import time

import gymnasium
import numpy as np

import sim.envs  # noqa: F401

STEPS, TURNS = 5400, 27


def rates(name, worlds):
    envs = [gymnasium.make_vec(name, worlds, mode) for mode in ("sync", "vector_entry_point")]
    actions = np.random.default_rng(1).uniform(-1, 1, (STEPS, *envs[0].action_space.shape)).astype(np.float32)
    seconds = np.zeros(2)
    for env in envs:
        env.reset(seed=1)
        env.step(actions[0])
        env.reset(seed=1)
    for turn in np.split(actions, TURNS):
        for index, env in enumerate(envs):
            started = time.process_time()
            for action in turn:
                env.step(action)
            seconds[index] += time.process_time() - started
    return STEPS * worlds / seconds


if __name__ == "__main__":
    print("| Environment | Worlds | `SyncVectorEnv` | Native | Ratio |\n|---|---|---|---|---|")
    for name in ("Skittish/Wolf-v0", "Skittish/Wolf-v1"):
        for worlds in (8, 32):
            sync, native = rates(name, worlds)
            print(f"| `{name}` | {worlds} | {round(sync, -3):,.0f} | {round(native, -3):,.0f} | {native / sync:.1f}× |")
