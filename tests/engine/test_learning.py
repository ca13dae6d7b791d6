"""Q-learning against sums done here, in double precision."""

import numpy as np
import pytest

import sim
from sim import Action
from tests.engine.board import HARMLESS_WOLVES, MEADOW, NO_MUTATION, Board, gene_names

PAPER = sim.preset("paper").learning
LEARNING = {"learning.rate": PAPER.rate}


def test_one_step_worked_by_hand():
    genes = {"energy → value": 2, "constant → eat": 1, "energy → left": 1}
    board = Board("^ . .", LEARNING, grass=[(0, 0)], sheep=[{"does": None, "energy": 50, "genes": genes}])
    board.step()
    inborn = board.learned()
    assert {name: weight for name, weight in inborn.items() if weight} == genes, "The first turn has no update"
    board.step()
    # It ate, from 0.5 to 0.7 of its energy: r = 2 × 0.2, max Q(next) = 1 and Q(s, eat) = 1.
    change = 0.03 * (0.4 + 0.99 * 1 - 1)
    state = {"constant": 1, "energy": 0.5, "sheep distance": 1, "wolf distance": 1}
    expected = inborn | {f"{name} → eat": inborn[f"{name} → eat"] + change * value for name, value in state.items()}
    assert board.learned() == pytest.approx(expected, abs=1e-6)


def test_the_action_is_picked_with_the_updated_weights():
    genes = {"energy → value": 1000, "constant → left": 1, "constant → right": 0.9}
    board = Board("^ . .", LEARNING, sheep=[{"does": None, "genes": genes}])
    board.step()
    board.shows("< . .")
    board.step()  # The turn cost energy, a reward of −5.
    board.shows("^ . .")


@pytest.mark.parametrize("preset", ["paper", "poster"])
@pytest.mark.parametrize("exploration", [0, 0.5])
def test_a_life_of_random_genes_follows_the_update_rule(preset, exploration):
    random, names = np.random.default_rng(1), gene_names(sim.preset(preset))
    sheep = [
        {"x": x, "y": y, "energy": 90, "genes": dict(zip(names, random.normal(size=len(names)), strict=True))}
        for x, y in random.integers(9, size=(4, 2))
    ]
    settings = LEARNING | HARMLESS_WOLVES | {"learning.exploration": exploration, "mating.min_energy": 1000}
    board = Board("N , , . , . . , .", settings, preset=preset, sheep=sheep)
    inborn = board.genes()
    actions = [name.split(" → ")[1] for name in names if name.startswith("constant → ") and "value" not in name]
    features = [name.split(" → ")[0] for name in names[:10]]
    rows = {name: np.array([inborn[f"{feature} → {name}"] for feature in features]) for name in [*actions, "value"]}

    before = taken = None
    greedy = []
    for _ in range(60):
        board.step()
        now = np.array([board.senses()[feature] for feature in features])
        if before is not None:
            reward = rows["value"] @ now - rows["value"] @ before
            error = reward + 0.99 * max(rows[action] @ now for action in actions) - rows[taken] @ before
            rows[taken] = rows[taken] + 0.03 * error * before
        before, taken = now, Action(board.sheep()["action"]).name.lower()
        greedy.append(taken == max(actions, key=lambda action: rows[action] @ now))
        expected = {f"{f} → {name}": w for name, row in rows.items() for f, w in zip(features, row, strict=True)}
        assert board.learned() == pytest.approx(expected, abs=1e-4)
    assert all(greedy) == (exploration == 0)
    assert board.genes() == inborn


def test_the_four_moves_learn_into_one_set_of_weights():
    genes = {"energy → value": 10, "constant → move": 1, "grass ahead → move": 2}
    settings = {"learning.rate": 0.1, "learning.discount": 0.9, "sheep.move_cost": 5}
    board = Board("^ . . , . . . . .", MEADOW, settings, sheep=[{"does": None, "genes": genes}])
    board.step()
    board.shows(". > . , . . . . .")
    inborn, inputs = board.learned(), board.senses()
    board.step()
    # The grass lies due east both times, so Q(s, east) = max Q(next), and r = 10 × −0.05.
    value = 1 + 2 * inputs["grass ahead"]
    change = 0.1 * (-0.5 + 0.9 * (1 + 2 * board.senses()["grass ahead"]) - value)
    expected = inborn | {f"{name} → move": inborn[f"{name} → move"] + change * x for name, x in inputs.items()}
    assert value > 1
    assert board.learned() == pytest.approx(expected, abs=1e-6)


def test_learning_can_be_kept_to_the_weights_on_what_is_heard_of_wolves():
    genes = {"danger → value": -1, "constant → move": 1, "wolf behind → move": 1}
    settings = {"learning.rate": 0.1, "learning.discount": 0.5, "learning.weights": "wolf"}
    board = Board("@ > . . . . . . . . . . .", MEADOW, settings, sheep=[{"does": None, "genes": genes}])
    inborn = board.learned()
    board.step(2)
    # It fled from 1 tile to 2, of the 6 that it hears: danger fell by 10 ÷ 6, and Q was 1 + 2 both times.
    change = 0.1 * (10 / 6 + 0.5 * 3 - 3)
    expected = inborn | {"wolf behind → move": 1 + 2 * change, "alarm → move": change}
    assert board.learned() == pytest.approx(expected, abs=1e-6)
    assert board.world.flock(learned=True)["alarm → move"] == pytest.approx([change], abs=1e-6)
    assert board.genes()["alarm → move"] == 0


def test_what_is_learned_is_not_inherited_and_a_lambs_first_turn_has_no_update():
    parent = {"energy": 90, "genes": {"energy → value": 1, "constant → mate": 50}}
    board = Board("^ . ^ . .", LEARNING, NO_MUTATION, {"mating.min_age": 5}, sheep=[parent] * 2)
    inborn = board.learned()
    board.step(5)
    assert board.learned(0) != inborn
    assert board.learned(2) == inborn
    board.step()
    assert (board.sheep(2)["age"], board.learned(2)) == (1, inborn)
    board.step()
    assert board.learned(2) != inborn


def test_weights_are_not_clipped():
    board = Board("^ . .", LEARNING, sheep=[{"does": "left", "genes": {"energy → value": -1e7}}])
    board.step(2)
    assert board.learned()["constant → left"] == pytest.approx(1 + 0.03 * 1e7 * 0.005, rel=1e-3)
