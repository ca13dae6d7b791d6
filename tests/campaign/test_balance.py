"""The balance benchmark measures the game as it is played."""

import pytest

from sim.campaign import rules
from sim.campaign.nights import Campaign
from sim.campaign.scripted import play
from tests.benchmarks import balance, balance_trials
from tests.benchmarks.bots import READER
from tests.campaign.brief import shorten


@pytest.mark.slow
def test_a_shared_hunt_ends_on_each_difficulty_as_its_own_hunt_would(monkeypatch):
    shorten(monkeypatch, night_seconds=5)
    monkeypatch.setitem(rules.DIFFICULTIES, "harsh", rules.Difficulty(30, 10, 1.4))
    shared = balance_trials.hunt(READER, 2, ["gentle", "harsh"], wants_trying=lambda offered: True)["ends"]
    assert shared["gentle"]["won"]
    assert 1 < shared["harsh"]["dawns"] < rules.NIGHTS
    for difficulty, end in shared.items():
        own = play(Campaign.begin(2, difficulty), READER)
        assert (end["dawns"], end["score"]) == (own.dawns, own.progress.score)


@pytest.mark.slow
def test_every_table_is_printed_and_again_from_the_kept_results_alone(monkeypatch, tmp_path, capsys):
    shorten(monkeypatch, night_seconds=1, season_ticks=20)
    monkeypatch.setattr(rules, "NIGHTS", 2)

    def tables():
        results = balance.Results(tmp_path / "kept")
        for part in balance.PARTS.values():
            part(results, range(2))
        return capsys.readouterr()

    first, again = tables(), tables()
    assert "| reader | 2 of 2" in first.out
    assert (again.out, again.err) == (first.out, "")
