"""The ending, which shows the breed that the player made. Its statistics are one page deeper."""

import math
import random
from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.scenes.campaign.bouts import play_rematch, set_challenge
from game.scenes.campaign.flock_pictures import Lineup, between, shown_as
from game.scenes.campaign.statistics import Statistics
from game.scenes.menu_scene import MenuScene
from game.scenes.scene import Host
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.menu import Row
from game.view.portraits import draw_portrait
from sim.campaign import lands, rules
from sim.campaign.breeds import breeds_of
from sim.campaign.nights import Campaign
from sim.campaign.openings import main_answer, opening
from sim.campaign.progress import Stage
from sim.study.wording import listed

MORPH_WAIT, MORPH_SECONDS = 0.5, 2.5
SPARKLES = 26
REMATCH = "Hunt the founders, then the flock that you bred, and feel the difference."
CHALLENGE = "Set a mark against this flock, and save it for a friend to beat."


class Ending(MenuScene):
    width = 1200
    interrupts_play = True

    def __init__(
        self, app: Host, campaign: Campaign, place: int | None, again: Callable[[], None], hunt_on: Callable[[], None]
    ) -> None:
        progress = campaign.progress
        rows = [
            Row("Statistics", lambda: app.push(Statistics(app, campaign)), hint="Season by season, against chance.")
        ]
        if progress.seasons and not campaign.world.extinct:
            rows.append(Row("Then and now", partial(play_rematch, app, campaign), hint=REMATCH))
            rows.append(Row("Challenge", partial(set_challenge, app, campaign), hint=CHALLENGE))
        if campaign.lost:
            title = "You starved" if progress.stage is Stage.STARVED else "The flock is gone"
            title = (
                f"You won, and lasted {campaign.dawns} dawns" if campaign.won else f"{title} on night {progress.night}"
            )
            rows.insert(0, Row("Try again", again, hint="From the first night, with the same seed and goal."))
        else:
            title = f"You saw all {rules.NIGHTS} dawns"
            rows.insert(
                0,
                Row(
                    "Next hunt",
                    again,
                    hint="New founders. A goal that you have met gives way to the next, on its land.",
                ),
            )
            rows.append(Row("Hunt on", hunt_on, hint="The nights go on, and your hunger grows."))
            app.audio.play("win")
        super().__init__(app, title, [*rows, Row("Title", app.go_home)], horizontal=True)
        self.campaign, self.clock = campaign, 0.0
        self.flock = campaign.flock if campaign.flock.count else progress.founders
        self.breeds = breeds_of(self.flock) if progress.seasons else []
        self.sides = Lineup(self.flock, 4)
        rank = f" (number {place} in your bests)" if place else ""
        facts = (f"Score {progress.score:,}{rank}", f"{progress.eaten} eaten", campaign.land.name)
        self.summary = "   ·   ".join((*facts, progress.difficulty.title(), f"Seed {progress.seed}"))

    def back(self) -> None:
        self.menu.index = len(self.menu.rows) - 1

    def update(self, seconds: float) -> None:
        self.clock += seconds

    def _naming(self) -> tuple[str, str]:
        generations = sum(season.generations for season in self.campaign.progress.seasons)
        if self.flock is self.campaign.progress.founders:
            return "The founders", "The flock as you first met it."
        if not self.breeds:
            return "Common sheep", "They are of no breed that the field guide knows."
        first, *others = self.breeds
        also = f" It is also {listed([breed.name for breed in others])}." if others else ""
        return f"The {first.name.title()}", f"{first.nature} {generations} generations in the making.{also}"

    def _closing_lines(self) -> list[str]:
        campaign, progress, lines = self.campaign, self.campaign.progress, []
        if (goal := campaign.goal) and campaign.goal_met:
            opened = "".join(f" It opens {land.name.lower()}." for land in lands.opened_by(goal.name))
            lines.append(f"Goal met: {goal.goal}!{opened}")
        elif goal and campaign.won:
            lines.append(f"You missed your goal of {goal.goal}. {goal.hint}")
        if progress.stage is Stage.STARVED and not campaign.won:
            lines.append(opening(self.flock.mean, campaign.world.config.player.moves))
        elif campaign.won:
            for_the_goal = campaign.difficulty.points(rules.GOAL_POINTS * campaign.goal_met)
            parts = {"the win": progress.win_points, "your goal": for_the_goal}
            leaders = f"{progress.leaders_caught} leader{'s' * (progress.leaders_caught > 1)}"
            parts[leaders] = progress.leaders_caught * campaign.difficulty.points(rules.LEADER_POINTS)
            parts = {"sheep and dawns": progress.score - sum(parts.values())} | parts
            lines.append(listed([f"{points:,} for {name}" for name, points in parts.items() if points > 0]))
        return lines

    def _draw_sparkles(self, canvas: Canvas, box: FRect) -> None:
        dice, clock = random.Random(0), 0 if self.app.preferences.reduced_motion else self.clock
        for n in range(SPARKLES):
            across, down, size = dice.random(), dice.random() + 0.08 * clock, dice.choice((16, 22, 30))
            at = box.left + box.width * across, box.top + box.height * (down % 1)
            canvas.icon("star" if n % 2 else "sparkle", at, round(size * math.sin(math.pi * (down % 1)) ** 0.5) + 1)

    def draw(self, canvas: Canvas) -> None:
        room = self.draw_card(canvas, 696)
        pen = room.move_to(height=322)
        canvas.panel(pen, theme.PASTURE)
        if self.campaign.won:
            self._draw_sparkles(canvas, pen.inflate(-50, -50))
        name, nature = self._naming()
        canvas.heading(name, (pen.centerx, pen.top + 44), 56, fit=pen.width - 40)
        share = min(max((self.clock - MORPH_WAIT) / MORPH_SECONDS, 0), 1)
        traits = between(self.campaign.progress.founders.mean, self.flock.mean, share)
        posture = self.breeds[0].posture if self.breeds else shown_as(main_answer(self.flock.mean))
        draw_portrait(canvas, (pen.centerx, pen.bottom - 24), 156, traits, posture if share == 1 else "")
        for across, sheep, pose in zip((-440, -260, 260, 440), self.sides.sheep, self.sides.postures, strict=True):
            draw_portrait(canvas, (pen.centerx + across, pen.bottom - 44), 92, sheep, pose, left=across > 0)
        canvas.paragraph(nature, FRect(room.left, pen.bottom + 8, room.width, 58), 23, theme.GOLD, centred=True)
        for row, line in enumerate(self._closing_lines()):
            canvas.text(line, (room.centerx, pen.bottom + 84 + 32 * row), 21, anchor="center", fit=room.width)
        canvas.text(self.summary, (room.centerx, pen.bottom + 156), 20, theme.MUTED, "center", fit=room.width)
        self.draw_buttons(canvas, room)
