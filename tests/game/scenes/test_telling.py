"""What the screen tells a player is true, is there to be seen, and needs no eye for colour."""

from collections import Counter
from itertools import combinations

import numpy as np
import pygame
import pytest

import sim
from game.inspector import plot, sheet
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.marks import SHAPES, draw_mark
from sim.study.inspection import inspect
from tests.game.watch_tour import pages, watch


class Deaths(Counter):
    """Counts a world's events for itself."""

    due = 2**62

    def observe(self, move, events):
        self.update(events["cause"][events["kind"] == sim.Event.DEATH].tolist())


@pytest.mark.slow
def test_the_charts_wait_to_be_asked_for_and_give_the_deaths_that_happened(game):
    game.choose("New hunt", "Start")
    game.hunt.world.observers.append(deaths := Deaths())
    game.play("chaser", 30)
    assert "Old age" not in game.text
    game.press("TAB")
    eaten, starved, old = (deaths[cause] for cause in (sim.Cause.EATEN, sim.Cause.STARVED, sim.Cause.OLD_AGE))
    assert f"Eaten\n{eaten}\nStarved\n{starved}\nOld age\n{old}\n" in game.text
    assert min(eaten, old) > 0


@pytest.mark.parametrize("seed", range(3))
def test_in_the_first_second_sheep_walk_to_grass_eat_where_it_is_and_do_not_circle(seed):
    world = sim.World(sim.preset("meadow"), seed=seed, player=True)
    world.take_notes()
    purposeful, steps = [], []
    for _ in range(round(world.config.pace.ticks_per_second)):
        world.step()
        flock = np.sort(world.sheep, order="id")[: world.config.sheep.initial]
        steps.append(flock["dx"] + 1j * flock["dy"])
        for sheep, step in zip(flock, steps[-1], strict=True):
            grass = inspect(world, int(sheep["id"])).turn.sightings["grass"]
            if sheep["action"] == sim.Action.EAT:
                purposeful.append(grass == 0)
            elif step and grass:
                purposeful.append((grass * step.conjugate()).real > 0)
    assert len(purposeful) > len(flock)
    assert np.mean(purposeful) > 0.8  # Random founders manage about 0.25.
    assert np.abs(np.sum(steps, axis=0)).sum() > 0.6 * np.abs(steps).sum()


def test_the_marks_differ_in_outline(game):
    def outline(colour):
        canvas = Canvas(pygame.Surface((1280, 720)))
        draw_mark(canvas, (20, 20), colour)
        return pygame.surfarray.array3d(canvas.surface.subsurface(0, 0, 40, 40)).max(axis=2) > 100

    for first, second in combinations(map(outline, SHAPES), 2):
        assert (first ^ second).sum() > 0.1 * (first | second).sum()


def test_every_line_of_a_chart_carries_the_mark_that_its_legend_gives_it(game, monkeypatch):
    drawn = {plot: set(), sheet: set()}
    for module, colours in drawn.items():
        monkeypatch.setattr(module, "draw_mark", lambda _, at, colour, *size, seen=colours: seen.add(colour))
    watch(game, "gait", 300).pace.held = True
    for key in "57":
        game.press(key)
        assert drawn[plot] == drawn[sheet] <= SHAPES.keys()
    assert len(drawn[plot] - {theme.TEXT}) >= 3


@pytest.mark.slow
def test_no_page_has_lettering_too_small_for_a_projector(launch):
    game = launch(size=(1280, 720))
    watch(game, "gait", 300).pace.held = True
    smallest = Canvas(game.app.canvas.surface).text("x", (0, 0), 17).height
    for page in pages(game, ""):
        left = game.scene.room(game.app.canvas).right
        assert [text for text, box in game.app.canvas.written if box.left > left and 0 < box.height < smallest] == [], (
            page
        )


def test_a_hunt_left_held_says_how_to_go_on(game):
    game.choose("New hunt", "Start")
    game.press("H")
    assert "H lets it go on" in game.text
