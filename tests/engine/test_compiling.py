"""The cache of compiled code. A tiny module stands in for the engine wherever something must be compiled."""

import errno
import importlib
import json
import pkgutil
import runpy
import shutil
from pathlib import Path

import pytest

from sim.engine import rules
from sim.engine.backend import cache, compiling, fingerprints, jit
from sim.engine.rules.tick import advance
from tests.processes import ROOT, python

TINY = '''
from sim.engine.backend.jit import compiled, entry

FACTOR = 2

@compiled
def times(number: int) -> int:
    """Multiply."""
    return FACTOR * number

@compiled
def plus(number: int) -> int:
    return number + 1

@entry
def tiny(number: int) -> int:
    return plus(times(number))
'''


@pytest.fixture
def launch(tmp_path, monkeypatch):
    """Load a source afresh. Return its answer for 4, and the functions that had to be compiled."""

    def launched(source=TINY):
        (tmp_path / "tiny.py").write_text(source)
        monkeypatch.setattr(jit, "ENTRY_POINTS", [])
        tiny = runpy.run_path(str(tmp_path / "tiny.py"), run_name="tests")["tiny"]
        missing = {function.py_func.__name__ for function in compiling._missing([tiny])}
        answer = tiny(4)
        assert bool(tiny.stats.cache_misses) == bool(missing)
        return answer, missing

    monkeypatch.setattr(cache, "folder", lambda: tmp_path / "cache")
    return launched


@pytest.mark.slow
def test_an_edit_recompiles_only_what_it_touches(launch):
    assert launch() == (9, {"times", "plus", "tiny"})
    assert launch("# A comment.\n" + TINY.replace("Multiply.", "Scale it.")) == (9, set())
    assert launch(TINY.replace("FACTOR = 2", "FACTOR = 3")) == (13, {"times", "tiny"})
    assert launch(TINY.replace("FACTOR = 2", "FACTOR = 3").replace("+ 1", "- 1")) == (11, {"plus", "tiny"})


@pytest.mark.parametrize("mishap", ["full", "read-only", "cut short", "one bit wrong"])
def test_it_runs_whatever_befalls_its_cache(mishap, launch, monkeypatch):
    def fail(*_, **__):
        raise OSError(errno.ENOSPC if mishap == "full" else errno.EROFS, mishap)

    with monkeypatch.context() as patch:
        if mishap in ("full", "read-only"):
            patch.setattr(Path, "replace" if mishap == "full" else "mkdir", fail)
        else:
            launch()
            for file in cache.folder().iterdir():
                code = file.read_bytes()
                file.write_bytes(code[:-9] if mishap == "cut short" else code[:-1] + bytes([code[-1] ^ 1]))
        assert launch() == (9, {"times", "plus", "tiny"})
    launch()
    assert launch() == (9, set())


def test_an_entry_point_is_compiled_as_annotated_whatever_it_is_first_called_with(tmp_path, monkeypatch):
    def launched():
        return runpy.run_path(str(tmp_path / "tiny.py"), run_name="tests")["tiny"]

    (tmp_path / "tiny.py").write_text(TINY.replace("int", "float"))
    monkeypatch.setattr(jit, "ENTRY_POINTS", [])
    monkeypatch.setattr(cache, "folder", lambda: tmp_path / "cache")
    first = launched()
    assert (first(4), first(4.25), launched()(4.25)) == (9, 9.5, 9.5)


def test_a_global_whose_changes_would_go_unnoticed_is_refused(launch):
    with pytest.raises(NotImplementedError, match="would go unnoticed"):
        launch(TINY.replace("FACTOR = 2", "import sim.model.terms as FACTOR"))


FINGERPRINT = (
    "import sim.engine.rules.tick as tick, sim.engine.backend.fingerprints as prints;"
    "print(prints.whole_fingerprint(tick.advance))"
)
HARMLESS = {
    "model/config.py": ('"Tiles', '"So many tiles'),
    "model/tables/body_genes.py": ('"wool"', '"wool"  # A comment.\n'),
    "engine/dice.py": ("63 well-mixed bits", "Some bits"),
}
TELLING = {
    "engine/dice.py": ("np.uint64(30)", "np.uint64(29)"),
    "engine/rules/senses.py": ("* percept.cover", "+ percept.cover"),
    "engine/rules/behaviours.py": ("TROT = ", "TROT = 2 * "),
    "engine/state/records.py": ("    eldest_lamb: Medium", "    eldest_lamb: int"),
    "engine/state/arrays.py": ("sums: Array = field(np.float64", "sums: Array = field(np.float32"),
    "engine/backend/lanes.py": ('"fadd"', '"fsub"'),
    "model/config.py": ("MAX_LEARNING_ERROR = ", "MAX_LEARNING_ERROR = 2 * "),
}


@pytest.mark.slow
def test_the_engine_is_recompiled_for_a_change_to_its_rules_but_not_to_its_words(tmp_path):
    def after(edits):
        for source, (old, new) in edits.items():
            text = (tmp_path / "sim" / source).read_text(encoding="utf-8")
            assert old in text
            (tmp_path / "sim" / source).write_text(text.replace(old, new), encoding="utf-8")
        return python("-c", FINGERPRINT, folder=tmp_path).strip()

    shutil.copytree(ROOT / "sim", tmp_path / "sim", ignore=shutil.ignore_patterns("__pycache__"))
    assert after(HARMLESS) == fingerprints.whole_fingerprint(advance)
    found = [after({}), *(after({source: edit}) for source, edit in TELLING.items())]
    assert len(set(found)) == len(found)


APART = """
import importlib
import json
import pkgutil, sys, sim
from sim.engine.backend import cache, linking
sim.warm_up()
linking._bitcodes.clear()
sys.path.append({folder!r})
import fresh
{trouble}
fractions = []
sim.warm_up(fractions.append, apart=True)
assert fresh.tiny(4) == 9 and fractions == sorted(fractions) and fractions[-1] == 1
print(json.dumps(bool(fresh.tiny.stats.cache_hits) and not linking._bitcodes))
for file in cache.folder().glob("fresh.*") if cache.folder() else ():
    file.unlink()
"""
TROUBLES = {
    "none": "",
    "no cache": "cache.folder = lambda: None",
    "the other processes fail": "open(fresh.__file__, 'a').write('1 / 0')",
}


@pytest.mark.slow
@pytest.mark.parametrize("trouble", TROUBLES)
def test_it_loads_what_other_processes_compiled_or_else_compiles_it_here(tmp_path, trouble):
    name = f"fresh_{list(TROUBLES).index(trouble)}"
    (tmp_path / f"{name}.py").write_text(TINY)
    program = APART.replace("{trouble}", TROUBLES[trouble]).replace("fresh", name).format(folder=str(tmp_path))
    assert json.loads(python("-c", program)) == (trouble == "none")


def test_every_entry_point_has_a_fingerprint_of_its_own():
    for module in pkgutil.iter_modules(rules.__path__):
        importlib.import_module(f"{rules.__name__}.{module.name}")
    assert len(set(map(fingerprints.whole_fingerprint, jit.ENTRY_POINTS))) == len(jit.ENTRY_POINTS) > 20
