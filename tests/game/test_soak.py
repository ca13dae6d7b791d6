"""The short form of `python -m tests.game.soak`."""

import gc
import threading

import pytest

import sim
from sim.campaign import ending, rules
from tests.game.soak import ROUTES, Soak


def worlds():
    gc.collect()
    return sum(type(thing) is sim.World for thing in gc.get_objects())


@pytest.mark.slow
def test_every_scene_takes_random_input_and_a_close_and_leaves_no_world_behind(tmp_path, monkeypatch):
    for name in ("NIGHT_SECONDS", "REMATCH_SECONDS"):
        monkeypatch.setattr(rules, name, 1)
    monkeypatch.setitem(rules.DIFFICULTIES, "gentle", rules.Difficulty(0.1, 0, 1))
    monkeypatch.setattr(ending, "CONTROL_FLOCKS", 5)
    before, soak = worlds(), Soak(tmp_path, seed=1)
    for scene in ROUTES:
        soak.bout(scene, seconds=1)
        soak.quit()
    soak.check_every_scene_had_input()
    for thread in threading.enumerate():
        if thread.name == "job":
            thread.join()
    assert worlds() <= before
