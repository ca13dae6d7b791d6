"""A comparison made with no file: a hunter and a few dials for each side."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import sim
from sim.model.commands import CULL
from sim.model.genome import TASTE_FOR_VICTIMS
from sim.model.traits import headline_traits
from sim.study.comparison import Comparison
from sim.study.measures import LOST, SHEEP, WOOL_SHIFT, Measure, measures_of
from sim.study.pairings import Pairing, Setup, Side
from sim.study.rounds import NO_VARIATION, SELECTION_ALONE, SMALL_FLOCK

HUNTER = "Hunter"
HUNTERS: dict[str, tuple[str, ...]] = {
    **{f"{name.capitalize()}s": (name,) for name in sim.HUNTERS if name != "shepherd"},
    "Random deaths": (CULL,),
    "No wolf": (),
}
# The first position of each dial is the usual one, and changes nothing.
DIALS: dict[str, dict[str, Mapping[str, object]]] = {
    "Pack": {"Usual pack": {}, "Small pack": {"pack.size": 2}, "Evolving pack": {"pack.evolves": True, "pack.most": 4}},
    "Mates": {
        "Random mates": {},
        "Mind the victims": {"mating.merge": "victim-resemblance"},
        "Choose by looks": {"mating.merge": "other-genome"},
    },
    "Lambs inherit": {
        "Parents’ genes": {},
        "No inheritance": {"genes.inheritance": "none"},
        "Learning inherited": {"genes.inheritance": "lamarckian"},
    },
    "Variation": {"Sheep vary": {}, "All alike": NO_VARIATION},
    "Learning": {"No learning": {}, "Sheep learn": {"learning.rate": sim.preset("moor").learning.rate}},
    "Flock": {"Usual flock": {}, "Small flock": SMALL_FLOCK},
    "Barred": {"Nothing barred": {}, **{f"Cannot {act}": {"sheep.barred": [act]} for act in ("flee", "hide", "stand")}},
}
HINTS = {
    "Chasers": "They run at the nearest sheep.",
    "Stalkers": "They creep up, and pounce.",
    "Flushers": "They howl to break hiding and standing, and then run.",
    "Flankers": "They run, and go round a sheep’s horns.",
    "Light-eaters": "Chasers that go out of their way for light wool.",
    "Dark-eaters": "Chasers that go out of their way for dark wool.",
    "Random deaths": "No wolf, but as many die at random as the other side loses.",
    "Evolving pack": "Wolves that eat have cubs, who inherit their way of hunting.",
    "Mind the victims": "A gene says whether a ewe likes or shuns rams who look like victims that she saw.",
    "Choose by looks": "Genes say which wool, legs, ears and horns a ewe likes.",
    "No inheritance": "Each lamb gets the genes of a random founder.",
    "Learning inherited": "Lambs get what their parents learned too, as Lamarck thought. Turn learning on as well.",
    "All alike": "The founders are identical, and nothing mutates.",
    "Small flock": "A smaller moor. Give it a small pack, or none.",
}


def positions(dial: str) -> list[str]:
    return list(HUNTERS if dial == HUNTER else DIALS[dial])


def _usual(hunter: str) -> dict[str, str]:
    return {HUNTER: hunter} | {dial: positions(dial)[0] for dial in DIALS}


def choosable_measures() -> dict[str, Measure]:
    moor = sim.preset("moor")
    known = measures_of(moor)
    return {name: known[name] for name in (*headline_traits(moor), LOST, SHEEP, WOOL_SHIFT, TASTE_FOR_VICTIMS)}


@dataclass
class OwnQuestion:
    """`dials` has, for each side, the position of its hunter and of every dial."""

    dials: tuple[dict[str, str], dict[str, str]] = field(
        default_factory=lambda: (_usual("Chasers"), _usual("Stalkers"))
    )
    measure: str = "legs"
    guess: int = 0

    def name_of(self, side: int) -> str:
        dials = self.dials[side]
        turned = (dials[dial].lower() for dial in DIALS if dials[dial] != positions(dial)[0])
        return ", ".join([dials[HUNTER], *turned])

    def objection(self) -> str | None:
        """Why it cannot be run, if it cannot."""
        hunters = [HUNTERS[dials[HUNTER]] for dials in self.dials]
        if self.dials[0] == self.dials[1]:
            return "The two sides are the same. Change the hunter or a dial on one of them."
        if (CULL,) in hunters and all(each in ((CULL,), ()) for each in hunters):
            return "Random deaths match those on the other side, so that side needs wolves."
        return None

    def comparison(self) -> Comparison:
        left, right = (self._side(side) for side in range(2))
        question = f"Will these flocks differ in {choosable_measures()[self.measure].noun}?"
        if self.measure in (LOST, SHEEP, TASTE_FOR_VICTIMS):
            question = f"{choosable_measures()[self.measure].noun.capitalize()}: will they differ?"
        name = f"own question ({left.name} against {right.name})"
        pairing = Pairing(name, question, (left, right), SELECTION_ALONE, tested=(self.measure,))
        return replace(pairing.comparison(Setup(sim.preset("moor"))), guess=self.guess)

    def _side(self, side: int) -> Side:
        dials = self.dials[side]
        settings = {key: value for dial, options in DIALS.items() for key, value in options[dials[dial]].items()}
        return Side(self.name_of(side), HUNTERS[dials[HUNTER]], settings)
