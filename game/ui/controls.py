"""Turns keys and gamepads into menu moves and the wolf's commands."""

import math
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

import pygame
from pygame._sdl2 import controller

import sim
from game.ui.menu import Nav
from game.ui.preferences import MOVE_CONTROLS, Control, Preferences

DEAD_ZONE, MENU_TILT, FULL_TILT = 0.25, 0.6, 32767
STICK = (pygame.CONTROLLER_AXIS_LEFTX, pygame.CONTROLLER_AXIS_LEFTY)
TRIGGERS = (pygame.CONTROLLER_AXIS_TRIGGERLEFT, pygame.CONTROLLER_AXIS_TRIGGERRIGHT)

# These work as well as the player's own bindings, unless a binding takes them.
SPARE_KEYS = {
    pygame.KSCAN_UP: Control.UP,
    pygame.KSCAN_DOWN: Control.DOWN,
    pygame.KSCAN_LEFT: Control.LEFT,
    pygame.KSCAN_RIGHT: Control.RIGHT,
    pygame.KSCAN_RSHIFT: Control.RUN,
}
SPARE_BUTTONS = {
    pygame.CONTROLLER_BUTTON_DPAD_UP: Control.UP,
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: Control.DOWN,
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: Control.LEFT,
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: Control.RIGHT,
}
DIRECTIONS = {Control.UP: Nav.UP, Control.DOWN: Nav.DOWN, Control.LEFT: Nav.LEFT, Control.RIGHT: Nav.RIGHT}
MENU_KEYS = {
    pygame.KSCAN_RETURN: Nav.ACCEPT,
    pygame.KSCAN_KP_ENTER: Nav.ACCEPT,
    pygame.KSCAN_SPACE: Nav.ACCEPT,
    pygame.KSCAN_ESCAPE: Nav.BACK,
} | {key: DIRECTIONS[control] for key, control in SPARE_KEYS.items() if control in DIRECTIONS}
MENU_BUTTONS = {pygame.CONTROLLER_BUTTON_A: Nav.ACCEPT, pygame.CONTROLLER_BUTTON_B: Nav.BACK} | {
    button: DIRECTIONS[control] for button, control in SPARE_BUTTONS.items()
}
ATTACKS = (Control.BITE, *MOVE_CONTROLS)
SYSTEM_KEYS = (pygame.KSCAN_LGUI, pygame.KSCAN_RGUI)  # Cmd, or the Windows key
BUTTON_NAMES = ("A", "B", "X", "Y", "Back", "Guide", "Start", "Left stick", "Right stick", "LB", "RB")


@lru_cache(maxsize=64)
def key_name(scancode: int) -> str:
    """What is printed on the key in that place, in the keyboard layout now in use."""
    scancode_of = pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]  # indexed by keycode
    keycodes = [code for name, code in vars(pygame).items() if name.startswith("K_") and code]
    printed = (pygame.key.name(code) for code in keycodes if scancode_of[code] == scancode)
    places = (name[6:] for name, code in vars(pygame).items() if name.startswith("KSCAN_") and code == scancode)
    name = next(printed, "") or next(places, f"key {scancode}")
    return (unicodedata.name(name, name) if len(name) == 1 and not name.isalnum() else name).title()


def on_this_keyboard(text: str) -> str:
    """Each `[H]` becomes the name of the key that is where an American keyboard has H."""
    return re.sub(r"\[([A-Z])\]", lambda letter: key_name(getattr(pygame, f"KSCAN_{letter[1]}")), text)


def button_name(button: int) -> str:
    return BUTTON_NAMES[button] if 0 <= button < len(BUTTON_NAMES) else f"Button {button}"


def is_bite_key(event: pygame.Event, control: Control | None) -> bool:
    """A gamepad's bite does not count, since it has no other way to accept."""
    return control is Control.BITE and event.type == pygame.KEYDOWN


def zoom_asked(event: pygame.Event, control: Control | None) -> int:
    """Steps out, by key, button or wheel."""
    if event.type == pygame.MOUSEWHEEL:
        return -int(event.y)
    return (control is Control.ZOOM_OUT) - (control is Control.ZOOM_IN)


