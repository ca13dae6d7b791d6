"""A shadow's learned way of closing in: a small network from cues about its quarry to steering, gait and bite."""

import math

from sim.engine.backend.jit import compiled
from sim.engine.dice import scramble
from sim.engine.rules.brain import sigmoid
from sim.engine.state.arrays import State
from sim.model.terms import BITE_BUTTON, CUES, FULL_TILT, RUN_BUTTON

URGES_AT = len(CUES)
FAR, CLOSE, CLOSER = 16.0, 4.0, 1.5  # Tiles. Gait is decided at one scale and the bite at another.
CHANCE_BITS = 30


@compiled
def note_cues(state: State, index: int, dx: float, dy: float) -> tuple[float, float]:
    """Fill `state.cues` for a quarry at this offset, in the order of `CUES`. Return the way to it, of length 1."""
    wolf, watch = state.pack[index], state.watches[index]
    gap = math.sqrt(dx * dx + dy * dy)
    east, south = (dx / gap, dy / gap) if gap > 0 else (wolf.dx, wolf.dy)
    cues = (
        1.0,
        min(gap / FAR, 1.0),
        max(1 - gap / CLOSE, 0.0),
        max(1 - gap / CLOSER, 0.0),
        watch.dx * east + watch.dy * south,
        watch.dy * east - watch.dx * south,
        wolf.stamina,
        1.0 * watch.charging,
        1.0 * wolf.winded,
        1.0 * (wolf.eating > 0),
    )
    for row, cue in enumerate(cues):
        state.cues[row] = cue
    return east, south


@compiled
def pursue(state: State, index: int, dx: float, dy: float) -> None:
    east, south = note_cues(state, index, dx, dy)
    network, order, watch = state.pursuit, state.orders[index], state.watches[index]
    towards = across = run = bite = 0.0
    for unit in range(len(network)):
        activity = 0.0
        for cue in range(URGES_AT):
            activity += network[unit, cue] * state.cues[cue]
        activity = max(activity, 0.0)
        towards += activity * network[unit, URGES_AT]
        across += activity * network[unit, URGES_AT + 1]
        run += activity * network[unit, URGES_AT + 2]
        bite += activity * network[unit, URGES_AT + 3]

    scale = FULL_TILT / max(math.sqrt(towards * towards + across * across), 1.0)
    order.dx = round(scale * (towards * east - across * south))
    order.dy = round(scale * (towards * south + across * east))
    # It reads the world's dice without rolling them, so that its commands, replayed, give the same world.
    luck = scramble(scramble(state.clock.dice) + watch.glances)
    watch.charging = luck % 2**CHANCE_BITS < sigmoid(run) * 2**CHANCE_BITS
    bites = (luck >> CHANCE_BITS) % 2**CHANCE_BITS < sigmoid(bite) * 2**CHANCE_BITS
    order.buttons = RUN_BUTTON * watch.charging | BITE_BUTTON * bites
