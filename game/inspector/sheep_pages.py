"""The inspector's pages: one sheep's last turn, its traits and taste, and its kin."""

import math

import numpy as np
from pygame import FRect

from game.inspector.sheet import Sheet, percent, signed, some_of, track_in
from game.inspector.subject import Subject
from game.inspector.tint import trait_range
from game.ui import theme
from game.ui.controls import on_this_keyboard
from game.view.portraits import draw_portrait
from sim.model.terms import Cause
from sim.study.inspection import SENSED, Inspection
from sim.study.lineage import DEPTH
from sim.study.rows import trait_values
from sim.study.wording import largest, trait_name

SENSE_COLOURS = {"sheep": theme.SKY, "wolf": theme.VERMILION, "grass": theme.GREEN}
FATES = {Cause.EATEN: "eaten", Cause.STARVED: "starved", Cause.OLD_AGE: "died of old age", Cause.CULLED: "culled"}
DOTS_OF_THE_FLOCK = 120
LAMBS_SHOWN = ACTIONS_SHOWN = 7


def draw_heading(sheet: Sheet, subject: Subject, seen: Inspection, *, alive: bool) -> None:
    row, sheep, canvas = sheet.take(74), seen.sheep, sheet.canvas
    canvas.panel(row.move_to(width=92), theme.PASTURE, 10)
    draw_portrait(canvas, (row.left + 46, row.bottom - 7), 42, trait_values(sheep))
    name, life = f"Sheep {sheep['id']}", subject.tracker.lineage.find(int(sheep["id"]))
    if not alive:
        name += f": {FATES.get(Cause(life['cause']), 'gone') if life is not None else 'gone'}"
    canvas.heading(name, (row.left + 106, row.top + 20), 26, anchor="midleft", fit=row.width - 106)
    facts = f"Generation {sheep['generation']} · {sheep['age']} ticks old · energy {sheep['energy']:.0f}"
    canvas.text(facts, (row.left + 106, row.top + 54), 21, theme.MUTED, fit=row.width - 106)


def draw_mind(sheet: Sheet, subject: Subject, seen: Inspection) -> None:
    if (turn := seen.turn) is None:
        sheet.take(12)
        sheet.words(on_this_keyboard("No turn of this sheep has been noted yet. [N] steps on by one tick."), 3)
        return
    sheet.title("What it sensed", f"tiles to the nearest, at tick {turn.tick:,}")
    tiles = {kind: f"{abs(offset):.1f}" for kind, offset in turn.sightings.items()}
    sheet.legend(
        [(f"{kind.capitalize()} {tiles.get(kind, '–')}", SENSE_COLOURS.get(kind, theme.TEXT)) for kind in SENSED], 3
    )
    actions = sorted(turn.values, key=lambda action: (action is not turn.action, -turn.values[action]))[:ACTIONS_SHOWN]
    choice = "a random try" if turn.explored else "it took the best"
    sheet.title("What each action is worth" if len(actions) == len(turn.values) else "Its best actions", choice)
    values = {action: value for action, value in turn.values.items() if action in actions}
    most = max(map(abs, values.values()))
    for action, value in values.items():
        taken = action is turn.action
        sheet.signed_bar("→ " * taken + action.name.capitalize(), value, most, theme.GOLD if taken else theme.MUTED, 26)
    inputs = [(name, turn.inputs[name]) for name in largest(turn.inputs, 2 * sheet.rows_left(25, sparing=126))]
    sheet.title(f"Inputs to “{turn.action.name.lower()}”", some_of(inputs, turn.inputs, "largest"))
    for start in range(0, len(inputs), 2):
        row = sheet.take(25)
        for column, (name, value) in enumerate(inputs[start : start + 2]):
            half = row.move_to(width=row.width / 2 - 14).move(column * (row.width / 2 + 14), 0)
            sheet.canvas.text(name, half.midleft, 20, theme.MUTED, fit=half.width - 72)
            sheet.canvas.text(signed(value), half.midright, 20, anchor="midright", fit=68)
    reward = "none yet" if turn.reward is None else signed(turn.reward, 3)
    sheet.title(f"Reward: {reward}")
    sheet.words(f"That is the change in how good things seem to it, which is now {signed(turn.worth, 3)}.", 2)


