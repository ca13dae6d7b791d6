"""Joins the parts of a sheep into a picture of its genes: wool is its shade; legs, ears and horns their length."""

import math
from collections.abc import Iterator, Mapping
from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Color, Rect, Surface, Vector2

from game.ui import resources
from game.ui.theme import Colour
from game.view.postures import CALM, FALLEN, GRAZE, POSES, Pose, View

SIZE = Vector2(3, 3)  # of a framed picture, in tiles
FEET = Vector2(1.5, 2.29)
FINE_TILE = 3 * resources.ART_TILE  # pixels to a tile in the files of parts
HORN_SIZES = 8
# The darkest wool is about as bright as the ground, so a person really does overlook it.
WOOL = (Color(82, 98, 100), Color(200, 178, 152), Color(255, 253, 244))
SKIN = (Color(100, 106, 108), Color(196, 156, 128), Color(248, 206, 172))
DARKEST_HORN, UNDYED = Color(176, 176, 180), (255, 255, 255)

# A picture, cropped so as to blend fewer pixels, and its corner's offset from the point that it is drawn by.
Cutout = tuple[Surface, int, int]


class Build(IntEnum):
    EWE = 0
    LAMB = 1
    RAM = 2


class Layer(IntEnum):
    """Bodies and heads that are kept apart need far fewer pictures between them, and a head can move by itself."""

    WHOLE = 0
    BODY = 1
    HEAD = 2


BODY_SIZES, SKULL_SIZES, HORN_GROWTH = (1, 0.58, 1.14), (0.95, 0.74, 1.04), (0.86, 0.45, 1.06)


class Sheep(NamedTuple):
    """All that shows of a sheep. One that lacks a gene is drawn with the default."""

    wool: float = 0.5
    legs: float = 0.5
    ears: float = 0.5
    horns: float = 0
    build: Build = Build.EWE

    @classmethod
    def of(cls, traits: Mapping[str, float], steps: int) -> "Sheep":
        """Each gene is rounded to one of so many steps, so that pictures can be used again."""
        wool, legs, ears, horns = (
            round(steps * min(max(float(traits.get(gene, cls._field_defaults[gene])), 0), 1)) / steps for gene in GENES
        )
        build = Build.LAMB if traits.get("lamb") else Build.RAM if traits.get("ram") else Build.EWE
        return cls(wool, legs, ears, horns, build)


GENES = Sheep._fields[:-1]


def named(row: np.void) -> dict[str, float]:
    """The fields of an animal or an event."""
    return dict(zip(row.dtype.names or (), row.item(), strict=True))


class Part(NamedTuple):
    name: str
    at: Vector2
    size: float
    dye: Colour = UNDYED
    angle: float = 0
    height: float = 1
    mirrored: bool = False


def _dye(shades: tuple[Color, Color, Color], wool: float) -> Colour:
    dark, middling, light = shades
    return tuple(dark.lerp(middling, 2 * wool) if wool < 0.5 else middling.lerp(light, 2 * wool - 1))


def fleece_colour(sheep: Sheep) -> Colour:
    return _dye(WOOL, sheep.wool)


def _leg_length(sheep: Sheep, pose: Pose) -> float:
    return (0.2 + 0.42 * sheep.legs) * (1 - pose.stance.sink)


def _middle(sheep: Sheep, pose: Pose) -> Vector2:
    stance = pose.stance
    hop = 0 if stance.stride is None else stance.hop * math.sin(stance.stride * math.pi)
    return Vector2(0, -_leg_length(sheep, pose) - hop - 0.22) * BODY_SIZES[sheep.build]


def head_place(sheep: Sheep, pose: Pose) -> Vector2:
    """In tiles from the feet."""
    stoop = Vector2(0, 0.2 * sheep.legs * (pose.face.nod < 0))
    return _middle(sheep, pose) + (pose.head + stoop) * BODY_SIZES[sheep.build]


