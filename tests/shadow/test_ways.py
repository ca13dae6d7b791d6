"""The fields with which a hunter copies a person, and the clumsy script that stands in for one."""

import numpy as np
import pytest

import sim
from sim.shadow.clumsy import Clumsy
from tests.shadow.teachers import MEADOW, MOOR

HUMAN = sim.Hunter(moves={"howl": 8}, hesitation={"run": 1, "howl": 5}, stamina_to_spare=0.4, pauses=0.1, aim_error=0.3)


def commands_of(hunter, config=MEADOW, moments=3600):
    world, commands = sim.World(config, 1, player=True), []
    for _ in range(moments):
        commands.append(hunter.command(world) if isinstance(hunter, Clumsy) else world.hunter_command(hunter))
        world.substep(commands[-1])
    return commands, world


def test_a_hunter_pauses_for_its_share_of_the_time():
    commands, _ = commands_of(sim.Hunter(pauses=0.3))
    assert np.mean([not (each.dx or each.dy) for each in commands]) == pytest.approx(0.3, abs=0.08)


def test_a_hunter_that_hesitates_makes_fewer_moves():
    def howls(seconds):
        world = sim.World(sim.preset("meadow", {"player.moves": ["howl"]}), 1, player=True)
        hunter = sim.Hunter(charge_from=0, bite_from=0, moves={"howl": 64}, hesitation={"howl": seconds})
        return sum((world.step(hunter=hunter)["kind"] == sim.Event.MOVE).sum() for _ in range(1500))

    assert 300 / howls(5) - 300 / howls(0) == pytest.approx(5, rel=0.4)


def test_a_hunter_that_never_bites_kills_nothing():
    assert commands_of(sim.Hunter(bite_from=0), moments=900)[1].player.kills == 0


def test_whims_are_the_same_held_replayed_or_saved_midway(tmp_path):
    direct, halved = (sim.World(MOOR, 1, player=True) for _ in range(2))
    direct.run(100, HUMAN)
    halved.play(505, HUMAN)
    halved.save(tmp_path / "half.world")
    loaded = sim.World.load(tmp_path / "half.world")
    loaded.play(695, HUMAN)
    assert direct.player.kills
    assert direct.state_hash() == loaded.state_hash() == commands_of(HUMAN, MOOR, 1200)[1].state_hash()


def test_the_clumsy_script_keeps_to_eight_keys_and_catches_less():
    commands, world = commands_of(Clumsy("chaser"), moments=10_800)
    assert len({each.quantised()[:2] for each in commands}) == 9
    skilled = sim.World(MEADOW, 1, player=True)
    skilled.run(900, "chaser")
    assert 10 < world.player.kills < skilled.player.kills


@pytest.mark.parametrize(
    "fields", [{"pauses": 2}, {"aim_error": -1}, {"hesitation": {"nap": 1}}, {"hesitation": 3}, {"bite_from": "far"}]
)
def test_bad_ways_are_refused_by_name(fields):
    with pytest.raises(sim.SkittishError, match=f"{next(iter(fields))}|nap"):
        sim.Hunter(**fields)