def draw_traits(sheet: Sheet, subject: Subject, seen: Inspection) -> None:
    canvas = sheet.canvas
    sheet.title("Born with", "the dots are the flock")
    for trait in seen.taste:
        row, (low, high) = sheet.take(30 if len(seen.taste) < 8 else 26), trait_range(trait)
        canvas.text(trait_name(trait), row.midleft, 21, fit=152)
        track = track_in(row, 22)
        canvas.panel(track, theme.WELL, 6)
        others = seen.flock[:DOTS_OF_THE_FLOCK]
        xs = track.left + 4 + (track.width - 8) * (np.append(others[trait], seen.sheep[trait]) - low) / (high - low)
        for x, scatter in zip(xs.tolist(), (others["id"] * 5 % 17).tolist(), strict=False):
            canvas.surface.fill(theme.MUTED, canvas.pixels(FRect(x - 1, track.top + 2 + scatter, 2.6, 2.6)))
        canvas.panel(FRect(float(xs[-1]) - 3, track.top - 2, 6, 26), theme.GOLD, 3)
        canvas.text(percent(float(seen.sheep[trait])), row.midright, 21, theme.GOLD, "midright", fit=76)
    strongest = largest(seen.taste, sheet.rows_left(26, sparing=94))
    sheet.title("Its taste in mates", some_of(strongest, seen.taste, "strongest") or "correlation with its ratings")
    if not any(seen.taste.values()):
        sheet.words("It rates every sheep alike.")
        return
    for trait in strongest:
        sheet.signed_bar(trait_name(trait), seen.taste[trait], 1, theme.PURPLE, 26)
    sheet.take(4)
    sheet.words("The tags on the field are its ratings of those nearby.", 2, theme.MUTED)


def draw_kin(sheet: Sheet, subject: Subject, seen: Inspection) -> None:
    canvas, lineage, own_id = sheet.canvas, subject.tracker.lineage, int(seen.sheep["id"])
    generations = lineage.ancestors(own_id)
    own = generations[0][0]
    sheet.title("Ancestors", "mothers on the left" + ("" if own is None else f"; the line of ewe {own['line']}"))
    tree = sheet.take(316)
    canvas.panel(tree, theme.PASTURE)
    step = (tree.height - 8) / (DEPTH + 1)

    def centre(depth: int, place: int) -> tuple[float, float]:
        return tree.left + tree.width * (place + 0.5) / 2**depth, tree.bottom - step * (depth + 0.5) - 2

    known = [(d, n, one) for d, row in enumerate(generations) for n, one in enumerate(row) if one is not None]
    for depth, place, _ in known[1:]:
        (x, y), (lamb_x, lamb_y) = centre(depth, place), centre(depth - 1, place // 2)
        canvas.panel(FRect(min(x, lamb_x), y + step / 2, abs(x - lamb_x), 2), theme.MUTED, 0)
        canvas.panel(FRect(lamb_x - 1, y + step / 2, 2, lamb_y - y - step / 2 - 24), theme.MUTED, 0)
    for depth, place, one in known:
        _draw_relative(sheet, centre(depth, place), one)
    if len(known) <= 1:
        canvas.text("Its parents are from before the record.", tree.center, 20, anchor="center", fit=tree.width - 20)
    lambs = lineage.lambs_of(own_id)
    sheet.title(f"Lambs: {len(lambs)}", "the latest" * (len(lambs) > LAMBS_SHOWN))
    if len(lambs):
        pen = sheet.take(math.floor(step) + 8)
        canvas.panel(pen, theme.PASTURE)
        for place, lamb in enumerate(lambs[-LAMBS_SHOWN:]):
            _draw_relative(sheet, (pen.left + pen.width * (place + 0.5) / LAMBS_SHOWN, pen.centery), lamb)
    sheet.words("A bone marks one that was eaten.", 1, theme.MUTED)


def _draw_relative(sheet: Sheet, centre: tuple[float, float], life: np.void) -> None:
    x, y = centre
    draw_portrait(sheet.canvas, (x, y + 14), 30, trait_values(life))
    if life["cause"] == Cause.EATEN:
        sheet.canvas.icon("bone", (x - 18, y - 20), 22)
    sheet.canvas.text(str(life["id"]), (x, y + 26), 19, anchor="center", fit=60)
