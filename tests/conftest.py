import pytest
from hypothesis import HealthCheck, settings

from sim.cli.app import app, launch

# The same examples in every run, and no deadline, since the first may wait for the engine to compile.
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture
def skittish(capsys):
    """Run a command in this process, and return its exit status, output and errors."""

    def run(*words):
        try:
            launch(app, list(map(str, words)))
            status = 0
        except SystemExit as ending:
            status = ending.code
        return status, *capsys.readouterr()

    return run
