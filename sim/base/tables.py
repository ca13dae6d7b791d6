"""Tables as dictionaries of columns, which `pandas.DataFrame` takes as they are, and their CSV form."""

import codecs
import csv
import io
import math
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from sim.base.errors import SkittishError
from sim.base.outputs import Output

Table = dict[str, NDArray[Any]]

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def length(table: Table) -> int:
    return len(next(iter(table.values()), ()))


def where(table: Table, rows: NDArray[Any]) -> Table:
    return {name: column[rows] for name, column in table.items()}


def joined(tables: Sequence[Table]) -> Table:
    """Return one table under another. A column that some lack is NaN there."""
    names = dict.fromkeys(name for table in tables for name in table)
    return {
        name: np.concatenate([table[name] if name in table else np.full(length(table), np.nan) for table in tables])
        for name in names
    }


def column_of(values: Sequence[Any]) -> NDArray[Any]:
    """Return an array in which a missing number is NaN, and anything else that is missing is None."""
    kinds = {type(value) for value in values}
    if type(None) in kinds and kinds <= {int, float, type(None)}:
        return np.array(values, float)
    return np.array(values, object if kinds - {bool, int, float} else None)


def cell(value: Any) -> str:
    if isinstance(value, str):
        return f"'{value}" if value.startswith(FORMULA_STARTS) else value  # Or a spreadsheet would run it.
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return "" if math.isnan(value) else repr(value).removesuffix(".0")
    return "" if value is None else str(value)


def _cells(column: NDArray[Any]) -> list[Any]:
    if column.dtype.kind in "iu":
        return list(column.tolist())
    if column.dtype == np.float32:  # Nine digits give a float32 back exactly.
        return ["" if math.isnan(value) else f"{value:.9g}" for value in column.tolist()]
    return [cell(value) for value in column.tolist()]


class CsvWriter:
    """Takes a table in parts. Its columns are `names`, or else those of the first part.

    The file always ends in a whole row. Once a write has failed, so does every later one, so that it has no gap.
    """

    CELLS_AT_ONCE = 50_000
    BYTES_AT_ONCE = 2**20

    def __init__(self, file: IO[bytes], path: object, names: Sequence[str] = ()) -> None:
        self._file = io.FileIO(file.fileno(), "r+", closefd=False)  # A buffer would hold what a full disk refused.
        self._path, self._names, self._begun, self._ascii = path, list(names), False, True
        self.failure: SkittishError | None = None

    def add(self, table: Table) -> None:
        if not self._begun:
            self._names, self._begun = self._names or list(table), True
            self._write([map(cell, self._names)])
        count, rows_at_once = length(table), 1 + self.CELLS_AT_ONCE // max(len(self._names), 1)
        for start in range(0, count, rows_at_once):
            rows = slice(start, start + rows_at_once)
            blank = [""] * min(rows_at_once, count - start)
            columns = (_cells(table[name][rows]) if name in table else blank for name in self._names)
            self._write(zip(*columns, strict=True))

    def _write(self, rows: Iterable[Iterable[Any]]) -> None:
        if self.failure:
            raise self.failure
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(rows)
        content = text.getvalue().encode()
        try:
            if self._ascii and not content.isascii():
                self._mark_as_utf8()
            self._append(content)
        except OSError as error:
            self.failure = SkittishError(f"Cannot write {self._path}: {error.strerror or error}.")
            raise self.failure from None

    def _append(self, content: bytes) -> None:
        start, written = self._file.seek(0, os.SEEK_END), 0
        try:
            while written < len(content):
                written += self._file.write(content[written:])
        except OSError:
            whole = content.rfind(b"\n", 0, written) + 1
            while content.count(b'"', 0, whole) % 2:  # That line ends within a cell.
                whole = content.rfind(b"\n", 0, whole - 1) + 1
            self._file.truncate(start + whole)
            raise

    def _mark_as_utf8(self) -> None:
        """Excel needs a byte-order mark for anything but ASCII. It trips some readers, so only then is there one."""
        end = self._file.seek(0, os.SEEK_END)
        self._append(codecs.BOM_UTF8)
        for start in reversed(range(0, end, self.BYTES_AT_ONCE)):
            self._file.seek(start)
            block = self._file.read(min(self.BYTES_AT_ONCE, end - start))
            self._file.seek(start + len(codecs.BOM_UTF8))
            self._file.write(block)
        self._file.seek(0)
        self._file.write(codecs.BOM_UTF8)
        self._ascii = False


@contextmanager
def csv_file(output: Output, names: Sequence[str] = ()) -> Iterator[CsvWriter]:
    """The file appears only once it is whole."""
    with output.open() as file:
        yield CsvWriter(file, output.path, names)


@contextmanager
def growing_csv_file(output: Output) -> Iterator[CsvWriter]:
    """For rows that cannot be had again: the file appears however the block ends, with every row that fitted."""
    ending: BaseException | None = None
    with output.open(shortfall=lambda: writer.failure) as file:
        writer = CsvWriter(file, output.path)
        try:
            yield writer
        except BaseException as error:
            ending = error
    if writer.failure:
        raise SkittishError(f"{writer.failure} The rows that fitted are in {output.path}.")
    if ending is not None:
        raise ending


def write_csv(output: Output, table: Table) -> None:
    with csv_file(output) as writer:
        writer.add(table)
