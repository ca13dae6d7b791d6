"""Every benchmark still runs. Nothing here is timed."""

import re
from importlib.util import find_spec

import pytest

from tests.benchmarks.bench import Bench, Meter, figure
from tests.benchmarks.sections import ONLY_BY_NAME, SECTIONS
from tests.processes import python


@pytest.mark.slow
def test_every_section_prints_a_table_with_a_figure_in_every_row():
    left_out = {"window"} if find_spec("mesa") else {"window", "mesa"}  # They need X11, and the bench extra.
    names = [name for name in SECTIONS | ONLY_BY_NAME if name not in left_out]
    _, *sections = python("-m", "tests.benchmarks", "--quick", *names).split("\n### ")
    for name, section in zip(names, sections, strict=True):
        columns, _, *rows = re.findall(r"^\|.*", section, re.MULTILINE)
        assert f"(`{name}`)" in section
        assert rows
        assert all(row.count("|") == columns.count("|") and re.search(r"\d[^|]*\|$", row) for row in rows)


@pytest.mark.slow
def test_a_command_is_measured_in_a_process_of_its_own(tmp_path):
    meter = Meter(Bench(tmp_path))
    meter.command("--help", cores=1)
    assert meter.seconds > 0
    assert meter.megabytes > 0


def test_figures_are_rounded_and_plain():
    values = (0.000123456, 0.0456, 1.04, 9.99, 26.9, 1234, 10_400_000)
    assert list(map(figure, values)) == ["0.000123", "0.046", "1.04", "10", "27", "1,230", "10,400,000"]
