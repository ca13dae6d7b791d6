"""`skittish pool`, on files as Skittish writes them and as pupils save them."""

import csv
import io
import re
from dataclasses import replace

import numpy as np
import openpyxl
import pytest

import sim
from sim.base.outputs import Output, RefusedError
from sim.base.tables import write_csv
from sim.cli.pool import pool
from sim.lab import class_files
from sim.lab.pool import finals, gather, verdicts
from sim.study.contest import Contest
from sim.study.pairings import Setup
from sim.study.rounds import ROUNDS

pytestmark = pytest.mark.slow
LIGHT, DARK = (side.name for side in ROUNDS["wool"].sides)


def export(path, seed, played=300):
    comparison = replace(ROUNDS["wool"].comparison(Setup(sim.preset("moor"))), ticks=300)
    contest = Contest(comparison, seed)
    contest.shown.advance_to(played * contest.shown.substeps)
    write_csv(Output(path, "history"), contest.table())
    return [float(world.sheep["wool"].mean()) for world in contest.shown.worlds]


@pytest.fixture(scope="module")
def handed_in(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    return folder, np.array([export(folder / f"{seed}.csv", seed) for seed in range(4)])


@pytest.fixture
def rows(handed_in):
    return list(csv.reader((handed_in[0] / "0.csv").read_text(encoding="utf-8-sig").splitlines()))


def text_of(rows, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


def workbook(rows):
    book = openpyxl.Workbook()
    book.active.append(["My chart"])
    sheet = book.create_sheet()
    for row in rows:
        sheet.append([float(cell) if re.fullmatch(r"[-+e.\d]*\d", cell) else cell or None for cell in row])
    book.save(content := io.BytesIO())
    return content.getvalue()


def as_percent(rows):
    column = rows[0].index("wool")
    return [rows[0], *([*row[:column], f"{100 * float(row[column]):.5f}%", *row[column + 1 :]] for row in rows[1:])]


SAVINGS = {
    "semicolons.csv": lambda rows: text_of(
        [[c.replace(".", ",") for c in row] for row in rows], delimiter=";"
    ).encode(),
    "unicode.txt": lambda rows: text_of(rows, delimiter="\t").encode("utf-16"),
    "one cell.csv": lambda rows: text_of([[",".join(row)] for row in rows], quoting=csv.QUOTE_ALL).encode(),
    "notes.csv": lambda rows: text_of([["Zoë’s run"], [], *rows, [], ["", "Average", "0.4"]]).encode("cp1252"),
    "sorted.csv": lambda rows: text_of([[name.title() for name in rows[0]], *rows[:0:-1]]).encode("utf-8-sig"),
    "percent.csv": lambda rows: text_of(as_percent(rows)).encode(),
    "retyped.csv": lambda rows: text_of([*rows[:-1], [cell.upper() for cell in rows[-1]]]).encode(),
    "book.xlsx": workbook,
}


def test_the_pooled_figures_are_the_worlds_own(handed_in):
    folder, wool = handed_in
    (conditions,) = gather([folder]).rounds.values()
    assert pytest.approx(wool) == np.array([finals(conditions[name], "wool") for name in (LIGHT, DARK)]).T
    assert verdicts(conditions)[0].startswith(f"wool: higher under “{DARK}” than “{LIGHT}”")
    mixed = conditions[LIGHT][:2] + conditions[DARK][:2], conditions[LIGHT][2:] + conditions[DARK][2:]
    assert "no clear difference" in verdicts(dict(zip("ab", mixed, strict=True)))[0]
    assert "too few" in verdicts({name: runs[:1] for name, runs in conditions.items()})[0]


@pytest.mark.parametrize("name", SAVINGS)
def test_a_file_that_has_been_through_a_spreadsheet_gives_the_same_figures(handed_in, rows, tmp_path, name):
    (path := tmp_path / name).write_bytes(SAVINGS[name](rows))
    runs = {run.condition: run for run in class_files.read_runs(path)}
    assert [runs[side].history["wool"][-1] for side in (LIGHT, DARK)] == pytest.approx(handed_in[1][0])
    assert {(run.round, run.seed, run.ticks) for run in runs.values()} == {("wool", "0", 300)}


@pytest.mark.parametrize(
    ("cell", "cause"), [("534567", "no trait is above 1"), ("05-Mar", "'05-Mar'"), ("0,53", "decimal comma")]
)
def test_a_number_that_a_spreadsheet_has_spoilt_is_refused(rows, tmp_path, cell, cause):
    rows[3][rows[0].index("wool")] = cell
    (path := tmp_path / "spoilt.csv").write_text(text_of(rows))
    with pytest.raises(sim.SkittishError, match=cause):
        gather([path])


def test_what_cannot_count_is_left_out_by_name_and_the_rest_is_reported(handed_in, tmp_path, capsys):
    export(tmp_path / "early.csv", 9, played=100)
    export(tmp_path / "<b>copied.csv", 1)
    (tmp_path / "essay.txt").write_text("Sheep are nice.")
    (tmp_path / "broken.xlsx").write_text("Sheep are nice.")
    pool(handed_in[0], tmp_path, out=tmp_path / "class.html")
    printed, page = capsys.readouterr(), (tmp_path / "class.html").read_text(encoding="utf-8")
    assert f"4 of “{LIGHT}”" in printed.out
    for cause in ("stops at tick 100 of 300", "counts once", "not a Skittish history", "not a workbook"):
        assert (printed.err.count(cause), page.count(cause)) == (1, 1)
    assert "&lt;b&gt;copied" in page


def test_the_report_replaces_only_an_earlier_one(handed_in, tmp_path):
    (out := tmp_path / "class.html").write_text("my own page")
    with pytest.raises(RefusedError):
        pool(handed_in[0], out=out)
    pool(handed_in[0], out=out, force=True, measure=["Legs"])
    assert "Legs: " in out.read_text(encoding="utf-8")
    pool(handed_in[0], out=out)


def test_a_number_beyond_any_float_is_named(rows, tmp_path):
    rows[2][rows[0].index("sheep")] = "9" * 400
    (tmp_path / "a.csv").write_text(text_of(rows), encoding="utf-8")
    with pytest.raises(sim.SkittishError, match="in row 3, sheep is '999"):
        class_files.read_runs(tmp_path / "a.csv")
