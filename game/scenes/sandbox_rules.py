"""The sandbox's menu of settings that can change while the world runs."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import sim
from game.scenes.menu_scene import MenuScene
from game.scenes.scene import Host
from game.ui.menu import Row, choice, on_off
from sim.model.settings import changed

FACTORS = (0.25, 0.5, 1, 2, 4)


class Dial(NamedTuple):
    """It is offered as multiples of the value that the world began with."""

    label: str
    key: str
    show: Callable[[float, float], str]  # From its value and the ticks in a second.
    hint: str


class Switch(NamedTuple):
    """On is what the world began with, or else the meadow's."""

    label: str
    key: str
    off: object
    hint: str


def in_seconds(ticks: float, ticks_per_second: float) -> str:
    return f"{ticks / ticks_per_second:g} seconds"


SWITCHES = (
    Switch(
        "Learning", "learning.rate", 0, "Whether a sheep changes its ways in its own life. Lambs never inherit that."
    ),
    Switch("Mate choice", "mating.merge", "random", "Whether a ewe’s taste counts, or she mates at random."),
)
DIALS = (
    Dial(
        "Mutation",
        "genes.weight_mutation",
        lambda size, _: f"± {size:g} a weight",
        "How far a lamb’s instincts stray from its parents’.",
    ),
    Dial(
        "Random actions",
        "learning.exploration",
        lambda share, _: f"{100 * share:g}% of turns",
        "How often a sheep tries something at random.",
    ),
    Dial(
        "Food in grass",
        "grass.energy",
        lambda energy, _: f"{energy:g} energy",
        "What a mouthful gives. More feeds a larger flock.",
    ),
    Dial("Lifespan", "sheep.lifespan", in_seconds, "How long a sheep can live."),
    Dial(
        "Your running speed",
        "player.run_speed",
        lambda tiles, pace: f"{tiles * pace:.3g} tiles a second",
        "How fast you run.",
    ),
    Dial("Your breath", "player.stamina_ticks", in_seconds, "How long you can run."),
)


class Rules(MenuScene):
    width = 740

    def __init__(self, app: Host, world: sim.World, first_config: sim.Config) -> None:
        self.world = world
        self.first = first_config.flat()
        rows = [*map(self._switch, SWITCHES), *map(self._dial, DIALS)]
        super().__init__(app, "Rules", [*rows, Row("Back", app.pop)])

    def _get(self, key: str) -> object:
        return self.world.config.flat()[key]

    def _put(self, key: str, value: object) -> None:
        self.world.configure({key: value})

    def _switch(self, switch: Switch) -> Row:
        key, off = switch.key, switch.off
        on = self.first[key] if self.first[key] != off else sim.preset("meadow").flat()[key]
        return self._row(switch, [off, on], lambda value: on_off(value != off))

    def _dial(self, dial: Dial) -> Row:
        values = sorted({self.first[dial.key] * factor for factor in FACTORS})
        allowed, pace = [value for value in values if self._allows(dial.key, value)], self.world.config.pace
        return self._row(dial, allowed, lambda value: dial.show(value, pace.ticks_per_second))

    def _allows(self, key: str, value: float) -> bool:
        try:
            changed(self.world.config, {key: value})
        except sim.SkittishError:
            return False
        return True

    def _row(self, rule: Dial | Switch, options: list[Any], show: Callable[[Any], str]) -> Row:
        get, put = partial(self._get, rule.key), partial(self._put, rule.key)
        return choice(rule.label, options, get, put, show, f"{rule.hint} ({rule.key})")
