"""The records of `skittish run`, written to CSV files as the world goes."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from sim.base.errors import SkittishError, whole_number
from sim.base.outputs import Output
from sim.base.tables import growing_csv_file
from sim.base.writing import claimed, make_folder
from sim.lab.recorder import DEFAULT_EVERY, RecordTaker, record_names
from sim.model.config import MAX_RUN_TICKS

if TYPE_CHECKING:
    from sim.world.world import World


class RecordFiles:
    def __init__(
        self, folder: Path | None, records: Iterable[str], every: int | None, *, overwrite: bool = False
    ) -> None:
        names = record_names(records)
        if bool(names) != (folder is not None) or (every is not None and not names):
            raise SkittishError("Records need both --record NAME and --out FOLDER.")
        self._folder, self.wanted = folder, bool(names)
        self._outputs = {
            name: Output(folder / f"{name}.csv", "record", overwrite=overwrite) for name in names if folder
        }
        self._every = whole_number("--record-every", DEFAULT_EVERY if every is None else every, 1, MAX_RUN_TICKS)

    @contextmanager
    def claimed(self) -> Iterator[list[Output]]:
        """Make the folder, keep other runs out of it, and yield the files that will be written."""
        with ExitStack() as claim:
            if self._folder:
                make_folder(self._folder)
                claim.enter_context(claimed(self._folder))
            yield list(self._outputs.values())

    @contextmanager
    def recording(self, world: "World") -> Iterator[RecordTaker]:
        """The files are finished however the run ends."""
        ending: BaseException | None = None
        with ExitStack() as files:
            writers = {name: files.enter_context(growing_csv_file(output)) for name, output in self._outputs.items()}
            recorder = RecordTaker(world, writers, self._every, lambda name, rows: writers[name].add(rows))
            try:
                yield recorder
            except (KeyboardInterrupt, SkittishError) as error:
                ending = error
            recorder.finish()
        if ending is not None:
            raise ending
