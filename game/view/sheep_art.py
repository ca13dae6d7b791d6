"""Joins the parts of a sheep into a picture of its genes: wool is its shade, legs and ears their length."""

import math
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Color, Surface, Vector2

from game.ui import resources
from game.ui.theme import Colour

SIZE = Vector2(2.3, 1.9)  # of the picture, in tiles
FEET = Vector2(1.15, 1.74)
# The darkest wool is about as bright as the ground, so a person really does overlook it.
WOOL = (Color(82, 98, 100), Color(200, 178, 152), Color(255, 253, 244))
SKIN = (Color(100, 106, 108), Color(196, 156, 128), Color(248, 206, 172))


class Pose(NamedTuple):
    stride: float | None = None  # how far through a step, or None when still
    head: tuple[float, float] = (0.4, -0.12)
    nod: float = 0
    ears: float = -8  # degrees above level
    eyes: str = "open"


STEPS = 4
MOODS = (Pose(), Pose(head=(0.38, -0.24), ears=38, eyes="wide"), Pose(head=(0.46, 0.15), nod=-24, eyes="shut"))
# Each mood stands still, then takes its steps.
POSES = [mood._replace(stride=stride) for mood in MOODS for stride in (None, *(n / STEPS for n in range(STEPS)))]
CALM, ALERT, GRAZE = range(0, len(POSES), 1 + STEPS)


def genes_shown(traits: Mapping[str, float]) -> tuple[float, float, float]:
    """A sheep that lacks one of these genes is drawn as a middling one."""
    return traits.get("wool", 0.5), traits.get("legs", 0.5), traits.get("ears", 0.5)


def _dye(shades: tuple[Color, Color, Color], wool: float) -> Colour:
    dark, middling, light = shades
    return tuple(dark.lerp(middling, 2 * wool) if wool < 0.5 else middling.lerp(light, 2 * wool - 1))


@lru_cache(maxsize=512)
def _part(name: str, tile: float, dye: Colour = (255, 255, 255), angle: float = 0, height: float = 1) -> Surface:
    whole = resources.art(f"sheep-{name}")
    factor = tile / resources.ART_TILE
    part = pygame.transform.smoothscale(whole, (whole.width * factor, whole.height * factor * height))
    part.fill(dye, special_flags=pygame.BLEND_RGB_MULT)
    return pygame.transform.rotozoom(part, angle, 1) if angle else part


def draw_sheep(tile: float, wool: float, legs: float, ears: float, pose: int = CALM, lamb: bool = False) -> Surface:
    """A sheep facing right, standing at FEET."""
    detail = max(tile, min(2 * tile, resources.ART_TILE))  # small ones are drawn large and shrunk, for smooth joints
    picture = Surface(SIZE * detail, pygame.SRCALPHA)
    stance, build = POSES[pose], 0.58 if lamb else 1
    fleece, skin = _dye(WOOL, wool), _dye(SKIN, wool)

    def put(part: Surface, at: Vector2) -> None:
        picture.blit(part, part.get_rect(center=at * detail))

    shadow = pygame.FRect((0, 0), Vector2(0.98, 0.26) * build * detail).move_to(center=FEET * detail)
    pygame.draw.ellipse(picture, (10, 16, 30, 70), shadow)
    leg_length = 0.2 + 0.42 * legs
    swing = 0 if stance.stride is None else math.sin((stance.stride + 0.125) * math.tau)
    hop = 0 if stance.stride is None else 0.045 * math.sin(stance.stride * math.pi)
    hips = FEET - Vector2(0, leg_length + hop) * build
    for along, phase in ((-0.16, -1), (0.27, 1), (-0.28, 1), (0.15, -1)):
        kick = round(swing * phase * (34 if stance.eyes == "wide" else 24))
        put(_part("leg", detail * build, skin, kick, leg_length / 0.6), hips + Vector2(along, 0) * build)
    body = hips - Vector2(0, 0.22) * build
    put(_part("fleece", detail * build * 0.92, fleece), body)

    skull = 0.74 if lamb else 0.95
    head = body + Vector2(stance.head) * build + Vector2(0, 0.2 * legs * build * (stance.nod < 0))
    ear_size = detail * skull * (0.36 + 0.62 * ears)
    for root, angle in (((0.11, -0.12), stance.ears + 16), ((-0.12, -0.09), 180 - stance.ears - 8)):
        put(_part("ear", ear_size, skin, angle + stance.nod), head + Vector2(root).rotate(-stance.nod) * skull)
    put(_part("head", detail * skull, skin, stance.nod), head)
    put(_part(f"eyes-{stance.eyes}", detail * skull, angle=stance.nod), head)
    put(_part("topknot", detail * skull, fleece, stance.nod), head)
    return resources.resized(picture, tile / detail)


portrait = lru_cache(maxsize=32)(draw_sheep)


@lru_cache(maxsize=32)
def ghost(tile: int, wool: float, legs: float, ears: float) -> Surface:
    picture = draw_sheep(tile, wool, legs, ears, GRAZE)
    picture.fill((255, 255, 255, 130), special_flags=pygame.BLEND_RGBA_MULT)
    return picture
