"""Marks on the sheep that are worth more: a bone on those that suit the wolf's taste, and a star on the leader."""

import math

import numpy as np
from pygame import Vector2

from game.ui import resources, theme
from game.ui.canvas import Canvas
from game.view.field import Field
from sim.campaign.nights import Campaign
from sim.campaign.prey import is_favourite

POINTER_TILES = 2.2  # From the wolf.
PLAIN_SIGHT = 4.5  # Tiles within which the leader needs no pointing out.


def draw_prey_marks(canvas: Canvas, field: Field, campaign: Campaign) -> None:
    flock, camera = field.flock, field.camera
    canvas.surface.set_clip(camera.view)
    if taste := campaign.taste:
        _draw_bones(canvas, field, flock.places[is_favourite(flock.sheep, flock.sheep, taste) & flock.shown])
    leader = campaign.progress.leader
    if leader is not None and (row := flock.row_of(leader)) is not None:
        _draw_leader(canvas, field, complex(flock.places[row]), seen=bool(flock.shown[row]))
    canvas.surface.set_clip(None)


def _draw_bones(canvas: Canvas, field: Field, places: np.ndarray) -> None:
    bone = resources.icon("bone", round(0.4 * field.camera.figure))
    corners = np.column_stack(field.camera.project(places.real, places.imag + 0.45)) - bone.width / 2
    canvas.surface.fblits([(bone, corner) for corner in corners.tolist()])


def _draw_leader(canvas: Canvas, field: Field, place: complex, *, seen: bool) -> None:
    camera, wolf = field.camera, field.player.place
    tile, way = camera.figure / canvas.scale, camera.between(wolf, place)

    def on_canvas(spot: complex) -> Vector2:
        return Vector2(camera.project(spot.real, spot.imag)) / canvas.scale

    if seen:
        x, y = on_canvas(place)
        canvas.dot((x, y - 0.25 * tile), 0.95 * tile, theme.GOLD, ring=2.5)
        canvas.icon("star", (x, y - (1.35 + 0.08 * math.sin(5 * field.scenery_clock)) * tile), 0.8 * tile)
    if abs(way) > PLAIN_SIGHT:
        along = Vector2(way.real, way.imag).normalize()
        at = on_canvas(wolf) + along * POINTER_TILES * tile
        canvas.icon("star", (at.x, at.y), 0.45 * tile)
        arrow = [at + along * 0.3 * tile + along.rotate(turn) * 0.2 * tile for turn in (70, -70)]
        canvas.polygon([*arrow, at + along * 0.68 * tile], theme.GOLD)
