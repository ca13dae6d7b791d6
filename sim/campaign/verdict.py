"""Whether a season's hunting made the flock harder to catch, or chance would have done as much."""

from statistics import fmean
from typing import Annotated

from pydantic import Field

from sim.campaign.dawn import CARDS
from sim.campaign.document import Record, Traits
from sim.study.chance import Gap

Catches = Annotated[float, Field(ge=0, le=10**6)]
FEWEST_CONTROLS = 4
FELT = 0.9  # Catches above this share of the controls' are not worth a claim, however sure it is.


class Control(Record):
    """A twin of the flock, which lost as many sheep in the season, but at random."""

    catches: Catches
    mean: Traits


class Verdict(Record):
    """Catches are in a minute, by one wolf that hunts as the pack did, and all are measured alike."""

    before: Catches
    after: Catches
    controls: list[Control]  # Those that lasted.

    @property
    def by_chance(self) -> float:
        return fmean(control.catches for control in self.controls)

    @property
    def learned(self) -> bool:
        if len(self.controls) < FEWEST_CONTROLS:
            return False
        gap = Gap.from_controls(self.after, [control.catches for control in self.controls])
        # Only one direction makes a claim, so each card uses half of a look.
        return gap.direction(looks=CARDS // 2) < 0 and self.after < FELT * self.by_chance

    @property
    def sentence(self) -> str:
        figures = f"Your way caught {self.before:.0f} a minute, and now catches {self.after:.0f}."
        if len(self.controls) < FEWEST_CONTROLS:
            return f"{figures} Too few control flocks lived to say why."
        if not self.learned:
            return f"{figures} That could be chance."
        did = "did this" if self.after < FELT * self.before else "has kept them ready for it"
        return f"{figures} Your pack {did}: random deaths would leave {self.by_chance:.0f}."
