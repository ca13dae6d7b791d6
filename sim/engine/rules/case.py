"""What is the same for every turn of a world.

`tick.py` has its loop over the sheep compiled once for each kind of case, with these as constants. The rules are then
written once, yet no world pays for what only another uses. It makes the paper's world a sixth faster.
"""

from typing import NamedTuple

from sim.engine.backend.jit import inlined
from sim.engine.state.arrays import State


class Case(NamedTuple):
    inputs: int  # With `outputs`, the part of a sheep's table of weights that is in use.
    outputs: int
    roaming: bool
    plain: bool  # Every network weighs just the first senses of their table, in its order.


@inlined
def any_case(state: State) -> Case:
    return Case(state.work.features, len(state.values), state.work.roaming, False)
