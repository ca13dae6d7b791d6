"""Follows the recipes of docs/extending.md on a copy of `sim`."""

import json
import re
import shutil
from textwrap import indent

import pytest

import sim
from sim.base.errors import UnsupportedError
from sim.engine.backend.dispatch import functions_named
from tests.engine import extended
from tests.processes import ROOT, python


def with_snippet(source, snippet, path):
    """A function goes at the end of its file, and a row at the end of its table."""
    if "/tables/" not in path:
        return f"{source}\n\n{snippet}"
    is_enum = path.endswith("behaviours.py")
    end = source.index("\n\n    def " if is_enum else "\n)\n")
    return f"{source[:end]}\n{indent(snippet.strip(), '    ')}{'' if is_enum else ','}{source[end:]}"


@pytest.mark.slow
def test_each_recipe_works_and_changes_no_other_world(tmp_path):
    shutil.copytree(ROOT / "sim", tmp_path / "sim", ignore=shutil.ignore_patterns("__pycache__"))
    page = (ROOT / "docs" / "extending.md").read_text(encoding="utf-8")
    *snippets, (_, example) = re.findall(r"```python\n(?:# (sim/\S+)\n)?(.*?)```", page, re.DOTALL)
    for path, snippet in snippets:
        file = tmp_path / path
        file.write_text(with_snippet(file.read_text(encoding="utf-8"), snippet, path), encoding="utf-8")
    (tmp_path / "example.py").write_text(example, encoding="utf-8")

    printed = python("-m", "tests.engine.extended", folder=tmp_path, PYTHONPATH=str(ROOT))
    assert json.loads(printed.splitlines()[-1]) == extended.untouched()
    with pytest.raises(UnsupportedError, match="newer Skittish"):
        sim.World.load(tmp_path / "new.world")


def test_a_row_with_no_function_says_where_that_belongs():
    with pytest.raises(NotImplementedError, match=r"row for wolf_near, so senses\.py needs that function"):
        functions_named(["wolf near"], {"__file__": "senses.py"})
