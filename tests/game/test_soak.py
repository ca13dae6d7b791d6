"""The short form of `python -m tests.game.soak`."""

import gc
import threading

import pytest

import sim
from tests.game.soak import ROUTES, Soak


def worlds():
    gc.collect()
    return sum(type(thing) is sim.World for thing in gc.get_objects())


@pytest.mark.slow
def test_every_scene_takes_random_input_and_a_close_and_leaves_no_world_behind(tmp_path, brief):
    before, soak = worlds(), Soak(tmp_path, seed=1)
    for scene in ROUTES:
        soak.bout(scene, seconds=1)
        soak.quit()
    soak.check_every_scene_had_input()
    for thread in threading.enumerate():
        if thread.name.startswith(("job", "reruns", "twin")):
            thread.join()
    assert worlds() <= before
