"""The settings screen, and the screens that rebind keys and buttons."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import pygame

from game.scenes.menu_scene import MenuScene
from game.scenes.scene import Host
from game.ui.controls import button_name, key_name
from game.ui.menu import Row, choice, on_off
from game.ui.preferences import BUTTONS, KEYS, TEXT_SIZES, Control, rebind

VOLUMES = range(0, 101, 10)
EITHER = (False, True)
RESERVED_KEYS = (pygame.KSCAN_ESCAPE, pygame.KSCAN_RETURN, pygame.KSCAN_F11)


class Settings(MenuScene):
    def __init__(self, app: Host) -> None:
        preferences = app.preferences

        def setting(label: str, name: str, options: Sequence[Any], show: Callable[[Any], str], hint: str = "") -> Row:
            def put(value: object) -> None:
                setattr(preferences, name, value)
                app.audio.apply_volumes()

            return choice(label, options, lambda: getattr(preferences, name), put, show, hint)

        rows = [
            setting("Effects", "effects_volume", VOLUMES, "{}%".format),
            setting("Ambience", "ambience_volume", VOLUMES, "{}%".format),
            setting("Mute", "muted", EITHER, on_off),
            choice(
                "Fullscreen", EITHER, lambda: preferences.fullscreen, app.set_fullscreen, on_off, "F11 at any time."
            ),
            setting("Text size", "text_size", list(TEXT_SIZES), lambda size: TEXT_SIZES.get(size, f"{size:.0%}")),
            setting(
                "Reduced motion",
                "reduced_motion",
                EITHER,
                on_off,
                "No shaking or drifting, and a still field while a season passes.",
            ),
            setting("Charts", "charts", EITHER, on_off, "The side panel that plots the flock as you hunt."),
            setting("First-night prompts", "prompts", EITHER, on_off, "They turn off once you have seen a dawn."),
            Row("Keyboard", lambda: app.push(Bindings(app, gamepad=False))),
            Row("Gamepad", lambda: app.push(Bindings(app, gamepad=True))),
            Row("Back", app.pop),
        ]
        super().__init__(app, "Settings", rows)

    def close(self) -> None:
        self.app.profile.save_preferences()


class Bindings(MenuScene):
    def __init__(self, app: Host, *, gamepad: bool) -> None:
        self.gamepad = gamepad
        self.bindings = app.preferences.buttons if gamepad else app.preferences.keys
        self.waiting_for: Control | None = None
        defaults = BUTTONS if gamepad else KEYS
        rows = [
            Row(control.capitalize(), partial(self._ask, control), partial(self._shown, control), hint=self._hint)
            for control in defaults
        ]
        rows += [Row("Restore defaults", lambda: self.bindings.update(defaults)), Row("Back", app.pop)]
        super().__init__(app, "Gamepad" if gamepad else "Keyboard", rows)

    def _ask(self, control: Control) -> None:
        self.waiting_for = control

    def _shown(self, control: Control) -> str:
        if control is self.waiting_for:
            return "Press a button" if self.gamepad else "Press a key"
        return (button_name if self.gamepad else key_name)(self.bindings[control])

    def _hint(self) -> str:
        if self.waiting_for:
            return "Escape or a click cancels. Enter and F11 cannot be taken."
        return "The left stick and the D-pad steer. Either trigger runs." if self.gamepad else "The arrows steer too."

    def capture(self, event: pygame.Event) -> bool:
        if not self.waiting_for:
            return False
        if self.gamepad and event.type == pygame.CONTROLLERBUTTONDOWN:
            rebind(self.bindings, self.waiting_for, event.button)
        elif not self.gamepad and event.type == pygame.KEYDOWN and event.scancode not in RESERVED_KEYS:
            rebind(self.bindings, self.waiting_for, event.scancode)
        if event.type in (pygame.KEYDOWN, pygame.CONTROLLERBUTTONDOWN, pygame.MOUSEBUTTONDOWN):
            self.waiting_for = None
        return True
