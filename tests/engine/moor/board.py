"""A drawn board with the moor's mechanisms in round numbers, whatever the preset and the defaults are tuned to."""

import numpy as np

from sim import Action, Command, Event
from tests.engine.board import NO_MUTATION, Board, of_kind

BEHAVIOURS = ["graze", "court", "watch", "flee", "hide", "stand", "join", "bleat"]
SENSES = "constant + energy + able + preference + calm + hunger + alone + alarmed + wolf close + cover near + crowd"
# With body genes of 0.5, a sheep sprints 1 tile in a tick, and hears a quiet wolf at 3 and a running one at 6.
MOOR = {
    "pace": {"substeps": 4, "ticks_per_second": 5},
    "grass": {"energy": 10},
    "sheep": {
        "moves": "free",
        "behaviours": BEHAVIOURS,
        "stride": 0.5,
        "move_cost": 1,
        "spacing": 0.7,
        "ram_share": 0.5,
        "chew_ticks": 2,
    },
    "senses": {"inputs": [SENSES], "wolves": "by-ear", "fright_ticks": 3, "witness_range": 4, "kill_memory": 10},
    "body": {
        "genes": ["wool", "legs", "ears", "horns"],
        **{"legs_min": 0.5, "legs_max": 1.5, "ears_min": 1, "ears_max": 5},
        **{"horns_min": 0, "horns_max": 1, "hidden_min": 1, "hidden_max": 5},
    },
    "defence": {
        **{"surest": 1, "turn": 0.25, "front": 0, "stun_ticks": 2},
        **{"confusion": 1, "watchfulness": 1, "bleat_range": 3, "bleat_pace": 0.5},
        **{"full_crowd": 3, "confused_ticks": 3, "safe_distance": 10, "dash": 1},
    },
    "mating": {"shows": "body", "partner": "favourite", "radius": 4, "min_energy": 50, "min_age": 10, "cost": 20},
    "player": {
        "moves": ["pounce", "howl", "sniff"],
        **{"run_speed": 1, "stalk_speed": 0.5, "run_noise": 6, "reach": 1},
        **{"stamina_ticks": 4, "rest_ticks": 8, "eating_ticks": 2, "recovery_ticks": 1},
    },
    "moves": {
        **{"pounce_stamina": 0.5, "pounce_ticks": 1, "pounce_rest": 2, "pounce_tiles": 3},
        **{"howl_stamina": 0.5, "howl_ticks": 1, "howl_rest": 2, "howl_tiles": 5, "howl_lasts": 3},
        **{"sniff_stamina": 0.5, "sniff_ticks": 1, "sniff_rest": 2, "sniff_tiles": 6, "sniff_lasts": 2},
    },
    "hunter": {"sight": 8, "reaction_seconds": 0},
}
BITE = Command(bite=True)
EWE, RAM = {"does": "court", "energy": 90}, {"ram": True}


class Moor(Board):
    """Its sheep are grown ewes that stand and keep watch, unless told otherwise. The world is 20 tiles wide."""

    usual_sheep = {"does": "watch", "energy": 40, "age": 20, "ram": False}  # noqa: RUF012

    def __init__(self, picture="", *settings, size=20, **more):
        super().__init__(picture, MOOR, NO_MUTATION, *settings, size=size, **more)

    def place(self, number=0):
        sheep = self.sheep(number)
        return round(float(sheep["x"]), 6), round(float(sheep["y"]), 6)

    def did(self, number=0):
        return Action(self.sheep(number)["action"]).name.lower()

    def bite(self, command=BITE):
        """Return what came of one sub-step's bite."""
        return outcome(self.world.substep(command))


def outcome(events):
    assert len(of_kind(events, Event.BITE)) == 1
    kinds = set(events["kind"])
    return "killed" if Event.DEATH in kinds else "repelled" if Event.REPELLED in kinds else "missed"


def gaps_between(places, others, size):
    """From each of some animals to each of others, across the seam."""
    east, south = ((places[axis][:, None] - others[axis] + size / 2) % size - size / 2 for axis in "xy")
    return np.hypot(east, south)
