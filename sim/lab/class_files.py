"""Reads the histories that a class hands in, whether or not they have been through a spreadsheet."""

import csv
import io
import math
import re
import unicodedata
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import charset_normalizer
import numpy as np

from sim.base.errors import SkittishError
from sim.base.tables import FORMULA_STARTS, Table
from sim.model.traits import TRAIT_TABLE

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
NEEDED = ("tick", "sheep", "condition", "seed")
MAX_BYTES = 20_000_000
NO_ROUND = "Single worlds"
SPREADSHEET_DIGITS = 11  # A spreadsheet saves a longer whole number to six figures.
LARGEST = 1e100  # Its square is still a number.
_MANGLED = "A spreadsheet may have misread its decimal points. Hand in the file as Skittish wrote it."

Row = tuple[int, dict[str, Any]]  # Its number in the file, and its cells by column.


@dataclass(frozen=True)
class Run:
    """One world's history. `history` has `tick`, `sheep` and each of `measures`, in order of tick."""

    file: Path
    round: str
    condition: str
    seed: str
    planned_ticks: float  # NaN where it is not part of a round.
    measures: tuple[str, ...]
    history: Table

    @property
    def ticks(self) -> float:
        return float(self.history["tick"][-1])

    @property
    def died_out(self) -> bool:
        return bool(self.history["sheep"][-1] == 0)


def read_runs(path: Path, measures: Sequence[str] = (), spellings: dict[str, str] | None = None) -> list[Run]:
    """Without `measures`, each run has those of its round, or else every trait.

    Labels that differ only in case or Unicode form are one. `spellings` keeps the first of each, from file to file.
    """
    rows, spellings = _rows(path), {} if spellings is None else spellings
    mark, grouped = _decimal_mark(rows), dict[tuple[str, str, str], list[Row]]()
    for line, cells in rows:
        seed = _number(line, cells, "seed", mark)
        name = f"{seed:.0f}" if seed < 10**SPREADSHEET_DIGITS else f"{seed:.5e}"
        labels = (_text(cells.get("round")) or NO_ROUND, _text(cells["condition"]))
        round_name, condition = (spellings.setdefault(_folded(label), label) for label in labels)
        grouped.setdefault((round_name, condition, name), []).append((line, cells))
    return [_run(path, key, own, measures, mark) for key, own in grouped.items()]


def _run(path: Path, key: tuple[str, str, str], rows: list[Row], asked: Sequence[str], mark: str) -> Run:
    line, first = rows[0]
    named = [name.strip() for name in _text(first.get("measured")).split(" + ") if name.strip()]
    measures = tuple(asked or named or (trait for trait in TRAIT_TABLE if trait in first))
    for name in measures:
        if _column_name(name) not in first:
            raise SkittishError(f"it has no column {name!r}.")
    history = {
        name: np.array([_number(*row, _column_name(name), mark) for row in rows])
        for name in ("tick", "sheep", *measures)
    }
    for (number, _), tick, sheep in zip(rows, history["tick"], history["sheep"], strict=True):
        if not (tick >= 0 and tick % 1 == 0 and sheep >= 0 and sheep % 1 == 0):
            raise SkittishError(f"in row {number}, tick and sheep must be whole numbers.")
    order = history["tick"].argsort(kind="stable")
    planned = _number(line, first, "round ticks", mark)
    return Run(path, *key, planned, measures, {name: values[order] for name, values in history.items()})


