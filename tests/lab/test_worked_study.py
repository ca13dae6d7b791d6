"""docs/worked-study.md, followed step by step."""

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
    (plan,), (code,), (command,) = (blocks("worked-study.md", language) for language in ("toml", "python", "sh"))
    (tmp_path / "turning.toml").write_text(plan)
    (tmp_path / "mine.py").write_text(code)
    assert skittish(*shlex.split(command)[1:])[0] == 0
    sections, page = lab.write_report("turning"), (ROOT / "docs" / "worked-study.md").read_text(encoding="utf-8")
    for row in grid(sections, "Outcomes"):
        assert f"| {' | '.join(row.values())} |" in page
    assert [row["Verdict"] for row in grid(sections, "Comparisons")][:2] == ["lower", "higher"]
    assert (tmp_path / "turning" / "figures" / "record-1.png").exists()


@pytest.mark.parametrize("plan", blocks("experiments.md", "toml"))
def test_each_plan_in_the_manual_is_valid(plan, tmp_path):
    (tmp_path / "mine.py").write_text(
        "".join(code for code in blocks("experiments.md", "python") if "# mine.py" in code)
    )
    (tmp_path / "plan.toml").write_text(plan)
    assert lab.read_plan(tmp_path / "plan.toml").conditions
