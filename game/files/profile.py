"""What the game remembers of a player: settings, best scores, the field guide and the saved hunt."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from platformdirs import user_data_path

from game.files.folder import Folder
from game.files.saves import Saves
from game.ui.preferences import Preferences
from sim.base.errors import SkittishError
from sim.base.writing import write_atomically
from sim.campaign.bests import Best, Bests
from sim.campaign.document import Document
from sim.campaign.guide import Guide
from sim.campaign.nights import Campaign

AnyDocument = TypeVar("AnyDocument", bound=Document)


def read_json(kind: type[AnyDocument], path: Path) -> AnyDocument:
    try:
        content = json.loads(path.read_text(encoding="utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise SkittishError(f"{path} is damaged, or is not JSON: {error}.") from None
    return kind.checked(content, path)


class Profile:
    """With `preferences` given, the settings file is neither read nor written."""

    def __init__(self, path: Path | None = None, preferences: Preferences | None = None) -> None:
        path = path or user_data_path("skittish", appauthor=False)
        self.folder = Folder(path)
        self.saves = Saves(self.folder)
        self.settings_file, self.bests_file = path / "settings.json", path / "bests.json"
        self.replays, self.exports = path / "replays", path / "exports"
        self.guide_file, self.challenges = path / "guide.json", path / "challenges"
        self.preferences = preferences or self._read(Preferences, self.settings_file) or Preferences()
        self._saved_preferences = None if preferences else self.preferences.model_copy(deep=True)
        self._scores: list[Best] = []  # since the launch
        self._breeds = Guide()  # likewise

    @property
    def bests(self) -> Bests:
        return (self._read(Bests, self.bests_file) or Bests()).including(self._scores)

    @property
    def guide(self) -> Guide:
        return (self._read(Guide, self.guide_file) or Guide()).including(self._breeds)

    def record_breeds(self, campaign: Campaign) -> None:
        self._breeds = self._breeds.including(Guide.of(campaign))
        self._save_breeds()

    def record_score(self, campaign: Campaign) -> int | None:
        """Enter a hunt in the table. Returns its place, from 1."""
        self._scores = Bests().including([*self._scores, entry := Best.of(campaign)]).hunts
        self._save_scores()
        return self.bests.place_of(entry)

    def save_preferences(self) -> None:
        """Only what has changed here, so that another copy's changes stand."""
        if (before := self._saved_preferences) is None:
            return
        now = self.preferences.model_copy(deep=True)
        changes = {name: value for name, value in now if value != getattr(before, name)}

        def write() -> None:
            self._amend(Preferences(), self.settings_file, lambda found: found.model_copy(update=changes))
            self._saved_preferences = now

        if changes:
            self.folder.write_later("The settings could not be saved.", write)
            self.folder.wait_for_writes()

    def close(self) -> None:
        """Give whatever could not be written one more try."""
        unwritten = self.saves.unwritten()
        self.folder.reported.clear()
        if unwritten:
            self.saves.write(unwritten)
        self._save_scores()
        self._save_breeds()
        self.save_preferences()
        self.folder.wait_for_writes()

    def _save_scores(self) -> None:
        if scores := self._scores:
            write = partial(self._amend, Bests(), self.bests_file, lambda found: found.including(scores))
            self.folder.write_later("The score could not be saved.", write)

    def _save_breeds(self) -> None:
        if (breeds := self._breeds).breeds:
            write = partial(self._amend, Guide(), self.guide_file, lambda found: found.including(breeds))
            self.folder.write_later("The field guide could not be saved.", write)

    def _read(self, kind: type[AnyDocument], path: Path) -> AnyDocument | None:
        return self.folder.read(path, partial(read_json, kind))

    def _amend(self, blank: AnyDocument, path: Path, change: Callable[[AnyDocument], AnyDocument]) -> None:
        found = self._read(type(blank), path)
        if (found or not path.exists()) and (changed := change(found or blank)) != found:
            write_atomically(path, changed.model_dump_json(indent=1).encode())
