import math
from contextlib import suppress
from enum import StrEnum

import pytest

import sim
from sim import SkittishError
from sim.cli.app import WorldOptions
from sim.model import settings
from sim.model.fields import Names
from tests.engine.histories import EVENTFUL_MOOR, EVERY_MOVE

CLEAN = sim.preset("paper", {"world.size": 41, "mating.merge": "absolute-difference", "sheep.move_cost": 0.25})
FILE = 'preset = "paper"\nworld.size = 41\nmating.merge = "absolute-difference"\nsheep.move_cost = 0.25\n'
NUMBERS = [key for key, field in settings.SETTINGS.items() if field.annotation in (int, float)]


def refusal(overrides, preset="paper"):
    with pytest.raises(SkittishError) as caught:
        sim.preset(preset, overrides)
    assert "\n" not in str(caught.value)
    return str(caught.value)


def from_file(tmp_path, content, **options):
    path = tmp_path / "mes réglages.toml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return WorldOptions(config=path, **options).settings()


@pytest.mark.parametrize(
    "content",
    [
        FILE,
        "\ufeff" + FILE,
        FILE.replace("\n", "\r\n"),
        FILE.replace("41", "41.0"),
        FILE.replace("41", '"41"'),
        FILE.replace("absolute-difference", "Absolute_Difference").replace("paper", " PAPER"),
        FILE.replace("world.size", '"world.size"').replace("move_cost", "Move-Cost").replace("preset", "Preset"),
        FILE.replace("world.size = 41", "world = { size = 41 }").replace("sheep.", "[Sheep]\n"),
        FILE + '"world.size" = 41\n',
        FILE + 'brain.network = "Auto"\nwolves.respawn = "true"\n',
    ],
)
def test_a_file_as_people_save_it(tmp_path, content):
    assert from_file(tmp_path, content) == CLEAN


@pytest.mark.parametrize(
    "pairs",
    [
        ["world.size=41", "mating.merge=absolute-difference", "sheep.move_cost=0.25"],
        ["World.Size = 41.0", "mating.merge='Absolute Difference'", "sheep.move-cost=.25"],
        ["world.size=9", "world . size=4.1e1", 'mating.merge="ABSOLUTE_DIFFERENCE"', "sheep.move cost=25e-2"],
    ],
)
def test_pairs_as_people_type_them(pairs):
    assert WorldOptions(preset="Paper", set=pairs).settings() == CLEAN


@pytest.mark.parametrize(("word", "value"), [("false", False), ("No", False), ("0", False), ("True", True)])
def test_yes_and_no(word, value):
    assert WorldOptions(set=[f"wolves.respawn={word}"]).settings().wolves.respawn is value


def test_set_beats_the_file_which_beats_the_preset(tmp_path):
    config = from_file(tmp_path, FILE, preset="poster", set=["world.size=9"])
    assert (config.world.size, config.sheep.move_cost, config.sheep.moves) == (9, 0.25, "compass")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (FILE + '"world.size" = 43\n', "world.size is set twice, to 41 and to 43"),
        (FILE.replace("0.25", "0,25"), "not valid TOML.*line 4"),
        ((FILE + "# Schäfchen").encode("cp1252"), "not UTF-8"),
        ("#" * 1_000_001, "limit"),
        ("a = " + "[" * 5000, "not valid TOML"),
        (FILE.replace("paper", "papre"), "Did you mean paper"),
        (FILE.replace("41", "{}"), "world.size must be a whole number"),
        (FILE.replace("41", "9" * 5000), "not valid TOML"),
    ],
    ids=range(8),
)
def test_a_wrong_file_gets_its_cause(tmp_path, content, cause):
    with pytest.raises(SkittishError, match=cause):
        from_file(tmp_path, content)


@pytest.mark.parametrize(
    ("overrides", "words"),
    [
        ({"world.sise": 9}, ["'world.sise'", "Did you mean world.size?"]),
        ({"learning.speed": 1}, ["'learning.speed'", "Allowed: learning.rate", "learning.discount"]),
        ({"lifespan": 9}, ["Did you mean sheep.lifespan?"]),
        ({"mating.merge": "euclidian"}, ["mating.merge", "other-genome, ", "Did you mean euclidean?"]),
        ({"world.size": "1,000"}, ["world.size", "3 to 4096", "'1,000'"]),
        ({"world.size": 40.5}, ["world.size", "whole number"]),
        ({"learning.rate": 2}, ["learning.rate", "0 to 1"]),
        ({"wolves.respawn": "maybe"}, ["wolves.respawn", "true or false"]),
        ({"grass.regrow_min": 600}, ["grass.regrow_min (600)", "grass.regrow_max (500)"]),
        ({"senses.set": "directions"}, ["grass ahead", "sheep.moves = compass"]),
        ({"senses.set": "direction"}, ["senses.set", "Did you mean directions?"]),
        ({"body.genes": ["wool", "hrons"]}, ["body.genes", "wool, legs", "Did you mean horns?"]),
        ({"body.genes": "wool, wool"}, ["body.genes", "wool twice"]),
        ({"body.genes": [1]}, ["body.genes", "a list of"]),
        ({"sheep.behaviours": []}, ["sheep.behaviours", "at least one"]),
        ({"sheep.behaviours": ["move", "hide"]}, ["hide", "sheep.moves = turn"]),
        ({"sheep.barred": ["hide"]}, ["sheep.barred", "move, eat, mate"]),
        ({"sheep.barred": "move, eat, mate"}, ["sheep.barred", "something to do"]),
        ({"senses.inputs": ["enrgy"]}, ["senses.inputs", "Did you mean energy?"]),
        ({"senses.inputs": ["eat: energy"]}, ["senses.inputs", "value nothing"]),
        ({"senses.inputs": ["crowd"]}, ["crowd", "needs sheep.moves = free"]),
        ({"player.moves": ["ponce"]}, ["player.moves", "Did you mean pounce?"]),
        ({"genes.instincts": ["eat: energy"]}, ["genes.instincts", "a weight"]),
    ],
)
def test_a_wrong_setting_gets_its_key_the_allowed_values_and_the_likely_typo(overrides, words):
    message = refusal(overrides)
    assert all(word in message for word in words), message


