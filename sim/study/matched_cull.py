"""The control for a hunted flock: one that loses as many sheep, as soon, but picked at random."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sim.model.commands import Hunter
    from sim.world.world import World

TICKS_BETWEEN_CULLS = 10

LossesBy = Callable[[int], int]  # How many sheep the hunted flock had lost by a tick.


def losses(world: World) -> int:
    """The sheep that any wolf has eaten, and those culled."""
    deaths = world.deaths
    return deaths["eaten"] + deaths.get("culled", 0)


def match(control: World, lost: int) -> None:
    """Cull until the control has lost so many. Any that its own wolves ate count towards them."""
    if (owed := lost - losses(control)) > 0:
        control.cull(owed)


def run_matched(control: World, ticks: int, losses_by: LossesBy) -> None:
    """Play a control on with its hunter away. Culls fall on fixed ticks, however a run is divided into calls."""
    end = control.tick + ticks
    while control.tick < end and not control.extinct:
        control.run(min(end - control.tick, TICKS_BETWEEN_CULLS - control.tick % TICKS_BETWEEN_CULLS), player_away=True)
        if control.tick % TICKS_BETWEEN_CULLS == 0:
            match(control, losses_by(control.tick))


def hunted_alongside(twin: World, hunter: str | Hunter) -> LossesBy:
    """The losses of a twin world, which is played as far as it is asked about."""

    def losses_by(tick: int) -> int:
        twin.run(tick - twin.tick, hunter)
        return losses(twin)

    return losses_by
