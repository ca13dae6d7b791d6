"""The campaign on screen: its nights, and the way through dawn, season and dusk to the ending."""

import math

import pygame

import sim
from game.files.saves import Save
from game.inspector.inspector import PAGE_KEYS
from game.scenes.background import Job
from game.scenes.campaign.dawn import DawnCard
from game.scenes.campaign.dusk import DuskCard
from game.scenes.campaign.ending import Ending
from game.scenes.campaign.prey_marks import draw_prey_marks
from game.scenes.campaign.prompts import READING_SECONDS, FirstNight, Lessons
from game.scenes.campaign.season import Judging, SeasonLapse
from game.scenes.campaign.signs import Captions, Legend
from game.scenes.campaign.statistics import Statistics
from game.scenes.hunt import HuntScene
from game.scenes.scene import Host
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.menu import Nav, Row
from game.ui.preferences import Control
from game.view import hud
from game.view.wolf_art import Gait
from sim.campaign import rules
from sim.campaign.gifts import GIFTS, Gift
from sim.campaign.guide import next_hunt
from sim.campaign.nights import Campaign
from sim.campaign.openings import opening
from sim.campaign.progress import PastSeason, Stage
from sim.campaign.season import Season
from sim.campaign.verdict import Verdict

TWILIGHT_SECONDS = 6
BANNER_SECONDS = 2.4
LAST_LOOK_SECONDS = 1.4  # before a card covers the field, which also lets a hammered bite key come to rest
STARVING = 0.25
HUNTERS_MOON = (255, 196, 180)


