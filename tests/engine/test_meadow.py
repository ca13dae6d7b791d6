"""The meadow's mechanisms: body genes, senses by direction, courtship and witnessing."""

import pytest

from sim import Command, Event
from tests.engine.board import HARMLESS_WOLVES, MEADOW, STEPS, Board, of_kind
from tests.engine.chance import assert_even

EWE = {"energy": 75}
ONWARD = {"straight on → move": 1}
LIKES_LIGHT_WOOL = EWE | {"genes": {"taste for wool": 1}}


def wool(shade, **fields):
    return {"genes": {"wool": shade}} | fields


def beside_a_wolf(gap, **genes):
    """After a tick, a sheep with a wolf this far to its east, which only turned."""
    board = Board("^", MEADOW, size=41, sheep=[{"genes": genes}], wolves=[{"x": gap, "y": 0}])
    board.step()
    return board.sheep()


@pytest.mark.parametrize(("ears", "hearing"), [(0, 2 + 3), (0.5, 6 + 3), (1, 10 + 3)])
def test_a_computers_wolf_is_heard_within_the_range_of_the_ears_plus_its_noise(ears, hearing):
    assert beside_a_wolf(hearing, ears=ears)["alarm"] == 0
    assert 0 < beside_a_wolf(hearing - 1, ears=ears)["alarm"] <= 1


def test_a_nearer_wolf_alarms_more():
    assert beside_a_wolf(1, ears=1)["alarm"] > beside_a_wolf(7, ears=1)["alarm"] > beside_a_wolf(9, ears=1)["alarm"]


@pytest.mark.parametrize(("legs", "path"), [(0, [0, 1, 1, 2]), (0.5, [1, 2, 3, 4]), (1, [1, 3, 4, 6])])
def test_legs_set_the_pace_only_while_a_wolf_is_heard_and_the_fraction_carries_over(legs, path):
    runner = {"does": "move", "genes": ONWARD | {"legs": legs, "ears": 1}}
    for player, expected in (((0, 1), path), ((30, 30), [1, 2, 3, 4])):
        board = Board(">", MEADOW, size=61, sheep=[runner], player=player)
        assert [(board.step(), board.sheep()["x"])[1] for _ in range(4)] == expected


def test_an_unhurried_stride_carries_its_fraction_over_the_seam():
    board = Board(". . >", MEADOW, {"sheep.stride": 0.75}, sheep=[{"does": "move", "genes": ONWARD}])
    assert [(board.step(), board.sheep()["x"])[1] for _ in range(5)] == [2, 0, 1, 2, 2]


@pytest.mark.parametrize(
    ("genes", "share"),
    [
        ({"wool": 1}, 1),
        ({"legs": 0, "ears": 0}, 1),
        ({"legs": 1, "ears": 0}, 1),
        ({"legs": 1}, 1.25),
        ({"ears": 1}, 1.25),
        ({"legs": 1, "ears": 1}, 1.5),
    ],
)
@pytest.mark.parametrize(("does", "cost"), [("mate", 0), ("move", 0.5)])
def test_legs_and_ears_beyond_the_allowance_cost_upkeep_in_every_tick_and_wool_is_free(genes, share, does, cost):
    board = Board("^ . .", MEADOW, {"sheep.living_cost": 2}, sheep=[{"does": does, "genes": genes}])
    board.step()
    assert board.sheep()["energy"] == pytest.approx(35 - 2 * share - cost)


@pytest.mark.parametrize("way", range(4))
@pytest.mark.parametrize(
    ("gene", "thing", "turn"), [("grass ahead", "grass", 0), ("sheep ahead", "sheep", 0), ("wolf behind", "wolves", 2)]
)
def test_one_gene_steers_by_a_thing_on_any_side(way, gene, thing, turn):
    x, y = (2 * step % 9 for step in STEPS[way])
    things = {"sheep": [{"does": "move", "genes": {f"{gene} → move": 1}}], "wolves": [], "grass": []}
    things[thing].append((x, y) if thing == "grass" else {"x": x, "y": y, "heading": way})
    board = Board("^", MEADOW, size=9, **things)
    board.step()
    assert board.sheep()[["x", "y"]].item() == tuple(step % 9 for step in STEPS[(way + turn) % 4])


@pytest.mark.parametrize(("gap", "felt"), [(1, 1), (3, 1), (4.5, 0.5), (6, 0)])
def test_actions_feel_full_alarm_within_half_the_range_of_hearing(gap, felt):
    board = Board("^", MEADOW, size=41, sheep=[{"does": "move", "genes": {"wolf behind → move": 1}}], player=(gap, 0))
    board.step()
    assert (board.senses()["alarm"], board.senses()["wolf behind"]) == pytest.approx((felt, 2 * felt))


def test_inborn_wariness_rises_with_the_gene_for_fleeing():
    sheep = [{"does": "move", "genes": {"wolf behind → move": weight}} for weight in (-2, 0, 1, 3)]
    board = Board("^ ^ ^ ^ . . .", MEADOW, sheep=sheep)
    wariness = [board.sheep(number)["wariness"] for number in range(4)]
    assert wariness == sorted(set(wariness))


