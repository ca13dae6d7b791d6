"""The title screen, over a live flock and a scripted wolf. On a first launch, it is there before they are."""

import pygame
from pygame import FRect

import sim
from game.files.saves import Save
from game.inspector.pace import Pace
from game.scenes.campaign.bests import BestsTable
from game.scenes.campaign.bouts import Challenges, take_dropped_challenge
from game.scenes.campaign.guide import FieldGuide
from game.scenes.campaign.nights import Nights
from game.scenes.loading import draw_chase, when_ready
from game.scenes.menu_scene import MenuScene
from game.scenes.new_game import NewHunt, NewSandbox
from game.scenes.scene import Host
from game.scenes.settings import Settings
from game.scenes.watching.menus import WatchMenu
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.menu import Row
from game.view.field import Field

COLUMN, ROW = 440, 48


def continue_row(app: Host, save: Save, label: str) -> Row:
    words = label.format_map(dict(save.campaign.progress))
    return Row(words, lambda: app.switch(lambda _: Nights(app, save.campaign, save)))


class Title(MenuScene):
    has_backdrop = True

    def __init__(self, app: Host, seed: int | None = None) -> None:
        super().__init__(app, "Skittish", [])
        self.seed = seed
        self.pace = Pace()
        self.clock = 0.0
        self.awake = False
        self.saves: list[Save] = []
        self.menu.rows = self._rows()
        if app.engine.ready:
            self._wake()

    def _wake(self) -> None:
        """A saved hunt is a world, so it too can be read only once the engine is ready."""
        focused = self.menu.focused.label if self.clock else None
        self.awake, self.saves = True, self.app.profile.saves.latest_first()
        self.menu.rows = self._rows()
        self.menu.index = next((n for n, row in enumerate(self.menu.rows) if row.label == focused), 0)
        self._begin_show()

    def _rows(self) -> list[Row]:
        app, seed = self.app, self.seed
        rows = [
            Row("Field guide", lambda: app.push(FieldGuide(app))),
            Row("Challenges", lambda: app.push(Challenges(app))),
            Row("Sandbox", lambda: app.push(NewSandbox(app, seed))),
            Row("Watch", lambda: app.push(WatchMenu(app, seed))),
            Row("Best hunts", lambda: app.push(BestsTable(app))),
            Row("Settings", lambda: app.push(Settings(app))),
            Row("Quit", app.quit),
        ]
        return [*self._hunt_rows(), *rows]

    def _hunt_rows(self) -> list[Row]:
        app, saves = self.app, self.saves
        if not self.awake and app.profile.saves.paths():
            return [
                Row("Continue", lambda: when_ready(app, lambda: self.menu.rows[0].accept())),
                Row("New hunt", lambda: when_ready(app, self._new_hunt)),
            ]
        new = Row("New hunt", self._new_hunt)
        if len(saves) == 1:
            moment = "night" if saves[0].campaign.running else "at dawn"
            return [continue_row(app, saves[0], f"Continue {moment} {{night}}"), new]
        if saves:
            choices = [continue_row(app, save, "Night {night}, {difficulty}, seed {seed}") for save in saves]
            choices.append(Row("Back", app.pop))
            return [Row("Continue", lambda: app.push(MenuScene(app, "Continue", choices))), new]
        return [new]

    def _new_hunt(self) -> None:
        self.app.push(NewHunt(self.app, self.seed, self.saves[-1] if self.saves else None))

    def _begin_show(self) -> None:
        self.world = sim.World(sim.preset("moor"), seed=self.seed, player=True)
        self.field = Field(self.world, self.app.audio, silent=True)
        self.field.camera.zoom(-1)

    def capture(self, event: pygame.Event) -> bool:
        return take_dropped_challenge(self.app, event)

    def back(self) -> None:
        self.menu.index = len(self.menu.rows) - 1

    def update(self, seconds: float) -> None:
        self.idle(seconds)

    def idle(self, seconds: float) -> None:
        if not self.awake and self.app.engine.ready:
            self._wake()
        self.clock += seconds
        if self.awake:
            self._show(seconds)

    def _show(self, seconds: float) -> None:
        self.pace.spend(seconds, self.world, self._play)
        self.field.update(seconds, self.app.preferences.reduced_motion)
        if self.world.extinct:
            self._begin_show()

    def _play(self, substeps: int) -> None:
        still = self.app.preferences.reduced_motion
        for _ in range(substeps):
            self.field.notice(self.world.substep(None if still else self.world.hunter_command("stalker")))

    def backdrop(self, canvas: Canvas) -> None:
        if self.awake:
            self.field.draw(canvas, canvas.surface.get_rect())
        else:  # A bar that no menu hides.
            canvas.surface.fill(theme.PANEL)
            canvas.bar(FRect(0, canvas.area.bottom - 6, canvas.area.width, 6), self.app.engine.shown, theme.GOLD)

    def draw(self, canvas: Canvas) -> None:
        column = FRect(40, 0, COLUMN, 254 + ROW * len(self.menu.rows)).move_to(centery=canvas.area.centery)
        canvas.panel(column, theme.GLASS, 30)
        canvas.icon("moon", (column.right - 58, column.top + 52), 52)
        canvas.heading(self.title, (column.centerx, column.top + 116), 92, fit=COLUMN - 50)
        tagline = "Hunt the flock. The flock evolves."
        canvas.text(tagline, (column.centerx, column.top + 192), 23, theme.GOLD, "center", fit=COLUMN - 50)
        rows = FRect(column.left + 50, column.top + 230, COLUMN - 100, ROW * len(self.menu.rows))
        self.menu.draw(canvas, rows, centred=True)
        if not self.awake:
            room = canvas.area.right - column.right
            draw_chase(self.app, canvas, (column.right + room / 2, canvas.area.centery), self.clock, room - 340)
