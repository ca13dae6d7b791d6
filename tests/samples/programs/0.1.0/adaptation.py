import sim

config = sim.preset("meadow")
world = sim.World(config, seed=1, player=True)
world.run(1800, hunter="chaser")
assert sim.catch_test(config, world.flock()) < sim.catch_test(config, world.founders)