def test_every_number_refuses_by_name_what_is_not_in_its_range():
    for key in NUMBERS:
        low, high = settings.SETTINGS[key].metadata
        for value in (
            low.ge - 1,
            high.le + 1,
            math.nan,
            math.inf,
            -math.inf,
            "nan",
            "inf",
            "",
            "many",
            True,
            None,
            [1],
            10**400,
        ):
            assert refusal({key: value}).startswith(f"{key} must be {settings.allowed_values(key)}")


def test_every_choice_refuses_by_name_what_is_not_one_of_it():
    choices = [key for key, field in settings.SETTINGS.items() if issubclass(field.annotation, StrEnum)]
    assert "mating.merge" in choices
    for key in choices:
        for value in ("", "other", 0, True, None, ["none"]):
            assert refusal({key: value}).startswith(f"{key} must be one of {settings.allowed_values(key)}")


@pytest.mark.parametrize("preset", settings.PRESETS)
def test_printed_settings_read_back_as_themselves(preset, tmp_path):
    assert from_file(tmp_path, settings.as_toml(sim.preset(preset))) == sim.preset(preset)


def test_the_poster_differs_from_the_paper_only_in_its_moves_and_squash():
    assert sim.preset("poster") == sim.preset("paper", {"sheep.moves": "compass", "mating.squash": "sigmoid"})


def test_settings_that_skipped_validation_never_reach_the_engine():
    config = sim.preset("paper")
    unchecked = config.model_copy(update={"world": config.world.model_copy(update={"size": -4})})
    with pytest.raises(SkittishError, match=r"world\.size"):
        sim.World(unchecked)


@pytest.mark.parametrize("key", ["sheep.initial", "wolves.initial"])
def test_a_crowd_that_would_stall_the_engine_is_refused(key):
    assert sim.preset("paper", {"world.size": 3, key: 900}).flat()[key] == 900
    with pytest.raises(sim.SkittishError, match=f"{key} .* 100 a tile"):
        sim.preset("paper", {"world.size": 3, key: 901})


@pytest.mark.slow
def test_every_setting_changes_some_world():
    def history(config):
        world = sim.World(config, seed=1, player=True)
        world.run(3 if config.brain.in_torch else 120, "chaser")
        world.run(120 * config.sheep.roam, EVERY_MOVE)
        world.run(2, "cull")
        return world.state_hash(), world.player.tolist()

    def others(key, value):
        kind = settings.SETTINGS[key].annotation
        if kind == Names:
            return [value[:-1], ["graze"], ["armour: 1"], ["." * 9] * 9]
        if issubclass(kind, StrEnum):
            return list(kind)
        return ["mlp"] if kind is str else [not value] if kind is bool else [value * 2, value / 5, value + 10, 1]

    def matters(key, config, usual):
        for value in others(key, config.flat()[key]):
            with suppress(SkittishError):
                if history(settings.changed(config, {key: value})) != usual:
                    return True
        return False

    small = {"world.size": 15, "sheep.initial": 30}
    worlds = [
        ("meadow", {}),
        ("paper", {}),
        ("meadow", {"genes.founders": "random", "player.stamina_ticks": 2}),
        ("moor", EVENTFUL_MOOR),
        ("moor", EVENTFUL_MOOR | {"sheep.barred": ["flee", "hide", "stand", "bleat", "watch"]}),
        ("moor", EVENTFUL_MOOR | {"sheep.barred": ["flee", "stand", "join", "bleat"], "body.hidden_max": 12}),
        ("paper", {"brain.hidden_layers": 1}),
    ]
    dead = settings.SETTINGS.keys() - {"brain.device", "hunter.test_ticks"}  # Neither may change a world.
    for config in (sim.preset(name, small | overrides) for name, overrides in worlds):
        usual = history(config)
        dead = {key for key in dead if not matters(key, config, usual)}
    assert dead == set()


def test_the_length_of_a_catch_tests_round_is_a_setting():
    flock = sim.World(sim.preset("meadow"), seed=1).flock()
    brief, usual = (sim.catch_test(sim.preset("meadow", {"hunter.test_ticks": ticks}), flock) for ticks in (1, 100))
    assert brief < usual / 2
