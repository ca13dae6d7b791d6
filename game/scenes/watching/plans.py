"""Two conditions of an experiment plan, as a comparison whose worlds are that experiment's own trials."""

from collections.abc import Sequence
from dataclasses import replace

from sim.base.errors import SkittishError, choose
from sim.lab import measures as outcomes
from sim.lab.hunting import MatchedCull
from sim.lab.plan import Condition, Plan
from sim.lab.trial import Run
from sim.lab.user_code import Function
from sim.model.commands import CULL
from sim.model.operations import AWAY, Actor
from sim.study.comparison import RERUNS, RERUNS_OF_A_TALLY, Comparison
from sim.study.measures import LASTED, LOST, SHEEP, Look, Measure, measures_of, usual_measures

OUR_NAMES = {outcomes.SURVIVAL: LASTED, "final_sheep": SHEEP, outcomes.CATCHES: LOST}
MOST_TESTED = 4


class TrialRun:
    """It moves a whole tick at a time, as a trial does."""

    def __init__(self, plan: Plan, condition: Condition, number: int, substeps: int) -> None:
        self._run, self._substeps = Run(plan.trial(condition, number)), substeps
        self.world = self._run.world

    @property
    def actor(self) -> Actor:
        hunter = self._run.hunter
        if isinstance(hunter, Function):
            return None
        absent = isinstance(hunter, MatchedCull) or hunter in (None, CULL)
        return AWAY if absent or isinstance(hunter, MatchedCull) else hunter

    def play_to(self, moment: int) -> None:
        self._run.play(moment // self._substeps - self.world.tick)


def comparison_of(plan: Plan, names: Sequence[str] = ()) -> Comparison:
    """Of the two conditions that are named, or else the first two."""
    known = {condition.name: condition for condition in plan.conditions}
    if len(known) < 2:
        raise SkittishError(f"The plan has one condition, {next(iter(known))!r}, and watching compares two.")
    left, right = [known[_named(name, list(known))] for name in names] or plan.conditions[:2]
    if left is right:
        raise SkittishError(f"--conditions names {left.name!r} twice, and watching compares two.")

    def start(seed: int, number: int) -> tuple[TrialRun, TrialRun]:
        seeded, substeps = replace(plan, seed=seed), left.config.pace.substeps
        return TrialRun(seeded, left, number, substeps), TrialRun(seeded, right, number, substeps)

    note = f"Two of the plan’s {len(known)} conditions. --conditions picks others." * (len(known) > 2 and not names)
    tested = _tested(plan, left, right)
    sides, reruns = (left.name, right.name), RERUNS_OF_A_TALLY if tested[0].name == LASTED else RERUNS
    return Comparison(plan.name, plan.name, sides, start, plan.max_ticks, tested, note=note, reruns=reruns)


def _named(name: str, known: list[str]) -> str:
    return name if name in known else choose("Each of --conditions", name, known)


def _tested(plan: Plan, left: Condition, right: Condition) -> tuple[Measure, ...]:
    """The plan's outcomes, as far as they can be followed live."""
    others = measures_of(right.config)
    known = {name: measure for name, measure in measures_of(left.config).items() if name in others}
    found: dict[str, Measure] = {}
    for outcome in (*plan.outcomes, *plan.track):
        if isinstance(outcome.what, Function):
            found[outcome.name] = _of_ones_own(outcome)
        elif (name := OUR_NAMES.get(outcome.what.partition(".")[0], outcome.what)) in known:
            found[name] = known[name]
    if found:
        return tuple(found.values())[:MOST_TESTED]
    has_wolves = left.config.wolves.initial or right.config.wolves.initial
    return tuple(known[name] for name in ((LASTED,) if has_wolves else usual_measures(left.config)) if name in known)


def _of_ones_own(outcome: outcomes.Measure) -> Measure:
    def read(look: Look) -> float:
        value = outcomes.Moment(look.world, look.world.config).measured([outcome])[outcome.name]
        return float("nan") if value is None else value

    name = outcome.name
    return Measure(name, name, read, f"{name} is higher", f"{name} is lower", span=None, form="{:z.3g}", smallest=1e-12)
