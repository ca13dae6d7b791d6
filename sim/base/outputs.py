"""The one rule for outputs: replace only a file that Skittish wrote, of the same kind, unless told to overwrite.

Anything else is refused before the work begins. Work that is finished but cannot take its place lands beside it.

An empty file is replaced. One from a later release is not, and a folder or a read-only file is refused even when told
to overwrite. Two outputs whose names differ only in case or Unicode form are refused, since they are one file on many
disks.
"""

import filecmp
import logging
import os
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from sim.base import provenance, writing
from sim.base.errors import SkittishError
from sim.base.writing import FilePath, reporting

REPLACED = "replaced"  # The subfolder for files that an adopted folder held, and that are only presumed to be ours.
_PRESUMED = "presumed"

log = logging.getLogger("skittish")


class RefusedError(SkittishError):
    """What is at an output's path may not be replaced. Nothing was written."""


class DivertedError(SkittishError):
    """The work was written, but to another path, which the message names."""


class Output:
    """One file to write. `kind` is what messages call it, as in "a Skittish screenshot"."""

    def __init__(self, path: FilePath, kind: str, *, overwrite: bool = False, version: int | None = None) -> None:
        self.path, self.kind = Path(path), kind  # `path` becomes the other one if the work lands beside it.
        self._overwrite, self._version, self._checked = overwrite, version, False

    def check(self) -> None:
        """Refuse now what could not be written at the end of a long job."""
        with reporting("write", self.path), writing.drafted(self._replaceable()):
            self._checked = True

    @contextmanager
    def open(self, *, shortfall: Callable[[], SkittishError | None] = lambda: None) -> Iterator[IO[bytes]]:
        """The file appears only once it is whole. If by then `shortfall` says why it is not, it replaces nothing."""
        with reporting("write", self.path):
            target = Path(os.path.realpath(self.path)) if self._checked else self._replaceable()
            with writing.drafted(target) as (draft, file):
                yield file
                provenance.mark(file, self.kind, self._manifest_folder())
                writing.finish(file)
                try:
                    if (failure := shortfall()) and target.exists():
                        raise failure
                    self._replace(draft)
                except SkittishError as obstacle:
                    self._divert(obstacle, target, draft.rename)

    def write(self, content: bytes) -> None:
        with self.open() as file:
            file.write(content)

    def save(self, save: Callable[..., object]) -> None:
        """Write with a function such as `World.save`, which would refuse a file that appeared during the work."""
        try:
            save(self.path, overwrite=self._overwrite)
        except RefusedError as obstacle:
            self._divert(obstacle, self.path, save)

    def _manifest_folder(self) -> Path:
        return Path(os.path.realpath(self.path)).parent

    def _replaceable(self) -> Path:
        try:
            target = writing.writable_target(self.path)
        except SkittishError as error:
            raise RefusedError(str(error)) from None
        if not self._overwrite and target.exists() and target.stat().st_size and (objection := self._objection()):
            raise RefusedError(f"{self.path} {objection}. To replace it, give --force (in Python, overwrite=True).")
        return target

    def _origin(self) -> provenance.Origin | None:
        return provenance.origin(self.path, self._manifest_folder())

    def _objection(self) -> str | None:
        found = self._origin()
        if found is None:
            return f"exists, and is not a Skittish {self.kind} or has been changed since it was written"
        if found.kind != self.kind:
            return f"is a Skittish {found.kind}, not a {self.kind}"
        return "is from a newer Skittish" if self._version and found.version > self._version else None

    def _replace(self, draft: Path) -> None:
        with reporting("replace", self.path):  # Windows will not, while a spreadsheet has it open.
            writing.put_in_place(draft, self._replaceable())

    def _divert(self, obstacle: SkittishError, target: Path, write: Callable[[Path], object]) -> None:
        self.path = writing.unused_name(target)
        write(self.path)
        self._tell(f"{str(obstacle).partition(' To replace it')[0]} The new {self.kind} is in {self.path} instead.")

    def _tell(self, message: str) -> None:
        raise DivertedError(message) from None


