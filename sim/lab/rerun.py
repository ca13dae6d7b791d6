"""One trial of an experiment, on its own."""

from dataclasses import replace
from pathlib import Path

from sim.base.errors import SkittishError
from sim.base.outputs import Output
from sim.base.tables import cell
from sim.lab import identity, results_db
from sim.lab.plan import Trial
from sim.lab.planning import read_plan
from sim.lab.results import Results
from sim.lab.user_code import Function
from sim.lab.workers import attempt
from sim.world.progress import load_engine, progress_bars


def with_code(results: Results, trial: Trial, plan: str) -> Trial:
    """Return a stored trial with the user's Python, which only the plan's own file may bring."""
    given = read_plan(plan)
    identity.check_plan(results.folder, results.plan, given)
    return given.trial(given.conditions[results.plan.conditions.index(trial.condition)], trial.number)


def save_start(trial: Trial, path: Path, *, overwrite: bool = False) -> str:
    """Save the trial's first moment, and say how to go on from it."""
    output = Output(path, "world", overwrite=overwrite)
    output.check()
    output.save(trial.world().save)
    hunter = trial.condition.hunter
    if trial.condition.schedule:
        return "Saved. A world does not hold its schedule, so make those changes yourself, from Python."
    if not isinstance(hunter, str | None):
        return "Saved. Its hunter has no name, so give that yourself: a shadow's file to --hunter, or from Python."
    options = f'--load "{path}"' + (f" --hunter {hunter}" if hunter else "")
    return f"Saved. To see it: skittish watch {options}"


def check(results: Results, trial: Trial) -> tuple[str, bool]:
    """Run a trial again. Return an account of it, and whether it ended well and as the folder says."""
    named = [*trial.condition.hunters, *(measure.what for measure in trial.outcomes)]
    if any(file.source is None for file in trial.python) or any(
        isinstance(each, Function) and each.home is None for each in named
    ):
        raise SkittishError("This trial needs Python of its own, which a folder never runs. Name the plan with --plan.")
    with progress_bars() as bars:
        load_engine(bars)
    outcome = attempt(replace(trial, records=()))
    with results_db.opened(results.folder) as database:
        stored = dict(database.outcomes(trial.condition.name)).get(trial.number)
    lines = [f"{name}: {cell(value)}" for name, value in {"seed": trial.seed, **outcome.columns}.items()]
    if outcome.error:
        return "\n".join([*lines, f"It failed: {outcome.error}"]), False
    if stored is None or stored.error:
        return "\n".join([*lines, "The folder has no result for this trial."]), True
    objection = identity.Probe(trial, stored.columns).objection(outcome)
    verdict = f"Not the stored result, so the rules have changed since: {objection}."
    return "\n".join([*lines, verdict if objection else "Same as the stored result."]), not objection
