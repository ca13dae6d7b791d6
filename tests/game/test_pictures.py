"""What is drawn."""

from itertools import combinations

import numpy as np
import pygame
import pytest

import sim
from game.ui.canvas import Canvas
from game.ui.shapes import rounded_rect
from game.view import postures, sheep_art
from game.view.camera import Camera
from game.view.field import Field
from game.view.ground import Ground
from game.view.sheep_art import Build, Layer, Sheep
from game.view.sprite_cache import SpriteCache, looks_of
from tests.game.tour import tour

SCREEN = pygame.Rect(0, 0, 960, 540)


def meadow(game, **settings):
    return Field(sim.World(sim.preset("meadow", settings), seed=1, player=True), game.app.audio)


def ground(camera, grass):
    surface = pygame.Surface(SCREEN.size)
    camera.frame(SCREEN)
    Ground(camera).draw(surface, grass)
    return surface


@pytest.mark.slow
@pytest.mark.parametrize(("size", "text_size"), [((960, 540), 1.3), ((1000, 900), 1), ((2560, 1080), 1.15)])
def test_on_every_screen_text_is_in_the_window_and_clear_of_other_text(launch, brief, size, text_size):
    game = launch(size=size)
    game.app.preferences.text_size = text_size
    for screen in tour(game):
        canvas = game.app.canvas
        assert canvas.surface.size == size
        assert [text for text, box in canvas.written if not canvas.area.contains(box)] == [], screen
        inked = [(text, box.scale_by(1, 0.75)) for text, box in canvas.written]  # without the font's leading
        assert [(a, b) for (a, first), (b, second) in combinations(inked, 2) if first.colliderect(second)] == [], screen


def test_the_layout_follows_a_resized_window(game):
    game.app.window.size = (1920, 1080)
    game.frames(2)
    assert game.app.canvas.scale == 1.5
    game.click(game.scene.menu.hit_boxes[game.row("Settings")].center)
    assert game.showing == "Settings"


@pytest.mark.parametrize("bold", [False, True])
def test_ground_that_is_kept_and_touched_up_equals_ground_painted_afresh(game, bold):
    field, kept = meadow(game), pygame.Surface(SCREEN.size)
    field.camera.bold = bold
    for frame in range(60):
        field.world.play(4, "chaser")
        field.update(1 / 15, False)
        field.camera.zoom(frame == 30)
        fresh = ground(field.camera, field.grass)
        kept.fill(0)
        field.ground.draw(kept, field.grass)
        assert pygame.image.tobytes(kept, "RGB") == pygame.image.tobytes(fresh, "RGB"), frame


def test_a_large_window_does_not_redraw_its_flock_in_every_frame(game):
    cache = SpriteCache(80)  # watch mode's sheep at 3840×2160
    first = [cache[look][0] for look in range(1500)]
    assert all(cache[look][0] is picture for look, picture in enumerate(first))


def test_a_turned_and_dyed_sheep_stands_where_the_plain_one_does(game):
    cache, feet = SpriteCache(40), 60

    def shown(dye, left):
        picture, across, down = cache[int(looks_of(dye, left, 9, 4, 4, 0, Build.EWE, postures.GRAZE, Layer.WHOLE))]
        surface = pygame.Surface((2 * feet, 2 * feet))
        surface.blit(picture, (feet + across, feet + down))
        return pygame.surfarray.array3d(surface)

    turned = shown(cache.dye_number((255, 0, 0)), left=True)
    assert turned.any()
    assert (turned == shown(0, left=False)[::-1] * (1, 0, 0)).all()


@pytest.mark.parametrize("box", [(3, 5, 41, 30), (3, 5, 41, 16), (3, 5, 16, 17), (-9, -9, 40, 40)])
def test_a_panel_fills_its_box_but_for_the_corners(game, box):
    surface, box = pygame.Surface((50, 50)), pygame.Rect(box)
    rounded_rect(surface, box, (255, 255, 255), 8)
    inked = pygame.surfarray.array_red(surface)
    for point in np.ndindex(surface.size):
        if box.inflate(-16, 0).collidepoint(point) or box.inflate(0, -16).collidepoint(point):
            assert inked[point] == 255, point
        elif not box.collidepoint(point) or point == (box.right - 1, box.bottom - 1):
            assert inked[point] == 0, point


def test_the_seam_is_invisible(game):
    grass = np.zeros((33, 33))
    camera = Camera(33, 32.9, 0)
    camera.frame(SCREEN)
    (across, _), (beyond, _) = camera.project(32.0, 0.0), camera.project(0.0, 0.0)
    assert beyond - across == pytest.approx(camera.tile)
    camera.follow(0.1, 0)
    assert camera.x == pytest.approx(33.1)  # it steps over the seam, and does not sweep back
    grass[:, :4] = 1
    seen = ground(camera, grass)
    east, west = (pygame.transform.average_color(seen, (480 + side * 72, 200, 9, 140))[1] for side in (1, -1))
    assert east > west + 10


