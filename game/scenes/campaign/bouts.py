"""Hunts against the clock: the rematch, and challenges."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

import sim
from game.scenes.campaign.flock_pictures import Lineup
from game.scenes.hunt import HuntScene
from game.scenes.loading import when_ready
from game.scenes.menu_scene import MenuScene
from game.scenes.notice import Notice
from game.scenes.scene import Host
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.menu import Row
from game.view import hud
from sim.base.writing import unused_name
from sim.campaign import rules
from sim.campaign.bouts import SUFFIX, Bout, Challenge, Terms, fresh_world
from sim.campaign.lands import LANDS, Land
from sim.campaign.nights import Campaign
from sim.replay import library

LAST_LOOK_SECONDS = 1.2
CHALLENGES_LISTED = 8


class BoutPlay(HuntScene[Bout]):
    """It closes itself, and then hands on the number caught."""

    def __init__(self, app: Host, bout: Bout, land: Land, title: str, task: str, then: Callable[[int], None]) -> None:
        self.title, self.task, self.then = title, task, then
        super().__init__(app, bout)
        self.field.tint = land.light
        self.waiting = True
        self.over_for = 0.0

    def pass_time(self, seconds: float) -> None:
        self.waiting = self.waiting and not self.app.controls.active()
        if not self.waiting:
            super().pass_time(seconds)
        self.over_for += seconds * (not self.hunt.running)
        if self.over_for > LAST_LOOK_SECONDS:
            self.app.pop()
            self.then(self.hunt.caught)

    def pause_rows(self) -> list[Row]:
        return [self.app.closing_row("Give up", self.app.pop)]

    def draw(self, canvas: Canvas) -> None:
        field, bout = self.viewport(canvas), self.hunt
        self.draw_gauges(canvas, stamina_slot=0)
        hud.clock(canvas, field, "moon", self.title, 1 - bout.seconds_left / bout.seconds)
        hud.tally(canvas, field, "Eaten", bout.caught)
        self.draw_prompt(canvas, f"{self.task} Move to begin." if self.waiting else "")
        if not bout.running:
            hud.banner(canvas, field, "Time", f"You caught {bout.caught}")


def play_rematch(app: Host, campaign: Campaign) -> None:
    """The founders and then their descendants, for as long, from the same start and with the same wolf."""

    def play(flock: sim.Flock, title: str, task: str, then: Callable[[int], None]) -> None:
        app.push(
            BoutPlay(app, Bout(fresh_world(campaign, flock), rules.REMATCH_SECONDS), campaign.land, title, task, then)
        )

    def compare(then: int, now: int) -> None:
        counts = f"you caught {then} of the founders and {now} of their descendants"
        app.push(Notice(app, "Then and now", f"In {rules.REMATCH_SECONDS} seconds each, {counts}."))

    def descendants(caught: int) -> None:
        task = f"You caught {caught}. Now the flock that you bred, for as long."
        play(campaign.world.flock(), "Your flock", task, partial(compare, caught))

    task = f"First, {rules.REMATCH_SECONDS} seconds with the flock before it knew you."
    play(campaign.world.founders, "The founders", task, descendants)


def set_challenge(app: Host, campaign: Campaign) -> None:
    challenge, profile = Challenge.of(campaign), app.profile

    def save(caught: int) -> None:
        with profile.folder.reporting("The challenge could not be saved."), profile.folder.locked(profile.challenges):
            challenge.marked(caught).save(path := library.unused_path(profile.challenges, challenge.terms.name, SUFFIX))
            how = f"The mark to beat is {caught}. Send your friend this file, to drop on the title screen:\n{path}"
            app.push(Notice(app, "Your challenge is saved", how))

    task = f"Set the mark for your friend to beat: catch all you can in {rules.CHALLENGE_SECONDS} seconds."
    app.push(BoutPlay(app, challenge.bout(), campaign.land, "Set the mark", task, save))


class ChallengeCard(MenuScene):
    width = 860
    interrupts_play = True

    def __init__(self, app: Host, challenge: Challenge) -> None:
        rows = [Row("Hunt it", self._play), Row("Back", app.pop)]
        super().__init__(app, f"Challenge: {challenge.terms.name}", rows, horizontal=True)
        self.challenge, self.lineup = challenge, Lineup(challenge.terms.flock, 5)
        self.words = (
            f"Its breeder caught {challenge.terms.mark} in {rules.CHALLENGE_SECONDS} seconds. Can you catch more?"
        )

    def _play(self) -> None:
        terms = self.challenge.terms
        task = f"Catch more than {terms.mark} in {rules.CHALLENGE_SECONDS} seconds."
        self.app.push(BoutPlay(self.app, self.challenge.bout(), LANDS[terms.land], "Challenge", task, self._compare))

    def _compare(self, caught: int) -> None:
        mark = self.challenge.terms.mark
        outcome = "You win!" if caught > mark else "A draw." if caught == mark else "The flock wins."
        self.words = f"{outcome} You caught {caught}, and its breeder {mark}."

    def draw(self, canvas: Canvas) -> None:
        room = self.draw_card(canvas, 440)
        pen = room.move_to(height=180)
        canvas.panel(pen, theme.PASTURE)
        self.lineup.draw(canvas, pen.inflate(-20, 0), 88)
        canvas.paragraph(self.words, FRect(room.left, pen.bottom + 10, room.width, 84), 23, centred=True)
        self.draw_buttons(canvas, room)


def open_challenge(app: Host, path: Path) -> None:
    """One from elsewhere is kept with the player's own."""
    when_ready(app, partial(_open_challenge, app, path))


