"""Settings files and plans, as people save and type them."""

import codecs

import pytest

import sim
from sim.base.typed import parse_pairs, read_toml
from sim.lab.planning import read_plan


@pytest.fixture
def saved(tmp_path):
    def save(content):
        (tmp_path / "mine.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / "mine.toml"

    return save


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_any_encoding_with_a_mark_is_read(saved, encoding):
    mark = codecs.BOM_UTF16_BE * encoding.endswith("be")
    content = mark + 'name = "羊"\r\nworld.size = 41\r\n'.encode(encoding)
    assert read_toml(saved(content)) == {"name": "羊", "world": {"size": 41}}


def test_an_encoding_is_never_guessed(saved):
    with pytest.raises(sim.SkittishError, match="Save it as UTF-8"):
        read_toml(saved('name = "Schäfchen"'.encode("cp1252")))


def test_an_invisible_character_is_shown(saved):
    with pytest.raises(sim.SkittishError, match=r"line 1, column 7.*\\xa041"):
        read_toml(saved("size =\xa041\n"))


def test_an_inline_table_may_take_several_lines(saved):
    assert read_toml(saved("world = {\n  size = 41,  # tiles\n}\n")) == {"world": {"size": 41}}


@pytest.mark.parametrize(
    "text",
    [
        "max_ticks = 25.000",
        'max_ticks = "25.000"',
        "trials = 1.000",
        "set.sheep.initial = 2.000",
        "vary.sheep.initial = [500, 2.000]",
    ],
)
def test_a_whole_number_that_may_be_in_thousands_is_refused(saved, text):
    with pytest.raises(sim.SkittishError, match=r"\.000, which is ambiguous\. Write \d+000 or"):
        read_plan(saved(text))


@pytest.mark.parametrize(("text", "value"), [("25.0", 25), ("25_000", 25_000), ("2.5e4", 25_000), ("1000.000", 1000)])
def test_other_spellings_of_a_whole_number_are_read(saved, text, value):
    assert read_plan(saved(f"max_ticks = {text}")).max_ticks == value


def test_three_decimals_are_ordinary_where_a_fraction_may_be(saved):
    plan = read_plan(saved("set.grass.energy = 12.500\nvary.wolves.bite_damage = [2.000]"))
    (condition,) = plan.conditions
    assert condition.config.grass.energy == 12.5
    assert repr(condition.varied) == "{'wolves.bite_damage': 2.0}"
    assert type(condition.varied["wolves.bite_damage"]) is float


def test_a_list_after_set_is_left_whole():
    assert parse_pairs(["genes.body = wool, legs"]) == {"genes.body": "wool, legs"}
