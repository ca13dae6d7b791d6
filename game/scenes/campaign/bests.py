"""The table of best hunts."""

from game.scenes.menu_scene import MenuScene
from game.scenes.scene import Host
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.menu import Row

COLUMNS = ("Score", "Dawns", "Difficulty", "Seed", "Date")


class BestsTable(MenuScene):
    width = 900

    def __init__(self, app: Host) -> None:
        super().__init__(app, "Best hunts", [Row("Back", app.pop)], horizontal=True)
        self.hunts = app.profile.bests.hunts

    def draw(self, canvas: Canvas) -> None:
        hunts = self.hunts
        room = self.draw_card(canvas, 230 + 44 * max(1, len(hunts)))
        table = [(f"{best.score:,}", best.dawns, best.difficulty.title(), best.seed, best.day) for best in hunts]
        pitch = room.width / len(COLUMNS)
        for down, row in enumerate([COLUMNS, *table] if hunts else []):
            colour = (theme.MUTED, theme.GOLD, theme.TEXT)[min(down, 2)]
            for across, entry in enumerate(row):
                at = (room.left + pitch * (across + 0.5), room.top + 20 + 44 * down)
                canvas.text(str(entry), at, 22, colour, "center", fit=pitch - 10)
        if not hunts:
            canvas.text("None yet. Finish a hunt, win or lose.", (room.centerx, room.top + 36), 22, anchor="center")
        self.draw_buttons(canvas, room)
