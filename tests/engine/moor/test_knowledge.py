"""A sheep knows only what it could hear or see from where it is."""

import pytest

from sim import Command, Event
from tests.engine.board import of_kind
from tests.engine.moor.board import EWE, RAM, Moor

# She takes no step and has no lamb, so her inputs can be read.
WATCHING_EWE = {"energy": 90, "genes": {"taste for victims": -0.01}}
BY_VICTIMS = {"mating.merge": "victim-resemblance", "body.ears_min": 0.1, "body.ears_max": 0.1, "player.run_noise": 0}
LIGHT, DARK = {"genes": {"wool": 1}}, {"genes": {"wool": 0}}


def inputs(board, command=None):
    return [(board.step(command=command), board.senses())[1] for _ in range(3)]


@pytest.mark.parametrize(("gait", "near", "far"), [("stalk", 2, 3.2), ("run", 5, 6.2)])
def test_a_wolf_out_of_earshot_changes_no_input(gait, near, far):
    def with_wolf(place):
        return inputs(Moor("^ ^ %", sheep=[WATCHING_EWE, RAM], player=place), place and Command(dy=0.01, gait=gait))

    assert with_wolf(None) == with_wolf((0, far)) == with_wolf((10, 10)) != with_wolf((0, near))


def test_the_senses_of_a_calm_sheep_and_of_an_alarmed_one():
    calm, alarmed = Moor("^ ^ %"), Moor("^ ^ % . .", player=(0, 1.5))
    for board in (calm, alarmed):
        board.step()
    third = pytest.approx(1 / 3)
    assert [calm.senses()[name] for name in ("calm", "alarmed", "wolf close", "cover near", "crowd")] == [1, 0, 0, 0, 0]
    assert (calm.senses()["hunger"], 1 - calm.senses()["alone"]) == (pytest.approx(0.6), third)
    assert [alarmed.senses()[name] for name in ("calm", "alarmed", "hunger", "alone", "crowd")] == [0, 1, 0, 0, third]
    assert 0 < alarmed.senses()["wolf close"] < 1
    assert 0 < alarmed.senses()["cover near"] < 1


@pytest.mark.parametrize(
    ("picture", "wolf", "witnessed"),
    [("^ ^ . ^", 3.5, True), ("^ ^ ~ ^", 3.5, True), ("^ ^ # ^", 3.5, False), ("^ ^ . . . ^", 5.5, False)],
)
def test_a_kill_counts_only_for_those_that_see_it(picture, wolf, witnessed):
    def liking(victim):
        board = Moor(picture, BY_VICTIMS, sheep=[WATCHING_EWE, RAM | LIGHT, victim], player=(wolf, 0))
        assert board.bite() == "killed"
        board.step()
        return board.senses()["preference"]

    if witnessed:
        assert liking(LIGHT) < 0 < liking(DARK)
    else:
        assert liking(LIGHT) == 0 == liking(DARK)


@pytest.mark.parametrize(("place", "counts"), [((2, 2), True), ((6, 0), False), ((0, 3), False)], ids=str)
def test_a_victim_is_compared_only_with_bystanders_that_the_witness_sees(place, counts):
    def liking(bystander):
        sheep = [WATCHING_EWE, RAM | LIGHT, DARK, bystander | dict(zip("xy", place, strict=True))]
        board = Moor("^ ^ ^\n# . .\n# . .", BY_VICTIMS, sheep=sheep, player=(2.5, 0))
        assert board.bite() == "killed"
        board.step()
        return board.senses()["preference"]

    assert (liking(LIGHT) != liking(DARK)) == counts


def test_what_a_victim_or_a_suitor_does_not_show_changes_no_input():
    def after_a_kill(unseen):
        genes = {"wool": 1} | dict.fromkeys(("crowd → hide", "energy → value", "taste for legs"), unseen)
        sheep = [WATCHING_EWE, RAM | {"genes": genes, "energy": 20 + unseen}, {"genes": genes}]
        board = Moor("^ ^ . ^", BY_VICTIMS, sheep=sheep, player=(3.5, 0))
        assert board.bite() == "killed"
        return inputs(board)

    assert after_a_kill(0) == after_a_kill(3)
    assert after_a_kill(0)[0]["preference"] < 0


@pytest.mark.parametrize("gene", ["wool", "legs", "ears", "horns"])
@pytest.mark.parametrize(("taste", "father"), [(1, 0), (-1, 2)])
def test_a_ewe_picks_the_ram_whose_body_she_likes(gene, taste, father):
    ewe = EWE | {"genes": {f"taste for {gene}": taste}}
    board = Moor("^ ^ ^", sheep=[RAM | {"genes": {gene: 0.9}}, ewe, RAM | {"genes": {gene: 0.1}}])
    assert of_kind(board.step(), Event.BIRTH)["father"].tolist() == [father]


@pytest.mark.parametrize("picture", ["^ ^ . . . ^", "^ ^ # ^"])
def test_a_better_ram_out_of_sight_changes_no_input(picture):
    def with_rival(wool):
        ewe = {"energy": 90, "genes": {"taste for wool": 1}}
        return inputs(Moor(picture, sheep=[ewe, RAM, RAM | {"genes": {"wool": wool}}]))

    assert with_rival(0) == with_rival(1)


def test_a_sheep_learns_only_the_weights_on_what_it_senses_of_wolves():
    learning = {"learning": {"rate": 0.1, "weights": "wolf", "discount": 0}}
    board = Moor("@ . ^", learning, sheep=[{"does": "flee", "genes": {"wolf close → value": -1, "ears": 1}}])
    board.step(2)
    changes = {gene: weight - board.genes()[gene] for gene, weight in board.learned().items()}
    assert {gene for gene, change in changes.items() if change} == {"alarmed → flee", "wolf close → flee"}
    assert board.sheep()["surprise"] == pytest.approx(abs(changes["alarmed → flee"]))
