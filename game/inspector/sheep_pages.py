"""The inspector's pages: one sheep's last turn, its traits and taste, and its kin."""

import math

import numpy as np
from pygame import FRect

from game.inspector.sheet import ROW, TITLE, Sheet, percent, signed, some_of
from game.inspector.subject import Subject
from game.inspector.tint import trait_range
from game.ui import theme
from game.ui.controls import on_this_keyboard
from game.view.portraits import draw_portrait
from sim.model.config import Config
from sim.model.terms import Cause
from sim.study import explaining
from sim.study.inspection import SENSED, Inspection
from sim.study.lineage import DEPTH
from sim.study.rows import trait_values
from sim.study.wording import largest, trait_name

SENSE_COLOURS = {"sheep": theme.SKY, "wolf": theme.VERMILION, "grass": theme.GREEN}
FATES = {Cause.EATEN: "eaten", Cause.STARVED: "starved", Cause.OLD_AGE: "died of old age", Cause.CULLED: "culled"}
DOTS_OF_THE_FLOCK = 120
LAMBS_SHOWN = 7


def draw_heading(sheet: Sheet, subject: Subject, seen: Inspection, *, alive: bool) -> None:
    row, sheep, canvas = sheet.take(74), seen.sheep, sheet.canvas
    canvas.panel(row.move_to(width=92), theme.PASTURE, 10)
    looks, kind, config = trait_values(sheep), "Sheep", subject.world.config
    if config.sheep.roam:
        looks |= {"ram": float(sheep["ram"]), "lamb": float(sheep["age"] < config.mating.min_age)}
        kind = "Lamb" if looks["lamb"] else "Ram" if sheep["ram"] else "Ewe"
    draw_portrait(canvas, (row.left + 46, row.bottom - 7), 42, looks)
    name, life = f"{kind} {sheep['id']}", subject.tracker.lineage.find(int(sheep["id"]))
    if not alive:
        name += f": {FATES.get(Cause(life['cause']), 'gone') if life is not None else 'gone'}"
    canvas.text(name, (row.left + 106, row.top + 20), 24, family="display", fit=row.width - 106)
    facts = f"Generation {sheep['generation']} · age {sheep['age']} · energy {sheep['energy']:.0f}"
    canvas.text(facts, (row.left + 106, row.top + 55), 20, theme.MUTED, fit=row.width - 106)


def draw_mind(sheet: Sheet, subject: Subject, seen: Inspection) -> None:
    sheet.take(6)
    if (turn := seen.turn) is None:
        sheet.words(on_this_keyboard("No turn of this sheep has been noted yet. [N] steps on by one tick."))
        return
    config = subject.world.config
    sheet.words(explaining.what_it_is_doing(seen, turn, config), size=22)
    sheet.title("Tiles to what it senses", f"at tick {turn.tick:,}")
    tiles = {kind: f"{abs(offset):.1f}" for kind, offset in turn.sightings.items()}
    kinds = [kind for kind in SENSED if kind in tiles or kind == "wolf"]
    sheet.legend([(f"{kind.capitalize()} {tiles.get(kind, 'none')}", SENSE_COLOURS[kind]) for kind in kinds], 3)
    allowed = [action for action in turn.values if action.listed_as not in config.sheep.barred]
    room = max(3, sheet.rows_left(sparing=2 * TITLE + 2 * ROW))
    actions = sorted(allowed, key=lambda action: (action is not turn.action, -turn.values[action]))[:room]
    sheet.title("How it scored its choices", some_of(actions, allowed))
    most = max(abs(turn.values[action]) for action in actions)
    for action in actions:
        taken = action is turn.action
        label = "→ " * taken + action.name.capitalize()
        sheet.signed_bar(label, turn.values[action], most, theme.GOLD if taken else theme.MUTED)
    inputs = [(name, turn.inputs[name]) for name in largest(turn.inputs, 2 * sheet.rows_left(sparing=TITLE))]
    if inputs:
        sheet.title(f"Inputs to “{turn.action.name.lower()}”", some_of(inputs, turn.inputs))
    for start in range(0, len(inputs), 2):
        row = sheet.row()
        for column, (name, value) in enumerate(inputs[start : start + 2]):
            half = row.move_to(width=row.width / 2 - 10).move(column * (row.width / 2 + 10), 0)
            used = sheet.canvas.text(signed(value), half.midright, 20, anchor="midright", fit=90)
            sheet.canvas.text(name, half.midleft, 20, theme.MUTED, fit=half.width - used.width - 6)
    if config.learning.rate:
        reward = "none yet" if turn.reward is None else signed(turn.reward, 3)
        sheet.aside(f"Reward: {reward}, the change in how good things seem.")


