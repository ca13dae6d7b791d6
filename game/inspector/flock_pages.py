"""The live charts: numbers, the spread of each trait, taste in mates, and the founders' lines."""

import math
from collections.abc import Mapping

import numpy as np

from game.inspector.plot import FOOT, Plot, round_span, round_up
from game.inspector.sheet import ROW, TITLE, Sheet, percent, signed
from game.inspector.subject import LINE_COLOURS, Subject
from game.inspector.tint import OTHERS, trait_range
from game.ui import theme
from game.ui.marks import draw_mark
from sim.model.config import Merge
from sim.model.genome import TASTE_FOR_VICTIMS
from sim.model.traits import traits_of
from sim.study.history import History
from sim.study.likings import WEIGHED, tastes_in_use
from sim.study.wording import figure, largest, trait_name

CAUSES = {
    "eaten": ("Eaten", theme.VERMILION),
    "starved": ("Starved", theme.YELLOW),
    "old_age": ("Old age", theme.SKY),
    "culled": ("Culled", theme.PURPLE),
}
FEATURES_SHOWN = 3
TRAITS_SHOWN = 6
MEMORIES = "These follow what sheep remember of kills. They do not show taste evolving."
DRIFT = "A line passes from mother to lamb. Chance ends lines too, so this alone does not show selection."
SMOOTHING = 24  # samples


def _counts(sheet: Sheet, history: History, series: Mapping[str, tuple[str, theme.Colour]], height: float) -> None:
    shown = {column: look for column, look in series.items() if history[column].any() or column in ("sheep", "eaten")}
    most = round_up(max(history[column].max() for column in shown))
    plot = Plot(sheet.canvas, sheet.take(height), history["tick"], (0, most))
    for column, (_, colour) in shown.items():
        plot.line(history[column], colour, alone=len(shown) == 1)
    sheet.legend([(f"{name} {history[column][-1]:,.0f}", colour) for column, (name, colour) in shown.items()], 2)


def draw_numbers(sheet: Sheet, subject: Subject) -> None:
    history = subject.history()
    if subject.world.extinct:
        sheet.words(f"The flock died out: {history.last_days()}.")
    height = (sheet.left.height - (2 * TITLE + 3 * ROW) * sheet.zoom) / 2
    sheet.title("Population", "animals alive")
    _counts(sheet, history, {"sheep": ("Sheep", theme.TEXT), "wolves": ("Other wolves", theme.ORANGE)}, height)
    sheet.title("Deaths by cause", "sheep, so far")
    _counts(sheet, history, CAUSES, height)


def draw_spread(sheet: Sheet, subject: Subject) -> None:
    history, canvas, every = subject.history(), sheet.canvas, traits_of(subject.world.config)
    ranges = {trait: float(np.ptp(known)) for trait in every if len(known := history[trait][~np.isnan(history[trait])])}
    traits = largest(ranges, TRAITS_SHOWN if sheet.zoom == 1 else TRAITS_SHOWN - 2)
    sheet.title("What lambs inherit", f"{len(traits)} that moved most" * (len(traits) < len(every)))
    kills = "each speck a victim" if history.kill_stride == 1 else f"the specks 1 victim in {history.kill_stride}"
    sheet.words(f"The line is the mean, the band the middle 80%, and {kills}.", theme.MUTED, 19)
    columns = 2 if len(traits) > 3 else 1
    height = (sheet.left.height - FOOT) / max(2, math.ceil(len(traits) / columns))
    for start in range(0, len(traits), columns):
        timed = start + columns >= len(traits)
        row = sheet.take(height + FOOT * timed)
        for column, trait in enumerate(traits[start : start + columns]):
            box = row.move_to(width=(row.width + 10) / columns - 10).move(column * (row.width + 10) / columns, 0)
            now = "" if np.isnan(history[trait][-1]) else f" {percent(history[trait][-1])}"
            canvas.text(trait_name(trait) + now, (box.left, box.top + 24), 20, fit=box.width)
            box = box.move_to(height=box.height - 46, bottom=box.bottom)
            plot = Plot(canvas, box, history["tick"], trait_range(trait), "{:.0%}", timed=timed)
            plot.band(history[f"{trait} low"], history[f"{trait} high"], theme.SKY, 0.45)
            plot.scatter(history.of_kills("tick"), history.of_kills(trait))
            plot.line(history[trait], theme.TEXT, alone=True)


def draw_mates(sheet: Sheet, subject: Subject) -> None:
    config, history = subject.world.config, subject.history()
    merge, genes = config.mating.merge, [gene for gene in tastes_in_use(config) if gene in history.columns]
    if merge not in WEIGHED:
        why = "mates are taken at random" if merge == Merge.RANDOM else f"{merge} weighs no one feature"
        sheet.title("Taste in mates")
        sheet.words(f"In this flock {why}, so there is nothing to chart.")
    elif genes:
        _draw_genes_of_taste(sheet, history, genes)
    else:
        remembered = merge in (Merge.VICTIM_LIKENESS, Merge.VICTIM_RESEMBLANCE)
        sheet.words(MEMORIES if remembered else f"Inherited weights. Liking a gene means liking {WEIGHED[merge]}.")
        _draw_likings(sheet, history)


