"""Environments in which an agent is the wolf, for Gymnasium. Importing this registers them.

`sim.envs.pack` has one for PettingZoo.

An action is numbers from −1 to 1: east, south, run and bite, and in `Wolf-v1` pounce, howl and sniff. An observation
has these parts, with distances in tiles:

- "sheep": a row for each of the nearest within `hunter.sight`, nearest first, and zeros in rows to spare. It has 1, the
  offset east and south, and the last move east and south. `Wolf-v0` adds wool, legs, ears and wariness. `Wolf-v1` adds
  the way that it faces, east and south; whether it is alarmed, at bay or crouched; how full its huddle is; and wool,
  legs, ears and horns. A hidden sheep has no row.
- "wolf": facing east and south, stamina, and whether it is running, winded, eating or recovering from a miss. `Wolf-v1`
  adds whether it is stunned or has a scent; the offset of the middle of its tile; for each move, whether it is ready;
  and for each, whether it is under way.
- "ground", in `Wolf-v1`: two squares of 9 × 9 tiles round the wolf, with 1 for cover and 1 for what blocks the way.
- "pack", for PettingZoo: for each other wolf, its offset east and south, the way that it faces, and whether it is
  eating.
"""

from sim.base.errors import need_extra

need_extra("A Skittish environment", "rl", "gymnasium")

import gymnasium  # noqa: E402

from sim.envs.vector import MoorWolfVectorEnv, WolfVectorEnv  # noqa: E402
from sim.envs.wolf import MoorWolfEnv, WolfEnv  # noqa: E402

__all__ = ["MoorWolfEnv", "MoorWolfVectorEnv", "WolfEnv", "WolfVectorEnv"]

gymnasium.register("Skittish/Wolf-v0", "sim.envs:WolfEnv", vector_entry_point="sim.envs:WolfVectorEnv")
gymnasium.register("Skittish/Wolf-v1", "sim.envs:MoorWolfEnv", vector_entry_point="sim.envs:MoorWolfVectorEnv")
