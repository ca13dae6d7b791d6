"""An earlier file goes through every step from its version on, and a later one is called newer and left alone."""

import sqlite3
from contextlib import closing

import numpy as np
import pytest

from sim.base import migrations, store
from sim.base.database import Format
from sim.base.errors import SkittishError, UnsupportedError

FIRST = Format("replay", 1, ("CREATE TABLE a (n)",))
SECOND = Format("replay", 2, (*FIRST.schema, "CREATE TABLE b (n)"))


@pytest.fixture(autouse=True)
def steps(monkeypatch):
    monkeypatch.setattr(migrations, "STEPS", {})
    migrations.step("toy", 1)(lambda contents: (contents[0], {"n": contents[1]["n"] + 1}))
    migrations.step("toy", 2)(lambda contents: (contents[0], {"n": contents[1]["n"] * 10}))

    @migrations.step("replay", 1)
    def add_a_table(database):
        database.execute(SECOND.schema[1])
        database.execute("INSERT INTO b SELECT n + 1 FROM a")
        return database


@pytest.fixture
def first(tmp_path):
    with FIRST.opened(tmp_path / "f", creating=True) as database, database:
        database.execute("INSERT INTO a VALUES (1)")
    return tmp_path / "f"


@pytest.mark.parametrize(("version", "value"), [(1, 20), (2, 10), (3, 1)])
def test_a_container_takes_the_steps_that_it_lacks_in_order(version, value, tmp_path):
    store.write(tmp_path / "f", "toy", version, {}, {"n": np.array(1)})
    assert store.read(tmp_path / "f", "toy", 3) == ({"skittish": "toy", "version": 3}, {"n": value})


def test_a_step_that_fails_names_the_file_as_damaged(tmp_path):
    store.write(tmp_path / "f", "toy", 1, {}, {})
    with pytest.raises(SkittishError, match="f is damaged: it lacks 'n'"):
        store.read(tmp_path / "f", "toy", 3)


@pytest.mark.parametrize("writing", [False, True])
def test_a_database_changes_on_disk_only_if_it_is_to_be_written(first, writing):
    before = first.read_bytes()
    for _ in range(2):
        with SECOND.opened(first, creating=writing) as database:
            assert database.execute("SELECT * FROM b").fetchall() == [(2,)]
    assert (first.read_bytes() != before) == writing


def test_an_upgrade_that_fails_changes_nothing(first):
    before = first.read_bytes()
    with pytest.raises(SkittishError), Format("replay", 2, ("CREATE TABLE c (n)",)).opened(first, creating=True):
        pass
    assert first.read_bytes() == before


@pytest.mark.parametrize("change", ["PRAGMA user_version = 2", "CREATE TABLE later (n)"])
def test_a_later_database_is_called_newer_and_left_alone(first, change):
    with closing(sqlite3.connect(first)) as database:
        database.execute(change)
    before = first.read_bytes()
    with pytest.raises(UnsupportedError, match="newer Skittish"), FIRST.opened(first, creating=True):
        pass
    assert first.read_bytes() == before
