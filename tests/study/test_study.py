"""The inspector's numbers, the ancestry and the history."""

from itertools import product

import numpy as np
import pytest

import sim
from sim.model.config import Merge, Profile, Shows
from sim.study.inspection import inspect
from sim.study.likings import likings
from sim.study.lineage import DEPTH
from sim.study.trackers import HistoryTracker


def noted(preset, ticks=60, **settings):
    world = sim.World(sim.preset(preset, settings), seed=2, player=True)
    world.take_notes()
    world.run(ticks, "chaser")
    return world


def everyone(world):
    return {sheep: inspect(world, sheep) for sheep in world.sheep["id"].tolist()}


@pytest.mark.parametrize("preset", ["meadow", "paper", "poster"])
def test_the_inspectors_numbers_are_those_that_the_engine_acted_and_learned_on(preset):
    world = noted(preset, **{"learning.exploration": 0, "learning.weights": "all"})
    before = everyone(world)
    world.step(hunter="chaser")
    saved, rules, checked = world.snapshot()[1]["sheep"], world.config.learning, 0
    for record, (sheep, seen) in zip(saved, everyone(world).items(), strict=True):
        if sheep not in before or before[sheep].turn is None:
            continue
        turn, last = seen.turn, before[sheep].turn
        assert (turn.tick, turn.action, turn.explored) == (world.tick, seen.sheep["action"], False)
        assert (turn.values[turn.action], turn.worth) == (record["last_estimate"], record["last_value"])
        assert turn.reward == pytest.approx(turn.worth - last.worth, abs=1e-4)
        assert turn.place == complex(before[sheep].sheep["x"], before[sheep].sheep["y"])

        def weights(inspection, action):
            return next(
                n.learned for n in inspection.networks if n.name in (action.name.lower(), "move" * (action < 4))
            )

        worked_out = weights(seen, turn.action) @ list(turn.inputs.values())
        assert worked_out == pytest.approx(turn.values[turn.action], abs=1e-3)
        if preset == "paper":  # Every action has the same inputs, so the learning step can be redone from the page.
            best = max(weights(before[sheep], action) @ list(turn.inputs.values()) for action in turn.values)
            error = turn.reward + rules.discount * best - last.values[last.action]
            step = weights(seen, last.action) - weights(before[sheep], last.action)
            assert step == pytest.approx(rules.rate * error * np.array(list(last.inputs.values())), abs=1e-3)
        checked += 1
    assert checked > 30


def test_its_rating_of_its_partner_is_the_input_that_it_used():
    seen = [one for one in everyone(noted("paper")).values() if one.turn and one.turn.partner in one.flock["id"]]
    assert len(seen) > 30
    for one in seen:
        assert one.ratings[one.flock["id"] == one.turn.partner][0] == one.turn.inputs["preference"]


def test_a_sheep_senses_a_wolf_only_within_earshot():
    seen = [one for one in everyone(noted("meadow")).values() if one.turn]
    assert {("wolf" in one.turn.sightings, bool(one.sheep["alarm"])) for one in seen} == {(True, True), (False, False)}


def test_born_weights_are_the_genome_and_only_learning_parts_them_from_the_learned():
    for rate in (0, 0.04):
        world = noted("meadow", **{"learning.rate": rate})
        moves = [next(n for n in seen.networks if n.name == "move") for seen in everyone(world).values()]
        assert [network.born[2] for network in moves] == world.flock()["wolf behind → move"].tolist()
        assert any((network.born != network.learned).any() for network in moves) == bool(rate)


def test_looking_changes_nothing():
    plain, studied = (sim.World(sim.preset("meadow"), seed=2, player=True) for _ in range(2))
    plain.run(60, "chaser")
    tracker = HistoryTracker(studied)
    studied.take_notes()
    for _ in range(60 * 4):
        studied.play(3, "chaser")
        inspect(studied, int(studied.sheep["id"][0])), tracker.history
    assert studied.state_hash() == plain.state_hash()
    assert inspect(studied, 10**9) is None


def test_lines_and_ancestors_agree_with_a_full_record_of_births():
    world, twin = (sim.World(sim.preset("meadow"), seed=1, player=True) for _ in range(2))
    tracker, parents = HistoryTracker(world), {}
    world.run(700, "chaser")
    for _ in range(700):
        events = twin.step(hunter="chaser")
        parents |= {
            id: pair for id, *pair in events[events["kind"] == sim.Event.BIRTH][["id", "mother", "father"]].tolist()
        }

    def founder(sheep):
        return founder(parents[sheep][0]) if sheep in parents else sheep

    living, lineage = world.sheep["id"], tracker.lineage
    lines = [founder(sheep) for sheep in living.tolist()]
    assert lineage.lines_of(living).tolist() == lines
    assert len(lineage.lives) < len(parents)
    for sheep in living.tolist():
        expected = [sheep]
        for generation in lineage.ancestors(sheep):
            assert [one["id"] for one in generation] == expected
            expected = [parent for one in expected for parent in parents.get(one, (None, None))]
        assert len(expected) == 2 ** (DEPTH + 1)
        assert set(lineage.lambs_of(sheep)["id"]) == {lamb for lamb, pair in parents.items() if sheep in pair}
    shares = tracker.history.line_shares()
    assert all(shares[line][-1] == lines.count(line) / len(lines) for line in list(shares)[:3])
    assert tracker.history.story_of_lines().startswith(f"{len(set(lines))} of the 76 ")


def test_a_liking_is_a_weight_times_how_it_is_heeded():
    config = sim.preset("paper")
    genes = sim.World(config, 1).founders.genes
    genome = dict.fromkeys(genes, 0.0) | {"taste for energy → eat": 2, "taste for constant → left": -1}
    for heed in (1, -1):
        founders = sim.Flock(genes, np.array([list((genome | {"preference → mate": heed}).values())]))
        found = likings(sim.World(config, 1, founders=founders))
        assert {name: value for name, value in found.items() if value} == {
            "energy → eat": heed,
            "constant → left": -heed,
        }


@pytest.mark.parametrize("preset", ["meadow", "paper"])
@pytest.mark.parametrize("shows", Shows)
def test_a_world_can_be_studied_whatever_its_sheep_show_and_however_they_weigh_it(preset, shows):
    merges = [merge for merge in Merge if merge != Merge.VICTIM_RESEMBLANCE or shows == Shows.BODY]
    for merge, profile in product(merges, Profile):
        mating = {"mating.shows": shows, "mating.merge": merge, "mating.profile": profile}
        mating |= {"body.genes": ["wool"]} if (preset, shows) == ("paper", Shows.BODY) else {}
        world = noted(preset, 3, **mating, **{"genes.founders": "random"})
        assert HistoryTracker(world).history.likings().keys() == likings(world).keys() != set()
        assert inspect(world, int(world.sheep["id"][0])).preference_weights
