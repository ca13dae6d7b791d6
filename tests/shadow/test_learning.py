import json
from dataclasses import replace

import pytest

import sim
from sim import shadow
from sim.replay import Recorder
from sim.shadow.clumsy import Clumsy, night
from sim.shadow.learning import learn
from sim.shadow.lessons import learn_from
from sim.shadow.notes import Notes
from sim.shadow.words import describe, habits
from tests.shadow.teachers import MEADOW, MOOR, STYLES, is_described_as, results, shadow_of, stubborn_night

LONG_CHASES = sim.preset("meadow", {"player.moves": ["pounce", "howl"]})
EARLIER = sim.Hunter({"wool": 20}, charge_from=0, reaction_seconds=0.3, flank=1, moves={"pounce": 2})


def notes_on(commands, config=MOOR):
    world, notes = sim.World(config, 1, player=True), Notes()
    for command in commands:
        command = world.hunter_command(command) if isinstance(command, sim.Hunter) else command
        notes.take(world, command)
        world.substep(command)
    return notes


@pytest.mark.slow
@pytest.mark.parametrize("style", STYLES)
def test_one_clumsy_minute_teaches_a_style(style):
    assert sum(is_described_as(shadow_of(style, seed), style) for seed in range(5)) >= 4


@pytest.mark.slow
@pytest.mark.parametrize("style", ["chaser", "flusher", "dark-eater"])
def test_a_full_night_outweighs_an_earlier_shadow(style):
    assert sum(is_described_as(shadow_of(style, seed, EARLIER), style) for seed in range(8)) >= 6


def test_flanking_is_given_up_even_where_no_sheep_stands():
    yielding = sim.preset("moor", {"sheep.barred": ["stand", "join"]})
    full, brief = (night(sim.World(yielding, 1, player=True), "chaser", seconds) for seconds in (60, 6))
    assert [learn([notes], sim.HUNTERS["flanker"]).flank for notes in (full, brief)] == [0, 1]


@pytest.mark.slow
def test_a_player_unlike_any_hunter_is_not_given_ways_that_they_lack():
    assert sum(is_described_as(learn([stubborn_night(seed)]), "chaser") for seed in range(10)) >= 8


@pytest.mark.slow
def test_howling_by_the_clock_and_a_wide_way_round_horns_are_learned():
    assert "howls now and then" in habits(learn([stubborn_night(1, howl_every=15)]))
    assert sum(learn([stubborn_night(seed, goes_round=True)]).flank > 0 for seed in range(5)) >= 3


@pytest.mark.slow
@pytest.mark.parametrize(
    ("teacher", "field", "low", "high"),
    [
        (sim.Hunter(charge_from=3), "charge_from", 2.5, 3.5),
        (sim.Hunter(stamina_to_charge=0.9), "stamina_to_charge", 0.85, 0.95),
        (sim.Hunter(stamina_to_spare=0.7, stamina_to_charge=0.95), "stamina_to_spare", 0.65, 0.75),
        (sim.Hunter(moves={"pounce": 1.5}, stamina_for_moves=0), "stamina_for_moves", 0, 0.55),
        (sim.Hunter(moves={"pounce": 2}, bite_from=0), "bite_from", 0, 0),
        (sim.Hunter(reaction_seconds=0.4), "reaction_seconds", 0.35, 0.5),
        (sim.Hunter(pauses=0.2), "pauses", 0.12, 0.25),
        (sim.Hunter(aim_error=0.4), "aim_error", 0.3, 0.4),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_of_a_persons_ways_is_learned(teacher, field, low, high):
    assert low <= getattr(learn([notes_on([teacher] * 10_800, LONG_CHASES)]), field) <= high


@pytest.mark.slow
def test_whoever_seldom_runs_has_a_shadow_that_seldom_runs():
    teacher = sim.Hunter(hesitation={"run": 4})
    learned = learn([night(sim.World(MEADOW, 1, player=True), teacher, 120)])
    copied, chaser = (results(each, range(4), 300).running.mean() for each in (learned, "chaser"))
    assert learned.hesitation["run"] == pytest.approx(4, rel=0.4)
    assert 0 < copied < 0.6 * chaser


@pytest.mark.parametrize("moments", [0, 1, 13, 600])
def test_an_idle_night_changes_nothing(moments):
    earlier = replace(EARLIER, moves={})
    assert learn([notes_on([sim.Command()] * moments)], earlier) == earlier


def test_a_poor_night_teaches_what_it_can_and_keeps_the_rest():
    notes = notes_on([sim.Command(1, 0)] * 30 + [sim.Command(moves=["howl"])] + [sim.Command()] * 60)
    learned = learn([notes], EARLIER)
    assert notes.kills == 0
    assert learned.moves.keys() == {"pounce", "howl"}
    assert replace(learned, moves=EARLIER.moves, hesitation={}) == EARLIER


def test_a_move_that_the_world_lacks_is_neither_learned_nor_forgotten():
    notes = notes_on([sim.Command(1, 0, moves=["howl"])] * 600, MEADOW)
    assert learn([notes], EARLIER).moves == EARLIER.moves


def test_a_night_with_no_sheep_in_sight_is_harmless():
    lonely = sim.preset("moor", {"sheep.initial": 1, "hunter.sight": 1})
    learned = learn([notes_on([sim.Command(1, 0, "run", True, ["sniff"])] * 300, lonely)], EARLIER)
    assert (learned.appetite, learned.flank) == (EARLIER.appetite, 1)


def test_habits_that_nobody_could_see_are_not_learned():
    assert "wariness" not in shadow_of("shepherd").appetite


def test_taking_notes_changes_no_world_and_a_replay_teaches_the_same(tmp_path):
    watched, unwatched, player = sim.World(MOOR, 1, player=True), sim.World(MOOR, 1, player=True), Clumsy("stalker")
    with Recorder(watched, tmp_path / "night.replay"):
        notes = night(watched, "stalker", 25)
    for _ in range(25 * 60):
        unwatched.substep(player.command(unwatched))
    assert watched.state_hash() == unwatched.state_hash()
    assert learn([notes]) == learn_from([tmp_path / "night.replay"]).shadow != sim.Hunter()


def test_what_a_hunter_kills_in_a_gap_is_not_the_players():
    world, notes = sim.World(MOOR, 1, player=True), Notes()
    for _ in range(2):
        notes.take(world, sim.Command())
        world.run(100, "chaser")
    assert (notes.kills, world.player.kills > 0) == (0, True)


def test_play_in_two_worlds_makes_one_shadow():
    play = [night(sim.World(config, 1, player=True), "dark-eater", 30) for config in (MOOR, MEADOW)]
    assert learn(play).appetite["wool"] < -15


def test_a_shadow_passes_through_json():
    learned = shadow_of("stalker", seconds=20)
    assert shadow.from_plain(json.loads(json.dumps(shadow.plain(learned)))) == learned


@pytest.mark.parametrize(
    ("hunter", "config", "words"),
    [
        (sim.HUNTERS["stalker"], MOOR, "goes for whichever sheep is nearest, creeps up, pounces and sniffs"),
        (sim.HUNTERS["stalker"], MEADOW, "goes for whichever sheep is nearest and creeps up"),
        (sim.Hunter({"horns": -9, "wool": 20}, flank=1), None, "goes for light, short-horned sheep, runs them down"),
        (sim.Hunter(moves={"howl": 8}, hesitation={"howl": 9, "run": 2}), MOOR, "runs now and then and howls now and"),
    ],
)
def test_words(hunter, config, words):
    assert words in describe(hunter, config)
