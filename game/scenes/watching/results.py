"""Beneath and beside a field: the round's chart, the average sheep, and the average sheep of every rerun."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from pygame import FRect

from game.inspector.plot import Plot, round_span, round_up
from game.ui import theme
from game.ui.canvas import Canvas, Point
from game.ui.marks import draw_mark
from game.view.portraits import draw_portrait
from sim.study.comparison import Pair
from sim.study.contest import Contest
from sim.study.measures import Measure

HEADING = 34
MARKS = (theme.YELLOW, theme.SKY, theme.VERMILION)  # Where a chart has several lines, each needs a shape.


def charted(contest: Contest) -> Sequence[Measure]:
    """The round's own choice, or else what its caption speaks of."""
    comparison, named = contest.comparison, (*contest.caption().claims, *contest.found())
    spoken_of = [measure for name in named for measure in comparison.tested if measure.name == name]
    return comparison.charted or (spoken_of or comparison.tested)[:1]


def draw_chart(canvas: Canvas, contest: Contest, side: int, box: FRect) -> None:
    """Both sides' charts have the same axes."""
    heading, room = box.move_to(height=HEADING), box.move_to(height=box.height - HEADING, bottom=box.bottom)
    ticks, length = np.array(contest.shown.ticks), contest.comparison.ticks
    if contest.comparison.is_tally and not contest.meddled:
        alive, count = np.array([contest.alive(side, tick) for tick in ticks.tolist()]), len(contest.reruns)
        tally = f"{contest.alive(side, contest.shown.tick)} of {count} flocks alive"
        canvas.text(tally, heading.midleft, 24, family="display", fit=heading.width)
        length = min(length, max(round(round_up(ticks[-1])), 2000))
        Plot(canvas, room, ticks, (0, count), until=length).line(alive, theme.GOLD, alone=True, width=5)
        return
    measures, now = charted(contest), contest.shown.gauges[side].by_name()
    colours = MARKS if len(measures) > 1 else [measures[0].colour]
    span = measures[0].span or round_span([contest.lines(either, measures[0].name) for either in range(2)])
    plot = Plot(canvas, room, ticks, span, measures[0].form, until=length)
    lines = [contest.lines(side, measure.name) for measure in measures]
    lengths = [len(measure.noun) + 8 for measure in measures]
    shares = [length / sum(lengths) for length in lengths]
    for line, colour in zip(lines, colours, strict=False):
        if len(measures) < len(MARKS) or colour is colours[1]:  # More would be a tangle.
            plot.faint_lines(line[1:], colour)
    for place, (measure, (shown, *_), colour) in enumerate(zip(measures, lines, colours, strict=False)):
        plot.line(shown, colour, alone=len(measures) == 1, width=5)
        slot = heading.move_to(
            width=heading.width * shares[place], left=heading.left + heading.width * sum(shares[:place])
        )
        words = f"{measure.noun.capitalize()} {measure.show(now[measure.name])}"
        if len(measures) == 1:
            canvas.text(words, slot.midleft, 24, colour, family="display", fit=slot.width)
        else:
            draw_mark(canvas, (slot.left + 8, slot.centery), colour)
            canvas.text(words, (slot.left + 20, slot.centery), 19, colour, fit=slot.width - 24)


def draw_average(canvas: Canvas, sheep: np.ndarray, genes: Sequence[str], box: FRect) -> None:
    canvas.panel(box, theme.PASTURE, 10)
    canvas.text("Average", (box.centerx, box.top + 18), 19, anchor="center", fit=box.width - 8)
    if len(sheep):
        means = {gene: float(sheep[gene].mean()) for gene in genes}
        draw_portrait(canvas, (box.centerx, box.bottom - 14), 0.52 * box.width, means)


def draw_gallery(canvas: Canvas, reruns: Sequence[Pair], side: int, tick: int, box: FRect) -> None:
    """One sheep for each unseen flock, and a bone for each that has died out."""
    canvas.panel(box, theme.PASTURE, 10)
    title = f"{len(reruns)} more flocks like it"
    canvas.text(title, (box.centerx, box.top + 20), 20, anchor="center", family="display", fit=box.width - 12)
    columns = math.ceil(math.sqrt(1.5 * len(reruns)))
    rows = math.ceil(len(reruns) / columns)
    cell = FRect(box.left + 8, box.top + 40, (box.width - 16) / columns, (box.height - 46) / rows)
    size = min(cell.width / 1.65, cell.height / 1.5)
    for number, pair in enumerate(reruns):
        x, y = cell.move(number % columns * cell.width, number // columns * cell.height).center
        world = pair.worlds[side]
        gone = world.extinct and world.tick <= tick
        draw_flock(canvas, (x, y), size, None if gone else pair.gauges[side].average)


def draw_flock(canvas: Canvas, centre: Point, size: float, average: Mapping[str, float] | None) -> None:
    """A flock as its average sheep. None is one that has died out."""
    if average is None:
        canvas.icon("bone", centre, size)
    else:
        rounded = {gene: round(10 * mean) / 10 for gene, mean in average.items()}  # so that few need drawing afresh
        draw_portrait(canvas, (centre[0], centre[1] + 0.65 * size), size, rounded)
