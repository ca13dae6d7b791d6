import os
import re
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from matplotlib import font_manager
from scipy import stats

from sim import lab
from tests.lab.helpers import TINY, grid, rows_of
from tests.processes import ROOT


@pytest.mark.slow
def test_the_paper_gives_its_table_and_figures_from_the_trials(tmp_path):
    sections = lab.write_report(lab.experiment("paper", tmp_path, trials=3))
    ticks = pd.read_csv(tmp_path / "trials.csv").groupby("condition", sort=False)["survival_ticks"]
    table = grid(sections, "Survival time")
    assert [row["Mean ± s.e."] for row in table] == [f"{each.mean():,.0f} ± {each.sem():,.0f}" for _, each in ticks]
    assert (table[1]["Condition"], table[1]["Published"]) == ("other-genome", "2,589.5 ± 100.0")
    assert len(grid(sections, "Comparisons")) == 10
    assert grid(sections, "Preference weights")[0]["Gene"] == "energy → value"

    names = ["means", "box-plot", "survival-curves", "preferred-genes", "avoided-genes", "genes-across-trials"]
    for name in names:
        assert (tmp_path / "figures" / f"{name}.png").read_bytes().startswith(b"\x89PNG")
        assert ElementTree.parse(tmp_path / "figures" / f"{name}.svg").getroot().tag.endswith("svg")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert [source[:5] for source in re.findall(r'(?:src|href)="([^"]*)', page)] == ["data:"] * len(names)


@pytest.mark.slow
def test_comparisons_stay_in_their_group_and_say_what_the_tests_found(tmp_path):
    plan = {
        "trials": 12,
        "max_ticks": 100,
        "set": TINY["set"] | {"mating.merge": "random", "mating.min_energy": 1000},
        "groups": [{"name": "a"}],
        "conditions": [
            {"name": name, "set": {"sheep.lifespan": span}} for name, span in [("x", 20), ("y", 20), ("z", 9)]
        ],
    }
    plan["groups"].append({"name": "b", "set": {"wolves.respawn": False, "wolves.initial": 0}})
    results = lab.experiment(plan, tmp_path)
    rows = grid(lab.write_report(results), "Comparisons")
    assert [(row["Condition"], row["Against"]) for row in rows][2:4] == [("a: z", "y"), ("b: y", "x")]
    assert [row["Verdict"] for row in rows] == ["unclear", "shorter", "shorter"] * 2
    welch = stats.ttest_ind(*(results.of(name)["survival_ticks"] for name in ("a: x", "a: y")), equal_var=False)
    assert rows[0]["Welch p"] == f"{min(6 * welch.pvalue, 1):.3f}"


def test_capped_trials_give_a_bound_and_not_a_mean(tmp_path):
    plan = {"max_ticks": 5, "trials": 2, "set": {"mating.merge": "random"}, "vary": {"sheep.lifespan": [460, 1]}}
    row, _ = grid(lab.write_report(lab.experiment(plan, tmp_path)), "Survival time")
    assert (row["Censored"], row["Mean ± s.e."], row["Median"]) == ("2", "≥ 5 ± 0", "> 5")


@pytest.mark.slow
def test_the_median_with_half_the_trials_censored_is_a_true_bound(tmp_path):
    plan = {"trials": 6, "vary": {"learning.rate": [0], "genes.weight_mutation": [3]}, "outcomes": ["survival_ticks"]}
    capped, whole = (
        grid(lab.write_report(lab.experiment(plan | {"max_ticks": cap}, tmp_path / str(cap))), "Survival time")[0]
        for cap in (1500, 2500)
    )
    assert (capped["Censored"], capped["Median"], whole["Median"]) == ("3", "> 1,408", "1,472")


@pytest.mark.slow
def test_one_trial_that_ends_on_the_first_tick_with_no_births_gives_a_report(tmp_path):
    plan = TINY | {"trials": 1, "set": {"sheep.lifespan": 1, "mating.min_energy": 1000}, "records": ["events"]}
    sections = lab.write_report(lab.experiment(plan, tmp_path))
    assert [row["Mean ± s.e."] for row in grid(sections, "Survival time")] == ["1", "1"]
    assert grid(sections, "Comparisons")[0]["Verdict"] == "unclear"