class Nights(HuntScene[Campaign]):
    """`practice` is for a run that nobody is playing: it starts at once, and is neither saved nor scored."""

    def __init__(self, app: Host, campaign: Campaign, save: Save | None = None, *, practice: bool = False) -> None:
        self.title = f"Night {campaign.progress.night}"
        super().__init__(app, campaign)
        self.save = None if practice else save or app.profile.saves.begin(campaign)
        self.first_night = FirstNight() if app.preferences.prompts and not campaign.dawns else None
        self.captions = Captions() if self.first_night else None
        self.lessons = Lessons(campaign)
        self.learning: Job[sim.Hunter] | None = None
        self.judging: list[tuple[PastSeason, Job[Verdict]]] = [
            (past, Job(season.judge)) for past, season in campaign.unjudged() if self.save
        ]
        self._left_between_nights = bool(self.save) and bool(campaign.at_dusk or campaign.progress.chosen)
        self._open_night()

    def _open_night(self) -> None:
        campaign = self.hunt
        self.stage, self.stage_clock = campaign.progress.stage, 0.0
        self.waiting = bool(self.save) and campaign.running  # for the player's first move
        self._resumed_mid_night = campaign.running and campaign.seconds_left < campaign.night_seconds - 1
        self.field.tint = HUNTERS_MOON if campaign.last_night else campaign.land.light
        self.field.player.act(Gait.HOWL)

    def pause_rows(self) -> list[Row]:
        return [
            Row("Reading the flock", lambda: self.app.push(Legend(self.app))),
            Row("The hunt so far", self._show_statistics),
        ]

    def handle(self, event: pygame.Event, control: Control | None, nav: Nav | None) -> None:
        page = PAGE_KEYS.get(event.scancode) if event.type == pygame.KEYDOWN and not control else None
        if page and not self.inspector.looking:  # A finger that slips from W must not cost the night.
            self.inspector.toggle_looking()
            self.inspector.open(page)
        else:
            super().handle(event, control, nav)

    def _show_statistics(self) -> None:
        self.app.push(Statistics(self.app, self.hunt))

    def idle(self, seconds: float) -> None:
        self._collect_verdicts()

    def _collect_verdicts(self) -> None:
        for past, job in self.judging:
            past.verdict = job.result() if job.done else None
        self.judging = [(past, job) for past, job in self.judging if not past.verdict]

    def _return_to_where_it_was_left(self) -> None:
        self._left_between_nights, progress = False, self.hunt.progress
        if self.hunt.at_dusk:
            self._show_dusk()
        elif progress.chosen and progress.stage is Stage.DAWN:
            self._begin_season(GIFTS[progress.chosen])

    def pass_time(self, seconds: float) -> None:
        if self._left_between_nights:
            self._return_to_where_it_was_left()
            return
        self.waiting = self.waiting and not (self.app.controls.active() or self.pace.held)
        if self.waiting:
            return
        self.stage_clock += seconds
        if self.stage is not self.hunt.progress.stage:
            self._enter(self.hunt.progress.stage)
        if self.stage is Stage.NIGHT:
            self._hunt(seconds)
        elif self.hunt.lost:
            if self.stage_clock > LAST_LOOK_SECONDS:
                self._show_ending()
        else:
            self._wait_for_dawn()

    def _hunt(self, seconds: float) -> None:
        super().pass_time(seconds)
        if self.first_night:
            self.first_night.update(seconds, self.field.player.gait, self.hunt.progress.eaten)
        if self.captions and self.stage_clock > BANNER_SECONDS:
            self.captions.update(seconds, self.field)
        self.lessons.update(seconds, self.field, self.app.controls)
        if self.hunt.progress.belly < STARVING:
            self.app.audio.play("heartbeat")

    def after_substep(self) -> None:
        for meal in self.hunt.meals:
            if meal.meals < 0:
                self.lessons.note_snap()
            elif meal.leader:
                self.field.effects.words(f"The leader! +{meal.points}", meal.place)
                self.field.effects.burst("star", meal.place, 14, 9)
                self.app.audio.play("howl")
            else:
                self.field.effects.words(f"{'Tasty! ' * (meal.meals > 1)}+{meal.points}", meal.place)

    def _enter(self, stage: Stage) -> None:
        self.stage, self.stage_clock, self._resumed_mid_night = stage, 0, False
        self.app.audio.play("dawn" if stage is Stage.DAWN else "lose")
        if stage is Stage.DAWN:
            self.field.player.act(Gait.HOWL)
            self.first_night = None
            self.app.preferences.prompts &= not self.save
        else:
            self._save()

    def _wait_for_dawn(self) -> None:
        campaign = self.hunt
        learning = self.learning = self.learning or Job(campaign.shadow)
        if learning.done and campaign.notes.seconds:  # At once, or a crash during the last look would cost the night.
            campaign.adopt(learning.result())
            self._save()
        if self.stage_clock <= LAST_LOOK_SECONDS or not learning.done:
            return
        campaign.adopt(learning.result())
        self.learning = None
        if campaign.at_final_dawn and self.save:
            self._show_ending()
        elif self.save:
            self._save()
            self._offer_gifts()
        else:
            self._begin_season(None)

    def _offer_gifts(self) -> None:
        def choose(gift: Gift | None) -> None:
            self.app.pop()
            self.hunt.progress.chosen = gift.name if gift else None
            self._save()
            self._begin_season(gift)

        self.app.push(DawnCard(self.app, self.hunt, choose))

    def _begin_season(self, gift: Gift | None) -> None:
        self.app.push(SeasonLapse(self.app, self.hunt.season(gift), self._end_season))
        self.app.fade = 1

    def _end_season(self, season: Season, judging: Judging) -> None:
        self.app.pop()
        campaign = self.hunt
        past = campaign.dusk(season)
        self.judging += [(past, judging)] if judging else []
        self.title = f"Night {campaign.progress.night}"
        self.meet_world()
        self._open_night()
        self._save()
        if self.save and not campaign.lost:
            self._show_dusk()
        self.app.fade = 1

    def _show_dusk(self) -> None:
        campaign, past = self.hunt, self.hunt.progress.seasons[-1]
        season, verdict = campaign.kept[past.night], past.verdict
        judging = Job(lambda _: verdict) if verdict else self.judging[-1][1]
        self.app.push(DuskCard(self.app, campaign, season, judging, self._news(season), self._fall_of_night))

    def _news(self, season: Season) -> str:
        breeds = self.app.profile.guide.first_made_as(season.after)
        moves = [move for move in self.hunt.world.config.player.moves if move not in season.config.player.moves]
        news = [f"New move: {move} ({self.app.controls.name(Control(move))})" for move in moves]
        news += [f"New in your field guide: {', '.join(breeds)}"] * bool(breeds)
        return "   ·   ".join(news)

    def _fall_of_night(self) -> None:
        self.app.pop()
        self.app.audio.play("howl")
        self.app.fade = 1

    def _show_ending(self) -> None:
        def again(app: Host) -> Nights:
            campaign = next_hunt(self.hunt, app.profile.guide)
            if not self.save:
                return Nights(app, campaign, practice=True)
            return Nights(app, campaign, app.profile.saves.begin(campaign, None if self.hunt.lost else self.save))

        def hunt_on() -> None:
            self.app.pop()
            self._offer_gifts()

        self.app.push(Ending(self.app, self.hunt, self._save(), lambda: self.app.switch(again), hunt_on))

    def close(self) -> None:
        super().close()
        if self.learning:
            self.learning.wait()
        self._save()
        for _, job in self.judging:
            job.cancel()

    def _save(self) -> int | None:
        """Returns the hunt's place among the bests, once it has been won or lost."""
        self._collect_verdicts()
        if not self.save:
            return None
        self.app.profile.record_breeds(self.hunt)
        place = self.app.profile.record_score(self.hunt) if self.hunt.won or self.hunt.lost else None
        self.app.profile.saves.write(self.save)  # Last, since it deletes a hunt that is lost.
        return place

    @property
    def daylight(self) -> float:
        return 0.5 * max(0, 1 - self.hunt.seconds_left / TWILIGHT_SECONDS)

    def draw_over_field(self, canvas: Canvas) -> None:
        draw_prey_marks(canvas, self.field, self.hunt)
        if self.captions and self.hunt.running:
            self.captions.draw(canvas, self.field)

    def _opening_words(self) -> tuple[str, str]:
        campaign, title = self.hunt, f"Night {self.hunt.progress.night}"
        if self._resumed_mid_night:
            return title, f"{math.ceil(campaign.seconds_left)} s until dawn"
        need = f"You will need about {campaign.appetite:.0f} sheep"
        return ("The hunter’s moon", f"The last night. {need}") if campaign.last_night else (title, f"{need} tonight")

    def _lesson(self) -> str:
        campaign, controls = self.hunt, self.app.controls
        if not campaign.running:
            return ""
        if self.first_night and (text := self.first_night.text(controls)):
            return text
        if self.waiting or self.stage_clock < READING_SECONDS:
            return f"{self._task()} {'Move to begin.' * self.waiting}".strip() or self.lessons.text
        if campaign.progress.belly < STARVING and not self.lessons.text:
            return f"You are starving. {opening(campaign.flock.mean, campaign.world.config.player.moves)}"
        return self.lessons.text

    def _task(self) -> str:
        leader = "Follow the star to the flock’s leader, the best that you have bred. It is worth two meals."
        if self.hunt.progress.leader is not None:
            return leader
        # Again, for a player who left at dusk.
        return opening(self.hunt.flock.mean, self.hunt.world.config.player.moves) * (
            self.waiting and self.hunt.dawns > 0
        )

    def draw(self, canvas: Canvas) -> None:
        campaign, progress, field = self.hunt, self.hunt.progress, self.viewport(canvas)
        hud.tally(canvas, field, "Score", progress.score)
        label, colour = ("Starving", theme.VERMILION) if progress.belly < STARVING else ("Belly", theme.ORANGE)
        hud.gauge(canvas, 0, "bone", label, progress.belly, colour, notches=rules.BELLY_MEALS)
        self.draw_gauges(canvas, stamina_slot=1)
        if (goal := campaign.goal) and not (campaign.won or self.inspector.page):
            hud.aim(canvas, field, f"Goal: {goal.goal}", "So far, so good" if goal.fits(campaign.flock) else goal.task)
        night = f"Night {progress.night}" + (f" of {rules.NIGHTS}" if progress.night <= rules.NIGHTS else "")
        hud.clock(canvas, field, "moon", night, 1 - campaign.seconds_left / campaign.night_seconds)
        if campaign.lost:
            hud.banner(canvas, field, "You starved" if self.stage is Stage.STARVED else "No sheep left", night)
        elif self.stage is Stage.DAWN:
            words = f"You ate {len(progress.victims)}"
            if self.learning and self.stage_clock > LAST_LOOK_SECONDS:
                words = f"Your pack is learning: {self.learning.fraction:.0%}"
            hud.banner(canvas, field, "Dawn", words)
        elif self.stage_clock < BANNER_SECONDS:
            hud.banner(canvas, field, *self._opening_words())
        self.draw_prompt(canvas, self._lesson())
