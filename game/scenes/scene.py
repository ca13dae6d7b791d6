"""What every screen has in common, and the host that holds the stack of them."""

from __future__ import annotations

from collections.abc import Callable

import pygame

from game.files.profile import Profile
from game.scenes.engine import Engine
from game.ui.audio import Audio
from game.ui.canvas import Canvas
from game.ui.controls import Controls
from game.ui.menu import Nav, Row
from game.ui.preferences import Control
from game.ui.window import open_window


class Scene:
    """Only the top scene gets input and time. It is drawn over the backdrop of the nearest scene that has one."""

    has_backdrop = False
    shows_pointer = True
    takes_typing = False

    def __init__(self, app: Host) -> None:
        self.app = app

    def capture(self, event: pygame.Event) -> bool:
        """Take a raw event before it is given any meaning, as for typing."""
        return False

    def handle(self, event: pygame.Event, control: Control | None, nav: Nav | None) -> None: ...

    def update(self, seconds: float) -> None: ...

    def idle(self, seconds: float) -> None:
        """Time that passes while this scene is only the backdrop to another."""

    def covers(self, canvas: Canvas) -> pygame.Rect:
        """Pixels that need no clearing, because this scene paints over them all."""
        return pygame.Rect()

    def backdrop(self, canvas: Canvas) -> None: ...

    def draw(self, canvas: Canvas) -> None: ...

    def close(self) -> None: ...


class Host:
    """What a scene may ask of the application: the devices, the player's files and the stack of scenes."""

    def __init__(self, profile: Profile, home: Callable[[Host], Scene]) -> None:
        self.home = home
        self.profile = profile
        self.preferences = profile.preferences
        self.window = open_window(self.preferences.window, chosen="window" in self.preferences.model_fields_set)
        self.controls = Controls(self.preferences)
        self.audio = Audio(self.preferences)
        self.canvas = Canvas(self.window.get_surface())
        self.engine = Engine()
        self.scenes: list[Scene] = []
        self.running = True
        self.fade = 0.0
        if self.preferences.fullscreen:
            self.set_fullscreen(True)

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    @property
    def playing(self) -> bool:
        """Whether loading is over."""
        return self.scenes[0].has_backdrop

    def push(self, scene: Scene) -> None:
        self.scenes.append(scene)
        self.controls.forget_bite()

    def pop(self) -> None:
        self.scenes.pop().close()
        self.controls.forget_bite()

    def switch(self, make_scene: Callable[[Host], Scene]) -> None:
        """Close every scene and only then make the next, which may load what they saved."""
        while self.scenes:
            self.pop()
        self.push(make_scene(self))
        self.fade = 1.0

    def closing_row(self, label: str, action: Callable[[], object]) -> Row:
        """A row that closes its menu before it acts."""

        def accept() -> None:
            self.pop()
            action()

        return Row(label, accept)

    def go_home(self) -> None:
        self.switch(self.home)

    def quit(self) -> None:
        self.running = False

    def set_fullscreen(self, fullscreen: bool) -> None:
        self.preferences.fullscreen = fullscreen
        if fullscreen:
            self.window.set_fullscreen(desktop=True)
        else:
            self.window.set_windowed()

    def set_muted(self, muted: bool) -> None:
        self.preferences.muted = muted
        self.audio.apply_volumes()
