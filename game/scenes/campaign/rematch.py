"""Twenty seconds among the founders."""

from game.scenes.hunt import HuntScene
from game.scenes.notice import Notice
from game.scenes.scene import Host
from game.ui.canvas import Canvas
from game.ui.menu import Row
from game.view import hud
from sim.campaign import rules
from sim.campaign.ending import Rematch

LAST_LOOK_SECONDS = 1.2


class RematchPlay(HuntScene[Rematch]):
    title = "Rematch"

    def __init__(self, app: Host, rematch: Rematch) -> None:
        super().__init__(app, rematch)
        self.waiting = True
        self.over_for = 0.0

    def pass_time(self, seconds: float) -> None:
        self.waiting = self.waiting and not self.app.controls.active()
        if not self.waiting:
            super().pass_time(seconds)
        self.over_for += seconds * (not self.hunt.running)
        if self.over_for > LAST_LOOK_SECONDS:
            self.app.push(Notice(self.app, "The founders", self.hunt.sentence, [Row("Back", self._leave)]))

    def _leave(self) -> None:
        self.app.pop()
        self.app.pop()

    def draw(self, canvas: Canvas) -> None:
        field = self.viewport(canvas)
        self.draw_gauges(canvas, stamina_slot=0)
        hud.clock(canvas, field, "moon", "The founders", 1 - self.hunt.seconds_left / rules.REMATCH_SECONDS)
        hud.tally(canvas, field, "Eaten", self.hunt.world.player.kills)
        challenge = f"The flock before it knew you. How many can you catch in {rules.REMATCH_SECONDS} seconds?"
        self.draw_prompt(canvas, f"{challenge} Move to begin." if self.waiting else "")
        if not self.hunt.running:
            hud.banner(canvas, field, "Time", f"You caught {self.hunt.world.player.kills}")
