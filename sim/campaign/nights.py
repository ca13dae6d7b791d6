"""The campaign. Each night ends in a dawn, which waits for the player; then a season passes, and night falls again."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from copy import deepcopy
from pathlib import Path
from typing import NamedTuple

import numpy as np

import sim
from sim import shadow
from sim.base.errors import checking
from sim.campaign import gifts, prey, rules
from sim.campaign.breeds import BREEDS, Breed
from sim.campaign.census import Census
from sim.campaign.dawn import Victim, answer_of, ways
from sim.campaign.hunt import Hunt
from sim.campaign.lands import LANDS, MOOR, Land
from sim.campaign.openings import fear, next_move
from sim.campaign.progress import PastSeason, Progress, Stage
from sim.campaign.season import Season
from sim.model.terms import MOVES
from sim.model.traits import headline_traits
from sim.shadow.notes import Notes
from sim.study.history import History


class Meal(NamedTuple):
    """What a bite came to. One that met nothing is a meal of less than none."""

    place: complex
    meals: float
    points: int = 0
    leader: bool = False


class Campaign(Hunt):
    def __init__(self, world: sim.World, progress: Progress, history: History | None = None) -> None:
        super().__init__(world, history)
        self.progress = progress
        self.difficulty, self.land = rules.DIFFICULTIES[progress.difficulty], LANDS[progress.land]
        self._first_flock = Census.of(world) if progress.night > 1 and not progress.seasons else progress.founders
        self.notes = Notes()  # On the play since the shadow was last learned.
        self.kept: dict[int, Season] = {}  # By night: the latest season, and any that lack their verdicts.
        self.meals: list[Meal] = []  # Of the latest play.
        self._sheep = world.sheep[:0]  # As this tick began, while a person plays.

    @classmethod
    def begin(
        cls, seed: int, difficulty: rules.DifficultyName = "normal", land: Land = MOOR, goal: str | None = None
    ) -> Campaign:
        world = sim.World(land.config(), seed=seed, player=True)
        progress = Progress(seed=seed, difficulty=difficulty, land=land.name, goal=goal, founders=Census.of(world))
        campaign = cls(world, progress)
        campaign._begin_night()
        return campaign

    @classmethod
    def load(cls, path: Path) -> Campaign:
        world = sim.World.load(path)
        if world.extra is None or world.player is None:
            raise sim.SkittishError(f"{path} is a world, and not a hunt.")
        progress = Progress.checked(world.extra, path)
        with checking(path):
            in_play = progress.model_copy(update={"history": {}, "kept": []})
            campaign = cls(world, in_play, History.from_json(progress.history))
            campaign.kept = {kept.night: Season.resumed(kept, campaign.land) for kept in progress.kept}
            campaign.shadow()
        if not campaign._adds_up():
            raise sim.SkittishError(f"{path} is damaged: its nights do not fit its world.")
        return campaign

    def _adds_up(self) -> bool:
        progress, world = self.progress, self.world
        return (
            progress.seed == world.seed
            and progress.founders.count > 0
            and len(progress.victims) <= progress.eaten <= world.player.kills
            and self.history["tick"].max() <= world.tick
            and progress.night <= world.tick + 1
            and self.kept.keys() <= {past.night for past in progress.seasons}
            and (not progress.meadow or not progress.meadow.dawn or progress.meadow.dawn.night <= progress.night)
            and (self.lost or 0 <= progress.stage_ends - world.tick <= self.ticks_in(self.night_seconds))
        )

    def copy(self) -> Campaign:
        twin = Campaign(sim.World.restored(*self.world.snapshot()), deepcopy(self.progress), deepcopy(self.history))
        twin.notes, twin.kept = deepcopy(self.notes), dict(self.kept)
        return twin

    def save(self, path: Path) -> None:
        learned = {"shadow": shadow.plain(self.shadow())} if self.notes.seconds else {}
        content = self.progress.model_dump(mode="json") | learned | {"history": self.history.samples_as_json()}
        wanted = {past.night for past, _ in self.unjudged()} | ({self.progress.night - 1} if self.at_dusk else set())
        content["kept"] = [self.kept[night].kept(night).model_dump(mode="json") for night in sorted(wanted)]
        self.world.save(path, extra=content)

    def unjudged(self) -> list[tuple[PastSeason, Season]]:
        waiting = (past for past in self.progress.seasons if past.night in self.kept and not past.verdict)
        return [(past, self.kept[past.night]) for past in waiting]

    @property
    def at_dusk(self) -> bool:
        """Whether a season has ended, and the night has yet to begin."""
        return self.running and self.progress.night - 1 in self.kept and self.seconds_left == self.night_seconds

    @property
    def running(self) -> bool:
        return self.progress.stage is Stage.NIGHT

    @property
    def lost(self) -> bool:
        return self.progress.stage in (Stage.STARVED, Stage.FLOCK_GONE)

    @property
    def dawns(self) -> int:
        return self.progress.night - (self.progress.stage is not Stage.DAWN)

    @property
    def won(self) -> bool:
        """It stays true through the endless nights that follow."""
        return self.dawns >= rules.NIGHTS

    @property
    def at_final_dawn(self) -> bool:
        """Whether the hunt has just been won."""
        return self.progress.stage is Stage.DAWN and self.last_night

    @property
    def last_night(self) -> bool:
        return self.progress.night == rules.NIGHTS

    @property
    def appetite(self) -> float:
        """The sheep that tonight's hunger uses up."""
        return self.difficulty.appetite(self.progress.night)

    @property
    def night_seconds(self) -> int:
        return rules.night_seconds(self.progress.night)

    @property
    def seconds_left(self) -> float:
        return self.seconds_until(self.progress.stage_ends)

    @property
    def taste(self) -> Mapping[str, float]:
        return gifts.taste_of(self.progress.gifts)

    @property
    def goal(self) -> Breed | None:
        return BREEDS[self.progress.goal] if self.progress.goal else None

    @property
    def flock(self) -> Census:
        """As it was at the latest dusk. A hunt from version 1 has had none, and gives its flock as it was opened."""
        return self.progress.seasons[-1].flock if self.progress.seasons else self._first_flock

    @property
    def goal_met(self) -> bool:
        """Whether the hunt has been won, with a flock of that breed on the last night."""
        last = [season.flock for season in self.progress.seasons if season.night == rules.NIGHTS - 1]
        return bool(self.goal and self.won and last and self.goal.fits(last[0]))

    def substep(self, command: sim.Command) -> np.ndarray:
        self._require(Stage.NIGHT)
        self.notes.take(self.world, command)
        if self.world.phase == 0:
            self._sheep = self.world.sheep
        events = super().substep(command)
        self._account(events, 1)
        return events

    def step(self, hunter: sim.Hunter) -> None:
        """Let a script play a tick inside the engine. No notes are taken, so `adopt` its way before the season."""
        self._require(Stage.NIGHT)
        began, self._sheep = self.world.moment, self._sheep[:0]
        self._account(self.world.step(hunter=hunter), self.world.moment - began)

    def shadow(self, progress: Callable[[float], None] = lambda _: None) -> sim.Hunter:
        """The player's way of hunting, which takes a moment to learn if there are new notes."""
        from sim.shadow.learning import learn  # It loads scipy, for which the window should not wait.

        return learn([self.notes], self.known_shadow, progress)

    @property
    def known_shadow(self) -> sim.Hunter | None:
        """As far as it has been learned."""
        return None if self.progress.shadow is None else shadow.from_plain(self.progress.shadow)

    def adopt(self, hunter: sim.Hunter) -> None:
        self.progress.shadow, self.notes = shadow.plain(hunter), Notes()

    def offer(self) -> list[gifts.Gift]:
        progress = self.progress
        suitable = [gift for gift in gifts.ROWS if gift.suits(self.world.config, self.flock.mean, progress.goal)]
        return gifts.offer(suitable, progress.gifts, progress.goal, progress.seed, progress.night)

    def season(self, gift: gifts.Gift | None) -> Season:
        """The season that would follow this dawn. Nothing changes until it has been played and given to `dusk`."""
        self._require(Stage.DAWN)
        line = [gifts.GIFTS[name] for name in self.progress.gifts]
        return Season(self.world, self.land, self.shadow(), line, gift)

    def dusk(self, season: Season) -> PastSeason:
        """Take up the season's world, and begin the next night."""
        self._require(Stage.DAWN)
        progress, self.world = self.progress, season.world
        self.adopt(season.shadow)
        for sample in season.samples:
            self.history.add(sample)
        past = PastSeason(
            night=progress.night,
            caught=len(progress.victims),
            habits=ways(season.shadow, season.config),
            eaten=season.eaten,
            generations=season.generations,
            flock=season.after,
        )
        self.kept = {earlier.night: unjudged for earlier, unjudged in self.unjudged()}
        if season.after.count:
            self.kept[past.night] = season
        progress.seasons.append(past)
        progress.chosen = None
        progress.gifts += [season.gift.name] if season.gift else []
        if any(gifts.GIFTS[name].feeds for name in progress.gifts):
            progress.belly = 1
        moves = self.world.config.player.moves
        if move := next_move(season.after.mean, moves):
            self.world.configure({"player.moves": [*moves, move]})
        progress.night += 1
        self._begin_night()
        return past

    def _require(self, stage: Stage) -> None:
        if self.progress.stage is not stage:
            raise sim.SkittishError(f"That needs the stage to be {stage}, and it is {self.progress.stage}.")

    def _begin_night(self) -> None:
        progress = self.progress
        progress.stage = Stage.FLOCK_GONE if self.world.extinct else Stage.NIGHT
        progress.stage_ends = self.world.tick + self.ticks_in(self.night_seconds)
        progress.victims = []
        self._crown_a_leader()

    def _crown_a_leader(self) -> None:
        change = self.flock.change_from(self.progress.founders)
        self.progress.leader = prey.choose_leader(self.world, change) if self.last_night else None

    def _account(self, events: np.ndarray, substeps: int) -> None:
        progress, self.meals = self.progress, []
        hunger = self.appetite * substeps / (self.night_seconds * self.substeps_per_second)
        progress.belly -= hunger / rules.BELLY_MEALS
        if len(events):
            for event in events[events["other"] == sim.PLAYER]:
                self._note(event)
            if progress.leader is not None and progress.leader in events["id"][events["kind"] == sim.Event.DEATH]:
                self._crown_a_leader()
        for meal in self.meals:
            progress.belly = min(1, progress.belly + meal.meals / rules.BELLY_MEALS)
            progress.score += meal.points
        if self.world.extinct:
            progress.stage, progress.belly = Stage.FLOCK_GONE, max(0, progress.belly)
        elif progress.belly <= 0:
            progress.stage, progress.belly = Stage.STARVED, 0
        elif self.world.tick >= progress.stage_ends:
            progress.stage, progress.leader = Stage.DAWN, None
            points = rules.DAWN_POINTS * progress.night + self.last_night * self.goal_met * rules.GOAL_POINTS
            if self.last_night:
                progress.win_points = self.difficulty.points(rules.WIN_POINTS)
                progress.score += progress.win_points
            progress.score += self.difficulty.points(points)

    def _note(self, event: np.void) -> None:
        if event["kind"] == sim.Event.DEATH:
            self.meals.append(self._eat(event))
        elif event["kind"] == sim.Event.BITE and event["id"] == sim.NOBODY:
            wolf = self.world.player
            self.meals.append(Meal(complex(wolf.x, wolf.y), -rules.SNAP_MEALS))
        elif event["kind"] == sim.Event.MOVE and (move := MOVES[event["move"]]) not in self.progress.moves_made:
            self.progress.moves_made.append(move)

    def _eat(self, kill: np.void) -> Meal:
        progress, rest = self.progress, self.world.sheep
        victim, place = Victim.of(kill, rest, headline_traits(self.world.config)), complex(kill["x"], kill["y"])
        victim.answer = next(map(answer_of, self._sheep[self._sheep["id"] == kill["id"]]), None)
        progress.victims.append(victim)
        progress.eaten += 1
        if kill["id"] == progress.leader:
            progress.leaders_caught += 1
            return Meal(place, rules.LEADER_MEALS, self.difficulty.points(rules.LEADER_POINTS), leader=True)
        meals = rules.FAVOURITE_MEALS if prey.is_favourite(kill, rest, self.taste) else rules.OTHER_MEALS
        meals = meals if self.taste else 1
        return Meal(place, meals, self.difficulty.points(rules.KILL_POINTS * (1 + fear(victim.traits)) * meals))