def _draw_genes_of_taste(sheet: Sheet, history: History, genes: list[str]) -> None:
    sheet.title("Inherited taste", "the flock’s mean gene")
    if genes == [TASTE_FOR_VICTIMS]:
        meaning = "Below 0, a ewe shuns rams who look like the victims that she saw. Above 0, she likes them."
    else:
        meaning = "Above 0, a ewe likes rams with more of it: lighter wool, or longer legs. Below 0, she likes less."
    sheet.words(meaning)
    looks = list(zip(genes, LINE_COLOURS, strict=False))
    most = max(1, round_span([history[gene] for gene in genes])[1])
    room = sheet.take(sheet.left.height - ROW * sheet.zoom * len(looks))
    plot = Plot(sheet.canvas, room, history["tick"], (-most, most), "{:z.1f}")
    for gene, colour in looks:
        plot.line(history[gene], colour, alone=len(looks) == 1)
    sheet.legend([(f"{gene.capitalize()} {figure(history[gene][-1], '{:z.1f}')}", hue) for gene, hue in looks], 1)


def _draw_likings(sheet: Sheet, history: History) -> None:
    likings = history.likings()
    likings = dict(zip(likings, _smoothed(np.array(list(likings.values()))), strict=True))
    ranked = sorted((name for name in likings if abs(likings[name][-1]) > 0), key=lambda name: -likings[name][-1])
    if not ranked:
        sheet.words("No living sheep has a liking, so there is nothing to chart.")
        return
    count = FEATURES_SHOWN if sheet.zoom == 1 else FEATURES_SHOWN - 1
    liked = [name for name in ranked if likings[name][-1] > 0][:count]
    disliked = [name for name in reversed(ranked) if likings[name][-1] < 0][:count]
    height = sheet.left.height / 2 - (TITLE + count * ROW) * sheet.zoom
    for title, names in (("Most liked in a mate", liked), ("Most disliked", disliked)):
        sheet.title(title, "weight, smoothed")
        plot = Plot(sheet.canvas, sheet.take(height), history["tick"], (-1, 1))
        looks = list(zip(names, LINE_COLOURS, strict=False))
        for name, colour in reversed(looks):
            plot.line(likings[name], colour)
        sheet.legend([(f"{signed(likings[name][-1])}  {name}", colour) for name, colour in looks], 1)


def _smoothed(series: np.ndarray) -> np.ndarray:
    """The mean of each row's latest samples, since a single kill can swing what every sheep likes."""
    known = ~np.isnan(series)
    sums, counts = np.cumsum([np.where(known, series, 0), known], axis=2)
    for totals in (sums, counts):
        totals[:, SMOOTHING:] -= totals[:, :-SMOOTHING].copy()
    return np.where(known, sums / np.maximum(counts, 1), np.nan)


def draw_lines(sheet: Sheet, subject: Subject) -> None:
    history, leading = subject.history(), subject.leading_lines()
    ticks, story = history["tick"], history.story_of_lines()
    sheet.title("Whose line took over", "share of the flock")
    beneath = 3 * ROW * sheet.zoom + 8 + sheet.height_of(story) + sheet.height_of(DRIFT, 19)
    plot = Plot(sheet.canvas, sheet.take(sheet.left.height - beneath), ticks, (0, 1), "{:.0%}")
    floor = np.zeros(len(ticks))
    plot.band(floor, 1.0 * (history["sheep"] > 0), OTHERS, 0.45)
    names, marks = [], []
    for line, (colour, share) in sorted(leading.items()):
        plot.band(floor, floor + share, colour)
        widest, floor = int(share[: max(1, len(share) * 9 // 10)].argmax()), floor + share
        ((x, y),) = plot.points(ticks[[widest]], (floor - share / 2)[[widest]])
        if share[widest] > 0.15:
            names.append((str(line), (min(max(x, plot.well.left + 22), plot.well.right - 22), y)))
        else:  # There is no room for its name.
            marks.append(((x, y), colour))
    for at, colour in marks:
        sheet.canvas.dot(at, 10, theme.NIGHT)
        draw_mark(sheet.canvas, at, colour, 8)
    for name, at in names:
        sheet.canvas.text(name, at, 19, theme.NIGHT, "center", family="display", fit=60)
    entries = [(f"Line {line}: {share[-1]:.0%}", colour) for line, (colour, share) in leading.items()]
    sheet.legend([*entries, ("The rest", OTHERS)], 3)
    sheet.take(8)
    sheet.words(story)
    sheet.words(DRIFT, theme.MUTED, 19)
