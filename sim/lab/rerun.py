"""One trial of an experiment, on its own."""

from dataclasses import replace
from pathlib import Path

from sim.base.outputs import Output
from sim.base.tables import cell
from sim.lab import results_db
from sim.lab.identity import rules_digest
from sim.lab.plan import Trial
from sim.lab.results import Results
from sim.lab.workers import attempt
from sim.model.commands import Hunter
from sim.world.progress import load_engine, progress_bars


def save_start(trial: Trial, path: Path) -> str:
    """Save the trial's first moment, and say how to go on from it."""
    Output(path, "world").check()
    trial.world().save(path)
    hunter = trial.condition.hunter
    if isinstance(hunter, Hunter):
        return "Saved. Its hunter has no name, so give that yourself: a shadow's file to --hunter, or from Python."
    options = f'--load "{path}"' + (f" --hunter {hunter}" if hunter else "")
    return f"Saved. To see it: skittish watch {options}"


def check(results: Results, trial: Trial) -> tuple[str, bool]:
    """Run a trial again. Return an account of it, and whether it ended well and as the folder says."""
    with progress_bars() as bars:
        load_engine(bars)
    outcome = attempt(replace(trial, records=()), rules_digest(trial.method))
    with results_db.opened(results.folder) as book:
        stored = dict(book.outcomes(trial.condition.name, trial.number + 1)).get(trial.number)
    lines = [f"{name}: {cell(value)}" for name, value in {"seed": trial.seed, **outcome.columns}.items()]
    if outcome.error:
        return "\n".join([*lines, f"It failed: {outcome.error}"]), False
    if stored is None or stored.error:
        return "\n".join([*lines, "The folder has no result for this trial."]), True
    same = all(cell(value) == cell(outcome.columns.get(name)) for name, value in stored.columns.items())
    reason = " The rules have changed since." * (results.description["rules"] != rules_digest(trial.method))
    return "\n".join([*lines, "Same as the stored result." if same else f"Not the stored result.{reason}"]), same
