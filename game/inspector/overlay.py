"""What the inspected sheep sensed, or how it rates its neighbours, drawn on the field."""

import numpy as np
import pygame
from pygame import FRect, Vector2

from game.inspector.sheep_pages import SENSE_COLOURS, chooses
from game.inspector.sheet import signed
from game.inspector.subject import Subject
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.marks import draw_mark
from sim.study.inspection import Inspection

RATINGS_SHOWN = 8


def draw_overlay(canvas: Canvas, subject: Subject, seen: Inspection, *, ratings: bool) -> None:
    camera, shown = subject.field.camera, subject.flock
    if (own_row := shown.row_of(int(seen.sheep["id"]))) is None:
        return
    place = complex(shown.places[own_row])
    centre = Vector2(camera.project(place.real, place.imag))
    tags: list[FRect] = []
    canvas.surface.set_clip(camera.view)
    canvas.dot(_units(canvas, centre), 0.95 * camera.figure / canvas.scale, theme.TEXT, ring=3.5)
    if ratings and chooses(seen, subject.world.config):
        offsets = shown.places - place
        offsets = camera.shortest(offsets.real) + 1j * camera.shortest(offsets.imag)
        by_id = dict(zip(seen.flock["id"].tolist(), seen.ratings.tolist(), strict=True))
        for row in np.argsort(np.abs(offsets))[1 : 1 + RATINGS_SHOWN]:
            if (rating := by_id.get(int(shown.sheep["id"][row]))) is not None and shown.shown[row]:
                at = centre + _vector(offsets[row]) * camera.tile - (0, 1.2 * camera.figure + 12 * canvas.scale)
                _tag(canvas, tags, signed(rating), at, theme.PURPLE if rating > 0 else theme.MUTED)
    elif seen.turn and not ratings:
        moved = place - seen.turn.place
        stood = centre - Vector2(camera.shortest(moved.real), camera.shortest(moved.imag)) * camera.tile
        for kind, offset in seen.turn.sightings.items():
            end, colour = stood + _vector(offset) * camera.tile, SENSE_COLOURS.get(kind, theme.TEXT)
            # The line stops short at both ends, and the page's key names its mark, so that nothing hides an animal.
            if end.distance_to(centre) > 2.2 * camera.figure:
                near, far = centre.move_towards(end, camera.figure), end.move_towards(centre, camera.figure)
                far = centre.move_towards(far, 0.42 * camera.view.height)
                pygame.draw.line(canvas.surface, colour, near, far, round(3 * canvas.scale))
                draw_mark(canvas, _units(canvas, far), colour, 10)
            else:
                canvas.dot(_units(canvas, end), 0.7 * camera.figure / canvas.scale, colour, ring=2.5)
    canvas.surface.set_clip(None)


def _tag(canvas: Canvas, tags: list[FRect], text: str, pixel: Vector2, colour: theme.Colour) -> None:
    box = FRect(0, 0, 60 * canvas.text_scale, 24 * canvas.text_scale).move_to(center=_units(canvas, pixel))
    if box.collidelist(tags) >= 0:
        box.y -= box.height + 2
    if box.collidelist(tags) >= 0:
        return
    tags.append(box)
    canvas.panel(box, theme.NIGHT, 10)
    canvas.text(text, box.center, 20, colour, "center", fit=box.width)
    canvas.written.pop()  # it is part of the field, and may pass under or over anything


def _vector(offset: complex) -> Vector2:
    return Vector2(offset.real, offset.imag)


def _units(canvas: Canvas, pixel: Vector2) -> tuple[float, float]:
    return pixel.x / canvas.scale, pixel.y / canvas.scale
