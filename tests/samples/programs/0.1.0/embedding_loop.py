import math

import sim

world = sim.World(sim.preset("meadow"), seed=1, player=True)
pace, size = world.config.pace, world.config.world.size
owed, sounds = 0.0, []

for frame in range(1800):  # your main loop
    seconds, stick = 1 / 30, (math.cos(frame / 90), math.sin(frame / 90))  # your clock and your input

    owed += seconds * pace.ticks_per_second * pace.substeps
    while owed >= 1:
        owed -= 1
        for event in world.substep(sim.Command(*stick, gait="run", bite=True)):
            if event["kind"] == sim.Event.BIRTH:
                sounds.append(("bleat", event["x"], event["y"]))

    # Sheep move from tile to tile once a tick. Draw each part of the way through its last move.
    sheep, to_go = world.sheep, 1 - world.phase
    xs, ys = (sheep["x"] - to_go * sheep["dx"]) % size, (sheep["y"] - to_go * sheep["dy"]) % size
    sprites = list(zip(sheep["id"], xs, ys, sheep["wool"]))

assert len(sprites) == world.population > 0
assert len(sounds) == world.births > 0
