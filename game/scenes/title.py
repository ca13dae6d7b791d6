"""The title screen, over a live flock and a scripted wolf."""

from pygame import FRect

import sim
from game.app import App
from game.scenes.bests import BestsTable
from game.scenes.new_game import NewHunt, NewSandbox
from game.scenes.nights import Nights
from game.scenes.scene import MenuScene
from game.scenes.settings import Settings
from game.show.menus import WatchMenu
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.menu import Row
from game.view.field import Field
from sim.campaign.hunt import Hunt

COLUMN = 440


class Title(MenuScene):
    has_backdrop = True

    def __init__(self, app: App, seed: int | None = None) -> None:
        saved = app.profile.load_hunt()
        rows = [
            Row("New hunt", lambda: app.push(NewHunt(app, seed, saved))),
            Row("Sandbox", lambda: app.push(NewSandbox(app, seed))),
            Row("Watch", lambda: app.push(WatchMenu(app, seed))),
            Row("Best hunts", lambda: app.push(BestsTable(app))),
            Row("Settings", lambda: app.push(Settings(app))),
            Row("Quit", app.quit),
        ]
        if saved:
            rows.insert(
                0, Row(f"Continue night {saved.progress.night}", lambda: app.switch(lambda _: Nights(app, saved)))
            )
        super().__init__(app, "Skittish", rows)
        self.seed = seed
        self.owed = 0.0
        self._begin_show()

    def _begin_show(self) -> None:
        self.show = Hunt(sim.World(sim.preset("meadow"), seed=self.seed, player=True))
        self.field = Field(self.show.world, self.app.audio, silent=True)
        self.field.camera.zoom(-1)

    def back(self) -> None:
        self.menu.index = len(self.menu.rows) - 1

    def update(self, seconds: float) -> None:
        self.idle(seconds)

    def idle(self, seconds: float) -> None:
        still = self.app.preferences.reduced_motion
        substeps, self.owed = divmod(self.owed + seconds * self.show.substeps_per_second + 1e-9, 1)
        for _ in range(int(substeps)):
            self.field.notice(self.show.substep(sim.Command() if still else self.show.world.hunter_command("stalker")))
        self.field.update(seconds, still)
        if not self.show.running:
            self._begin_show()

    def backdrop(self, canvas: Canvas) -> None:
        self.field.draw(canvas, canvas.surface.get_rect())

    def draw(self, canvas: Canvas) -> None:
        column = FRect(40, 0, COLUMN, 270 + 54 * len(self.menu.rows)).move_to(centery=canvas.area.centery)
        canvas.panel(column, theme.GLASS, 30)
        canvas.icon("moon", (column.right - 58, column.top + 52), 52)
        canvas.heading(self.title, (column.centerx, column.top + 116), 92, fit=COLUMN - 50)
        tagline = "Hunt the flock. The flock evolves."
        canvas.text(tagline, (column.centerx, column.top + 192), 23, theme.GOLD, "center", fit=COLUMN - 50)
        rows = FRect(column.left + 50, column.top + 240, COLUMN - 100, 54 * len(self.menu.rows))
        self.menu.draw(canvas, rows, centred=True)
