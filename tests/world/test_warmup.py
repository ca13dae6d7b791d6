"""The first launch compiles in another process. A small entry point stands in for an engine that is not cached."""

import pytest

from tests.processes import python

ENTRY_POINT = """
from sim.engine.backend.jit import entry

@entry
def double(number: int) -> int:
    return 2 * number
"""
PROGRAM = """
import sys, sim
sim.warm_up()
sys.path.append({folder!r})
import fresh
{trouble}
fractions = []
sim.warm_up(fractions.append, apart=True)
assert fresh.double(4) == 8 and fractions[-1] == 1
print("loaded" if fresh.double.stats.cache_hits else "compiled")
"""
NO_CACHE = "import numba.core.caching as c; fresh.double._cache = c.NullCache()"
OTHER_PROCESS_FAILS = "open(fresh.__file__, 'a').write('1 / 0')"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("trouble", "how"),
    [("", "loaded"), (NO_CACHE, "compiled"), (OTHER_PROCESS_FAILS, "compiled")],
    ids=["no trouble", "no cache", "the other process fails"],
)
def test_it_loads_what_another_process_compiled_or_else_compiles_it_here(tmp_path, trouble, how):
    (tmp_path / "fresh.py").write_text(ENTRY_POINT)
    assert python("-c", PROGRAM.format(folder=str(tmp_path), trouble=trouble)).strip() == how