def _body(sheep: Sheep, pose: Pose) -> Iterator[Part]:
    stance, size, middle = pose.stance, BODY_SIZES[sheep.build], _middle(sheep, pose)
    fleece, side_on = fleece_colour(sheep), pose.view is View.SIDE
    if pose is not POSES[FALLEN]:
        yield Part("shadow", Vector2(), size)
    swing = 0 if stance.stride is None else math.sin((stance.stride + 0.125) * math.tau)
    for along, phase in ((-0.16, -1), (0.27, 1), (-0.28, 1), (0.15, -1)) if stance.sink < 1 else ():
        kick = round(swing * phase * stance.kick * side_on + math.copysign(stance.splay, along))
        hip = middle + Vector2(along * (1 if side_on else 0.65), 0.22) * size
        yield Part("leg", hip, size, _dye(SKIN, sheep.wool), kick, _leg_length(sheep, pose) / 0.6)
    if stance.neck:
        yield Part("neck", middle + Vector2(0.27 * side_on, -0.27) * size, size, fleece, -8 * side_on)
    yield Part("fleece" if side_on else "fleece-end", middle, size * 0.92, fleece, stance.lean)
    if pose.view is View.BACK:
        yield Part("tail", middle + Vector2(0, 0.1) * size, size, fleece)
    elif sheep.build is Build.RAM:
        mane = tuple(Color(fleece).lerp((70, 50, 44), 0.2))
        yield Part("ruff", middle + Vector2(0.27 * side_on, -0.01).rotate(-stance.lean) * size, size, mane, stance.lean)


def _head(sheep: Sheep, pose: Pose, centre: Vector2) -> Iterator[Part]:
    face, skull, side_on = pose.face, SKULL_SIZES[sheep.build], pose.view is View.SIDE
    skin, ear_size = _dye(SKIN, sheep.wool), skull * (0.36 + 0.62 * sheep.ears)

    def on(across: float, down: float) -> Vector2:
        return centre + Vector2(across, down).rotate(-face.nod) * skull

    def horn(across: float, size: float) -> list[Part]:
        grown, ivory = round(sheep.horns * HORN_SIZES), tuple(DARKEST_HORN.lerp(UNDYED, min(1, 2 * sheep.wool)))
        size *= skull * HORN_GROWTH[sheep.build]
        return [Part(f"horn-{grown}", on(across, -0.14), size, ivory, face.nod, mirrored=across > 0)] * (grown > 0)

    yield from horn(0.1, 0.8 if side_on else 1)
    yield from horn(-0.11, 1)
    yield Part("ear", on(0.11, -0.12 if side_on else -0.09), ear_size, skin, face.ears + 8 + 8 * side_on + face.nod)
    yield Part("ear", on(-0.12, -0.09), ear_size, skin, 180 - face.ears - 8 + face.nod)
    if face.mouth:
        yield Part("mouth", on(0.01, 0.07), skull, skin, face.nod)
    yield Part(("head", "head-front", "head-back")[pose.view], centre, skull, skin, face.nod)
    if pose.view is not View.BACK:
        yield Part(f"eyes-{face.eyes}", on(0 if side_on else -0.062, 0), skull, angle=face.nod)
    yield Part("topknot", on(0 if side_on else 0.02, 0), skull, fleece_colour(sheep), face.nod)


@cache
def _coarse(name: str) -> Surface:
    return resources.resized(resources.art(f"sheep-{name}"), resources.ART_TILE / FINE_TILE)


@cache
def load_parts() -> None:
    """Read every part now, rather than in the frame that first wants it."""
    for path in (resources.assets() / "art").glob("sheep-*.png"):
        _coarse(path.stem.removeprefix("sheep-"))


def cropped(picture: Surface, anchor: Vector2) -> Cutout:
    crop = picture.get_bounding_rect()
    return picture.subsurface(crop).copy(), round(crop.left - anchor.x), round(crop.top - anchor.y)


