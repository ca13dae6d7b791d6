import sim
from sim.replay import Playback, Recorder, Recording, commands, verify
from sim.study.inspection import inspect

world = sim.World(sim.preset("meadow"), seed=1, player=True)
with Recorder(world, "chase.replay"):  # It refuses a file that exists.
    world.run(50, "chaser")

recording = Recording("chase.replay")
assert verify(recording).state_hash() == world.state_hash()
running = [command.gait == "run" for then, command in commands(recording)]  # One for each sub-step.

playback = Playback(recording, taking_notes=True)
playback.seek(playback.moment_at(seconds=5))
seen = inspect(playback.world, playback.world.sheep["id"].min())
assert seen.turn.tick == 25
