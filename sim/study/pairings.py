"""How two treatments of the same founders are described, and how they are made into worlds."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

import sim
from sim.model import settings
from sim.model.commands import CULL
from sim.model.operations import AWAY, Actor
from sim.study.comparison import RERUNS, Comparison
from sim.study.measures import measures_of, usual_measures
from sim.world.flock import check_founding


@dataclass(frozen=True)
class Setup:
    """The world that the viewer asked for. No pairing's shared settings undo those in `chosen`."""

    config: sim.Config
    founders: sim.Flock | None = None
    chosen: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Side:
    """Several hunters take turns, for a season each. With `cull`, as many die at random as the other side loses."""

    name: str
    hunters: tuple[str, ...]
    settings: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Pairing:
    """`expected` gives the sign of each gap, left less right, that the answer rests on."""

    name: str
    question: str
    sides: tuple[Side, Side]
    shared: Mapping[str, object] = field(default_factory=dict)  # They switch off all but its one idea.
    ticks: int = 9000
    season: int = 3000
    expected: Mapping[str, int] = field(default_factory=dict)
    tested: tuple[str, ...] = ()  # Besides those.
    charted: tuple[str, ...] = ()
    answer: str = ""
    note: str = ""
    preset: str | None = None  # A world of its own, to which no wolf is added.
    needs: tuple[str, ...] = ()  # Measures that it makes no sense without, besides those above.
    reruns: int = RERUNS

    def fits(self, setup: Setup) -> bool:
        """Whether its sides would be what their names say, in this world."""
        if self.preset:
            return setup.founders is None and setup.config in (sim.preset("moor"), sim.preset(self.preset))
        try:
            left, right = self._configs(setup)
            check_founding(left, setup.founders)
        except sim.SkittishError:
            return False
        differ = left != right or self.sides[0].hunters != self.sides[1].hunters
        needed = {*self.expected, *self.tested, *self.charted, *self.needs}
        return differ and needed <= measures_of(left).keys() & measures_of(right).keys()

    def comparison(self, setup: Setup) -> Comparison:
        """Its answer and its note are for the world that it was made for, and are dropped in any other."""
        configs, values = self._configs(setup), setup.config.flat()
        known = measures_of(configs[0])
        changes = [f"{key}={values[key]}" for key in sorted(setup.chosen)]
        changes += ["founders of its own"] * (setup.founders is not None)
        world = [] if configs[0].sheep.roam or self.preset else [f"on {configs[0].world.size} tiles"]

        def start(seed: int, number: int) -> tuple[_Run, _Run]:
            seed = int(np.random.SeedSequence([seed, number]).generate_state(1)[0]) if number else seed
            left, right = (
                _Run(sim.World(config, seed, self.preset is None, setup.founders), side.hunters, self.season)
                for config, side in zip(configs, self.sides, strict=True)
            )
            return left, right

        return Comparison(
            name=", ".join([self.name, *world, *changes]),
            question=self.question,
            sides=(self.sides[0].name, self.sides[1].name),
            start=start,
            ticks=self.ticks,
            tested=tuple(known[name] for name in (*self.expected, *self.tested) or usual_measures(configs[0])),
            charted=tuple(known[name] for name in self.charted),
            culled=(CULL in self.sides[0].hunters, CULL in self.sides[1].hunters),
            playable=self.preset is None,
            expected=self.expected,
            answer="" if changes else self.answer,
            note=f"With {', '.join(changes)}." if changes else self.note,
            reruns=self.reruns,
        )

    def _configs(self, setup: Setup) -> list[sim.Config]:
        config = sim.preset(self.preset) if self.preset else setup.config
        shared = {key: value for key, value in self.shared.items() if key not in setup.chosen}
        return [settings.changed(config, {**shared, **side.settings}) for side in self.sides]


@dataclass
class _Run:
    world: sim.World
    hunters: tuple[str, ...]
    season: int

    @property
    def actor(self) -> Actor:
        hunter = self.hunters[self.world.tick // self.season % len(self.hunters)] if self.hunters else CULL
        return None if self.world.player is None else AWAY if hunter == CULL else hunter

    def play_to(self, moment: int) -> None:
        world, season = self.world, self.season * self.world.config.pace.substeps
        while world.moment < moment and not world.extinct:
            world.play(min(moment - world.moment, season - world.moment % season), self.actor)