def check(*outputs: Output | None) -> None:
    """Check each output, and that no two are one file, as they are on a disk that ignores case or Unicode form."""
    seen: dict[str, Output] = {}
    for output in filter(None, outputs):
        output.check()
        name = unicodedata.normalize("NFD", os.path.realpath(output.path)).casefold()
        if (other := seen.setdefault(name, output)) is not output:
            raise SkittishError(f"Two results cannot both be written to {output.path}: {other.path} is the same file.")


def wanted(path: FilePath | None, kind: str, *, overwrite: bool = False) -> Output | None:
    """Return the output of an option, if it was given."""
    return None if path is None else Output(path, kind, overwrite=overwrite)


class OutputFolder:
    """A folder of outputs with one manifest. One that lands elsewhere is logged, so that the rest are still written."""

    def __init__(self, path: FilePath, kind: str, *, overwrite: bool = False) -> None:
        self.path, self.kind, self.overwrite = Path(path), kind, overwrite

    def output(self, name: str) -> Output:
        """`name` may be in a subfolder, which is made."""
        writing.make_folder((self.path / name).parent)
        return _Member(self, self.path / name)

    def check(self, patterns: Iterable[str]) -> None:
        """Refuse now if a file that matches one of these globs could not be replaced."""
        for path in self._matching(patterns):
            with reporting("write", path):
                _Member(self, path)._replaceable()
        with suppress(OSError):  # From now on, a file that it does not list is not ours.
            (self.path / provenance.MANIFEST).touch()

    def adopt(self, patterns: Iterable[str]) -> None:
        """Before `check`, take on a folder known to be ours that has no manifest, as release 0.1.0 left them.

        Nothing says whether its files have been edited, so each is moved to `replaced` if it is ever to change.
        """
        if not (self.path / provenance.MANIFEST).exists():
            for path in filter(Path.is_file, self._matching(patterns)):
                with reporting("read", path), path.open("rb") as file:
                    provenance.enlist(file, _PRESUMED, self.path)

    def remove(self, name: str) -> None:
        """Delete a file that is out of date, if it is ours and can be deleted."""
        with suppress(OSError):
            if provenance.origin(self.path / name, self.path) == provenance.Origin(self.kind):
                (self.path / name).unlink()

    def _matching(self, patterns: Iterable[str]) -> list[Path]:
        patterns = list(patterns)
        for parent in {(self.path / pattern).parent for pattern in patterns}:
            if parent.exists() and not parent.is_dir():
                raise RefusedError(f"Cannot write in {parent}: it is not a folder.")
        return sorted({path for pattern in patterns for path in self.path.glob(pattern)})


class _Member(Output):
    def __init__(self, folder: OutputFolder, path: Path) -> None:
        super().__init__(path, folder.kind, overwrite=folder.overwrite)
        self._folder, self._checked = folder.path, True

    def _manifest_folder(self) -> Path:
        return self._folder

    def _presumed(self) -> bool:
        return self.path.is_file() and self._origin() == provenance.Origin(_PRESUMED)

    def _objection(self) -> str | None:
        objection = super()._objection()
        return None if objection and self._presumed() else objection

    def _replace(self, draft: Path) -> None:
        with reporting("replace", self.path):
            if not self._overwrite and self._presumed() and not filecmp.cmp(draft, self.path, shallow=False):
                kept = self._folder / REPLACED / self.path.relative_to(self._folder)
                if not (self._folder / REPLACED).exists():
                    log.warning("Earlier files, which may have been edited, are kept in %s.", self._folder / REPLACED)
                kept.parent.mkdir(parents=True, exist_ok=True)
                self.path.rename(writing.unused_name(kept))
        super()._replace(draft)

    def _tell(self, message: str) -> None:
        log.warning(message)
