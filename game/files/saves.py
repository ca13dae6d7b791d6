"""Saved hunts. There is one, unless two copies of the game have been played at once."""

from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from game.files.folder import Folder
from sim.base.writing import unused_name
from sim.campaign.nights import Campaign

FIRST_NAME = "hunt.npz"
NAMES = (FIRST_NAME, "hunt-[0-9].npz", "hunt-[0-9][0-9].npz", "hunt-seed-*-night-*.npz")  # The last, if moved back.


@dataclass
class Save:
    """The file is this hunt's only while it holds what was last read or written, which has this `digest`."""

    path: Path
    digest: bytes | None
    campaign: Campaign
    displaced: list[Campaign] = field(default_factory=list)  # Hunts whose file it takes, until their copies are safe.
    asked: int = 0  # writes
    written: int = 0


def _digest(path: Path) -> bytes:
    return sha256(path.read_bytes()).digest()


class Saves:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.replaced = folder.path / "replaced"
        self._latest: Save | None = None

    def paths(self) -> list[Path]:
        with suppress(OSError):  # Writing will say what is wrong with the folder.
            return [path for name in NAMES for path in self.folder.path.glob(name)]
        return []

    def latest_first(self) -> list[Save]:
        held = self.unwritten()

        def load(path: Path) -> tuple[float, Save]:
            return path.stat().st_mtime, Save(path, _digest(path), Campaign.load(path))

        found = sorted(filter(None, (self.folder.read(path, load) for path in self.paths())), key=lambda one: -one[0])
        saves = [save for _, save in found]
        if held:
            saves = [held, *(save for save in saves if save.digest != held.digest)]
        return [save for save in saves if not save.campaign.lost]

    def begin(self, campaign: Campaign, replacing: Save | None = None) -> Save:
        if replacing:
            return Save(replacing.path, replacing.digest, campaign, [*replacing.displaced, replacing.campaign])
        return Save(self.folder.path / FIRST_NAME, None, campaign)

    def write(self, save: Save) -> None:
        """A hunt that is lost leaves nothing to continue."""
        campaign, self._latest = save.campaign.copy(), save
        save.asked += 1
        number = save.asked

        def write() -> None:
            while save.displaced:
                self._keep_copy(save.displaced[0])
                del save.displaced[0]
            if not (save.digest and self.folder.read(save.path, _digest) == save.digest):
                save.path = unused_name(self.folder.path / FIRST_NAME)
            if campaign.lost:
                save.path.unlink(missing_ok=True)
            else:
                campaign.save(save.path)
                save.digest = _digest(save.path)
            save.written = number

        self.folder.write_later("The hunt could not be saved.", write)

    def _keep_copy(self, campaign: Campaign) -> None:
        self.replaced.mkdir(exist_ok=True)
        progress = campaign.progress
        campaign.save(unused_name(self.replaced / f"hunt-seed-{progress.seed}-night-{progress.night}.npz"))

    def unwritten(self) -> Save | None:
        """A hunt that the disk refused. It can still be continued, and is tried again on quitting."""
        self.folder.wait_for_writes()
        return self._latest if self._latest and self._latest.written < self._latest.asked else None
