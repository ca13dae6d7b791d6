"""How long a command takes to start."""

from tests.benchmarks.bench import figure, header, row

ONE_TICK = ("run", "--ticks", 1)


def start(bench):
    """Starting.

    From before Python starts until the command ends. A first launch compiles the engine, and later ones load it.
    """
    header("", "Seconds", "Peak MB")
    for name, words, variables in (
        ("`--help`", ["--help"], {}),
        ("`settings`", ["settings"], {}),
        ("`run --ticks 1`", ONE_TICK, {}),
        ("`run --ticks 1`, on a first launch", ONE_TICK, {"NUMBA_CACHE_DIR": str(bench.new_folder())}),
        ("`play --seconds 0.1`", ["play", "--seconds", 0.1], bench.new_home()),
        ("`watch --screenshot`", ["watch", "--screenshot", bench.folder / "start.png"], bench.new_home()),
    ):
        cost = bench.cost(lambda meter, words=words, variables=variables: meter.command(*words, **variables))
        row(name, figure(cost.seconds), f"{cost.megabytes:.0f}")
