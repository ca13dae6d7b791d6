import gymnasium
import numpy as np

import sim.envs  # registers the environment

env = gymnasium.make("Skittish/Wolf-v0", max_ticks=300)
observation, info = env.reset(seed=1, options={"record": "agent.replay"})
kills, over = 0, False
while not over:
    _, east, south, *_ = observation["sheep"][0]  # the nearest
    gap = max(np.hypot(east, south), 0.01)
    action = np.array([east / gap, south / gap, gap < 3, gap < 0.7], np.float32)
    observation, reward, terminated, truncated, info = env.step(action)
    kills, over = kills + reward, terminated or truncated
assert kills == info["kills"] > 0

env.reset(options={"founders": env.unwrapped.world.flock()})  # face the survivors' descendants next
env.close()
