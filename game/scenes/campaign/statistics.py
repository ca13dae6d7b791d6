"""The ending's second page: each season against its controls, and the flock against its founders."""

from functools import partial

from pygame import FRect

import sim
from game.scenes.campaign.flock_pictures import draw_figures
from game.scenes.campaign.meadow_dawn import MeadowDawnCard
from game.scenes.menu_scene import MenuScene
from game.scenes.notice import Notice
from game.scenes.scene import Host
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.menu import Row
from sim import shadow
from sim.campaign.nights import Campaign
from sim.campaign.progress import PastSeason
from sim.campaign.season import CONTROLS
from sim.replay import library

SEASONS_SHOWN = 5
COLUMNS = {"Night": 70, "You ate": 90, "Your pack": 570, "Before": 80, "After": 70, "Controls": 110, "Cause": 150}
METHOD = (
    "Before, after and controls are catches in a minute by one wolf that hunts as your pack did. "
    f"Each season has {CONTROLS} control flocks, which lose as many sheep, but at random. "
    "Bodies and habits can also drift by chance."
)


def cells(season: PastSeason, being_tested: bool) -> list[str]:
    start, verdict = [str(season.night), str(season.caught), season.habits], season.verdict
    if not (verdict and verdict.controls):
        return [*start, "", "", "", "Testing…" if being_tested else "Not tested"]
    catches = [control.catches for control in verdict.controls]
    figures = [f"{verdict.before:.0f}", f"{verdict.after:.0f}", f"{min(catches):.0f} to {max(catches):.0f}"]
    return [*start, *figures, "Your pack" if verdict.learned else "May be chance"]


class Statistics(MenuScene):
    width = 1200

    def __init__(self, app: Host, campaign: Campaign) -> None:
        rows = [Row("Back", app.pop)]
        if known := campaign.known_shadow:
            rows.append(Row("Save your shadow", partial(self._save_shadow, known)))
        if (meadow := campaign.progress.meadow) and (dawn := meadow.dawn):
            rows.append(Row(f"Dawn {dawn.night}", lambda: app.push(MeadowDawnCard(app, dawn, meadow.eaten_by_night))))
        super().__init__(app, "Season by season", rows, horizontal=True)
        self.campaign = campaign

    def _save_shadow(self, hunter: sim.Hunter) -> None:
        profile = self.app.profile
        with profile.folder.reporting("Your shadow could not be saved."), profile.folder.locked(profile.exports):
            shadow.save(hunter, path := library.unused_path(profile.exports, "you", shadow.SUFFIX))
            words = f"It is a wolf that hunts as you did. Give it to skittish watch --hunter.\n{path}"
            self.app.push(Notice(self.app, "Your shadow is saved", words))

    def draw(self, canvas: Canvas) -> None:
        room, progress = self.draw_card(canvas, 696), self.campaign.progress
        seasons = progress.seasons[-SEASONS_SHOWN:]
        table = [(list(COLUMNS), theme.MUTED)]
        being_tested = [past.night for past, _ in self.campaign.unjudged()]
        for one in seasons:
            colour = theme.GOLD if one.verdict and one.verdict.learned else theme.TEXT
            table.append((cells(one, one.night in being_tested), colour))
        for down, (row, colour) in enumerate(table if seasons else []):
            x, y = room.left, room.top + 14 + 44 * down
            for entry, width in zip(row, COLUMNS.values(), strict=True):
                canvas.text(entry, (x, y), 19, colour, fit=width - 14)
                x += width
        if not seasons:
            canvas.text("No season has passed.", (room.centerx, room.top + 120), 22, anchor="center")
        figures = FRect(room.left, room.top + 290, 620, 180)
        draw_figures(canvas, figures, self.campaign.flock.mean, progress.founders.mean, "the founders")
        method = figures.move_to(left=figures.right + 36, width=room.right - figures.right - 36)
        canvas.paragraph(METHOD, method, 19, theme.MUTED)
        gifts = f"Gifts: {', '.join(progress.gifts) or 'none'}."
        canvas.text(gifts, (room.centerx, figures.bottom + 30), 20, anchor="center", fit=room.width)
        self.draw_buttons(canvas, room)
