"""The parts of the stand-alone build. The whole takes minutes, and tries its own result."""

import json
import shutil
from pathlib import Path

import numpy as np
import pygame
import pytest

import sim
from game.download import contents, licences
from game.download.build import build
from sim.base import standalone
from sim.base.errors import need_extra
from tests.engine.test_compiling import TINY
from tests.processes import ROOT, python

FROZEN = """
import json, pathlib, subprocess, sys
sys.frozen, subprocess.Popen = True, None
from sim.cli.libraries import ignore_foreign_settings
ignore_foreign_settings()
from sim.engine.backend import cache, compiling
cache.SHIPPED = pathlib.Path("shipped").resolve()
import tiny
compiling.load_all(lambda _: None, apart=True)
_, processor, _ = cache.cpu_target.target_context.codegen().magic_tuple()
print(json.dumps([tiny.tiny(4), bool(tiny.tiny.stats.cache_hits), processor]))
"""


@pytest.mark.slow
def test_a_shipped_engine_is_used_wherever_it_is_moved_and_whatever_numba_is_told(tmp_path):
    built, moved = tmp_path / "built", tmp_path / "Año 7 – 羊"
    (built / "shipped").mkdir(parents=True)
    (built / "tiny.py").write_text(TINY)
    assert json.loads(python("-c", FROZEN, folder=built, PYTHONPATH=str(ROOT))) == [9, False, "generic"]
    (moved / "shipped").mkdir(parents=True)
    for name in ("tiny.py", "shipped/tiny.tiny"):  # The helpers' files are not shipped.
        shutil.copyfile(built / name, moved / name)
    shutil.rmtree(built)
    others = {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "NUMBA_CPU_NAME": "znver3", "NUMBA_BOUNDSCHECK": "1"}
    assert json.loads(python("-c", FROZEN, folder=moved, PYTHONPATH=str(ROOT), **others)) == [9, True, "generic"]
    assert [path.name for path in (moved / "shipped").iterdir()] == ["tiny.tiny"]


@pytest.mark.slow
def test_it_has_what_is_loaded_by_name_and_no_extra():
    assert {"sim.engine.rules.hosting", "sim.lab.moor_findings", "sim.world.world"} <= set(contents.modules())
    assert {"moor.toml", "meadow.flock", "report.html.jinja", "art"} <= {Path(one).name for one, _ in contents.data()}
    left_out = set(contents.left_out())
    assert {"torch", "gymnasium", "distributed", "pytest"} <= left_out
    assert not {"sim", "game", "skittish_assets", "pygame", "llvmlite", "PIL", "dateutil"} & left_out


@pytest.mark.slow
def test_each_file_brings_its_licence_or_is_named(tmp_path):
    (stray := tmp_path / "stray.so").touch()
    sources = [Path(module.__file__) for module in (np, pygame, shutil)]
    assert licences.gather(tmp_path / "licences", [*sources, stray]) == [stray.resolve()]
    texts = {path.name.split("-")[0]: path.read_bytes() for path in (tmp_path / "licences").iterdir()}
    assert texts.keys() - {"pyinstaller"} == {"numpy", "pygame", "python", "skittish"}
    assert b"LESSER GENERAL PUBLIC" in texts["pygame"]
    assert b"Xiph" in texts["pygame"]


def test_an_earlier_build_is_not_replaced(tmp_path, monkeypatch):
    monkeypatch.setattr("game.download.build.need_extra", lambda *_: None)
    monkeypatch.setattr("game.download.build.folder_name", lambda: "earlier")
    (tmp_path / "earlier").mkdir()
    with pytest.raises(sim.SkittishError, match="exists already"):
        build(out=tmp_path)


def test_it_does_not_advise_adding_an_extra_to_itself(monkeypatch):
    monkeypatch.setattr(standalone, "RUNNING", True)
    with pytest.raises(sim.SkittishError, match="torch extra, which this stand-alone Skittish lacks"):
        need_extra("A deeper brain", "torch", "none_such")
