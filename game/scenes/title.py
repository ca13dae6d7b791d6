"""The title screen, over a live flock and a scripted wolf."""

import pygame
from pygame import FRect

import sim
from game.files.saves import Save
from game.inspector.pace import Pace
from game.scenes.campaign.bests import BestsTable
from game.scenes.campaign.bouts import Challenges, take_dropped_challenge
from game.scenes.campaign.guide import FieldGuide
from game.scenes.campaign.nights import Nights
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
        saves = app.profile.saves.latest_first()
        rows = [
            Row("New hunt", lambda: app.push(NewHunt(app, seed, saves[-1] if saves else None))),
            Row("Field guide", lambda: app.push(FieldGuide(app))),
            Row("Challenges", lambda: app.push(Challenges(app))),
            Row("Sandbox", lambda: app.push(NewSandbox(app, seed))),
            Row("Watch", lambda: app.push(WatchMenu(app, seed))),
            Row("Best hunts", lambda: app.push(BestsTable(app))),
            Row("Settings", lambda: app.push(Settings(app))),
            Row("Quit", app.quit),
        ]
        if len(saves) == 1:
            rows.insert(
                0,
                continue_row(
                    app, saves[0], f"Continue {'night' if saves[0].campaign.running else 'at dawn'} {{night}}"
                ),
            )
        elif saves:
            choices = [continue_row(app, save, "Night {night}, {difficulty}, seed {seed}") for save in saves]
            choices.append(Row("Back", app.pop))
            rows.insert(0, Row("Continue", lambda: app.push(MenuScene(app, "Continue", choices))))
        super().__init__(app, "Skittish", rows)
        self.seed = seed
        self.pace = Pace()
        self._begin_show()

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
        self.pace.spend(seconds, self.world, self._play)
        self.field.update(seconds, self.app.preferences.reduced_motion)
        if self.world.extinct:
            self._begin_show()

    def _play(self, substeps: int) -> None:
        still = self.app.preferences.reduced_motion
        for _ in range(substeps):
            self.field.notice(self.world.substep(None if still else self.world.hunter_command("stalker")))

    def backdrop(self, canvas: Canvas) -> None:
        self.field.draw(canvas, canvas.surface.get_rect())

    def draw(self, canvas: Canvas) -> None:
        column = FRect(40, 0, COLUMN, 254 + ROW * len(self.menu.rows)).move_to(centery=canvas.area.centery)
        canvas.panel(column, theme.GLASS, 30)
        canvas.icon("moon", (column.right - 58, column.top + 52), 52)
        canvas.heading(self.title, (column.centerx, column.top + 116), 92, fit=COLUMN - 50)
        tagline = "Hunt the flock. The flock evolves."
        canvas.text(tagline, (column.centerx, column.top + 192), 23, theme.GOLD, "center", fit=COLUMN - 50)
        rows = FRect(column.left + 50, column.top + 230, COLUMN - 100, ROW * len(self.menu.rows))
        self.menu.draw(canvas, rows, centred=True)
