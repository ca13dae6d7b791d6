"""What .importlinter cannot see."""

import re

from tests.processes import ROOT

PRIVATE = re.compile(r"\b_state\b")


def test_nothing_outside_sim_world_touches_a_worlds_state():
    sources = [path for package in ("sim", "game", "docs") for path in (ROOT / package).rglob("*.py")]
    touching = {path.parent for path in sources if PRIVATE.search(path.read_text(encoding="utf-8"))}
    assert touching == {ROOT / "sim" / "world"}
