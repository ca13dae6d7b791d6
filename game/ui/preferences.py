"""What the player has chosen on the settings screens."""

from enum import StrEnum
from typing import Annotated, Literal

import pygame
from pydantic import AfterValidator, Field

from sim.campaign.document import Document
from sim.model.terms import MOVES

TEXT_SIZES = {1.0: "Normal", 1.15: "Large", 1.3: "Largest"}


class Control(StrEnum):
    UP = "up"
    LEFT = "left"
    DOWN = "down"
    RIGHT = "right"
    RUN = "run"
    BITE = "bite"
    vars().update({move.upper(): move for move in MOVES})
    PAUSE = "pause"
    SLOWER = "slower"
    FASTER = "faster"
    ZOOM_IN = "zoom in"
    ZOOM_OUT = "zoom out"
    CHARTS = "charts"
    MUTE = "mute"


MOVE_CONTROLS = tuple(map(Control, MOVES))
# The moves take these in the order of their table.
MOVE_KEYS = (pygame.KSCAN_E, pygame.KSCAN_Q, pygame.KSCAN_C, pygame.KSCAN_X, pygame.KSCAN_Z, pygame.KSCAN_V)
MOVE_BUTTONS = (
    pygame.CONTROLLER_BUTTON_B,
    pygame.CONTROLLER_BUTTON_Y,
    pygame.CONTROLLER_BUTTON_X,
    pygame.CONTROLLER_BUTTON_LEFTSTICK,
)

# Scancodes name a key's place, so these make the same shape under the hand on any keyboard layout.
KEYS = {
    Control.UP: pygame.KSCAN_W,
    Control.LEFT: pygame.KSCAN_A,
    Control.DOWN: pygame.KSCAN_S,
    Control.RIGHT: pygame.KSCAN_D,
    Control.RUN: pygame.KSCAN_LSHIFT,
    Control.BITE: pygame.KSCAN_SPACE,
    **dict(zip(MOVE_CONTROLS, MOVE_KEYS, strict=False)),
    Control.PAUSE: pygame.KSCAN_P,
    Control.SLOWER: pygame.KSCAN_COMMA,
    Control.FASTER: pygame.KSCAN_PERIOD,
    Control.ZOOM_IN: pygame.KSCAN_EQUALS,
    Control.ZOOM_OUT: pygame.KSCAN_MINUS,
    Control.CHARTS: pygame.KSCAN_TAB,
    Control.MUTE: pygame.KSCAN_M,
}
BUTTONS = {
    Control.RUN: pygame.CONTROLLER_BUTTON_RIGHTSHOULDER,
    Control.BITE: pygame.CONTROLLER_BUTTON_A,
    **dict(zip(MOVE_CONTROLS, MOVE_BUTTONS, strict=False)),
    Control.PAUSE: pygame.CONTROLLER_BUTTON_START,
    Control.ZOOM_IN: pygame.CONTROLLER_BUTTON_LEFTSHOULDER,
    Control.ZOOM_OUT: pygame.CONTROLLER_BUTTON_RIGHTSTICK,
    Control.CHARTS: pygame.CONTROLLER_BUTTON_BACK,
}

Volume = Annotated[int, Field(ge=0, le=100, multiple_of=10)]
Pixels = Annotated[int, Field(ge=1, le=16384)]
Code = Annotated[int, Field(ge=0, lt=512)]


def _completed(defaults: dict[Control, int]) -> AfterValidator:
    """A control that a file lacks gets its default, or else the default of the control that has taken that."""

    def complete(chosen: dict[Control, int]) -> dict[Control, int]:
        bindings = dict(defaults)
        for control in [control for control in chosen if control in defaults]:
            rebind(bindings, control, chosen[control])
        return bindings

    return AfterValidator(complete)


class Preferences(Document):
    kind = "settings"
    format: Literal[1] = 1
    effects_volume: Volume = 80
    ambience_volume: Volume = 60
    muted: bool = False
    fullscreen: bool = False
    window: tuple[Pixels, Pixels] = (1280, 720)
    text_size: float = Field(default=1.0, ge=min(TEXT_SIZES), le=max(TEXT_SIZES))
    reduced_motion: bool = False
    charts: bool = False
    prompts: bool = True
    keys: Annotated[dict[Control, Code], _completed(KEYS)] = KEYS
    buttons: Annotated[dict[Control, Code], _completed(BUTTONS)] = BUTTONS


def rebind(bindings: dict[Control, int], control: Control, code: int) -> None:
    """A control that already has this key gets the old one in exchange, so that none is left without."""
    for other, taken in bindings.items():
        if taken == code:
            bindings[other] = bindings[control]
    bindings[control] = code
