import sim

config = sim.preset("paper", {"world.size": 41, "mating.merge": "random"})
world = sim.World(config, seed=1)
world.run(500)  # 500 more ticks, or to extinction

summary = world.summary()  # what `skittish run --json` prints
assert summary["sheep"] == config.sheep.initial + summary["births"] - sum(summary["deaths"].values())

world = sim.World(sim.preset("meadow"), seed=1, player=True)
events = world.step(sim.Command(dx=1.0, dy=0.0, gait="run", bite=True))
assert sim.Event.BITE in events["kind"]

world.run(200, hunter="chaser")
world.run(200, hunter=sim.Hunter(appetite={"legs": -30}))  # prefers the slow
assert world.player.kills == world.deaths["eaten"] > 0

flock = world.flock()  # the living genomes, in the order of world.sheep
assert flock.genomes.shape == (world.population, len(flock.genes))
assert (flock["wool"] == world.sheep["wool"]).all()

flock.save("hunted.flock")
heirs = sim.World(world.config, seed=2, founders=sim.Flock.load("hunted.flock"))

world.save("meadow.world", extra={"note": "anything that JSON can hold"})
copy = sim.World.load("meadow.world")
copy.run(50, "stalker")
world.run(50, "stalker")
assert copy.state_hash() == world.state_hash()
