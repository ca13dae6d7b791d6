"""What the player has chosen on the settings screens."""

from enum import StrEnum
from typing import Annotated, Literal

import pygame
from pydantic import AfterValidator, Field

from sim.campaign.document import Document

TEXT_SIZES = {1.0: "Normal", 1.15: "Large", 1.3: "Largest"}


class Control(StrEnum):
    UP = "up"
    LEFT = "left"
    DOWN = "down"
    RIGHT = "right"
    RUN = "run"
    BITE = "bite"
    PAUSE = "pause"
    SLOWER = "slower"
    FASTER = "faster"
    ZOOM_IN = "zoom in"
    ZOOM_OUT = "zoom out"
    CHARTS = "charts"
    MUTE = "mute"


# Scancodes name a key's place, so these make the same shape under the hand on any keyboard layout.
KEYS = {
    Control.UP: pygame.KSCAN_W,
    Control.LEFT: pygame.KSCAN_A,
    Control.DOWN: pygame.KSCAN_S,
    Control.RIGHT: pygame.KSCAN_D,
    Control.RUN: pygame.KSCAN_LSHIFT,
    Control.BITE: pygame.KSCAN_SPACE,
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
    Control.PAUSE: pygame.CONTROLLER_BUTTON_START,
    Control.ZOOM_IN: pygame.CONTROLLER_BUTTON_Y,
    Control.ZOOM_OUT: pygame.CONTROLLER_BUTTON_X,
    Control.CHARTS: pygame.CONTROLLER_BUTTON_BACK,
}

Volume = Annotated[int, Field(ge=0, le=100, multiple_of=10)]
Pixels = Annotated[int, Field(ge=1, le=16384)]
Code = Annotated[int, Field(ge=0, lt=512)]


def _completed(defaults: dict[Control, int]) -> AfterValidator:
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
    charts: bool = True
    prompts: bool = True
    keys: Annotated[dict[Control, Code], _completed(KEYS)] = KEYS
    buttons: Annotated[dict[Control, Code], _completed(BUTTONS)] = BUTTONS


def rebind(bindings: dict[Control, int], control: Control, code: int) -> None:
    """A control that already has this key gets the old one in exchange, so that none is left without."""
    for other, taken in bindings.items():
        if taken == code:
            bindings[other] = bindings[control]
    bindings[control] = code
