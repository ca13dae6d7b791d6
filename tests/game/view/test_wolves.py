"""The pack, its moves and its kills."""

import dataclasses

import numpy as np
import pygame
import pytest

import sim
from game.ui.canvas import Canvas
from game.view import cues, hud, remains, wolves
from game.view.field import Field
from game.view.wolf_art import Gait
from sim.model.tables.wolf_moves import WOLF_MOVES
from tests.game.view.conftest import Heard, photograph, play


def event(stage, kind, **fields):
    events = np.zeros(1, stage.real.step().dtype)
    for name, value in ({"kind": kind, "other": sim.PLAYER} | fields).items():
        events[name] = value
    return events


@pytest.mark.parametrize("move", wolves.MOVE_GAITS)
def test_a_move_is_seen_and_heard_and_then_ends(game, moor, move):
    field, gaits = moor({"sheep.initial": 2}), []
    for substep in range(90):
        play(field, sim.Command(moves=[move] * (substep == 0)))
        gaits.append(field.player.gait)
    assert gaits[3] is wolves.MOVE_GAITS[move]
    assert gaits[-1] is Gait.STAND
    assert field.audio.count(move) == 1
    assert move in game.app.audio.sounds


def test_an_unknown_move_sends_out_a_wave_and_has_a_button(stage, monkeypatch):
    rows = (dataclasses.replace(WOLF_MOVES[0], name="dig"), *WOLF_MOVES[1:])
    for module in (wolves, cues, hud):
        monkeypatch.setattr(module, "WOLF_MOVES", rows)
    field, canvas = Field(stage, Heard()), Canvas(pygame.Surface((1280, 720)))
    stage.pack["move"] = 0
    field.notice(event(stage, sim.Event.MOVE))
    field.update(0.1, False)
    photograph(field)
    hud.move_bar(canvas, canvas.area, Field(stage, Heard()).player, {"dig": "X"})
    assert len(field.effects.waves) == 1
    assert [text for text, _ in canvas.written] == ["Dig", "X"]


def test_a_button_is_lit_from_the_moment_that_its_move_can_be_made(moor):
    field, lit, made = moor({"sheep.initial": 2}), [], []
    for _ in range(400):
        lit.append(hud.readiness(field.world.config, field.player.wolf, "howl") == (1, 1, True))
        made.append((play(field, sim.Command(moves=["howl"] * lit[-1]))["kind"] == sim.Event.MOVE).any())
    assert lit == made
    eager = moor({"sheep.initial": 2})
    soonest = [(play(eager, sim.Command(moves=["howl"]))["kind"] == sim.Event.MOVE).any() for _ in range(400)]
    assert len(np.flatnonzero(lit)) > 1
    assert np.flatnonzero(lit)[:2] == pytest.approx(np.flatnonzero(soonest)[:2], abs=1)


def test_a_butted_wolf_reels(stage):
    field = Field(stage, Heard())
    stage.pack["stunned"] = 50
    field.notice(event(stage, sim.Event.REPELLED, id=stage.sheep["id"][0]))
    field.update(1 / 60, False)
    assert (field.player.gait, field.audio) == (Gait.REEL, ["butt"])
    assert field.shaking


def test_a_kill_leaves_a_carcass_to_eat_then_bones_then_nothing(moor):
    field = moor()
    while not field.world.player.kills:
        play(field, field.world.hunter_command("chaser"))
    (kill,) = field.remains.kills
    assert field.player.gait is Gait.BITE
    while field.world.player.eating:
        assert kill.eater is field.player
        play(field, None)
    assert abs(field.camera.between(field.player.place, kill.place)) == pytest.approx(remains.UNDER_JAWS, abs=0.05)
    assert (kill.eater, len(field.remains.figures())) == (None, 1)
    field.update(remains.BONES_SECONDS + 1, False)
    assert not field.remains.figures()


@pytest.mark.parametrize("way", [1, -1])
def test_the_jaws_touch_a_sheep_at_about_the_reach_of_a_bite(stage, way):
    def touching(gap):
        stage.set(x=stage.middle + way * gap, facing_x=way, action=sim.Action.FLEE)
        field = Field(stage, Heard())
        field.update(1, True)
        photograph(field)
        (wolf, at), (sheep, corner) = field.player.figure().sprites[1], field.flock.figures()[0].sprites[0]
        return pygame.mask.from_surface(wolf).overlap(pygame.mask.from_surface(sheep), np.subtract(corner, at).tolist())

    stage.pack["dx"] = way
    assert touching(stage.config.player.reach - 0.15)
    assert not touching(stage.config.player.reach + 0.2)


def test_every_wolf_of_the_pack_is_drawn_where_it_is(moor):
    field = moor({"pack.size": 4})
    for _ in range(5):
        field.notice(field.world.step(hunter="chaser"))
        field.update(0.2, False)
    pack = field.world.pack
    assert [wolf.place for wolf in field.pack.wolves] == list(pack["x"] + 1j * pack["y"])
    assert len(pack) == 4
    field.focus = field.pack.wolves[3].place
    field.update(0, True)
    with_it = photograph(field)
    field.pack.wolves.pop()
    assert (with_it != photograph(field))[420:540, 220:300].any(axis=-1).sum() > 300


def test_the_noise_ring_grows_to_the_noise_of_running(moor):
    field, radii = moor(), []
    for gait in ("stalk", "run"):
        for _ in range(40):
            play(field, sim.Command(1, 0, gait))
        radii.append(field.noise.radius)
    assert radii[0] < radii[1] == pytest.approx(field.world.config.player.run_noise, abs=0.1)
