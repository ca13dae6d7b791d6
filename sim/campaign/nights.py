"""The campaign. Each night ends in a dawn, which waits for the player; then a day passes, and the next night falls."""

from __future__ import annotations

from copy import deepcopy
from pathlib import Path

import numpy as np

import sim
from sim.base.errors import checking
from sim.campaign import rules
from sim.campaign.census import Census
from sim.campaign.dawn import Dawn
from sim.campaign.hunt import Hunt
from sim.campaign.progress import Progress, Stage
from sim.model.traits import headline_traits
from sim.study.history import History
from sim.study.rows import player_kills, trait_values


class Campaign(Hunt):
    def __init__(self, world: sim.World, progress: Progress, history: History | None = None) -> None:
        super().__init__(world, history)
        self.progress = progress
        self.difficulty = rules.DIFFICULTIES[progress.difficulty]

    @classmethod
    def begin(cls, seed: int, difficulty: rules.DifficultyName = "normal") -> Campaign:
        world = sim.World(sim.preset("meadow"), seed=seed, player=True)
        campaign = cls(world, Progress(seed=seed, difficulty=difficulty, founders=Census.of_living(world)))
        campaign._begin_night()
        return campaign

    @classmethod
    def load(cls, path: Path) -> Campaign:
        world = sim.World.load(path)
        if world.extra is None or world.player is None:
            raise sim.SkittishError(f"{path} is a world, and not a hunt.")
        progress = Progress.checked(world.extra, path)
        with checking(path):
            campaign = cls(world, progress.model_copy(update={"history": {}}), History.from_json(progress.history))
        if not campaign._adds_up():
            raise sim.SkittishError(f"{path} is damaged: its nights do not fit its world.")
        return campaign

    def _adds_up(self) -> bool:
        progress, world = self.progress, self.world
        night, day = self.ticks_in(rules.NIGHT_SECONDS), self.ticks_in(rules.DAY_SECONDS)
        ticks = [*progress.kill_ticks, *self.history["tick"]]
        return (
            progress.seed == world.seed
            and progress.founders.count > 0
            and len(progress.kill_ticks) == world.player.kills
            and max(ticks) <= world.tick
            and progress.night <= world.tick + 1
            and (self.lost or self.dawns == progress.night - self.running)
            and 0 <= progress.stage_ends - world.tick <= max(night, day)
        )

    def copy(self) -> Campaign:
        return Campaign(sim.World.restored(*self.world.snapshot()), deepcopy(self.progress), deepcopy(self.history))

    def save(self, path: Path) -> None:
        self.world.save(path, extra=self.progress.model_dump(mode="json") | {"history": self.history.samples_as_json()})

    @property
    def running(self) -> bool:
        return self.progress.stage is Stage.NIGHT

    @property
    def lost(self) -> bool:
        return self.progress.stage in (Stage.STARVED, Stage.FLOCK_GONE)

    @property
    def dawns(self) -> int:
        return self.progress.dawn.night if self.progress.dawn else 0

    @property
    def won(self) -> bool:
        """It stays true through the endless nights that follow."""
        return self.dawns >= rules.NIGHTS

    @property
    def at_final_dawn(self) -> bool:
        """Whether the hunt has just been won."""
        return self.progress.stage is Stage.DAWN and self.dawns == rules.NIGHTS

    @property
    def appetite(self) -> float:
        """The sheep that tonight's hunger uses up."""
        return self.difficulty.appetite(self.progress.night)

    @property
    def seconds_left(self) -> float:
        """Of this night or day."""
        return self.seconds_until(self.progress.stage_ends)

    def substep(self, command: sim.Command) -> np.ndarray:
        self._require(Stage.NIGHT)
        progress, events = self.progress, super().substep(command)
        progress.belly -= self.appetite / rules.BELLY_MEALS / rules.NIGHT_SECONDS / self.substeps_per_second
        for kill in player_kills(events):
            progress.belly = min(1, progress.belly + 1 / rules.BELLY_MEALS)
            progress.score += rules.kill_points(float(kill["wariness"]), self.difficulty)
            progress.kill_ticks.append(int(kill["tick"]))
            progress.eaten_tonight.append(trait_values(kill, headline_traits(self.world.config)))
        if self.world.extinct:
            progress.stage = Stage.FLOCK_GONE
        elif progress.belly <= 0:
            progress.stage, progress.belly = Stage.STARVED, 0
        elif self.world.tick >= progress.stage_ends:
            self._break_dawn()
        return events

    def begin_day(self) -> None:
        self._require(Stage.DAWN)
        self.progress.stage = Stage.DAY
        self.progress.stage_ends = self.world.tick + self.ticks_in(rules.DAY_SECONDS)

    def pass_day(self, ticks: int | None = None) -> None:
        """Some of the day, or all that is left. The wolf is away, asleep, and grows no hungrier."""
        self._require(Stage.DAY)
        left = self.progress.stage_ends - self.world.tick
        for _ in range(left if ticks is None else min(ticks, left)):
            self.world.run(1, player_away=True)
            self._sample()
            if self.world.extinct:
                self.progress.stage = Stage.FLOCK_GONE
                return
        if self.world.tick >= self.progress.stage_ends:
            self.progress.night += 1
            self._begin_night()

    def _require(self, stage: Stage) -> None:
        if self.progress.stage is not stage:
            raise sim.SkittishError(f"That needs the stage to be {stage}, and it is {self.progress.stage}.")

    def _begin_night(self) -> None:
        self.progress.stage = Stage.NIGHT
        self.progress.stage_ends = self.world.tick + self.ticks_in(rules.NIGHT_SECONDS)
        self.progress.eaten_tonight = []
        self.progress.deaths_at_dusk = self.world.deaths

    def _break_dawn(self) -> None:
        progress, deaths = self.progress, self.world.deaths
        progress.stage = Stage.DAWN
        progress.score += round(rules.DAWN_POINTS * progress.night * self.difficulty.score_factor)
        progress.dawn = Dawn(
            night=progress.night,
            eaten=Census.of(progress.eaten_tonight),
            survivors=Census.of_living(self.world),
            founders=progress.founders,
            last_dawn=progress.dawn.survivors if progress.dawn else Census(),
            taste={trait: round(taste, 6) for trait, taste in self.world.mate_taste().items()},
            deaths={cause: count - progress.deaths_at_dusk.get(cause, 0) for cause, count in deaths.items()},
        )
