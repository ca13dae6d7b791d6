"""A sheep's networks as pictures: a dot for each weight, as born and as learned."""

import math

import numpy as np
import pygame
from pygame import FRect

from game.inspector.sheet import ROW, TITLE, Sheet, signed
from game.inspector.subject import Subject
from game.ui import theme
from game.ui.canvas import lettering
from sim.study.explaining import what_it_has_learned
from sim.study.inspection import Inspection, Network
from sim.study.wording import largest

LABELS, GAP, NAMES = 124, 12, 56
COLUMN = 17  # the least width of one, at the normal size of text
SMALLEST_CHANGE = 0.005
KEY = "Discs count for a choice, rings against. A lighter tile marks a change."


def draw_brain(sheet: Sheet, subject: Subject, seen: Inspection) -> None:
    canvas, config, labels, height = sheet.canvas, subject.world.config, LABELS * sheet.zoom, ROW * sheet.zoom
    sheet.take(6)
    change = "Its torch modules’ weights are not shown." if config.brain.in_torch else _largest_change(seen)
    sheet.words(what_it_has_learned(seen, config) or change, size=22)
    columns = int((sheet.left.width - labels - GAP) / 2 / (COLUMN * sheet.zoom))
    rows = sheet.rows_left(sparing=TITLE + NAMES + (sheet.height_of(KEY, 19) + 6) / sheet.zoom)
    networks = seen.networks
    if config.sheep.roam and len(networks) > columns:  # Its answers to a wolf matter most.
        networks = [network for network in networks if "alarmed" in network.features] or networks
    networks, features = _weightiest(networks, columns, rows)
    most = max(float(np.abs([network.born, network.learned]).max()) for network in networks) or 1
    heads, names, grid = sheet.row(TITLE), sheet.row(NAMES), sheet.take(height * len(features) + 6)
    width = (grid.width - labels - GAP) / 2
    for row, feature in enumerate(features):
        canvas.text(feature, (grid.left, grid.top + height * (row + 0.5)), 19, fit=labels - 4)
    if len(networks) < len(seen.networks) or any(set(network.features) - set(features) for network in networks):
        canvas.text("Largest only", heads.midleft, 19, theme.MUTED, fit=labels - 6)
    for half, title in enumerate(("Born with", "Now")):
        left, step = grid.left + labels + half * (width + GAP), width / len(networks)
        canvas.text(title, (left + width / 2, heads.centery + 3), 21, theme.GOLD, "center", family="display")
        canvas.panel(FRect(left, grid.top, width, height * len(features)), theme.WELL, 6)
        for column, network in enumerate(networks):
            x = left + step * (column + 0.5)
            name = lettering(network.name, "body", round(19 * canvas.scale * sheet.zoom), theme.TEXT)
            canvas.place(pygame.transform.rotate(name, 90), (x, names.bottom - 2), "midbottom")
            weights = (network.born, network.learned)[half].tolist()
            for feature, weight, born in zip(network.features, weights, network.born.tolist(), strict=True):
                if feature not in features:
                    continue
                at = (x, grid.top + height * (features.index(feature) + 0.5))
                if abs(weight - born) >= SMALLEST_CHANGE:
                    canvas.panel(FRect(0, 0, step - 1, height - 1).move_to(center=at), theme.RULE, 0)
                radius = 2 + (min(height, step) / 2 - 3) * math.sqrt(abs(weight) / most)
                canvas.dot(at, radius, theme.ORANGE if weight > 0 else theme.SKY, ring=0 if weight > 0 else 2)
    sheet.words(KEY, theme.MUTED, 19)
    if config.sheep.roam and (config.learning.rate or config.brain.in_torch):
        sheet.aside(change)


def _weightiest(networks: list[Network], columns: int, rows: int) -> tuple[list[Network], list[str]]:
    """The networks and features that there is room for. Those left out have the smallest weights."""
    names = largest({network.name: float(np.abs(network.learned).max()) for network in networks}, columns)
    shown = [network for network in networks if network.name in names]
    sizes: dict[str, float] = {}
    for network in shown:
        for feature, weight in zip(network.features, network.learned.tolist(), strict=True):
            sizes[feature] = max(sizes.get(feature, 0), abs(weight))
    return shown, largest(sizes, rows)


def _largest_change(seen: Inspection) -> str:
    change, feature, name, born = max(
        (abs(learned - born), feature, network.name, (born, learned))
        for network in seen.networks
        for feature, born, learned in zip(network.features, network.born, network.learned, strict=True)
    )
    if change < SMALLEST_CHANGE:
        return "It has learned next to nothing."
    return f"Most changed: {feature} → {name}, {signed(born[0])} to {signed(born[1])}"
