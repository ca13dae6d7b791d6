"""The wolf: a jointed figure, posed eight times for each thing that it does."""

import math
from dataclasses import dataclass

from .brush import INK, Brush, Colour, Picture, frame_at, sheet, turn

FRAMES = 8
GROUND = 160
COAT, SADDLE, FAR_COAT, CREAM = (168, 172, 190), (104, 108, 136), (92, 94, 118), (244, 238, 226)
AMBER, MOUTH = (255, 206, 70), (120, 48, 66)


@dataclass
class Pose:
    hip: complex = 92 + 102j
    shoulder: complex = 148 + 100j
    head: complex = 178 + 74j
    head_tilt: float = 4
    jaw: float = 0
    tail: float = -35
    paws: tuple[complex, ...] = (98 + 160j, 156 + 160j, 82 + 160j, 144 + 160j)  # far hind, far fore, near hind, fore
    dazed: bool = False


def stride(cycle: float, reach: float, lift: float, offsets: tuple[float, ...]) -> tuple[complex, ...]:
    """Each paw goes round an ellipse, flattened where it meets the ground."""
    spins = [turn(360 * (cycle + offset)) for offset in offsets]
    return tuple(
        complex(x + reach * spin.real, GROUND + lift * min(0, spin.imag))
        for x, spin in zip((88, 152, 88, 152), spins, strict=True)
    )


def stand(cycle: float) -> Pose:
    breath = math.sin(cycle * math.tau)
    return Pose(shoulder=148 + (100 + breath) * 1j, head=178 + (74 + 1.5 * breath) * 1j, tail=-35 + 7 * breath)


def stalk(cycle: float) -> Pose:
    bob = 1.5j * math.sin(2 * cycle * math.tau)
    paws = stride(cycle, 19, 11, (0, 0.3, 0.5, 0.8))
    return Pose(90 + 114j + bob, 148 + 118j - bob, 186 + 114j, 6, 0, -14 + 4 * math.sin(cycle * math.tau), paws)


def run(cycle: float) -> Pose:
    spin = turn(360 * cycle)
    hip = complex(90 - 6 * spin.real, 104 + 7 * spin.imag)
    shoulder = complex(150 + 4 * spin.real, 103 - 6 * spin.real)
    paws = stride(cycle, 38, 26, (0.56, 0.08, 0.44, -0.04))
    return Pose(hip, shoulder, shoulder + 36 - 13j, 6, 12, 6 + 12 * spin.imag, paws)


def bite(cycle: float) -> Pose:
    leap = math.sin(min(1, cycle * 1.15 + 0.15) * math.pi)
    hip, shoulder = 92 + 106j + leap * (6 - 6j), 150 + 106j + leap * (12 - 16j)
    hind, fore = 78 + 160j - leap * (22 + 12j), 160 + 160j + leap * (42 - 36j)
    gape = 48 * leap if cycle < 0.55 else 0
    head = shoulder + 36 - 10j
    return Pose(hip, shoulder, head, 12 - gape / 2, gape, 18 * leap, (hind + 10, fore - 8j, hind, fore))


def eat(cycle: float) -> Pose:
    chew = math.sin(2 * cycle * math.tau)
    paws = (96 + 160j, 168 + 160j, 80 + 160j, 154 + 160j)
    wag = 22 + 14 * math.sin(cycle * math.tau)
    return Pose(90 + 100j, 142 + 118j, 174 + (122 + 3 * chew) * 1j, 40, 9 + 9 * chew, wag, paws)


def howl(cycle: float) -> Pose:
    swell = math.sin(cycle * math.tau)
    paws = (122 + 160j, 156 + 160j, 112 + 160j, 144 + 160j)
    return Pose(102 + 138j, 140 + 100j, 156 + 62j, -56 - 2 * swell, 17 + 3 * swell, 2, paws)


def pounce(cycle: float) -> Pose:
    """At full stretch, nose up as it leaves the ground and down as it lands."""
    pitch = turn(-16 + 32 * cycle)
    hip, shoulder, head, hind, fore = (120 + 104j + p * pitch for p in (-32, 32, 68 - 12j, -90 + 26j, 84 + 50j))
    return Pose(hip, shoulder, head, -14 + 26 * cycle, 34, -6 + 32 * cycle, (hind + 8j, fore + 8 - 9j, hind, fore))


def sniff(cycle: float) -> Pose:
    twitch, cast = math.sin(3 * cycle * math.tau), math.sin(cycle * math.tau)
    paws = (98 + 160j, 166 + 142j, 80 + 160j, 144 + 160j)
    return Pose(90 + 100j, 146 + 110j, 184 + 3 * cast + (124 + twitch) * 1j, 36 + 4 * twitch, 0, 34 + 6 * cast, paws)


def reel(cycle: float) -> Pose:
    """Knocked back onto its haunches."""
    sway = turn(360 * cycle)
    paws = (132 + 160j, 172 + 160j, 122 + 160j, 150 + 160j)
    head = 158 + 82j + 6 * sway.real + 3j * sway.imag
    return Pose(100 + 140j, 134 + 110j + 2 * sway.real, head, 6 + 12 * sway.real, 20, -2, paws, dazed=True)


def paint_leg(brush: Brush, top: complex, paw: complex, hind: bool, coat: Colour, sock: Colour) -> None:
    span = paw - 4j - top
    span *= min(1, 62 / abs(span))
    bend = math.sqrt(max(0, 30**2 - abs(span / 2) ** 2)) * 0.75 + 2
    knee, ankle = top + span / 2 + span / abs(span) * bend * (-1j if hind else 1j), top + span
    brush.stroke(coat, [top, knee, ankle], [16 if hind else 12, 7, 5])
    brush.stroke(sock, [ankle + (knee - ankle) * 0.25, ankle, ankle + 5], [5, 5.2, 4.6])


