"""The lesson and the worksheet say what the program does."""

import pytest

from game.cli import app
from sim.lab import pool
from sim.study.rounds import ROUNDS
from tests.processes import ROOT
from tests.study import lesson_figures


def text_of(page):
    return (ROOT / "docs" / page).read_text(encoding="utf-8")


@pytest.mark.slow
@pytest.mark.parametrize("page", lesson_figures.TABLES)
def test_the_figures_are_current(page):
    assert text_of(page) == lesson_figures.with_figures(page), "Run: python -m tests.study.lesson_figures"


@pytest.mark.slow
def test_the_class_of_the_key_finds_what_the_key_says():
    shift, wool = pool.verdicts(lesson_figures.pooled_class())
    assert shift.startswith("wool shift: higher under “A small flock”")
    assert wool.startswith("wool: no clear difference")


def test_every_round_is_in_the_manual_and_the_commands_help():
    assert all(f"`{name}`" in text_of("teaching.md") for name in ROUNDS)
    assert all(name in app["watch"].help for name in ROUNDS)