def rotated(cutout: Cutout, angle: float, factor: float = 1) -> Cutout:
    """About the point that it is drawn by, and then resized. It costs by the pixel, which is why it comes cropped."""
    level, left, top = cutout
    padded = Surface((level.width + 4, level.height + 4), pygame.SRCALPHA)  # or its outermost pixels would be lost
    padded.blit(level, (2, 2))
    picture = pygame.transform.rotozoom(padded, angle, 1)
    picture = picture if factor == 1 else resources.resized(picture, factor)
    middle = (Vector2(left, top) + Vector2(level.size) / 2).rotate(-angle) * factor
    return cropped(picture, Vector2(picture.size) / 2 - middle)


def _shaped(name: str, tile: float, angle: float, height: float, mirrored: bool) -> Cutout:
    if tile <= resources.ART_TILE * 1.3:
        whole, factor = _coarse(name), tile / resources.ART_TILE
    else:
        whole, factor = resources.art(f"sheep-{name}"), tile / FINE_TILE
    part = pygame.transform.smoothscale(whole, (whole.width * factor, whole.height * factor * height))
    part = pygame.transform.flip(part, mirrored, False)
    cutout = cropped(part, Vector2(part.get_rect().center))
    return rotated(cutout, angle) if angle else cutout


_kept_shape = lru_cache(maxsize=2048)(_shaped)
_kept_close_up = lru_cache(maxsize=192)(_shaped)  # More would fill the memory.


def cut_out(tile: float, sheep: Sheep, pose: Pose, layer: Layer = Layer.WHOLE) -> Cutout:
    """Facing right. A head is drawn by its centre, and anything else by its feet."""
    if layer is Layer.HEAD:
        parts = list(_head(sheep, pose, Vector2()))
    else:
        parts = list(_body(sheep, pose))
        if layer is Layer.WHOLE:
            head = list(_head(sheep, pose, head_place(sheep, pose)))
            parts = head + parts if pose.view is View.BACK else parts + head
    detail = max(tile, min(2 * tile, resources.ART_TILE))  # small ones are drawn large and shrunk, for smooth joints
    shaped = _kept_shape if tile <= FINE_TILE / 2 else _kept_close_up
    pieces = []
    for part in parts:
        piece, left, top = shaped(part.name, detail * part.size, part.angle, part.height, part.mirrored)
        if part.dye != UNDYED:
            piece = piece.copy()
            piece.fill(part.dye, special_flags=pygame.BLEND_RGB_MULT)
        pieces.append(
            (piece, piece.get_rect(topleft=(round(part.at.x * detail) + left, round(part.at.y * detail) + top)))
        )
    box = Rect(pieces[0][1]).unionall([rect for _, rect in pieces])
    picture, shrink = Surface(box.size, pygame.SRCALPHA), tile / detail
    picture.fblits([(piece, (rect.left - box.left, rect.top - box.top)) for piece, rect in pieces])
    return resources.resized(picture, shrink), round(box.left * shrink), round(box.top * shrink)


def turned(cutout: Cutout) -> Cutout:
    picture, across, down = cutout
    return pygame.transform.flip(picture, True, False), -across - picture.width, down


def draw_sheep(tile: float, sheep: Sheep, pose: int = CALM) -> Surface:
    """A sheep facing right, standing at FEET."""
    frame, (picture, across, down) = Surface(SIZE * tile, pygame.SRCALPHA), cut_out(tile, sheep, POSES[pose])
    frame.blit(picture, FEET * tile + (across, down))
    return frame


portrait = lru_cache(maxsize=32)(draw_sheep)


@lru_cache(maxsize=32)
def ghost(tile: int, sheep: Sheep) -> Surface:
    picture = draw_sheep(tile, sheep, GRAZE)
    picture.fill((255, 255, 255, 130), special_flags=pygame.BLEND_RGBA_MULT)
    return picture
