"""Any world, with no hunger, and its main settings open to change."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import sim
from game.inspector.pace import FULL_SPEED
from game.scenes.hunt import HuntScene
from game.scenes.menu_scene import MenuScene
from game.scenes.notice import Notice
from game.scenes.scene import Host
from game.ui.canvas import Canvas
from game.ui.menu import Row, choice, on_off
from game.view import hud
from sim.campaign.dawn import toll
from sim.campaign.hunt import Hunt
from sim.model.settings import changed

HINT_SECONDS = 7
FACTORS = (0.25, 0.5, 1, 2, 4)
# Each is offered as multiples of the value that the world began with.
DIALS = {
    "Mutation": "genes.weight_mutation",
    "Random actions": "learning.exploration",
    "Food in grass": "grass.energy",
    "Lifespan": "sheep.lifespan",
    "Your running speed": "player.run_speed",
    "Your breath": "player.stamina_ticks",
}
# Each has a value that means off. On is what the world began with, or else the meadow's.
SWITCHES = {"Learning": ("learning.rate", 0), "Mate choice": ("mating.merge", "random")}
HINTS = {
    "learning.rate": "Whether a sheep changes its ways in its own life. Lambs never inherit that.",
    "mating.merge": "Whether a ewe’s taste counts, or she mates at random.",
    "genes.weight_mutation": "How far a lamb’s instincts stray from its parents’.",
    "learning.exploration": "The share of its turns in which a sheep tries something at random.",
    "grass.energy": "The energy in a mouthful. More feeds a larger flock.",
    "sheep.lifespan": "The ticks that a sheep can live.",
    "player.run_speed": "The tiles that you run in a tick.",
    "player.stamina_ticks": "The ticks for which you can run.",
}


class Sandbox(HuntScene[Hunt]):
    title = "Sandbox"

    def __init__(self, app: Host, world: sim.World) -> None:
        super().__init__(app, Hunt(world))
        self.first_config = world.config
        self.age = 0.0

    def pause_rows(self) -> list[Row]:
        return [Row("Change the rules", lambda: self.app.push(Rules(self.app, self.hunt.world, self.first_config)))]

    def pass_time(self, seconds: float) -> None:
        self.age += seconds
        super().pass_time(seconds)
        if not self.hunt.running:
            world = self.hunt.world
            self._end("The flock is gone", f"Its dead, after {world.tick:,} ticks: {toll(world.deaths)}.")

    def cannot_go_on(self, reason: str) -> None:
        self._end("This world cannot go on", reason)

    def play(self, substeps: int) -> None:
        if self.pace.speed == FULL_SPEED and not self.pace.held:
            self.hunt.fast_forward(substeps, self.app.controls.command())
        else:
            super().play(substeps)

    def _end(self, title: str, message: str) -> None:
        def again(app: Host) -> Sandbox:
            played = self.hunt.world
            return Sandbox(app, sim.World(self.first_config, seed=played.seed, player=True, founders=played.founders))

        rows = [Row("Start again", lambda: self.app.switch(again)), Row("Title", self.app.go_home)]
        self.app.push(Notice(self.app, title, message, rows))

    def draw(self, canvas: Canvas) -> None:
        field = self.viewport(canvas)
        self.draw_gauges(canvas, stamina_slot=0)
        hud.tally(canvas, field, "Eaten", self.hunt.world.player.kills)
        hint = f"{self.app.controls.summary()} Pause to change the rules."
        self.draw_prompt(canvas, hint if self.age < HINT_SECONDS else "")


class Rules(MenuScene):
    width = 740

    def __init__(self, app: Host, world: sim.World, first_config: sim.Config) -> None:
        self.world = world
        self.first = first_config.flat()
        rows = [self._switch(label, key, off) for label, (key, off) in SWITCHES.items()]
        rows += [self._dial(label, key) for label, key in DIALS.items()]
        super().__init__(app, "Rules", [*rows, Row("Back", app.pop)])

    def _get(self, key: str) -> object:
        return self.world.config.flat()[key]

    def _put(self, key: str, value: object) -> None:
        self.world.configure({key: value})

    def _switch(self, label: str, key: str, off: object) -> Row:
        on = self.first[key] if self.first[key] != off else sim.preset("meadow").flat()[key]
        return self._row(label, key, [off, on], lambda value: on_off(value != off))

    def _dial(self, label: str, key: str) -> Row:
        values = sorted({self.first[key] * factor for factor in FACTORS})
        return self._row(label, key, [value for value in values if self._allows(key, value)], "{:g}".format)

    def _allows(self, key: str, value: float) -> bool:
        try:
            changed(self.world.config, {key: value})
        except sim.SkittishError:
            return False
        return True

    def _row(self, label: str, key: str, options: list[Any], show: Callable[[Any], str]) -> Row:
        hint = f"{HINTS[key]} ({key})"
        return choice(label, options, partial(self._get, key), partial(self._put, key), show, hint)
