"""The player's files: settings, best scores and the saved hunt. A damaged one is set aside, never overwritten."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from functools import partial
from itertools import count
from pathlib import Path
from typing import Literal, TypeVar

from platformdirs import user_data_path
from pydantic import BaseModel, ValidationError

import sim
from game.preferences import Preferences
from sim.campaign.nights import Campaign
from sim.store import write_atomically

T = TypeVar("T")
BESTS_KEPT = 8


class Best(BaseModel):
    score: int
    dawns: int
    difficulty: str
    seed: int
    day: date


class Bests(BaseModel):
    format: Literal[1] = 1
    hunts: list[Best] = []


class Profile:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or user_data_path("skittish", appauthor=False)
        self.settings_file = self.folder / "settings.json"
        self.bests_file = self.folder / "bests.json"
        self.hunt_file = self.folder / "hunt.npz"
        self.replays, self.exports = self.folder / "replays", self.folder / "exports"
        self.problems: list[str] = []  # for the player, until shown
        self.untouchable: set[Path] = set()
        self.writer = ThreadPoolExecutor(1)  # one thread, so that writes keep their order
        self.preferences = (
            self._read(self.settings_file, lambda path: Preferences.model_validate_json(path.read_bytes()))
            or Preferences()
        )
        self.bests = self._read(self.bests_file, lambda path: Bests.model_validate_json(path.read_bytes())) or Bests()

    def save_preferences(self) -> None:
        self._write_json(self.settings_file, self.preferences)
        self.wait_for_writes()

    def wait_for_writes(self) -> None:
        self.writer.submit(lambda: None).result()

    def load_hunt(self) -> Campaign | None:
        self.wait_for_writes()
        return self._read(self.hunt_file, Campaign.load)

    def save_hunt(self, campaign: Campaign) -> None:
        """A hunt that is lost leaves nothing to continue."""
        self._write(self.hunt_file, partial(Path.unlink, missing_ok=True) if campaign.lost else campaign.copy().save)

    def record_score(self, campaign: Campaign) -> int | None:
        """Enter a hunt in the table, which keeps the best for each seed and difficulty. Returns its place, from 1."""
        seed, difficulty, score = campaign.progress.seed, campaign.progress.difficulty, campaign.progress.score
        entry = Best(score=score, dawns=campaign.dawns, difficulty=difficulty, seed=seed, day=date.today())
        rivals = [best for best in self.bests.hunts if (best.seed, best.difficulty) == (seed, difficulty)]
        if not score or any(best.score > score for best in rivals):
            return None
        others = [best for best in self.bests.hunts if best not in rivals]
        self.bests.hunts = sorted([*others, entry], key=lambda best: -best.score)[:BESTS_KEPT]
        self._write_json(self.bests_file, self.bests)
        return self.bests.hunts.index(entry) + 1 if entry in self.bests.hunts else None

    def _write_json(self, path: Path, model: BaseModel) -> None:
        self._write(path, partial(write_atomically, content=model.model_dump_json(indent=1).encode()))

    def _write(self, path: Path, write: Callable[[Path], None]) -> None:
        """In the background, because a busy disk can take several frames to answer."""
        if path not in self.untouchable:
            self.writer.submit(self._write_now, path, write)

    def _write_now(self, path: Path, write: Callable[[Path], None]) -> None:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            write(path)
        except Exception as error:  # nothing else would hear of it on this thread
            self.problems.append(f"{path.name} could not be saved. {error}")

    def _read(self, path: Path, load: Callable[[Path], T]) -> T | None:
        try:
            return load(path) if path.exists() else None
        except ValidationError as error:
            first = error.errors()[0]
            self._set_aside(path, ": ".join([*map(str, first["loc"]), first["msg"]]))
        except (OSError, sim.SkittishError) as error:
            self._set_aside(path, str(error).replace(str(path), "it"))
        return None

    def _set_aside(self, path: Path, reason: str) -> None:
        names = (path.with_stem(f"{path.stem}-damaged-{number}") for number in count(1))
        try:
            kept = path.rename(next(name for name in names if not name.exists()))
        except OSError:
            kept = path
            self.untouchable.add(path)
        self.problems.append(
            f"{path.name} could not be read ({reason.rstrip('.')}). The file is kept, unchanged, at {kept}"
        )
