"""The one learner: from notes on play to a `Hunter` that plays the same way.

- `appetite`, `shuns_horns`, `shuns_crowds`, `reaction_seconds` and `aim_error` are fitted to the steering.
- `flank` comes from the steering, or from kills from behind.
- `charge_from` is the distance that best divides running from stalking, and `stamina_to_spare` and `stamina_to_charge`
  are where runs end and begin again.
- `moves`, `stamina_for_moves`, `hesitation` and `bite_from` come from the moves and bites made, and the chances let go.
- `pauses` counts stops of under a second in the middle of an approach.

So a poor night changes a shadow little. But a player who makes several kills without a pounce, a howl or going round
horns is taken to have given that up.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from sim.model.commands import Hunter
from sim.model.tables.wolf_moves import WOLF_MOVES
from sim.shadow import manner
from sim.shadow.choice import Choice
from sim.shadow.dataset import Chase
from sim.shadow.notes import Notes


def learn(
    play: Sequence[Notes], earlier: Hunter | None = None, progress: Callable[[float], None] = lambda _: None
) -> Hunter:
    """Return the shadow of this play. Whatever it gave little evidence of is as in `earlier`, or else in a chaser.

    Its numbers are rounded, so that small differences in arithmetic between machines seldom change them.
    """
    shadow = earlier or Hunter()
    chases = [Chase(notes) for notes in play if notes.has_a_view]
    if not chases:
        return shadow
    progress(0.25)
    choice = Choice(chases, replace(shadow, pursuit=()))
    progress(0.5)
    moments = np.concatenate([chase.moments(choice.gaps(chase)) for chase in chases])
    shadow = choice.applied()
    for fit in (manner.gait, manner.pauses, manner.bite):
        shadow = fit(moments, shadow)
    progress(0.75)
    for row in WOLF_MOVES:
        shadow = manner.move(moments, shadow, row)
    return shadow
