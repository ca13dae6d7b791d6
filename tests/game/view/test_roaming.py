"""What can be read from a sheep on the moor."""

from itertools import combinations

import numpy as np
import pygame
import pytest

import sim
from game.ui import resources, theme
from game.ui.canvas import Canvas
from game.view import roaming, sheep_art
from game.view.field import Field
from game.view.portraits import draw_portrait
from game.view.postures import BEHAVIOURS
from game.view.sprite_cache import sprite_cache_for
from tests.game.view.conftest import SCREEN, Heard, photograph, play


def differ(first, second):
    return (np.abs(first - second).max(axis=-1) > 24).sum()


def portrait(traits, posture=None, size=60):
    canvas = Canvas(pygame.Surface((1280, 720), pygame.SRCALPHA))
    draw_portrait(canvas, (640, 680), size, traits, posture)
    return canvas.surface


def test_a_hidden_sheep_leaves_no_trace_for_the_wolf_and_a_faint_one_for_a_watcher(stage):
    stage.set(action=sim.Action.HIDE, crouched=True, alarm=1)
    seen = stage.picture(watching=True)
    stage.set(seen=False)
    hidden, faint = stage.picture(), stage.picture(watching=True)
    stage.sheep["x"] += 0.5
    assert (stage.picture() == hidden).all()
    stage.sheep = stage.sheep[:0]
    empty = stage.picture(watching=True)
    assert 0 < np.abs(faint - empty).sum() < 0.7 * np.abs(seen - empty).sum()


def test_a_hidden_sheep_makes_no_sound(stage):
    field = Field(stage, Heard())
    photograph(field)
    stage.set(action=sim.Action.HIDE, crouched=True, alarm=1, seen=False, surprise=99)
    stage.tick += 1
    field.update(0.2, False)
    assert field.audio == []


def test_every_behaviour_has_a_posture_of_its_own(game):
    shapes = {name: pygame.surfarray.array_alpha(portrait({"horns": 0.5}, name))[540:740, 500:] for name in BEHAVIOURS}
    assert set(sim.preset("moor").sheep.behaviours) <= set(shapes)
    for first, second in combinations(shapes, 2):
        assert ((shapes[first] > 128) != (shapes[second] > 128)).sum() > 150, (first, second)


def test_every_mark_and_sound_exists(game):
    for behaviour in BEHAVIOURS.values():
        assert not behaviour.mark or resources.art(behaviour.mark)
        assert not behaviour.sound or behaviour.sound in game.app.audio.sounds


def test_horns_and_rams_show_in_a_portrait_of_any_size(game):
    for size in (30, 300):
        sheep = [{}, {"horns": 0.3}, {"horns": 0.6}, {"horns": 1}, {"horns": 1, "ram": 1}]
        areas = [pygame.mask.from_surface(portrait({"ears": 0} | traits, size=size)).count() for traits in sheep]
        assert areas == sorted(set(areas))


def test_an_unknown_gene_or_behaviour_is_drawn_plainly(stage):
    plain, odd = portrait({}), portrait({"tail": 1}, "dance")
    assert pygame.image.tobytes(plain, "RGBA") == pygame.image.tobytes(odd, "RGBA")
    stage.set(action=sim.Action.MATE)
    unposed = stage.picture()
    stage.set(action=99)
    assert (stage.picture() == unposed).all()
    stage.sheep = stage.sheep[:0]
    assert differ(stage.picture(), unposed) > 500


@pytest.mark.parametrize("facing", [1, 1j, -1, -1j, (1 + 1j) / 2**0.5])
def test_a_sheep_at_bay_shows_which_side_it_guards(stage, facing):
    stage.set(action=sim.Action.STAND, facing_x=facing.real, facing_y=facing.imag)
    field = Field(stage, Heard())
    field.camera.frame(SCREEN)
    (guard,) = (figure for figure in field.flock.figures() if not figure.sinks and figure.opacity == 1)
    ((picture, corner),) = guard.sprites
    middle = complex(*corner) + complex(*pygame.mask.from_surface(picture).centroid())
    way = middle - complex(*field.camera.project(stage.middle + 4, stage.middle + 0.25))
    assert abs(np.angle(way / facing)) < 0.3
    assert pygame.mask.from_threshold(picture, theme.VERMILION, (5, 5, 5)).count() > 50


