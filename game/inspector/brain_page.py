"""A sheep's networks as pictures: a dot for each weight, as born and as learned."""

import math

import numpy as np
import pygame
from pygame import FRect

from game.inspector.sheet import Sheet, signed
from game.inspector.subject import Subject
from game.ui import theme
from game.ui.canvas import lettering
from sim.study.inspection import Inspection, Network
from sim.study.wording import largest

LABELS, GAP, ROW = 134, 12, 25
SMALLEST_CHANGE = 0.005
TASTES_SHOWN = 2
MOST_NETWORKS, MOST_FEATURES = 8, 12


def draw_brain(sheet: Sheet, subject: Subject, seen: Inspection) -> None:
    canvas, (networks, features) = sheet.canvas, _weightiest(seen.networks)
    most = max(float(np.abs([network.born, network.learned]).max()) for network in networks) or 1
    turned = len(networks) > 4  # their names are then too long to lie flat
    heads, names, grid = sheet.take(36), sheet.take(72 if turned else 24), sheet.take(ROW * len(features) + 6)
    width = (grid.width - LABELS - GAP) / 2
    for row, feature in enumerate(features):
        canvas.text(feature, (grid.left, grid.top + ROW * (row + 0.5)), 19, fit=LABELS - 6)
    if len(networks) < len(seen.networks) or any(set(network.features) - set(features) for network in networks):
        canvas.text("Largest only", heads.midleft, 19, theme.MUTED, fit=LABELS - 6)
    for half, title in enumerate(("Born with", "Learned")):
        left, step = grid.left + LABELS + half * (width + GAP), width / len(networks)
        canvas.heading(title, (left + width / 2, heads.centery + 3), 21, theme.GOLD)
        canvas.panel(FRect(left, grid.top, width, ROW * len(features)), theme.WELL, 6)
        for column, network in enumerate(networks):
            x = left + step * (column + 0.5)
            if turned:
                name = lettering(network.name, "body", round(19 * canvas.scale), theme.TEXT)
                canvas.place(pygame.transform.rotate(name, 90), (x, names.bottom - 2), "midbottom")
            else:
                canvas.text(network.name, (x, names.bottom), 19, anchor="midbottom", fit=step - 4)
            weights = (network.born, network.learned)[half].tolist()
            for feature, weight, born in zip(network.features, weights, network.born.tolist(), strict=True):
                if feature not in features:
                    continue
                at = (x, grid.top + ROW * (features.index(feature) + 0.5))
                if abs(weight - born) >= SMALLEST_CHANGE:
                    canvas.panel(FRect(0, 0, step - 1, ROW - 1).move_to(center=at), theme.RULE, 0)
                radius = 2 + (ROW / 2 - 3) * math.sqrt(abs(weight) / most)
                canvas.dot(at, radius, theme.ORANGE if weight > 0 else theme.SKY, ring=0 if weight > 0 else 2)
    key = f"Discs are positive, rings negative, the largest {most:.3g}. Those on a lighter tile have changed."
    canvas.paragraph(key, sheet.take(52), 19, theme.MUTED)
    deep = subject.world.config.brain.in_torch
    sheet.words("Its torch modules’ weights are not shown." if deep else _largest_change(seen), 1, theme.GOLD)
    tastes = sorted(seen.preference_weights.items(), key=lambda item: -abs(item[1]))[:TASTES_SHOWN]
    named = "; ".join(f"{name} {signed(weight)}" for name, weight in tastes)
    canvas.paragraph(f"Largest preference weights: {named}", sheet.take(min(52, sheet.left.height)), 19)


def _weightiest(networks: list[Network]) -> tuple[list[Network], list[str]]:
    """The networks and features that there is room for. Those left out have the smallest weights."""
    names = largest({network.name: float(np.abs(network.learned).max()) for network in networks}, MOST_NETWORKS)
    shown = [network for network in networks if network.name in names]
    sizes: dict[str, float] = {}
    for network in shown:
        for feature, weight in zip(network.features, network.learned.tolist(), strict=True):
            sizes[feature] = max(sizes.get(feature, 0), abs(weight))
    return shown, largest(sizes, MOST_FEATURES)


def _largest_change(seen: Inspection) -> str:
    change, feature, name, born = max(
        (abs(learned - born), feature, network.name, (born, learned))
        for network in seen.networks
        for feature, born, learned in zip(network.features, network.born, network.learned, strict=True)
    )
    if change < SMALLEST_CHANGE:
        return "It has learned next to nothing."
    return f"Most changed: {feature} → {name}, {signed(born[0])} to {signed(born[1])}"