class Controls:
    """Follows what is held from events alone, so that tests and devices take the same path."""

    def __init__(self, preferences: Preferences) -> None:
        self.preferences = preferences
        self.held: dict[tuple[str, int], Control] = {}
        self.tapped: set[Control] = set()  # a tap between two sub-steps still counts once
        self.axes: dict[int, float] = {}
        self.using_gamepad = False
        self.gamepads: list[controller.Controller] = []
        self._typing = True  # as SDL starts
        with suppress(pygame.error):
            controller.init()

    def allow_typing(self, allowed: bool) -> None:
        """While typing is on, an input method for Chinese, Japanese or Korean swallows the letter keys."""
        if allowed != self._typing:
            self._typing = allowed
            (pygame.key.start_text_input if allowed else pygame.key.stop_text_input)()

    def is_system_shortcut(self, event: pygame.Event) -> bool:
        """Cmd+M and Cmd+H are the desktop's, unless the player holds that key to play."""
        if event.type != pygame.KEYDOWN or not event.mod & pygame.KMOD_GUI or event.scancode in SYSTEM_KEYS:
            return False
        return not any(key in self.preferences.keys.values() for key in SYSTEM_KEYS)

    def read(self, event: pygame.Event) -> tuple[Control | None, Nav | None]:
        """Note an event, and say which control it pressed and what it means in a menu."""
        match event.type:
            case pygame.KEYDOWN:
                control = self._press("key", event.scancode, self.preferences.keys, SPARE_KEYS)
                return control, MENU_KEYS.get(event.scancode, DIRECTIONS.get(control) if control else None)
            case pygame.CONTROLLERBUTTONDOWN:
                control = self._press("button", event.button, self.preferences.buttons, SPARE_BUTTONS)
                return control, MENU_BUTTONS.get(event.button)
            case pygame.KEYUP:
                self.held.pop(("key", event.scancode), None)
            case pygame.CONTROLLERBUTTONUP:
                self.held.pop(("button", event.button), None)
            case pygame.CONTROLLERAXISMOTION:
                return None, self._tilt(event.axis, event.value / FULL_TILT)
            case pygame.KEYMAPCHANGED:
                key_name.cache_clear()
            case pygame.CONTROLLERDEVICEADDED:
                with suppress(pygame.error):  # unplugged again before it could be opened
                    self.gamepads.append(controller.Controller(event.device_index))
            case pygame.CONTROLLERDEVICEREMOVED | pygame.WINDOWFOCUSLOST:
                self.gamepads = [gamepad for gamepad in self.gamepads if gamepad.attached()]
                self.release_all()
        return None, None

    def release_all(self) -> None:
        self.held.clear()
        self.axes.clear()

    def _press(self, device: str, code: int, bound: dict[Control, int], spare: dict[int, Control]) -> Control | None:
        self.using_gamepad = device == "button"
        control = (spare | {code: control for control, code in bound.items()}).get(code)
        if control:
            self.held[device, code] = control
            self.tapped.add(control)
        return control

    def _tilt(self, axis: int, tilt: float) -> Nav | None:
        before, self.axes[axis] = self.axes.get(axis, 0), tilt
        if axis not in STICK or not abs(before) < MENU_TILT <= abs(tilt):
            return None
        self.using_gamepad = True
        return ((Nav.LEFT, Nav.RIGHT), (Nav.UP, Nav.DOWN))[STICK.index(axis)][tilt > 0]

    def forget_bite(self) -> None:
        """The press that closes a menu should not also snap the wolf's jaws."""
        self.tapped.clear()
        self.held = {source: control for source, control in self.held.items() if control not in ATTACKS}

    def active(self) -> bool:
        """Whether the player is asking the wolf for anything."""
        command = self._asked()
        return bool(command.dx or command.dy or command.bite or command.moves)

    def command(self) -> sim.Command:
        """The wolf's orders for one sub-step."""
        command = self._asked()
        self.tapped.clear()
        return command

    def _asked(self) -> sim.Command:
        active = self.tapped.union(self.held.values())
        dx, dy = (self.axes.get(axis, 0) for axis in STICK)
        if math.hypot(dx, dy) < DEAD_ZONE:
            dx = (Control.RIGHT in active) - (Control.LEFT in active)
            dy = (Control.DOWN in active) - (Control.UP in active)
        length = math.hypot(dx, dy) or 1
        running = Control.RUN in active or any(self.axes.get(axis, 0) > DEAD_ZONE for axis in TRIGGERS)
        moves = tuple(move.value for move in MOVE_CONTROLS if move in active)
        return sim.Command(dx / length, dy / length, "run" if running else "stalk", Control.BITE in active, moves)

    def name(self, control: Control) -> str:
        """The key or button to mention in a prompt."""
        if self.using_gamepad and control in self.preferences.buttons:
            return button_name(self.preferences.buttons[control])
        return key_name(self.preferences.keys[control])

    def move_names(self, moves: Sequence[str]) -> dict[str, str]:
        return {move: self.name(Control(move)) for move in moves}

    def summary(self) -> str:
        return (
            f"Move with {self.steering_name()}, run with {self.name(Control.RUN)}, bite with {self.name(Control.BITE)}."
        )

    def steering_name(self) -> str:
        if self.using_gamepad:
            return "the left stick"
        return " ".join(map(self.name, (Control.UP, Control.LEFT, Control.DOWN, Control.RIGHT))) + " or the arrows"
