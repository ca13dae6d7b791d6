"""Any world, with no hunger, and its main settings open to change."""

from __future__ import annotations

from typing import Any

import sim
from game.inspector.pace import FULL_SPEED
from game.scenes.hunt import HuntScene
from game.scenes.notice import Notice
from game.scenes.sandbox_pair import Joining, Pair
from game.scenes.sandbox_rules import Rules
from game.scenes.scene import Host
from game.ui.canvas import Canvas
from game.ui.menu import Row
from game.view import hud
from sim.campaign.dawn import toll
from sim.campaign.hunt import Hunt

HINT_SECONDS = 7


class Sandbox(HuntScene[Hunt]):
    title = "Sandbox"

    def __init__(self, app: Host, world: sim.World, second_gamepad: int | None = None) -> None:
        super().__init__(app, Hunt(world))
        self.first_config = world.config
        self.age = 0.0
        self.pair: Pair | None = None
        if second_gamepad is not None:
            self._join(second_gamepad)

    def pause_rows(self) -> list[Row]:
        rules = Row("Change the rules", lambda: self.app.push(Rules(self.app, self.hunt.world, self.first_config)))
        if self.pair and not self.pair.controls.unplugged:
            return [rules, self.app.closing_row("Hunt alone", self._part)]
        return [rules, self.app.closing_row("Hunt together", lambda: self.app.push(Joining(self.app, self._join)))]

    def _join(self, gamepad: int) -> None:
        self._part()
        self.pair = Pair(self.app, self.field, gamepad)

    def _part(self) -> None:
        if self.pair:
            self.pair.part()
        self.pair = None

    def close(self) -> None:
        self._part()
        super().close()

    def update(self, seconds: float) -> None:
        if self.pair and self.pair.controls.unplugged:
            self._part()
        super().update(seconds)
        if self.pair and self.field.focus is None:
            self.pair.keep_in_view(seconds)

    def pass_time(self, seconds: float) -> None:
        self.age += seconds
        super().pass_time(seconds)
        if not self.hunt.running:
            world = self.hunt.world
            self._end("The flock is gone", f"Its dead, after {world.tick:,} ticks: {toll(world.deaths)}.")

    def cannot_go_on(self, reason: str) -> None:
        self._end("This world cannot go on", reason)

    def play(self, substeps: int) -> None:
        orders: Any = self.pair.commands if self.pair else self.app.controls.command
        if self.pace.speed == FULL_SPEED and not self.pace.held:
            self.hunt.fast_forward(substeps, orders())
        elif self.pair:  # Time does not linger on a kill, since the other wolf may be in a chase.
            for _ in range(substeps):
                self.hunt.substep(orders())
        else:
            super().play(substeps)

    def _end(self, title: str, message: str) -> None:
        played, shared = self.hunt.world, self.pair and self.pair.controls

        def again(app: Host) -> Sandbox:
            world = sim.World(self.first_config, seed=played.seed, player=True, founders=played.founders)
            return Sandbox(app, world, shared.gamepad if shared and not shared.unplugged else None)

        rows = [Row("Start again", lambda: self.app.switch(again)), Row("Title", self.app.go_home)]
        self.app.push(Notice(self.app, title, message, rows))

    def draw(self, canvas: Canvas) -> None:
        field = self.viewport(canvas)
        self.draw_gauges(canvas, stamina_slot=0)
        world = self.hunt.world
        hud.tally(canvas, field, "Eaten", int(world.pack["kills"][:2].sum()) if self.pair else world.player.kills)
        if self.pair:
            self.pair.draw(canvas)
        hint = f"{self.app.controls.summary()} Pause to change the rules, or to hunt together."
        self.draw_prompt(canvas, hint if self.age < HINT_SECONDS else "")
