import sim
from sim.study.matched_cull import hunted_alongside, losses, run_matched


def matched(config, stretches):
    hunted, control = (sim.World(config, seed=4, player=True) for _ in range(2))
    losses_by = hunted_alongside(hunted, "chaser")
    for ticks in stretches:
        run_matched(control, ticks, losses_by)
    return hunted, control


def test_the_control_loses_as_many_however_the_run_is_divided():
    hunted, whole = matched(sim.preset("meadow"), [200])
    _, divided = matched(sim.preset("meadow"), [7, 1, 64, 128])
    assert whole.deaths["culled"] == hunted.deaths["eaten"] > 0 == whole.deaths["eaten"]
    assert whole.state_hash() == divided.state_hash()


def test_sheep_that_other_wolves_eat_are_not_counted_twice():
    hunted, control = matched(sim.preset("meadow", {"wolves.initial": 1}), [200])
    assert control.deaths["eaten"] > 0
    assert control.deaths["culled"] > 0
    assert losses(control) == hunted.deaths["eaten"] > hunted.player.kills