def _rows(path: Path) -> list[Row]:
    """Those beneath a heading that belong to a run. A title, a note or a row of averages does not."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise SkittishError(f"it is larger than the limit of {MAX_BYTES:,} bytes.")
        content = path.read_bytes()
    except OSError as error:
        raise SkittishError(f"it cannot be read: {error.strerror}.") from None
    for grid in _sheets(content) if path.suffix.lower() == ".xlsx" else _splittings(content):
        names, rows = list[str](), list[Row]()
        for line, values in enumerate(grid, 1):
            if set(NEEDED) <= set(heading := [_column_name(value) for value in values]):
                names = heading
                continue
            cells = dict(reversed([*zip(names, [*values, *[None] * len(names)], strict=False)]))
            if _text(cells.get("condition")) and _text(cells["seed"]):
                rows.append((line, cells))
        if rows:
            return rows
    raise SkittishError(f"it is not a Skittish history, which has rows under {', '.join(NEEDED)}.")


def _splittings(content: bytes) -> Iterator[list[list[str]]]:
    text = str(charset_normalizer.from_bytes(content).best() or "")
    try:
        for delimiter in ",;\t|":
            yield (grid := list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)))
            if delimiter == ";":  # A spreadsheet that expects semicolons puts each whole line in one cell.
                yield list(csv.reader(row[0] if row else "" for row in grid))
    except csv.Error as error:
        raise SkittishError(f"it is not a table: {error}.") from None


def _sheets(content: bytes) -> list[list[list[Any]]]:
    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore"):  # Of charts and styles that it does not keep.
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            sheets = [[list(row) for row in sheet.iter_rows(values_only=True)] for sheet in book.worksheets]
    except Exception as error:  # It raises whatever its zip and XML readers do.
        raise SkittishError(f"it is not a workbook that can be read: {error}.") from None
    return [*sheets, *(list(csv.reader(_text(row[0]) if row else "" for row in sheet)) for sheet in sheets)]


def _text(value: Any) -> str:
    text = "" if value is None else " ".join(str(value).split())
    return text[1:] if text.startswith("'") and text[1:].startswith(FORMULA_STARTS) else text


def _folded(label: str) -> str:
    return unicodedata.normalize("NFKC", label).casefold().rstrip(".")


def _column_name(value: Any) -> str:
    return _text(value).lower().replace("_", " ")


def _decimal_mark(rows: list[Row]) -> str:
    """Every history has numbers, such as 0.5 or 41.25, in which the mark cannot be one between thousands."""
    texts = {value.strip() for _, cells in rows for value in cells.values() if isinstance(value, str)}
    found = (re.fullmatch(r"[-−]?(?:0?([.,])\d+|\d+([.,])(?:\d\d?|\d{4,}))%?", text) for text in texts)
    marks = {match[1] or match[2] for match in found if match}
    if len(marks) > 1:
        raise SkittishError("some of its numbers have a decimal point and others a decimal comma.")
    return marks.pop() if marks else ""


def _number(line: int, cells: dict[str, Any], column: str, mark: str) -> float:
    """NaN for an empty cell."""
    cell = cells.get(column)
    value = cell if isinstance(cell, int | float) else _parsed(_text(cell), mark)
    if value is None or abs(value) > LARGEST:
        raise SkittishError(
            f"in row {line}, {column} is {_text(cell)!r:.40}, which is not plainly a number. {_MANGLED}"
        )
    if column in TRAIT_TABLE and abs(value) > 1:
        raise SkittishError(f"in row {line}, {column} is {value:g}, and no trait is above 1. {_MANGLED}")
    return float(value)


def _parsed(text: str, mark: str) -> float | None:
    if not text or text.lower() in ("nan", "na", "n/a", "#n/a"):
        return math.nan
    digits = text.removeprefix("'").replace("−", "-").removesuffix("%").strip()
    between = "[ '’" + {".": ",", ",": "."}.get(mark, "") + "]"
    whole = rf"(?:\d{{1,3}}(?:{between}\d{{3}})+|\d*)"
    fraction = rf"(?:{re.escape(mark)}\d*)?" if mark else ""
    if not re.fullmatch(rf"[-+]?(?=.?\d){whole}{fraction}(?:[eE][-+]?\d\d?)?", digits):
        return None
    return float(re.sub(between, "", digits).replace(",", ".")) / (100 if text.endswith("%") else 1)
