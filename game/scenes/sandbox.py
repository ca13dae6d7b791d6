"""Any world, with no hunger, and its main settings open to change."""

from __future__ import annotations

import sim
from game.inspector.pace import FULL_SPEED
from game.scenes.hunt import HuntScene
from game.scenes.notice import Notice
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
