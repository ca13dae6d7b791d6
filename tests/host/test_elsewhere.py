"""A host's map and genes in the commands, plans and screens that are not its own."""

import json

import pandas as pd
import pytest

import sim
from sim import lab
from sim.cli.app import WorldOptions, run

LEVEL = "\n".join(["." * 12 + "#" + "." * 11] * 14)


def test_run_takes_a_map_and_a_settings_file_finds_one_beside_it(tmp_path, capsys):
    (tmp_path / "level.txt").write_text(LEVEL)
    (tmp_path / "mine.toml").write_text('terrain.map = "level.txt"')
    world = sim.World(sim.preset("moor", {"terrain.map": LEVEL, "sheep.initial": 30}), 1)
    world.run(20)
    for given in ({"map": tmp_path / "level.txt"}, {"config": tmp_path / "mine.toml"}):
        run(options=WorldOptions("moor", 1, set=["sheep.initial=30"], **given), ticks=20, json=True)
        assert json.loads(capsys.readouterr().out)["state_hash"] == world.state_hash()


@pytest.mark.slow
def test_a_plan_varies_maps_beside_it_and_charts_an_own_gene(tmp_path):
    (tmp_path / "walled.txt").write_text(LEVEL)
    (tmp_path / "open.txt").write_text(LEVEL.replace("#", "."))
    (tmp_path / "plan.toml").write_text("""
        preset = "moor"
        trials = 2
        max_ticks = 60
        outcomes = ["final.armour"]
        records = ["series", "genetics"]
        set = { sheep.initial = 30, body.own.armour = 0.5 }
        vary.terrain.map = ["walled.txt", "open.txt"]
    """)
    lab.experiment(tmp_path / "plan.toml", tmp_path / "out", workers=1)
    lab.write_report(tmp_path / "out")
    trials = pd.read_csv(tmp_path / "out" / "trials.csv")
    assert list(trials["condition"].unique()) == ["walled.txt", "open.txt"]
    assert trials["final.armour"].between(0.2, 0.8).all()
    report = (tmp_path / "out" / "report.html").read_text(encoding="utf-8")
    assert "armour" in report
    assert LEVEL[:24] not in report
