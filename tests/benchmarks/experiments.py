"""Experiments and their reports, from the command line."""

from dataclasses import replace
from functools import partial

from tests.benchmarks.bench import Case, header, row

TRIALS = (2, 1000, 10_000)
SHORT = 'max_ticks = 50\n[vary]\nmating.merge = ["random", "euclidean"]\n'
RECORDED = 'preset = "meadow"\nmax_ticks = 500\nrecords = ["series", "events"]\n'


def run_plan(meter, text, trials, out):
    plan = meter.bench.new_folder() / "plan.toml"
    plan.write_text(text, encoding="utf-8")
    meter.command("experiment", plan, "--out", out, "--trials", trials)


def short_trials(meter, trials):
    run_plan(meter, SHORT, trials // 2, meter.bench.folder / f"{trials} trials")
    return trials


def report(meter, trials):
    meter.command("report", meter.bench.folder / f"{trials} trials")
    return trials


def recorded_trials(meter, trials):
    run_plan(meter, RECORDED, trials, meter.bench.new_folder())
    return trials


def sweep(meter, conditions):
    rates = [rate / conditions for rate in range(conditions)]
    run_plan(
        meter, f'max_ticks = 50\n[vary]\nmating.merge = "random"\nlearning.rate = {rates}', 3, meter.bench.new_folder()
    )
    return conditions


def breed_taste(meter, worlds):
    meter.command("breed-taste", "--rounds", 1, "--worlds", worlds, "--out", meter.bench.new_folder() / "taste.flock")
    return worlds


def experiments(bench):
    """Experiments.

    `skittish experiment` on all cores, with its start, CSV files and report. The trials are short, so that the work
    around the engine shows.
    """
    bench.table(
        [
            Case("Trials of 50 ticks", short_trials, TRIALS, "trials", "trials"),
            Case("`report` on them", report, TRIALS, "trials", "trials"),
            Case("500 ticks, with `series` and `events`", recorded_trials, (1, 40, 400), "trials", "trials"),
            Case("A sweep, with 3 trials of each", sweep, (2, 50, 500), "conditions", "conditions"),
            Case("`breed-taste`, one round", breed_taste, (2, 5, 50), "worlds", "worlds"),
        ]
    )


def paper(meter, cores):
    fewer = ["--trials", 1] * meter.bench.quick
    meter.command("experiment", "paper", "--out", meter.bench.new_folder(), "--workers", cores, *fewer, cores=cores)


def cores(bench):
    """One core and two.

    `skittish experiment paper`, with its start and report, in a process that is held to that many cores.
    """
    header("Cores", "Seconds", "Peak MB", "Cores kept busy", "Times as fast")
    costs = [replace(bench, cpu=False).cost(partial(paper, cores=count)) for count in (1, 2)]
    for count, cost in enumerate(costs, 1):
        speed = costs[0].seconds / cost.seconds
        row(count, f"{cost.seconds:.1f}", f"{cost.megabytes:.0f}", f"{cost.busy_cores:.2f}", f"{speed:.2f}")