def _open_challenge(app: Host, path: Path) -> None:
    try:
        challenge = Challenge.load(path)
    except sim.SkittishError as error:
        app.push(Notice(app, "That challenge cannot be opened", str(error)))
        return
    app.push(ChallengeCard(app, challenge))
    folder, own = app.profile.folder, app.profile.challenges
    with folder.reporting("The challenge could not be kept."), folder.locked(own):
        namesakes = (other for other in library.newest_first(own, SUFFIX) if other.stem.startswith(path.stem))
        if not any(_holds(other, challenge) for other in namesakes):
            challenge.save(unused_name(own / f"{path.stem}{SUFFIX}"))


def _holds(path: Path, challenge: Challenge) -> bool:
    try:
        return challenge.is_same_as(Challenge.load(path))
    except sim.SkittishError:
        return False


def _label(path: Path) -> str:
    try:
        return Terms.read(path).summary
    except sim.SkittishError:
        return "A file that cannot be opened"


def take_dropped_challenge(app: Host, event: pygame.Event) -> bool:
    if event.type == pygame.DROPFILE:
        open_challenge(app, Path(event.file))
    return event.type == pygame.DROPFILE


class Challenges(MenuScene):
    width = 860

    def __init__(self, app: Host, first: int = 0) -> None:
        super().__init__(app, "Challenges", self._rows(app, first))

    @staticmethod
    def _rows(app: Host, first: int) -> list[Row]:
        folder, rows, end = app.profile.challenges, [], first + CHALLENGES_LISTED
        paths = library.newest_first(folder, SUFFIX)
        for path in paths[first:end]:
            rows.append(Row(_label(path), partial(open_challenge, app, path), hint=f"Its file is {path.name}"))
        hint = f"Make one at the end of a hunt. Drop a friend’s file on this window, or put it in {folder}"
        if paths[end:]:
            rows.append(Row("Older", lambda: app.push(Challenges(app, end)), hint=hint))
        return [*rows, Row("Back", app.pop, hint=hint)]

    def capture(self, event: pygame.Event) -> bool:
        if dropped := take_dropped_challenge(self.app, event):
            self.menu.rows, self.menu.index = self._rows(self.app, 0), 0
        return dropped
