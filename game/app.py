"""The frame loop: it reads events, gives the top scene its time, and draws."""

import math
import signal
import sys
import time
from collections.abc import Callable
from functools import partial

import pygame

from game.scenes.loading import when_ready
from game.scenes.notice import Notice
from game.scenes.scene import Host, Scene
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.preferences import Control
from game.ui.shapes import around
from game.ui.window import in_pixels
from sim.base import stopping

FRAME = 1 / 60
LONGEST_FRAME = 0.1  # after a stall the world carries on from where it was, rather than leaping ahead
FADE_SECONDS = 0.25
SWITCH_SECONDS = 0.0002  # Drawing lets go of Python's lock often, and would wait 5 ms each time behind a job.


class App(Host):
    def switch(self, make_scene: Callable[[Host], Scene]) -> None:
        when_ready(self, partial(super().switch, make_scene))

    def frame(self, seconds: float) -> None:
        """Read input, move on and draw, in that order, so that a key shows in the same frame."""
        self.advance(seconds)
        self.draw()

    def advance(self, seconds: float) -> None:
        for event in pygame.event.get():
            self._dispatch(in_pixels(event, self.window))
        self.engine.update(seconds)
        if self._stage() is not self.scene:
            self._stage().idle(seconds)
        self.fade = max(0, self.fade - seconds / FADE_SECONDS)
        self.scene.update(seconds)
        self.controls.allow_typing(self.scene.takes_typing)
        if self.profile.folder.problems and self.playing and not isinstance(self.scene, Notice):
            self.push(Notice(self, "A problem with a file", self.profile.folder.problems.pop(0)))

    def draw(self) -> None:
        self.canvas = Canvas(self.window.get_surface(), self.preferences.text_size)
        for bare in around(self._stage().covers(self.canvas), self.canvas.surface.get_rect()):
            self.canvas.surface.fill(theme.NIGHT, bare)
        self._stage().backdrop(self.canvas)
        self.scene.draw(self.canvas)
        if self.fade and not self.preferences.reduced_motion:
            self.canvas.surface.fill([round(255 - 200 * self.fade)] * 3, special_flags=pygame.BLEND_RGB_MULT)
        if pygame.mouse.get_visible() != self.scene.shows_pointer:
            pygame.mouse.set_visible(self.scene.shows_pointer)
        self.window.flip()

    def _stage(self) -> Scene:
        """The topmost scene that has a picture of its own behind it."""
        return next((scene for scene in reversed(self.scenes) if scene.has_backdrop), self.scene)

    def _dispatch(self, event: pygame.Event) -> None:
        if self.controls.is_system_shortcut(event):
            return
        control, nav = self.controls.read(event)
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.quit()
        elif self.scene.capture(event):
            return
        elif event.type == pygame.KEYDOWN and event.scancode == pygame.KSCAN_F11:
            self.set_fullscreen(not self.preferences.fullscreen)
        elif control is Control.MUTE:
            self.set_muted(not self.preferences.muted)
        else:
            self.scene.handle(event, control, nav)

    def run(self, seconds: float = math.inf) -> None:
        """Until the player quits, or for so many seconds after loading."""
        sys.setswitchinterval(SWITCH_SECONDS)
        due = last = time.perf_counter()
        interrupts: list[int] = []  # They wait for the frame's end, so that no save holds half of a move.
        heeded = [number for number in stopping.SIGNALS if signal.getsignal(number) != signal.SIG_IGN]  # as by nohup
        handlers = {number: signal.signal(number, lambda number, _: interrupts.append(number)) for number in heeded}
        try:
            while self.running and seconds > 0 and not interrupts:
                time.sleep(max(0, due - time.perf_counter()))
                now = time.perf_counter()
                due = max(due + FRAME, now)
                # A frame that is about on time counts as exactly one, or rounding would make the motion stutter.
                passed = FRAME if abs(now - last - FRAME) < FRAME / 5 else now - last
                loading = not self.playing
                self.frame(min(passed, LONGEST_FRAME))
                if loading and self.playing:  # The time taken to make the first scene is not play.
                    now = time.perf_counter()
                seconds, last = seconds - passed * (not loading), now
        finally:
            self.close()
            for number, handler in handlers.items():
                signal.signal(number, handler)
        if interrupts:
            raise stopping.Stopped(interrupts[0])

    def close(self) -> None:
        self.engine.cancel()
        while self.scenes:
            self.pop()
        if not self.preferences.fullscreen:
            self.preferences.window = self.window.size
        self.window.hide()  # The exit may have to wait for a cancelled job.
        self.audio.stop()
        self.profile.close()
        for problem in dict.fromkeys(self.profile.folder.problems):  # there is no window left to show them in
            print(f"skittish: {problem}", file=sys.stderr)