def test_a_sheep_that_dithers_holds_a_posture_but_lowered_horns_show_at_once(stage):
    field, shown = Field(stage, Heard()), []
    for action in [sim.Action.WATCH, sim.Action.GRAZE] * 6 + [sim.Action.STAND, sim.Action.GRAZE]:
        stage.tick += 1
        stage.set(action=action)
        field.update(0.2, False)
        shown.append(field.flock.memory["doing"][0])
    assert 0 < np.count_nonzero(np.diff(shown[:-2])) <= 4
    assert shown[-2:] == [sim.Action.STAND, sim.Action.GRAZE]


def test_a_lesson_is_marked_for_a_moment(stage):
    stage.set(alarm=0.1)
    field = Field(stage, Heard())
    field.update(1, True)
    before, pictures = photograph(field), []
    for surprise in [99] + [0] * roaming.LESSON_TICKS:
        stage.tick += 1
        stage.set(surprise=surprise, alarm=0)
        field.update(0, True)
        pictures.append(photograph(field))
    assert field.audio == ["idea"]
    assert differ(pictures[1], before) > 60
    assert differ(pictures[-1], before) == 0


def test_when_a_flock_takes_fright_its_new_pictures_are_spread_over_frames(stage, monkeypatch):
    sprite_cache_for.cache_clear()
    stage.sheep = stage.real.sheep[:40]
    stage.set(x=stage.middle, y=stage.middle, action=sim.Action.GRAZE, seen=True, crouched=False)
    field, drawn, cut_out = Field(stage, Heard()), [], sheep_art.cut_out
    photograph(field)
    monkeypatch.setattr(sheep_art, "cut_out", lambda *look: drawn.append(frame) or cut_out(*look))
    stage.tick += 3
    stage.set(action=sim.Action.FLEE)
    for frame in range(30):  # noqa: B007
        field.update(1 / 60, False)
        field.flock.figures()
    assert len(drawn) > 40
    assert np.bincount(drawn).max() <= roaming.NEW_PICTURES_IN_A_FRAME
    assert max(drawn) < 29


@pytest.mark.slow
def test_sheep_move_smoothly_and_the_ring_marks_the_one_that_a_bite_finds(moor):
    field, bites = moor(), 0
    flock = field.flock
    for _ in range(1200):
        ringed, before = flock.in_reach, dict(zip(flock.sheep["id"], flock.places, strict=True))
        expected = sim.NOBODY if ringed is None else flock.sheep["id"][ringed]
        chase = field.world.hunter_command("chaser")
        events = play(field, sim.Command(chase.dx, chase.dy, "run") if ringed is None else sim.Command(bite=True))
        if ringed is not None:
            bites += 1
            assert events["id"][events["kind"] == sim.Event.BITE].tolist() == [expected]
        now = zip(flock.sheep["id"], flock.places, strict=True)
        assert max(abs(field.camera.between(before.get(sheep, at), at)) for sheep, at in now) < 0.3
    assert bites > 3


def test_details_are_dropped_in_a_time_lapse_and_come_back_when_it_ends(moor):
    field, hurried = moor(), []
    for ticks in [20] * 12 + [0] * 12:
        field.world.run(ticks, "chaser")
        field.update(1 / 60, False)
        hurried.append(field.flock.hurried)
    assert (hurried[0], hurried[11], hurried[-1]) == (False, True, False)
    assert (field.grass == field.world.grass).all()


def test_in_a_time_lapse_every_sheep_is_drawn_however_few_pictures_may_be_made(moor):
    sprite_cache_for.cache_clear()
    flock = moor().flock
    flock.hurried = flock.shows_hidden = True
    drawn = len(flock.figures(0))
    flock.hurried = False
    assert drawn == sum(figure.sinks for figure in flock.figures(1000)) > 20


def test_a_sheep_that_is_jostled_to_and_fro_hardly_stirs_and_does_not_spin(stage):
    field, places, sides = Field(stage, Heard()), [], []
    for way in [1, -1] * 8:
        stage.tick += 1
        stage.set(x=stage.middle + 8 + 0.1 * way, dx=0.2 * way, facing_x=way)
        field.update(0.2, False)
        places.append(field.flock.places[0])
        sides.append(field.flock.memory["left"][0])
    assert np.abs(np.diff(places[3:])).max() < 0.08
    assert len(set(sides)) == 1
