"""Choosing a hunt or a sandbox, and the seed that anyone else can use to get the same one."""

import secrets
from collections.abc import Sequence
from functools import partial

import pygame

import sim
from game.files.saves import Save
from game.scenes.campaign.nights import Nights
from game.scenes.menu_scene import MenuScene
from game.scenes.notice import Notice
from game.scenes.sandbox import Sandbox
from game.scenes.scene import Host
from game.ui.menu import Row, choice
from sim.campaign import lands, rules
from sim.campaign.breeds import BREEDS, GOALS, Breed
from sim.campaign.nights import Campaign
from sim.model.config import MAX_SEED

SEED_DIGITS = 9
PRESETS = {
    "moor": "The game’s own world, with every move open to you.",
    "meadow": "Open grass, where sheep can only run.",
    "paper": "The world of Ashley and others (2019), with you among its wolves.",
    "poster": "The paper’s world, with compass moves.",
}


def seed_or_random(seed: int | None = None) -> int:
    """A random one is short enough to tell a friend."""
    return secrets.randbelow(100_000) if seed is None else seed


class SeededMenu(MenuScene):
    """A menu whose last two rows are a seed, which can be typed, and Back."""

    takes_typing = True

    def __init__(self, app: Host, title: str, rows: Sequence[Row], seed: int | None) -> None:
        self.seed = seed_or_random(seed)
        self.typing = False
        hint = "Type a number, or choose this row for a random one. The same seed gives a friend the same flock."
        self.seed_row = Row("Seed", self._roll, lambda: str(self.seed), self._step, hint)
        super().__init__(app, title, [*rows, self.seed_row, Row("Back", app.pop)])

    def _roll(self) -> None:
        self.seed, self.typing = seed_or_random(), False

    def _step(self, step: int) -> None:
        self.seed = max(0, min(self.seed + step, MAX_SEED))

    def capture(self, event: pygame.Event) -> bool:
        if event.type != pygame.KEYDOWN:
            return False
        if event.scancode == pygame.KSCAN_BACKSPACE:
            self.seed //= 10
        elif event.unicode.isdecimal():
            self.seed = int((str(self.seed) * self.typing + event.unicode)[:SEED_DIGITS])
        elif self.typing and event.scancode in (pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER):
            self.typing, self.menu.index = False, 0  # Enter ends the number, where it would otherwise roll another
            return True
        else:
            self.typing = self.typing and event.scancode in (pygame.KSCAN_LSHIFT, pygame.KSCAN_RSHIFT)
            return False
        self.typing, self.menu.index = True, self.menu.rows.index(self.seed_row)
        return True


class NewHunt(SeededMenu):
    def __init__(self, app: Host, seed: int | None, replacing: Save | None) -> None:
        self.replacing = replacing
        self.difficulty: rules.DifficultyName = "normal"
        self.guide = app.profile.guide
        self.land, self.goal = lands.MOOR, self.guide.next_goal
        task = f"Eat to live, and see {rules.NIGHTS} dawns. The flock will learn whatever you do, so keep changing."
        rows = [
            Row("Start", self._ask, hint=task),
            choice("Goal", [*GOALS, None], lambda: self.goal, partial(setattr, self, "goal"), self._aim, self._way),
            choice("Land", lands.ROWS, lambda: self.land, partial(setattr, self, "land"), self._place, self._nature),
            choice(
                "Difficulty", list(rules.DIFFICULTIES), lambda: self.difficulty, self._choose, str.title, self._needs
            ),
        ]
        super().__init__(app, "New hunt", rows, seed)

    def _choose(self, difficulty: rules.DifficultyName) -> None:
        self.difficulty = difficulty

    def _aim(self, goal: Breed | None) -> str:
        return f"{goal.goal.capitalize()}{' (done)' * (goal.name in self.guide.goals_met)}" if goal else "Only to live"

    def _way(self) -> str:
        if not self.goal:
            return "Whatever you breed still goes in the field guide."
        opens = "".join(f" Win with it to open {land.name.lower()}." for land in lands.opened_by(self.goal.name))
        return f"{self.goal.hint}{opens}"

    def _place(self, land: lands.Land) -> str:
        return land.name + " (closed)" * (not self.guide.is_open(land))

    def _nature(self) -> str:
        if self.guide.is_open(self.land) or not self.land.opened_by:
            return self.land.nature
        return f"{self.land.nature} Meet the goal of {BREEDS[self.land.opened_by].goal} to open it."

    def _needs(self) -> str:
        difficulty = rules.DIFFICULTIES[self.difficulty]
        first, last = difficulty.appetite(1), difficulty.appetite(rules.NIGHTS)
        return (
            f"You need {first:.0f} sheep on the first night and {last:.0f} on the last. "
            f"Score ×{difficulty.score_factor:g}. The sheep are the same on every difficulty."
        )

    def _ask(self) -> None:
        start = partial(self.app.switch, self._start)
        if not self.guide.is_open(self.land):
            self.app.push(Notice(self.app, f"{self.land.name}: closed", self._nature()))
            return
        if self.goal and not self.land.allows(self.goal):
            self.app.push(Notice(self.app, "Not on this land", f"{self.land.nature} Choose another goal or land."))
            return
        if not self.replacing:
            start()
            return
        saved = self.replacing.campaign.progress
        message = (
            f"It has reached night {saved.night}, with {saved.score:,} points (seed {saved.seed}). "
            f"A copy will be kept in {self.app.profile.saves.replaced}."
        )
        question = Notice(
            self.app, "Replace your saved hunt?", message, [Row("Replace it", start), Row("Keep it", self.app.pop)]
        )
        question.menu.index = 1  # So that one Enter too many loses nothing.
        self.app.push(question)

    def _start(self, app: Host) -> Nights:
        campaign = Campaign.begin(self.seed, self.difficulty, self.land, self.goal.name if self.goal else None)
        return Nights(app, campaign, app.profile.saves.begin(campaign, self.replacing))


class NewSandbox(SeededMenu):
    def __init__(self, app: Host, seed: int | None) -> None:
        self.preset = "moor"
        rows = [
            Row("Start", lambda: app.switch(self._start), hint="No hunger and no clock. Pause to change the rules."),
            choice("World", list(PRESETS), lambda: self.preset, self._choose, str.title, lambda: PRESETS[self.preset]),
        ]
        super().__init__(app, "Sandbox", rows, seed)

    def _choose(self, preset: str) -> None:
        self.preset = preset

    def _start(self, app: Host) -> Sandbox:
        return Sandbox(app, sim.World(sim.preset(self.preset), seed=self.seed, player=True))
