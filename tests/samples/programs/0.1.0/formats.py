import json

import numpy as np

import sim

sim.World(sim.preset("meadow"), seed=1).flock().save("founders.flock")

with np.load("founders.flock") as file:
    header = json.loads(file["header"].tobytes())
    wool = file["genomes"][:, header["genes"].index("wool")]
assert header["skittish"] == "flock"
