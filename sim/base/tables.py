"""Tables as dictionaries of columns, which `pandas.DataFrame` takes as they are, and their CSV form."""

import csv
import io
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.base import store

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
    """Takes a table in parts. Its columns are `names`, or else those of the first part."""

    CELLS_AT_ONCE = 50_000

    def __init__(self, file: io.TextIOBase, names: Sequence[str] = ()) -> None:
        self._writer, self._names, self._begun = csv.writer(file, lineterminator="\n"), list(names), False

    def add(self, table: Table) -> None:
        if not self._begun:
            self._names, self._begun = self._names or list(table), True
            self._writer.writerow(map(cell, self._names))
        count, rows_at_once = length(table), 1 + self.CELLS_AT_ONCE // max(len(self._names), 1)
        for start in range(0, count, rows_at_once):
            rows = slice(start, start + rows_at_once)
            blank = [""] * min(rows_at_once, count - start)
            columns = (_cells(table[name][rows]) if name in table else blank for name in self._names)
            self._writer.writerows(zip(*columns, strict=True))


@contextmanager
def csv_file(path: store.FilePath, names: Sequence[str] = ()) -> Iterator[CsvWriter]:
    """The file appears only once it is whole."""
    with store.replacing(path) as file:
        text = io.TextIOWrapper(file, encoding="utf-8", newline="")
        yield CsvWriter(text, names)
        text.detach()


def write_csv(path: store.FilePath, table: Table) -> None:
    with csv_file(path) as writer:
        writer.add(table)
