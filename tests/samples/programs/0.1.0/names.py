# The names that the manual gives outside its examples.
from sim import HUNTERS, NOBODY, PLAYER, Cause, Event, Flock, Hunter, SkittishError, World, preset, warm_up
from sim.learn.networks import Layer
from sim.replay import Recorder, Recording
from sim.shadow import load, save

MEMBERS = """run step substep play take_notes snapshot restored configure cull tick phase moment population extinct
births deaths sheep sheep_as_learned wolves player grass born_after mate_taste config seed founders"""
COLUMNS = {
    "sheep": "id x y dx dy heading action alarm scares energy age generation mother father wool legs ears wariness "
    "flocking choosiness",
    "wolves": "id x y dx dy heading energy",
    "player": "x y dx dy stamina kills eating recovering running winded",
}

world = World(preset("meadow"), seed=1, player=True)
for member in MEMBERS.split():
    getattr(world, member)
for member, columns in COLUMNS.items():
    assert set(columns.split()) <= set(getattr(world, member).dtype.names), member
