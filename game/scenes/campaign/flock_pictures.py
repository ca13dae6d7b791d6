"""A flock on a card: its figures as bars, and a line of sheep that stand for it."""

from collections.abc import Iterable, Mapping
from itertools import accumulate

from pygame import FRect

from game.ui import theme
from game.ui.canvas import Canvas
from game.view.portraits import draw_portrait
from sim.campaign.breeds import Breed
from sim.campaign.census import Census
from sim.campaign.openings import ANSWERS, label
from sim.model.tables.body_genes import BODY_GENE_TABLE
from sim.model.tables.habits import HABIT_TABLE
from sim.model.traits import TRAIT_TABLE

Traits = Mapping[str, float]
ROW = 29


def posture_at(flock: Traits, share: float) -> str:
    """What the sheep so far along a flock does on hearing a wolf, if they line up by their answers."""
    ends = accumulate(flock.get(habit, 0) for habit in ANSWERS)
    habit = next((habit for habit, end in zip(ANSWERS, ends, strict=True) if share < end), None)
    return shown_as(habit)


def shown_as(habit: str | None) -> str:
    behaviour = HABIT_TABLE[habit].behaviour if habit else "graze"
    return "crouch" if behaviour == "hide" else behaviour


def between(one: Traits, other: Traits, share: float) -> dict[str, float]:
    return {trait: value * share + one.get(trait, value) * (1 - share) for trait, value in other.items()}


def draw_bars(canvas: Canvas, box: FRect, title: str, traits: Iterable[str], now: Traits, before: Traits) -> None:
    """A notch marks where each was before."""
    canvas.text(title, (box.left, box.top + 12), 19, theme.MUTED, fit=box.width)
    for row, trait in enumerate(trait for trait in traits if trait in now):
        y = box.top + 42 + ROW * row
        canvas.text(label(trait), (box.left, y), 19, fit=78)
        bar = FRect(box.left + 84, y - 6, box.width - 144, 12)
        canvas.bar(bar, now[trait], TRAIT_TABLE[trait].colour)
        if trait in before:
            canvas.panel(FRect(bar.left + bar.width * before[trait] - 1.5, y - 11, 3, 22), theme.TEXT, 0)
        canvas.text(f"{now[trait]:.0%}", (box.right, y), 19, anchor="midright", fit=52)


def draw_figures(canvas: Canvas, box: FRect, now: Traits, before: Traits, when: str) -> None:
    half = box.move_to(width=box.width / 2 - 16)
    draw_bars(canvas, half, "Their bodies", BODY_GENE_TABLE, now, before)
    draw_bars(canvas, half.move_to(right=box.right), "When they hear you, they", ANSWERS, now, before)
    y = box.top + 42 + ROW * len(BODY_GENE_TABLE)
    canvas.panel(FRect(box.left + 84, y - 11, 3, 22), theme.TEXT, 0)
    canvas.text(when, (box.left + 96, y), 18, theme.MUTED, fit=half.width - 96)


def goal_line(goal: Breed, flock: Census) -> str:
    figures = ", ".join(f"{mark} (now {mark.of(flock.mean) or 0:.0%})" for mark in goal.marks)
    return f"Goal, {goal.goal}: {figures}. {'Keep it so until the last night.' if goal.fits(flock) else goal.hint}"


class Lineup:
    """A few sheep that turn, little by little, into whatever flock they are shown."""

    PULL = 0.25

    def __init__(self, flock: Census, count: int) -> None:
        self.count, self._turn = count, 0
        self.sheep = self._standing_for(flock)
        self.postures = [posture_at(flock.mean, (n + 0.5) / count) for n in range(count)]

    def _standing_for(self, flock: Census) -> list[Traits]:
        if not flock.count:
            return []
        ranked = [flock.portraits[int((n + 0.5) * len(flock.portraits) / self.count)] for n in range(self.count)]
        return [{**flock.mean, "wool": one.get("wool", 1), "ram": n % 3 == 1} for n, one in enumerate(ranked)]

    def approach(self, flock: Census) -> None:
        """One sheep at a time, since each new picture takes a good part of a frame."""
        if self.sheep and (wanted := self._standing_for(flock)):
            n = self._turn = (self._turn + 1) % self.count
            self.sheep[n] = between(self.sheep[n], wanted[n], self.PULL)
            self.postures[n] = posture_at(flock.mean, (n + 0.5) / self.count)

    def draw(self, canvas: Canvas, box: FRect, size: float) -> None:
        for n, traits in enumerate(self.sheep):
            feet = box.left + box.width * (n + 0.5) / self.count, box.centery + 0.72 * size
            draw_portrait(canvas, feet, size, traits, self.postures[n])