def paint_tail(brush: Brush, pose: Pose) -> None:
    at = frame_at(pose.hip - 10 - 7j, pose.tail)
    brush.blob(SADDLE, at(4 - 6j, -22 - 13j, -48 - 14j, -70 - 3j, -70 - 3j, -50 + 14j, -24 + 13j, 4 + 6j))
    tip = (-48 - 11j, -48 - 11j, -60 - 9j, -70 - 3j, -70 - 3j, -60 + 6j, -47 + 11j, -47 + 11j, -52 + 4j, -44, -52 - 4j)
    brush.blob(CREAM, at(*tip))


def paint_body(brush: Brush, pose: Pose) -> None:
    brush.stroke(COAT, [pose.hip, pose.shoulder], [19, 16, 20, 24])
    brush.stroke(COAT, [pose.shoulder, pose.head - 6], [24, 19])
    throat = pose.head + 12j * turn(pose.head_tilt)
    brush.stroke(CREAM, [pose.shoulder + 12 + 9j, throat], [13, 14, 10])


def paint_saddle(brush: Brush, pose: Pose) -> None:
    spine = pose.shoulder - pose.hip
    at = frame_at(pose.hip, math.degrees(math.atan2(spine.imag, spine.real)), abs(spine) / 56)
    back = (-18 - 8j, -8 - 20j, 18 - 18j, 34 - 22j, 30 - 28j, 46 - 26j, 44 - 33j, 62 - 28j, 66 - 14j)
    fringe = (52 - 2j, 50 - 9j, 38 + 1j, 36 - 7j, 24 - 0j, 22 - 7j, 8 - 2j, 4 - 8j)
    brush.polygon(SADDLE, at(*back, *fringe))


def paint_head(brush: Brush, pose: Pose) -> None:
    at = frame_at(pose.head, pose.head_tilt, 1.08)
    jaw = frame_at(at(6 + 8j)[0], pose.head_tilt + pose.jaw, 1.08)
    brush.blob(FAR_COAT, at(-4 - 12j, 5 - 41j, 5 - 41j, 16 - 10j))
    if pose.jaw:
        brush.polygon(MOUTH, [*at(2 + 4j, 28 + 6j), *jaw(22, 0)])
        brush.polygon(CREAM, jaw(22 + 1j, 25 - 6j, 28 + 1j))
        brush.polygon(CREAM, at(29 + 6j, 32 + 15j, 35 + 6j))
    brush.blob(CREAM, jaw(-10 - 2j, 32 - 2j, 32 + 6j, 8 + 11j, -10 + 10j))
    brush.polygon(CREAM, at(-8 - 4j, -29 + 7j, -19 + 9j, -26 + 19j, -14 + 17j, -14 + 26j, 8 + 16j, 10))
    brush.blob(COAT, at(-24 - 4j, -14 - 21j, 12 - 21j, 21 - 8j, 44 - 5j, 44 + 6j, 10 + 6j, -20 + 12j))
    brush.blob(CREAM, at(-14 + 9j, 4 + 1j, 20, 44 + 1j, 41 + 10j, 10 + 10j, -4 + 18j))
    brush.blob(SADDLE, at(-23 - 6j, -15 - 44j, -15 - 44j, 4 - 15j, -6 - 8j))
    brush.blob((226, 178, 176), at(-16 - 13j, -13 - 33j, -13 - 33j, -3 - 15j))
    brush.oval(INK, at(42 - 2j)[0], 5, 4.4)
    if pose.dazed:
        brush.stroke(INK, at(4 - 12j, 14 - 3j), [1.8])
        brush.stroke(INK, at(4 - 3j, 14 - 12j), [1.8])
        return
    brush.blob(INK, at(1 - 12j, 1 - 12j, 18 - 6j, 18 - 6j, 12 - 1j, 3 - 2j))
    if pose.head_tilt > -40:
        brush.blob(AMBER, at(3.5 - 9.5j, 3.5 - 9.5j, 15 - 5.5j, 15 - 5.5j, 11 - 2.5j, 4.5 - 3.5j))
        brush.oval(INK, at(10 - 5.5j)[0], 1.5, 2.4)


def paint(pose: Pose) -> Picture:
    brush = Brush(262.5, 175)
    far_hind, far_fore, near_hind, near_fore = pose.paws
    paint_leg(brush, pose.hip + 3 + 3j, far_hind, True, FAR_COAT, COAT)
    paint_leg(brush, pose.shoulder + 3 + 5j, far_fore, False, FAR_COAT, COAT)
    paint_tail(brush, pose)
    paint_body(brush, pose)
    paint_leg(brush, pose.hip + 3j, near_hind, True, COAT, CREAM)
    paint_leg(brush, pose.shoulder - 3 + 5j, near_fore, False, COAT, CREAM)
    paint_saddle(brush, pose)
    paint_head(brush, pose)
    brush.rim((236, 242, 255), -2.5j, 0.6)
    brush.rim(INK, 4j, 0.2)
    brush.outline()
    return brush.finish()


def pictures() -> dict[str, Picture]:
    gaits = (stand, stalk, run, bite, eat, howl, pounce, sniff, reel)
    return {"wolf": sheet([[paint(gait(frame / FRAMES)) for frame in range(FRAMES)] for gait in gaits])}
