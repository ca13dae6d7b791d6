import pytest

from sim import lab
from sim.lab import trial as playing
from tests.lab.helpers import MEDIUM


@pytest.fixture
def trials_run(monkeypatch):
    """The condition and number of each trial that is run for its result."""
    calls, run_trial = [], playing.run_trial

    def counted(trial):
        if "preferences" not in trial.records and trial.number >= 0:
            calls.append((trial.condition.name, trial.number))
        return run_trial(trial)

    monkeypatch.setattr(playing, "run_trial", counted)
    return calls


@pytest.fixture(scope="session")
def medium(tmp_path_factory):
    """A plan file, and the trials.csv of an undisturbed run of it."""
    folder = tmp_path_factory.mktemp("medium")
    (folder / "plan.toml").write_text(MEDIUM)
    lab.experiment(folder / "plan.toml", folder / "out")
    return folder / "plan.toml", (folder / "out" / "trials.csv").read_bytes()
