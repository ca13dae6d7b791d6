"""CSV files read right in a spreadsheet, pandas and `csv`, and keep what fitted on a full disk."""

import codecs
import csv
import signal
from contextlib import contextmanager

import numpy as np
import pandas as pd
import pytest

from sim.base import tables
from sim.base.errors import SkittishError
from sim.base.outputs import Output


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_ascii_has_no_byte_order_mark(tmp_path):
    tables.write_csv(Output(tmp_path / "t.csv", "history"), {"tick": np.arange(2)})
    assert (tmp_path / "t.csv").read_bytes() == b"tick\n0\n1\n"


@pytest.mark.parametrize(("name", "last"), [("energy → value", "x"), ("condition", "羊")])
def test_other_text_is_marked_for_excel_however_late_it_comes(name, last, tmp_path, monkeypatch):
    monkeypatch.setattr(tables.CsvWriter, "BYTES_AT_ONCE", 7)
    words, path = ["one", "two, too", "three", last, "end"], tmp_path / "t.csv"
    with tables.csv_file(Output(path, "history")) as writer:
        for word in words:
            writer.add({name: np.array([word], object)})
    assert path.read_bytes().startswith(codecs.BOM_UTF8)
    assert pd.read_csv(path).to_dict("list") == {name: words}
    assert rows_of(path) == [[name], *([word] for word in words)]


@contextmanager
def room_for(size):
    resource = pytest.importorskip("resource")
    limits, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


def fill(path, count):
    with tables.growing_csv_file(Output(path, "record")) as writer:
        writer.add({"n": np.arange(count), "words": np.full(count, "two\nlines", object)})


@pytest.mark.parametrize("room", range(1000, 1016, 3))
def test_a_full_disk_keeps_every_whole_row(room, tmp_path):
    with pytest.raises(SkittishError, match=r"rows that fitted are in .*t\.csv"), room_for(room):
        fill(tmp_path / "t.csv", 500)
    rows = rows_of(tmp_path / "t.csv")[1:]
    assert rows == [[str(number), "two\nlines"] for number in range(len(rows))]
    assert (tmp_path / "t.csv").stat().st_size > room - len('99,"two\nlines"\n')


def test_rows_cut_short_replace_no_whole_file(tmp_path):
    fill(tmp_path / "t.csv", 3)
    with pytest.raises(SkittishError, match=r"t-2\.csv"), room_for(1000):
        fill(tmp_path / "t.csv", 500)
    assert len(rows_of(tmp_path / "t.csv")) == 4
    assert len(rows_of(tmp_path / "t-2.csv")) > 50
