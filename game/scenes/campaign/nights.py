"""The campaign on screen: nights, the days between them, and the way to the dawn card and the ending."""

import math

import numpy as np
import pygame

from game.files.saves import Save
from game.scenes.campaign.dawn import DawnCard
from game.scenes.campaign.ending import Ending
from game.scenes.campaign.prompts import Prompts
from game.scenes.hunt import HuntScene
from game.scenes.scene import Host
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.controls import is_bite_key
from game.ui.menu import Nav
from game.ui.preferences import Control
from game.view import hud
from game.view.field import place_of
from game.view.wolf_art import Gait
from sim.campaign import rules
from sim.campaign.nights import Campaign
from sim.campaign.progress import Stage

DAY_SHOWN_SECONDS = 4
TWILIGHT_SECONDS = 6
BANNER_SECONDS = 2.4
LAST_LOOK_SECONDS = 1.4  # before a card covers the field, which also lets a hammered bite key come to rest
STARVING = 0.25


class Nights(HuntScene[Campaign]):
    """`practice` is for a run that nobody is playing: it starts at once, and is neither saved nor scored."""

    def __init__(self, app: Host, campaign: Campaign, save: Save | None = None, *, practice: bool = False) -> None:
        super().__init__(app, campaign)
        self.save = None if practice else save or app.profile.saves.begin(campaign)
        self.prompts = Prompts() if app.preferences.prompts and not campaign.dawns else None
        self.stage = campaign.progress.stage
        self.stage_clock = 0.0
        self.waiting = not practice and campaign.running  # for the player's first move
        self._resumed_mid_night = campaign.running and campaign.seconds_left < rules.NIGHT_SECONDS - 1
        self.field.player.act(Gait.HOWL)

    def handle(self, event: pygame.Event, control: Control | None, nav: Nav | None) -> None:
        if self.hunt.progress.stage is Stage.DAY and nav is Nav.ACCEPT and not is_bite_key(event, control):
            self.hunt.pass_day()
        else:
            super().handle(event, control, nav)

    def pass_time(self, seconds: float) -> None:
        self.waiting = self.waiting and not (self.app.controls.active() or self.pace.held)
        if self.waiting:
            return
        self.stage_clock += seconds
        if self.stage is not self.hunt.progress.stage:
            self._enter(self.hunt.progress.stage)
        if self.stage is Stage.NIGHT:
            self._hunt(seconds)
        elif self.stage is Stage.DAY:
            self._pass_day()
        elif self.stage_clock > LAST_LOOK_SECONDS:
            self._show_card()

    def _hunt(self, seconds: float) -> None:
        super().pass_time(seconds)
        if self.prompts:
            self.prompts.update(seconds, self.field.player.gait, self.hunt.world.player.kills)
        if self.hunt.progress.belly < STARVING:
            self.app.audio.play("heartbeat")

    def _pass_day(self) -> None:
        if self.app.preferences.reduced_motion:
            self.hunt.pass_day()
        else:
            seconds_due = self.hunt.seconds_left - rules.DAY_SECONDS * (1 - self.stage_clock / DAY_SHOWN_SECONDS)
            self.hunt.pass_day(math.ceil(seconds_due * self.hunt.world.config.pace.ticks_per_second))

    def _enter(self, stage: Stage) -> None:
        self.stage, self.stage_clock, self._resumed_mid_night = stage, 0, False
        self.app.audio.play({Stage.NIGHT: "howl", Stage.DAWN: "dawn", Stage.DAY: "birds"}.get(stage, "lose"))
        if stage in (Stage.NIGHT, Stage.DAWN):
            self.field.player.act(Gait.HOWL)
        if stage is Stage.DAWN and self.save:
            self.prompts, self.app.preferences.prompts = None, False
        if stage is Stage.DAWN or self.hunt.lost:
            self._save()

    def _show_card(self) -> None:
        if not self.save and not self.hunt.lost:
            self.hunt.begin_day()
        elif self.hunt.lost:
            self._show_ending()
        else:
            self.app.push(DawnCard(self.app, self.hunt, self._leave_dawn))

    def _leave_dawn(self) -> None:
        self.app.pop()
        if self.hunt.at_final_dawn:
            self._show_ending()
        else:
            self.hunt.begin_day()

    def _show_ending(self) -> None:
        self.app.push(Ending(self.app, self.hunt, self._save(), self.inspector.exports.flushed()))

    def on_kill(self, kill: np.void) -> None:
        super().on_kill(kill)
        self.field.effects.words(f"+{rules.kill_points(float(kill['wariness']), self.hunt.difficulty)}", place_of(kill))

    def close(self) -> None:
        super().close()
        self._save()

    def _save(self) -> int | None:
        """Returns the hunt's place among the bests, once it has been won or lost."""
        if not self.save:
            return None
        self.app.profile.saves.write(self.save)
        return self.app.profile.record_score(self.hunt) if self.hunt.won or self.hunt.lost else None

    @property
    def wolf_away(self) -> bool:
        return self.stage is Stage.DAY

    @property
    def shows_effects(self) -> bool:
        return super().shows_effects and self.hunt.progress.stage is not Stage.DAY

    @property
    def daylight(self) -> float:
        if self.stage is Stage.DAY:
            return 0.5 + 0.5 * min(1, 2 * math.sin(math.pi * min(1, self.stage_clock / DAY_SHOWN_SECONDS)))
        dusk = (
            1 - self.stage_clock / 2
            if self.stage is Stage.NIGHT and self.hunt.dawns and not self._resumed_mid_night
            else 0
        )
        return 0.5 * max(0, dusk, 1 - self.hunt.seconds_left / TWILIGHT_SECONDS)

    def _outlook(self) -> str:
        if self._resumed_mid_night:
            return f"{math.ceil(self.hunt.seconds_left)} s until dawn"
        return f"You will need about {self.hunt.appetite:.0f} sheep tonight"

    def draw(self, canvas: Canvas) -> None:
        campaign, progress, field = self.hunt, self.hunt.progress, self.viewport(canvas)
        hud.tally(canvas, field, "Score", progress.score)
        if self.stage is Stage.DAY:
            hud.clock(canvas, field, "sun", "You sleep. They breed.", 1 - campaign.seconds_left / rules.DAY_SECONDS)
            self.draw_prompt(canvas, "")
            return
        label, colour = ("Starving", theme.VERMILION) if progress.belly < STARVING else ("Belly", theme.ORANGE)
        hud.gauge(canvas, 0, "bone", label, progress.belly, colour, notches=rules.BELLY_MEALS)
        self.draw_gauges(canvas, stamina_slot=1)
        night = f"Night {progress.night}" + (f" of {rules.NIGHTS}" if progress.night <= rules.NIGHTS else "")
        hud.clock(canvas, field, "moon", night, 1 - campaign.seconds_left / rules.NIGHT_SECONDS)
        if campaign.lost:
            hud.banner(canvas, field, "You starved" if self.stage is Stage.STARVED else "No sheep left", night)
        elif self.stage is Stage.DAWN:
            hud.banner(canvas, field, "Dawn", f"You ate {len(progress.eaten_tonight)} sheep")
        elif self.stage_clock < BANNER_SECONDS:
            hud.banner(canvas, field, f"Night {progress.night}", self._outlook())
        lesson = self.prompts.text(self.app.controls) if self.prompts else "Move to begin." * self.waiting
        if progress.belly < STARVING:
            lesson = f"You are starving. Catch a sheep and bite with {self.app.controls.name(Control.BITE)}."
        self.draw_prompt(canvas, lesson if campaign.running else "")
