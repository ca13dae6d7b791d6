"""The player's folder, which other copies of the game may be using too."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from sim.base.errors import SkittishError, UnsupportedError
from sim.base.writing import unused_name

T = TypeVar("T")
LOCK_SECONDS = 10


class Folder:
    """A file that cannot be read or written is reported to the player, and does not end the game."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.problems: list[str] = []  # for the player, until shown
        self.reported: set[str] = set()
        self.writer = ThreadPoolExecutor(1)  # one thread, so that writes keep their order

    def report(self, consequence: str, cause: Exception) -> None:
        """Once for as long as the trouble lasts, since a full disk would otherwise interrupt every dawn."""
        if consequence not in self.reported:
            self.reported.add(consequence)
            reason = f"{cause.strerror}: {cause.filename}" if isinstance(cause, OSError) and cause.filename else cause
            self.problems.append(f"{consequence} {reason}")

    @contextmanager
    def reporting(self, consequence: str) -> Iterator[None]:
        try:
            yield
            self.reported.discard(consequence)
        except (OSError, SkittishError) as error:
            self.report(consequence, error)

    @contextmanager
    def locked(self, part: Path | None = None) -> Iterator[None]:
        """Make the folder, or a folder in it, and keep other copies of the game from writing there."""
        from filelock import FileLock  # It is slow to load, and the window should not wait.

        (part or self.path).mkdir(parents=True, exist_ok=True)
        with FileLock(self.path / f".{part.name if part else 'files'}.lock", LOCK_SECONDS):
            yield

    def write_later(self, consequence: str, write: Callable[[], None]) -> None:
        """In the background, because a busy disk can take several frames to answer."""

        def job() -> None:
            try:
                with self.reporting(consequence), self.locked():
                    write()
            except Exception as error:  # Nothing else would hear of it on this thread.
                self.report(consequence, error)

        self.writer.submit(job)

    def wait_for_writes(self) -> None:
        self.writer.submit(lambda: None).result()

    def read(self, path: Path, load: Callable[[Path], T]) -> T | None:
        """A damaged file is renamed. One that is only newer, or out of reach, stays where it is."""
        try:
            return load(path)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (OSError, UnsupportedError) as error:
            self.report(f"{path.name} is left as it is, and will not be written.", error)
        except SkittishError as error:
            self._set_aside(path, error)
        return None

    def _set_aside(self, path: Path, damage: SkittishError) -> None:
        try:
            kept = path.rename(unused_name(path.with_name(f"damaged-{path.name}")))
        except OSError:
            kept = path
        self.report(f"{path.name} could not be read, and is kept unchanged as {kept.name}.", damage)
