"""Whether armour evolves in the archer's game. As a program, it prints the figures of docs/embedding.md."""

import numpy as np

from docs import archer


def armour_after(ticks, seed):
    """Mean armour at first, under arrows, and in a twin that loses as many sheep at random, as each is shot."""
    keep, twin, chance = archer.Keep(seed), archer.Keep(seed), np.random.default_rng(seed)
    first = keep.world.sheep["armour"].mean()
    while keep.world.tick < ticks:
        way, target = keep.script()
        keep.frame(way, target)
        if target is not None and shot(keep) > shot(twin):
            twin.world.kill(chance.choice(twin.world.sheep["id"]))
        twin.frame(way)
    return first, keep.world.sheep["armour"].mean(), twin.world.sheep["armour"].mean(), shot(keep), shot(twin)


def shot(keep):
    return keep.world.deaths.get("culled", 0)


if __name__ == "__main__":
    runs = np.array([armour_after(3000, seed) for seed in range(101, 121)])
    for name, values in zip(("at first", "arrows", "random", "shot", "killed at random"), runs.T, strict=True):
        print(f"{name}: {values.mean():.2f} ({values.min():.2f} to {values.max():.2f})")
    print(f"Higher under arrows than at first in {(runs[:, 1] > runs[:, 0]).sum()} of {len(runs)}")
    print(f"Higher under random deaths than at first in {(runs[:, 2] > runs[:, 0]).sum()} of {len(runs)}")
