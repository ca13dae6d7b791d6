"""Plays the real scenes through pygame's event queue."""

from functools import partial

import pygame

from game.app import FRAME, App
from game.files.profile import Profile
from game.scenes.title import Title
from game.ui.controls import ATTACKS
from game.ui.preferences import BUTTONS, KEYS, Control


class Driver:
    def __init__(self, folder, size=(960, 540), seed=1):
        profile = Profile(folder)
        profile.preferences.window = size
        self.app = App(profile, partial(Title, seed=seed))
        pygame.event.clear()
        self.app.go_home()
        self.frames()

    @property
    def scene(self):
        return self.app.scene

    @property
    def showing(self):
        return type(self.scene).__name__

    @property
    def hunt(self):
        return self.app.scenes[0].hunt

    @property
    def text(self):
        return "\n".join(text for text, _ in self.app.canvas.written)

    def close(self):
        self.app.close()
        self.app.window.destroy()

    def restore_controls(self):
        self.app.preferences.keys, self.app.preferences.buttons = dict(KEYS), dict(BUTTONS)

    def frames(self, count=1, seconds=FRAME):
        for _ in range(count):
            self.app.frame(seconds)

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, fields))

    def hold(self, key, unicode="", mod=0):
        self.post(pygame.KEYDOWN, scancode=getattr(pygame, f"KSCAN_{key}"), unicode=unicode, mod=mod)

    def release(self, key):
        self.post(pygame.KEYUP, scancode=getattr(pygame, f"KSCAN_{key}"))

    def press(self, *keys):
        for key in keys:
            self.hold(key, key if key.isdigit() else "")
            self.release(key)
            self.frames()

    def button(self, *names):
        for name in names:
            for kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
                self.post(kind, button=getattr(pygame, f"CONTROLLER_BUTTON_{name}"))
            self.frames()

    def tilt(self, axis, share):
        self.post(
            pygame.CONTROLLERAXISMOTION, axis=getattr(pygame, f"CONTROLLER_AXIS_{axis}"), value=int(32767 * share)
        )

    def row(self, label):
        return next(n for n, row in enumerate(self.scene.menu.rows) if row.label.startswith(label))

    def focus(self, label):
        self.press(*["DOWN"] * ((self.row(label) - self.scene.menu.index) % len(self.scene.menu.rows)))

    def choose(self, *labels):
        for label in labels:
            self.focus(label)
            self.press("RETURN")

    def click(self, position):
        self.post(pygame.MOUSEBUTTONDOWN, pos=position, button=pygame.BUTTON_LEFT)
        self.frames()

    def steer(self, command):
        """Put a command on the gamepad."""
        self.tilt("LEFTX", command.dx)
        self.tilt("LEFTY", command.dy)
        self.tilt("TRIGGERRIGHT", command.gait == "run")
        for control in ATTACKS:
            down = command.bite if control is Control.BITE else control in command.moves
            self.post(pygame.CONTROLLERBUTTONDOWN if down else pygame.CONTROLLERBUTTONUP, button=BUTTONS[control])

    def play(self, hunter, seconds=200):
        """Let a scripted hunter work the gamepad until another scene opens. Only the last frame is drawn."""
        scene = self.scene
        for _ in range(round(seconds / FRAME)):
            if hunter and scene.hunt.running:
                self.steer(scene.hunt.world.hunter_command(hunter))
            if learning := getattr(scene, "learning", None):
                learning.wait()
            self.app.advance(FRAME)
            if self.scene is not scene:
                break
        self.app.controls.release_all()
        self.frames()

    def sleep(self):
        """From a dawn card, take the first gift and skip the season."""
        self.press("RETURN")
        self.scene.playing.wait()
        self.frames(5, 0.1)
        self.press("RETURN")

    def play_nights(self, hunter, nights):
        """Up to the card that follows the last of them."""
        for night in range(nights):
            if night:
                self.sleep()
                self.press("RETURN")
            self.press("D")
            self.play(hunter)