def draw_traits(sheet: Sheet, subject: Subject, seen: Inspection) -> None:
    canvas, config = sheet.canvas, subject.world.config
    sheet.take(6)
    sheet.words(explaining.how_it_stands_out(seen, config), size=22)
    taste = explaining.its_taste(seen, config)
    room = sheet.rows_left(sparing=2 * TITLE + sheet.height_of(taste) / sheet.zoom)
    traits = largest(explaining.oddities(seen, tuple(seen.taste)), room)
    sheet.title("Born with", "the dots are the flock")
    for trait in traits:
        track = sheet.track(trait_name(trait), percent(float(seen.sheep[trait])), theme.TEXT, 22)
        others, (low, high) = seen.flock[:DOTS_OF_THE_FLOCK], trait_range(trait)
        xs = track.left + 4 + (track.width - 8) * (np.append(others[trait], seen.sheep[trait]) - low) / (high - low)
        for x, scatter in zip(xs.tolist(), (others["id"] * 5 % 17).tolist(), strict=False):
            canvas.surface.fill(theme.MUTED, canvas.pixels(FRect(x - 1, track.top + 2 + scatter, 2.6, 2.6)))
        canvas.panel(FRect(float(xs[-1]) - 3, track.top - 1, 6, 24), theme.GOLD, 3)
    rates = chooses(seen, config)
    sheet.title("Its taste in mates", "its ratings are on the field" * rates)
    sheet.words(taste)
    for trait in largest(seen.taste, sheet.rows_left() * rates):
        sheet.signed_bar(trait_name(trait), seen.taste[trait], 1, theme.PURPLE)


def chooses(seen: Inspection, config: Config) -> bool:
    """Whether its ratings of other sheep bear on anything."""
    return any(seen.taste.values()) and not (config.sheep.roam and seen.sheep["ram"])


def draw_kin(sheet: Sheet, subject: Subject, seen: Inspection) -> None:
    canvas, lineage, own_id = sheet.canvas, subject.tracker.lineage, int(seen.sheep["id"])
    generations = lineage.ancestors(own_id)
    own = generations[0][0]
    sheet.title("Ancestors" + ("" if own is None else f", in line {own['line']}"), "mothers on the left")
    step = (sheet.left.height - (TITLE + ROW) * sheet.zoom - 24) / (DEPTH + 2)
    tree = sheet.take((DEPTH + 1) * step + 8)
    canvas.panel(tree, theme.PASTURE)

    def centre(depth: int, place: int) -> tuple[float, float]:
        return tree.left + tree.width * (place + 0.5) / 2**depth, tree.bottom - step * (depth + 0.5) - 2

    known = [(d, n, one) for d, row in enumerate(generations) for n, one in enumerate(row) if one is not None]
    for depth, place, _ in known[1:]:
        (x, y), (lamb_x, lamb_y) = centre(depth, place), centre(depth - 1, place // 2)
        canvas.panel(FRect(min(x, lamb_x), y + step / 2, abs(x - lamb_x), 2), theme.MUTED, 0)
        canvas.panel(FRect(lamb_x - 1, y + step / 2, 2, lamb_y - y - step / 2 - 24), theme.MUTED, 0)
        canvas.panel(FRect(x - 1, y + 26, 2, step / 2 - 24), theme.MUTED, 0)
    for depth, place, one in known:
        _draw_relative(sheet, centre(depth, place), one)
    if len(known) <= 1:
        canvas.text("Its parents are from before the record.", tree.center, 20, anchor="center", fit=tree.width - 20)
    lambs = lineage.lambs_of(own_id)
    sheet.title(f"Lambs: {len(lambs)}", "the latest" * (len(lambs) > LAMBS_SHOWN))
    if len(lambs):
        pen = sheet.take(math.floor(step) + 4)
        canvas.panel(pen, theme.PASTURE)
        for place, lamb in enumerate(lambs[-LAMBS_SHOWN:]):
            _draw_relative(sheet, (pen.left + pen.width * (place + 0.5) / LAMBS_SHOWN, pen.centery), lamb)
    sheet.aside("A bone marks one that was eaten.")


def _draw_relative(sheet: Sheet, centre: tuple[float, float], life: np.void) -> None:
    x, y = centre
    draw_portrait(sheet.canvas, (x, y + 24), 36, trait_values(life))
    if life["cause"] == Cause.EATEN:
        sheet.canvas.icon("bone", (x - 18, y - 20), 22)