@pytest.mark.parametrize("side", [3, 33, 200, 4096])
def test_no_zoom_shows_a_place_twice(side):
    camera = Camera(side, 0, 0)
    for step in [-1] * 5 + [1] * 30:
        camera.zoom(step)
        camera.frame(SCREEN)
        assert max(camera.view.size) <= side * camera.tile


def test_grass_is_greener_at_each_stage_of_regrowth(game):
    colours = [pygame.transform.average_color(ground(Camera(33, 0, 0), np.full((33, 33), g))) for g in (0, 0.5, 0.9, 1)]
    greens = [green for _, green, _, _ in colours]
    assert greens == sorted(set(greens))


def test_dark_wool_is_much_nearer_the_grounds_brightness_than_light(game):
    def brightness(colour):
        return np.dot(colour[:3], (0.3, 0.59, 0.11))

    turf = brightness(pygame.transform.average_color(ground(Camera(33, 0, 0), np.full((33, 33), 0.5))))
    fleeces = [
        pygame.transform.average_color(sheep_art.draw_sheep(64, Sheep(wool, 0, 0)), (77, 114, 20, 10))
        for wool in (0, 1)
    ]
    dark, light = (abs(brightness(fleece) - turf) for fleece in fleeces)
    assert dark < light / 5


def test_legs_ears_and_youth_show_in_the_outline(game):
    def outline(legs=0.0, ears=0.0, build=Build.EWE):
        return sheep_art.draw_sheep(48, Sheep(1, legs, ears, build=build)).get_bounding_rect()

    assert outline(legs=1).height > 1.3 * outline().height
    assert outline(ears=1).width > 1.15 * outline().width
    assert outline(build=Build.LAMB).height < 0.8 * outline().height


def test_no_sheep_is_cut_off_by_the_edge_of_its_picture(game):
    for pose in range(len(postures.POSES)):
        picture = sheep_art.draw_sheep(64, Sheep(1, 1, 1, 1, Build.RAM), pose)
        assert picture.get_rect().inflate(-2, -2).contains(picture.get_bounding_rect()), pose


def test_sheep_glide_and_do_not_spin(game):
    field = meadow(game)
    camera, flock, tracks = field.camera, field.flock, {}
    for _ in range(600):
        field.notice(field.world.substep())
        field.update(1 / 60, False)
        for sheep, place, left in zip(flock.sheep["id"], flock.places, flock.memory["left"], strict=True):
            tracks.setdefault(sheep, []).append((place.real, place.imag, left))
    for track in (np.array(track) for track in tracks.values() if len(track) > 1):
        assert np.abs(camera.shortest(np.diff(track[:, :2], axis=0))).max() < 0.35
        assert all(np.diff(np.flatnonzero(np.diff(track[:, 2]))) >= 30)


def test_a_sheep_that_dithers_is_not_drawn_jerking_to_and_fro(game):
    world = sim.World(sim.preset("meadow", {"learning.exploration": 1}), seed=1)
    field, tracks = Field(world, game.app.audio), []
    for _ in range(12):
        world.step()
        field.update(0.2, False)
        tracks.append([places[: world.config.sheep.initial] for places in (field.flock.tiles, field.flock.places)])
    steps = np.diff(tracks, axis=0)
    steps = field.camera.shortest(steps.real) + 1j * field.camera.shortest(steps.imag)
    real_jerk, drawn_jerk = np.abs(np.diff(steps, axis=0)).mean(axis=(0, 2))
    assert drawn_jerk < 0.5 * real_jerk


def test_the_ring_marks_the_sheep_that_a_bite_takes(game):
    field, bites = meadow(game), 0
    for _ in range(1500):
        ringed = field.flock.in_reach
        chase = field.world.hunter_command("chaser")
        events = field.world.substep(
            sim.Command(chase.dx, chase.dy, "run") if ringed is None else sim.Command(bite=True)
        )
        if ringed is not None:
            bites += 1
            (bite,) = events[events["kind"] == sim.Event.BITE]
            (taken,) = field.flock.sheep[field.flock.sheep["id"] == bite["id"]]
            assert (taken["x"], taken["y"]) == field.flock.sheep[ringed][["x", "y"]].item()
        field.notice(events)
        field.update(1 / 60, False)
    assert bites > 3


@pytest.mark.parametrize("reduced", [False, True])
def test_a_kill_shakes_the_view_unless_motion_is_reduced(game, reduced):
    field = meadow(game)
    field.draw(Canvas(pygame.Surface(SCREEN.size)), SCREEN)
    while not field.world.player.kills:
        field.notice(field.world.substep(field.world.hunter_command("chaser")))
    field.update(1 / 60, reduced)
    assert any(field.camera.shake) != reduced