def test_eating_is_scored_on_the_grass_underfoot():
    grazer = {"genes": {"grass here → eat": 2}}
    board = Board("^ . ^ , .", MEADOW, grass=[(0, 0)], sheep=[grazer] * 2)
    board.step()
    assert [board.sheep(number)["energy"] for number in range(2)] == [55, 35]


def father_of_the_lamb(board):
    (lamb,) = of_kind(board.step(), Event.BIRTH)
    return lamb["father"]


def test_a_ewe_courts_her_favourite_within_the_radius():
    sheep = [LIKES_LIGHT_WOOL | {"genes": {"taste for wool": 1, "wool": 1}}, wool(0.2), wool(0.7), wool(0.9)]
    board = Board("^ ^ . . ^ ^ . . . . .", MEADOW, sheep=sheep)
    assert father_of_the_lamb(board) == 2
    assert board.senses()["preference"] == pytest.approx(0.604368, abs=1e-5)  # tanh(0.7)


def test_she_still_takes_the_best_of_suitors_that_she_dislikes():
    sheep = [EWE | {"genes": {"taste for wool": -50}}, wool(0.9), wool(0.8), wool(1)]
    assert father_of_the_lamb(Board("^ ^ ^ ^ . . . . .", MEADOW, sheep=sheep)) == 2


@pytest.mark.slow
def test_with_mate_choice_off_any_sheep_in_range_is_as_likely():
    sheep, settings = [LIKES_LIGHT_WOOL, wool(0), wool(0.5), wool(1)], {"mating.merge": "random"}
    boards = (Board("^ ^ ^ . ^ ^ . . . . .", MEADOW, settings, sheep=sheep, seed=seed) for seed in range(120))
    assert_even(map(father_of_the_lamb, boards), [1, 2, 3])


@pytest.mark.parametrize(
    ("picture", "age", "able"), [("^ . . . ^", 19, True), ("^ . . . ^", 18, False), ("^ . . . . ^", 19, False)]
)
def test_mating_needs_age_and_a_sheep_in_range(picture, age, able):
    board = Board(picture, MEADOW, {"mating.min_age": 20}, size=15, sheep=[EWE | {"age": age}])
    assert len(of_kind(board.step(), Event.BIRTH)) == board.senses()["able"] == able


def witness(victim_x, *settings, taste=-1, seed=0):
    """A ewe of middling wool with a dark suitor (1) and a light one (2), after the player eats a light sheep."""
    ewe = EWE | {"genes": {"taste for wool": taste}}
    sheep = [ewe, wool(0.1), wool(0.9), wool(1, x=victim_x, y=0)]
    rules = {"mating.merge": "victim-likeness", "senses.witness_range": 8}
    board = Board("^ ^ ^", MEADOW, rules, *settings, size=41, sheep=sheep, player=(victim_x, 0), seed=seed)
    assert len(of_kind(board.world.substep(Command(bite=True)), Event.DEATH)) == 1
    return board


@pytest.mark.parametrize(("taste", "father"), [(-1, 1), (1, 2)])
def test_a_witness_judges_suitors_by_their_likeness_to_the_victim(taste, father):
    assert {father_of_the_lamb(witness(8, taste=taste, seed=seed)) for seed in range(10)} == {father}


def test_a_kill_out_of_sight_leaves_her_with_no_preference():
    boards = [witness(9, seed=seed) for seed in range(20)]
    assert set(map(father_of_the_lamb, boards)) == {1, 2}
    assert {board.senses()["preference"] for board in boards} == {0}


def test_a_kill_changes_her_mind_about_the_suitor_before_her():
    sheep = [
        EWE | {"genes": {"taste for wool": -1, "constant → eat": 9, "preference → mate": 1e6}},
        wool(0.1),
        wool(1, x=8, y=0),
    ]
    rules = {"mating.merge": "victim-likeness", "senses.witness_range": 8}
    board = Board("^ ^", MEADOW, rules, size=41, sheep=sheep, player=(8, 0))
    assert len(board.step(2)) == 0
    assert len(of_kind(board.step(1, Command(bite=True)), Event.BIRTH)) == 1


def test_starving_and_old_age_teach_nothing():
    sheep = [EWE | {"genes": {"taste for wool": -1}}, wool(0.1), wool(1, does="move", energy=0.5), wool(1, age=9000)]
    settings = {"mating.merge": "victim-likeness", "mating.min_age": 3, "sheep.lifespan": 1000}
    board = Board("^ ^ ^ ^ . . .", MEADOW, settings, sheep=sheep)
    assert len(of_kind(board.step(2), Event.DEATH)) == 2
    assert (father_of_the_lamb(board), board.senses()["preference"]) == (1, 0)


def test_a_lamb_has_witnessed_nothing_even_in_a_dead_witnesses_place():
    board = witness(8, HARMLESS_WOLVES, {"genes.weight_mutation": 0, "mating.min_energy": 74, "mating.cost": 74})
    board.step()
    assert board.senses(0)["preference"] != 0
    board.world.configure({"mating.min_energy": 70, "mating.cost": 70})
    board.step()
    assert (board.senses(4)["able"], board.senses(4)["preference"]) == (1, 0)
