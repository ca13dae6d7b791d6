"""The live charts: numbers, the spread of each trait, taste in mates, and the founders' lines."""

import math
from collections.abc import Mapping

import numpy as np

from game.inspector.plot import FOOT, LEFT, Plot, round_up
from game.inspector.sheet import Sheet, percent, signed
from game.inspector.subject import LINE_COLOURS, Subject
from game.inspector.tint import OTHERS, trait_range
from game.ui import theme
from game.ui.marks import draw_mark
from sim.model.traits import traits_of
from sim.study.likings import WEIGHED
from sim.study.wording import trait_name

CAUSES = {
    "eaten": ("Eaten", theme.VERMILION),
    "starved": ("Starved", theme.YELLOW),
    "old_age": ("Old age", theme.SKY),
    "culled": ("Culled", theme.PURPLE),
}
FEATURES_SHOWN = 3
SMOOTHING = 24  # samples


def _minutes(subject: Subject) -> np.ndarray:
    return subject.history()["tick"] / subject.ticks_in_a_minute


def _counts(sheet: Sheet, subject: Subject, series: Mapping[str, tuple[str, theme.Colour]], height: float) -> None:
    history = subject.history()
    shown = {column: look for column, look in series.items() if history[column].any() or column in ("sheep", "eaten")}
    most = round_up(max(history[column].max() for column in shown))
    plot = Plot(sheet.canvas, sheet.take(height), _minutes(subject), (0, most))
    for column, (_, colour) in shown.items():
        plot.line(history[column], colour, alone=len(shown) == 1)
    sheet.legend([(f"{name} {history[column][-1]:,.0f}", colour) for column, (name, colour) in shown.items()], 2)


def draw_numbers(sheet: Sheet, subject: Subject) -> None:
    sheet.title("Population", "animals alive")
    _counts(sheet, subject, {"sheep": ("Sheep", theme.TEXT), "wolves": ("Other wolves", theme.ORANGE)}, 196)
    sheet.title("Deaths by cause", "sheep, so far")
    _counts(sheet, subject, CAUSES, 196)


def draw_spread(sheet: Sheet, subject: Subject) -> None:
    history, canvas, traits = subject.history(), sheet.canvas, traits_of(subject.world.config)
    sheet.title("What lambs inherit")
    kills = "each speck a kill" if history.kill_stride == 1 else f"the specks 1 kill in {history.kill_stride}"
    sheet.words(f"The line is the mean, the band the middle 80%, and {kills}.", 2, theme.MUTED)
    columns = 2 if len(traits) > 3 else 1
    rows = max(3, math.ceil(len(traits) / columns))
    crowded = rows > 3  # Then only the last row has a time axis.
    height = (sheet.left.height - FOOT * crowded) / rows
    for start in range(0, len(traits), columns):
        timed = not crowded or start + columns >= len(traits)
        row = sheet.take(height + FOOT * (crowded and timed))
        for column, trait in enumerate(traits[start : start + columns]):
            box = row.move_to(width=(row.width + 10) / columns - 10).move(column * (row.width + 10) / columns, 0)
            now = "" if np.isnan(history[trait][-1]) else f" {percent(history[trait][-1])}"
            canvas.text(trait_name(trait) + now, (box.left + LEFT, box.top + 15), 20, fit=box.width - LEFT)
            low, high = trait_range(trait)
            box = box.move_to(height=box.height - 28, bottom=box.bottom)
            plot = Plot(canvas, box, _minutes(subject), (low, high), "{:.0%}", timed=timed)
            plot.band(history[f"{trait} low"], history[f"{trait} high"], theme.SKY, 0.45)
            # A kill is marked at its victim's value where that is recorded, and otherwise along the foot.
            victims = np.nan_to_num(history.of_kills(trait), nan=low)
            plot.scatter(history.of_kills("tick") / subject.ticks_in_a_minute, victims)
            plot.line(history[trait], theme.TEXT, alone=True)


def draw_mates(sheet: Sheet, subject: Subject) -> None:
    merge, likings = subject.world.config.mating.merge, subject.history().likings()
    likings = dict(zip(likings, _smoothed(np.array(list(likings.values()))), strict=True))
    ranked = sorted((name for name in likings if abs(likings[name][-1]) > 0), key=lambda name: -likings[name][-1])
    if subject.world.extinct:
        sheet.words("The flock is gone.")
        return
    if merge not in WEIGHED or not ranked:
        sheet.title("Taste in mates")
        why = "no ewe has a liking yet" if merge in WEIGHED else f"mating.merge is {merge}, which weighs no feature"
        sheet.words(f"There is nothing to chart: {why}.", 3)
        return
    liked = [name for name in ranked if likings[name][-1] > 0][:FEATURES_SHOWN]
    disliked = [name for name in reversed(ranked) if likings[name][-1] < 0][:FEATURES_SHOWN]
    for title, names in (("Most liked in a mate", liked), ("Most disliked", disliked)):
        sheet.title(title, "weight, smoothed")
        plot = Plot(sheet.canvas, sheet.take(158), _minutes(subject), (-1, 1))
        looks = list(zip(names, LINE_COLOURS, strict=False))
        for name, colour in reversed(looks):
            plot.line(likings[name], colour)
        sheet.legend([(f"{signed(likings[name][-1])}  {name}", colour) for name, colour in looks], 1)
    sheet.words(f"Liking a gene means liking {WEIGHED[merge]}.", 1, theme.MUTED)


def _smoothed(series: np.ndarray) -> np.ndarray:
    """The mean of each row's latest samples, since a single kill can swing what every ewe likes."""
    known = ~np.isnan(series)
    sums, counts = np.cumsum([np.where(known, series, 0), known], axis=2)
    for totals in (sums, counts):
        totals[:, SMOOTHING:] -= totals[:, :-SMOOTHING].copy()
    return np.where(known, sums / np.maximum(counts, 1), np.nan)


def draw_lines(sheet: Sheet, subject: Subject) -> None:
    history, minutes, leading = subject.history(), _minutes(subject), subject.leading_lines()
    sheet.title("Whose line took over", "share of the flock")
    plot = Plot(sheet.canvas, sheet.take(300), minutes, (0, 1), "{:.0%}")
    floor = np.zeros(len(minutes))
    plot.band(floor, 1.0 * (history["sheep"] > 0), OTHERS, 0.45)
    names, marks = [], []
    for line, (colour, share) in sorted(leading.items()):
        plot.band(floor, floor + share, colour)
        widest, floor = int(share[: max(1, len(share) * 9 // 10)].argmax()), floor + share
        ((x, y),) = plot.points(minutes[[widest]], (floor - share / 2)[[widest]])
        if share[widest] > 0.15:
            names.append((str(line), (min(max(x, plot.well.left + 22), plot.well.right - 22), y)))
        else:  # There is no room for its name.
            marks.append(((x, y), colour))
    for at, colour in marks:
        sheet.canvas.dot(at, 10, theme.NIGHT)
        draw_mark(sheet.canvas, at, colour, 8)
    for name, at in names:
        sheet.canvas.text(name, at, 19, theme.NIGHT, "center", family="display", fit=42)
    entries = [(f"Ewe {line}: {share[-1]:.0%}", colour) for line, (colour, share) in leading.items()]
    sheet.legend([*entries, ("The rest", OTHERS)], 3)
    sheet.take(8)
    sheet.words(history.story_of_lines(subject.ticks_in_a_minute), 3)
    sheet.words("A line passes from mother to lamb.", 1, theme.MUTED)
