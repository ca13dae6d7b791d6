"""docs/research.md, followed step by step, and the recipes of docs/experiments.md."""

import re
import shlex

import pytest

from sim import lab
from tests.lab.helpers import grid
from tests.processes import ROOT


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.slow
def test_the_study_gives_the_table_and_the_figure_that_the_page_shows(tmp_path, monkeypatch, skittish):
    monkeypatch.chdir(tmp_path)
    page, (plan,) = (ROOT / "docs" / "research.md").read_text(encoding="utf-8"), blocks("research.md", "toml")
    run, experiment, _ = (shlex.split(command)[1:] for command in blocks("research.md", "sh"))
    assert re.search(r"`(standing [\d.]+)`", page)[1] in skittish(*run)[1]

    (tmp_path / "chase.toml").write_text(plan)
    assert skittish(*experiment)[0] == 0
    sections = lab.write_report("chase")
    for row in grid(sections, "Outcomes"):
        assert f"| {' | '.join(row.values())} |" in page
    assert [row["Verdict"] for row in grid(sections, "Comparisons")] == ["higher", "lower"]
    assert (tmp_path / "chase" / "figures" / "record-1.png").exists()


@pytest.mark.parametrize("plan", blocks("experiments.md", "toml"))
def test_each_plan_in_the_manual_is_valid(plan, tmp_path):
    (tmp_path / "mine.py").write_text(
        "".join(code for code in blocks("experiments.md", "python") if "# mine.py" in code)
    )
    (tmp_path / "plan.toml").write_text(plan)
    assert lab.read_plan(tmp_path / "plan.toml").conditions


@pytest.mark.slow
def test_the_example_in_python_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (program,) = (code for code in blocks("experiments.md", "python") if "\nassert " in code)
    exec(program, {})
    assert (tmp_path / "rates" / "report.html").exists()
