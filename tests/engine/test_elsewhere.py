"""The engine in other processes, and compiled in another way."""

import json

import pytest

from tests import fuzz_files
from tests.engine.histories import WORLDS, history
from tests.processes import python

pytestmark = pytest.mark.slow

# One compilation serves both purposes.
GENERIC_AND_CHECKED = {"NUMBA_CPU_NAME": "generic", "NUMBA_BOUNDSCHECK": "1"}


@pytest.mark.parametrize("variables", [{"PYTHONHASHSEED": "7"}, GENERIC_AND_CHECKED], ids=["alike", "generic CPU"])
def test_another_process_has_the_same_histories_in_the_opposite_order(variables):
    here = {name: history(name) for name in WORLDS}
    assert json.loads(python("-m", "tests.engine.histories", **variables)) == here
    assert len({hashes[-1] for hashes in here.values()}) == len(WORLDS)


def test_random_settings_and_commands_stay_in_bounds_and_survive_a_save():
    assert python("-m", "tests.engine.fuzz", 120, **GENERIC_AND_CHECKED).endswith("Seed 119\n")


def test_damaged_files_are_refused_or_stay_in_bounds():
    assert python("-m", "tests.fuzz_files", 40, 1, **GENERIC_AND_CHECKED).count("refused") == 2 * len(
        fuzz_files.SAMPLES
    )


def test_no_module_of_sim_imports_pygame_or_the_game():
    program = """
import importlib, pkgutil, sys, sim
for module in pkgutil.walk_packages(sim.__path__, "sim."):
    importlib.import_module(module.name)
print(*sys.modules)
"""
    modules = set(python("-c", program).split())
    assert "sim.engine.rules.tick" in modules
    assert not modules & {"pygame", "game"}


def test_the_bounds_checks_reach_from_the_innermost_function_to_python():
    program = """
import numpy as np, pytest, sim
world = sim.World(sim.preset("paper"), seed=1)
world._state.tastes = np.zeros((1, world._state.tastes.shape[1]), np.float32)
with pytest.raises(IndexError):
    world.run(1)
print("caught")
"""
    assert python("-c", program, **GENERIC_AND_CHECKED).strip().endswith("caught")
