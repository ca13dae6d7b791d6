"""Environments in which an agent is the wolf, for Gymnasium. Importing this registers them.

`sim.envs.pack` has one for PettingZoo.
"""

from sim.base.errors import need_extra

need_extra("A Skittish environment", "rl", "gymnasium")

import gymnasium  # noqa: E402

from sim.envs.vector import MoorWolfVectorEnv, WolfVectorEnv  # noqa: E402
from sim.envs.wolf import MoorWolfEnv, WolfEnv  # noqa: E402

__all__ = ["MoorWolfEnv", "MoorWolfVectorEnv", "WolfEnv", "WolfVectorEnv"]

gymnasium.register("Skittish/Wolf-v0", "sim.envs:WolfEnv", vector_entry_point="sim.envs:WolfVectorEnv")
gymnasium.register("Skittish/Wolf-v1", "sim.envs:MoorWolfEnv", vector_entry_point="sim.envs:MoorWolfVectorEnv")
