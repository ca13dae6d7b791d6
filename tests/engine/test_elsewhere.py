"""The engine in other processes, and compiled in another way."""

import json
import shutil

import pytest

from sim.engine.rules.tick import advance
from tests import fuzz_files
from tests.engine.histories import WORLDS, history
from tests.processes import ROOT, python

pytestmark = pytest.mark.slow

# One compilation serves both purposes.
GENERIC_AND_CHECKED = {"NUMBA_CPU_NAME": "generic", "NUMBA_BOUNDSCHECK": "1"}
CACHE_NAMES = (
    "import sim.world.world, sim.engine.backend.jit as jit;"
    "print(*(entry.py_func.__qualname__ for entry in jit.ENTRY_POINTS))"
)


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


def test_a_change_to_a_callees_file_renames_every_cached_function(tmp_path):
    shutil.copytree(ROOT / "sim", tmp_path / "sim", ignore=shutil.ignore_patterns("__pycache__"))
    names = [set(python("-c", CACHE_NAMES, folder=tmp_path).split())]
    assert names[0] == set(python("-c", CACHE_NAMES).split())
    for source in ("engine/dice.py", "model/terms.py", "model/config.py", "model/tables/senses.py"):
        with (tmp_path / "sim" / source).open("a") as file:
            file.write("# A change.\n")
        names.append(set(python("-c", CACHE_NAMES, folder=tmp_path).split()))
    assert len(set.union(*names)) == 5 * len(names[0]) > 0


def test_the_cache_on_disk_goes_by_those_names():
    assert advance.py_func.__qualname__ in advance._cache._impl.filename_base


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