def test_a_plans_text_stays_text(tmp_path):
    names = ['=SUM(1,"2")', "<b>$\\frac$ & {{ 7*7 }}</b>", "_羊 [red]"]
    plan = {
        "name": "<script>alert(1)</script>",
        "trials": 1,
        "max_ticks": 2,
        "set": {"mating.merge": "random", "sheep.lifespan": 1},
    }
    lab.write_report(lab.experiment(plan | {"conditions": [{"name": name} for name in names]}, tmp_path))
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "<script>" not in page
    assert "&lt;b&gt;$\\frac$ &amp; {{ 7*7 }}&lt;/b&gt;" in page
    assert [row["condition"] for row in rows_of(tmp_path / "trials.csv")] == [f"'{names[0]}", *names[1:]]
    assert set(names) <= set(ElementTree.parse(tmp_path / "figures" / "survival-curves.svg").getroot().itertext())


def test_the_preference_analysis_follows_the_longest_trials(tmp_path, monkeypatch):
    monkeypatch.setattr("sim.lab.preferences.LONGEST_TRIALS", 2)
    results = lab.experiment(TINY | {"max_ticks": 5000}, tmp_path)
    ticks, weights = results.of("other-genome")["survival_ticks"], results.table("preferences")
    assert set(weights["trial"]) == set(np.argsort(ticks)[-2:])
    assert set(weights["condition"]) == {"other-genome"}


@pytest.mark.parametrize("module", ["sim.cli.app", "sim.cli.headless", "sim.lab.runner"])
def test_only_a_report_loads_the_analysis_libraries(module):
    code = f"import sys, {module}; print(sorted({{'scipy.stats', 'matplotlib', 'distributed'}} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


QUICK = TINY | {"trials": 2, "vary": {"mating.merge": ["random", "euclidean"]}}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variables", "settings"),
    [
        ({"MPLBACKEND": "inline-of-some-notebook"}, b"text.usetex: True\nfont.size: 30\nsavefig.bbox: tight"),
        ({"MPLBACKEND": "module://matplotlib_inline.backend_inline"}, "font.size: 30".encode("utf-16")),
    ],
)
def test_the_users_matplotlib_settings_change_nothing(tmp_path, variables, settings):
    lab.write_report(lab.experiment(QUICK, tmp_path))
    expected = (tmp_path / "report.html").read_bytes()
    (tmp_path / "report.html").unlink()
    (tmp_path / "matplotlibrc").write_bytes(settings)
    environment = os.environ | variables | {"PYTHONPATH": str(ROOT)}
    subprocess.run([sys.executable, "-m", "sim", "report", "."], cwd=tmp_path, env=environment, check=True)
    assert (tmp_path / "report.html").read_bytes() == expected


@pytest.mark.slow
def test_a_callers_own_plots_keep_their_settings(tmp_path):
    (tmp_path / "matplotlibrc").write_text("font.size: 30")
    code = (
        "from sim.lab import write_report; from matplotlib import rcParams as rc; print(rc['font.size'], rc['backend'])"
    )
    environment = os.environ | {"MPLBACKEND": "pdf", "PYTHONPATH": str(ROOT)}
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=environment).split() == [
        b"30.0",
        b"pdf",
    ]


@pytest.mark.slow
def test_a_name_in_japanese_is_drawn_in_a_font_that_has_it(tmp_path):
    if not any("CJK" in path for path in font_manager.findSystemFonts()):
        pytest.skip("No Japanese font is installed")

    def picture(name):
        """With a shared seed, only the name differs. Two names of boxes would look the same."""
        lab.write_report(lab.experiment(QUICK | {"paired": True, "conditions": [{"name": name}]}, tmp_path / name))
        return (tmp_path / name / "figures" / "means.png").read_bytes()

    assert picture("羊群") != picture("草原")
