"""A shadow's learned way of closing in: a small network from cues about its quarry to steering, gait and bite."""

import math

from sim.engine.backend.jit import compiled
from sim.engine.dice import scramble
from sim.engine.rules.brain import sigmoid
from sim.engine.state.arrays import State
from sim.model.terms import CUES, FULL_TILT

URGES_AT = len(CUES)
FAR, CLOSE, CLOSER = 16.0, 4.0, 1.5  # Tiles. Gait is decided at one scale and the bite at another.
CHANCE_BITS = 30


@compiled
def note_cues(state: State, dx: float, dy: float) -> tuple[float, float]:
    """Fill `state.cues` for a quarry at this offset, in the order of `CUES`. Return the way to it, of length 1."""
    player, watch = state.player, state.watch
    gap = math.sqrt(dx * dx + dy * dy)
    east, south = (dx / gap, dy / gap) if gap > 0 else (player.dx, player.dy)
    cues = (
        1.0,
        min(gap / FAR, 1.0),
        max(1 - gap / CLOSE, 0.0),
        max(1 - gap / CLOSER, 0.0),
        watch.dx * east + watch.dy * south,
        watch.dy * east - watch.dx * south,
        player.stamina,
        1.0 * watch.charging,
        1.0 * player.winded,
        1.0 * (player.eating > 0),
    )
    for index, cue in enumerate(cues):
        state.cues[index] = cue
    return east, south


@compiled
def pursue(state: State, dx: float, dy: float) -> None:
    east, south = note_cues(state, dx, dy)
    network, order = state.pursuit, state.order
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
    luck = scramble(scramble(state.clock.dice) + state.watch.glances)
    order.run = state.watch.charging = luck % 2**CHANCE_BITS < sigmoid(run) * 2**CHANCE_BITS
    order.bite = (luck >> CHANCE_BITS) % 2**CHANCE_BITS < sigmoid(bite) * 2**CHANCE_BITS
