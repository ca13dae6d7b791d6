"""How a sheep carries itself in each behaviour, and the mark and sound that go with it."""

from enum import IntEnum
from typing import NamedTuple


class View(IntEnum):
    SIDE = 0
    FRONT = 1
    BACK = 2


class Stance(NamedTuple):
    """The body's part in a pose."""

    stride: float | None = None  # how far through a step, or None when still
    kick: float = 24  # degrees that a leg swings
    hop: float = 0.045
    sink: float = 0  # the share of its legs that is folded away
    splay: float = 0  # degrees
    lean: float = 0  # degrees that the chest is raised
    neck: bool = False  # stretched up


class Face(NamedTuple):
    nod: float = 0
    ears: float = -8  # degrees above level
    eyes: str = "open"
    mouth: bool = False


class Pose(NamedTuple):
    stance: Stance = Stance()
    head: tuple[float, float] = (0.4, -0.12)  # from the middle of the body
    face: Face = Face()
    view: View = View.SIDE


STEPS = 4
POSES: list[Pose] = []


def _mood(pose: Pose) -> int:
    """Adds the pose standing still and then each of its steps, and returns the number of the first."""
    strides = (None, *(n / STEPS for n in range(STEPS)))
    POSES.extend(pose._replace(stance=pose.stance._replace(stride=stride)) for stride in strides)
    return len(POSES) - len(strides)


def _views(side: Pose, front: float, back: float) -> tuple[int, int, int]:
    """A mood from each side. `front` and `back` are the heights of its head when it is seen end on."""
    level = side._replace(face=side.face._replace(nod=0), stance=side.stance._replace(lean=0))
    ends = (_mood(level._replace(head=(0, y), view=view)) for y, view in ((front, View.FRONT), (back, View.BACK)))
    return _mood(side), next(ends), next(ends)


CALM = _mood(Pose())
ALERT = _mood(Pose(Stance(kick=34), (0.38, -0.24), Face(ears=38, eyes="wide")))
GRAZE = _mood(Pose(head=(0.46, 0.15), face=Face(nod=-24, eyes="shut")))
FLEE = _mood(Pose(Stance(kick=48, hop=0.11), (0.5, -0.16), Face(8, 20, "wide")))
SLINK = _mood(Pose(Stance(kick=40, hop=0, sink=0.5), (0.5, 0.05), Face(0, -42, "wide")))
CROUCH = _mood(Pose(Stance(sink=1), (0.34, -0.1), Face(0, -42, "wide")))
TROT = _mood(Pose(Stance(kick=34), (0.46, -0.18), Face(ears=14)))
BLEAT = _mood(Pose(Stance(lean=10), (0.43, -0.33), Face(30, -20, "shut", mouth=True)))
COURT = _mood(Pose(Stance(hop=0.11), (0.38, -0.22), Face(12, 10, "fond")))
WATCH = _views(Pose(Stance(neck=True), (0.3, -0.52), Face(ears=52, eyes="wide")), -0.5, -0.56)
BRACE = _views(Pose(Stance(sink=0.08, splay=24, lean=-11), (0.5, 0.1), Face(-34, -30, "fierce")), 0.1, -0.34)
FALLEN = _mood(Pose(Stance(splay=16), (0.5, -0.06), Face(-14, -30, "crossed")))  # shown upside down


class Behaviour(NamedTuple):
    moods: tuple[int, ...] = (CALM,)  # One for each View if the way that it faces matters.
    mark: str = ""  # An icon over its head.
    sound: str = ""  # Heard as it begins.
    urgent: bool = False  # It changes what a bite does, so it is shown for exactly as long as it lasts.


PLAIN = Behaviour()
BEHAVIOURS = {
    "graze": Behaviour((GRAZE,)),
    "court": Behaviour((COURT,), "heart"),
    "watch": Behaviour(WATCH, "eye"),
    "flee": Behaviour((FLEE,), "alarm"),
    "hide": Behaviour((SLINK,), "leaf"),
    "crouch": Behaviour((CROUCH,), "leaf", "rustle", urgent=True),
    "stand": Behaviour(BRACE, sound="snort", urgent=True),
    "join": Behaviour((TROT,), "huddle"),
    "bleat": Behaviour((BLEAT,), "call", "warning"),
}
