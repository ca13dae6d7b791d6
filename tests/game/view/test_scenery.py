"""Thickets, rocks and water."""

from itertools import combinations

import numpy as np
import pygame
import pytest

import sim
from game.view.biomes import BIOMES, MOOR
from game.view.camera import FEET_BELOW_TILE, Camera
from game.view.field import Field
from game.view.ground import Ground
from game.view.landscape import landscape_for
from game.view.outlines import MARGIN, paint_outlines
from game.view.scenery import PAINTED_AHEAD_IN_A_FRAME, Scenery
from sim.campaign import lands
from tests.game.view.conftest import SCREEN, Heard, photograph


def pixels(surface):
    return pygame.surfarray.array3d(surface).astype(int).swapaxes(0, 1)


def outlines(terrain, column, row, span, tile):
    around = terrain[np.ix_(*(np.arange(at - MARGIN, at + span + MARGIN) % len(terrain) for at in (row, column)))]
    surface = pygame.Surface((span * tile, span * tile))
    surface.blit(paint_outlines(around, (column % len(terrain), row % len(terrain)), len(terrain), tile))
    return pixels(surface)


def is_water(colours):
    return colours[..., 2] > colours[..., 0] + 20


@pytest.mark.parametrize("seed", range(3))
def test_water_is_painted_on_the_tiles_that_block(moor, seed):
    terrain, tile = moor(seed=seed).world.terrain, 16
    painted, wet = is_water(outlines(terrain, 0, 0, len(terrain), tile)), terrain == sim.Ground.WATER
    assert wet.any()
    assert (painted[tile // 2 :: tile, tile // 2 :: tile] == wet).all()
    square = np.kron(wet, np.ones((tile, tile), bool))
    assert 0 < (painted != square).sum() < 0.2 * square.sum()


def test_an_outline_painted_in_pieces_runs_on_across_the_seam(game):
    terrain = np.random.default_rng(0).integers(4, size=(9, 9)).astype(np.uint8)
    whole = outlines(terrain, 7, 7, 4, 12)
    pieces = np.vstack([np.hstack([outlines(terrain, x, y, 1, 12) for x in range(7, 11)]) for y in range(7, 11)])
    assert np.abs(whole - pieces).max() < 8


def test_a_shore_lies_where_an_animals_feet_stop(game):
    terrain, camera, surface = np.zeros((30, 30), np.uint8), Camera(30, 10, 10), pygame.Surface(SCREEN.size)
    terrain[10:14] = sim.Ground.WATER
    camera.frame(SCREEN)
    Ground(camera, Scenery(camera, terrain)).draw(surface, np.zeros((30, 30)))
    wet_rows = np.flatnonzero(is_water(pixels(surface)).mean(axis=1) > 0.5)
    feet = [camera.project(10.0, y)[1] + FEET_BELOW_TILE * camera.tile for y in (9.5, 13.5)]
    assert wet_rows[[0, -1]] == pytest.approx(feet, abs=0.12 * camera.tile)


@pytest.mark.slow
def test_a_moor_that_is_kept_and_touched_up_equals_one_painted_afresh(moor):
    field, kept, fresh = moor(), pygame.Surface(SCREEN.size), pygame.Surface(SCREEN.size)
    for frame in range(60):
        field.world.play(4, "chaser")
        field.focus = (1 + 0.7j) * 0.9 * frame  # which crosses the seam
        field.update(1 / 15, False)
        field.camera.zoom(frame == 30)
        field.camera.frame(SCREEN)
        field.ground.draw(kept, field.grass)
        if frame % 10 == 9:
            Ground(field.camera, Scenery(field.camera, field.world.terrain)).draw(fresh, field.grass)
            assert (pixels(kept) == pixels(fresh)).all(), frame


def test_a_ticks_grazing_is_painted_over_a_few_frames(moor):
    field, kept, fresh = moor(), pygame.Surface(SCREEN.size), pygame.Surface(SCREEN.size)
    field.ground.draw(kept, field.grass)
    field.world.run(3)
    grass = field.world.grass
    Ground(field.camera, field.scenery).draw(fresh, grass)
    field.ground.draw(kept, grass, 0)
    backlog, wrong = field.ground.backlog, []
    for _ in range(backlog):
        field.ground.draw(kept, grass, 1)
        wrong.append((pixels(kept) != pixels(fresh)).sum())
    assert backlog > 2
    assert wrong[0] > wrong[-1] == 0


def test_a_running_wolf_meets_only_scenery_that_is_painted_already(moor):
    landscape_for.cache_clear()
    field, surface, painted = moor(), pygame.Surface(SCREEN.size), []
    for frame in range(150):
        field.camera.x += 0.11 * (frame > 60)
        field.ground.draw(surface, field.grass, 1)
        painted.append(field.scenery.landscape.patch.cache_info().misses)
    assert painted[-1] > painted[60]
    assert np.diff(painted).max() <= PAINTED_AHEAD_IN_A_FRAME


@pytest.mark.slow
def test_each_land_has_a_look_of_its_own(game):
    colours = []
    for land in lands.ROWS:
        field = Field(sim.World(land.config(), seed=1, player=True), Heard())
        assert field.ground.biome is BIOMES.get(land.name, MOOR)
        colours.append(np.median(photograph(field).reshape(-1, 3), axis=0))
    assert min(np.linalg.norm(one - other) for one, other in combinations(colours, 2)) > 12


def test_for_an_audience_a_dark_sheep_stands_out_in_a_thicket(stage):
    stage.terrain[stage.middle - 2 : stage.middle + 3, stage.middle + 2 : stage.middle + 7] = sim.Ground.THICKET
    stage.set(wool=0)
    field = Field(stage, Heard())
    field.camera.bold = True
    brightness = photograph(field).mean(axis=-1)
    x, y = map(int, field.camera.project(stage.middle + 4.0, stage.middle - 0.4))
    fleece, thicket = (np.median(brightness[x - 12 : x + 4, top : top + 12]) for top in (y - 6, y + 56))
    assert fleece < 0.8 * thicket


def test_a_sheep_sinks_into_a_thicket(stage):
    def fleece_showing():
        return (stage.picture()[560:700, 200:330].min(axis=-1) > 190).sum()

    stage.set(action=sim.Action.HIDE, crouched=True)
    in_the_open = fleece_showing()
    stage.terrain[stage.middle - 2 : stage.middle + 3, stage.middle + 2 : stage.middle + 7] = sim.Ground.THICKET
    assert 0 < fleece_showing() < 0.8 * in_the_open


@pytest.mark.slow
@pytest.mark.parametrize(
    ("preset", "settings", "player"),
    [
        ("moor", {"world.size": 9, "sheep.initial": 6, "terrain.thickets": 50}, True),
        ("moor", {"world.size": 90, "wolves.initial": 9}, False),
        ("moor", {"pack.size": 3, "pack.evolves": True, "body.genes": ["legs"]}, True),
        ("meadow", {"player.moves": ["howl"], "pack.size": 2}, True),
    ],
)
def test_odd_worlds_are_drawn_at_every_zoom_and_after_their_flock_is_gone(game, preset, settings, player):
    world = sim.World(sim.preset(preset, settings), seed=1, player=player)
    field = Field(world, Heard())
    for step in range(16):
        field.notice(world.cull(10**4) if step == 13 else world.step(hunter="flusher" if player else None))
        field.camera.zoom(-9 if step == 0 else 1)
        field.camera.bold = step % 5 == 4
        field.update(0.2, False)
        assert photograph(field)[470:490, 260:280].min() > 0, step
