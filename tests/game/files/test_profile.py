"""The player's files survive damage, crashes, full disks and a second copy of the game."""

import errno
import json
import os
import random
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pygame
import pytest

import sim
from game.files.profile import Profile
from game.scenes.campaign.dawn import DawnCard
from game.scenes.campaign.ending import Ending
from game.scenes.campaign.meadow_dawn import MeadowDawnCard
from game.scenes.campaign.nights import Nights
from game.scenes.campaign.statistics import Statistics
from game.ui.preferences import Control, Preferences
from sim.campaign.bests import BESTS_KEPT, Bests
from sim.campaign.nights import Campaign
from sim.campaign.progress import Progress
from sim.campaign.scripted import play
from sim.replay import Recording, verify
from tests.campaign.brief import standing
from tests.game.samples import FILES, FOLDER, SEED
from tests.processes import ROOT

FUZZ_STRIDE = 3  # Every third alteration of a hunt, which still gives each of its parts several.
ODD_VALUES = [None, True, -1, 0, 0.5, 10**30, float("nan"), "", "dawn", [], [1], {}, {"wool": 2}]


@pytest.fixture
def folder(tmp_path):
    """The player's folder, with the released samples in it."""
    (folder := tmp_path / "profile").mkdir()
    for name in FILES:
        shutil.copy(FOLDER / name.replace(".", "-1."), folder / name)
    return folder


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("[!.]*") if path.is_file()}


def saved(profile):
    return [save.campaign for save in profile.saves.latest_first()]


def save(profile, campaign):
    profile.saves.write(made := profile.saves.begin(campaign))
    return made


def scored(seed, score):
    campaign = Campaign.begin(seed)
    campaign.progress.score = score
    return campaign


def use_every_file(profile):
    """Read them all, and write them all."""
    saved(profile)
    profile.record_breeds(Campaign.load(FOLDER / "hunt-2.npz"))
    profile.preferences.muted ^= True
    profile.record_score(scored(3, 500))
    save(profile, Campaign.begin(3))
    profile.close()


@pytest.mark.parametrize(
    "sample", [path for name in FILES for path in FOLDER.glob(name.replace(".", "-*."))], ids=lambda path: path.name
)
def test_every_sample_opens_with_what_was_put_in_it(tmp_path, sample):
    name = sample.name.split("-")[0] + sample.suffix
    shutil.copy(sample, tmp_path / name)
    profile = Profile(tmp_path)
    if name == "settings.json":
        assert (profile.preferences.text_size, profile.preferences.keys[Control.BITE]) == (1.15, pygame.KSCAN_J)
    elif name == "bests.json":
        assert [(best.seed, best.dawns) for best in profile.bests.hunts] == [(SEED, 1)]
    elif name == "guide.json":
        assert profile.guide.breeds["Blackfleece"].seed == SEED
    else:
        (hunt,) = saved(profile)
        assert (hunt.progress.seed, hunt.progress.night, hunt.dawns) == (SEED, 2, 1)
        assert play(hunt, "chaser", dawns=2).dawns == 2
    assert not profile.folder.problems


def test_the_formats_page_gives_the_present_versions():
    page = (ROOT / "docs" / "formats.md").read_text(encoding="utf-8")
    for name, kind in FILES.items():
        assert f"| `{name}` | {kind.version()} |" in page


def test_files_saved_from_a_windows_editor_read_the_same(folder):
    before = Profile(folder).preferences, Profile(folder).bests
    for path in folder.glob("*.json"):
        path.write_text(path.read_text(encoding="utf-8"), encoding="utf-8-sig", newline="\r\n")
    assert (Profile(folder).preferences, Profile(folder).bests) == before != (Preferences(), Bests())


def test_settings_are_remembered(launch):
    first = launch()
    first.choose("Settings", "Text size", "Reduced motion", "Mute", "Back")
    preferences = launch().app.preferences
    assert (preferences.text_size, preferences.reduced_motion, preferences.muted) == (1.15, True, True)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("settings.json", b"{oops", "not JSON"),
        ("settings.json", b'{"effects_volume": 900}', "effects_volume"),
        ("settings.json", b'{"hunts": []}', "hunts"),
        ("bests.json", b"\xff\x00", "not JSON"),
        ("bests.json", b'{"muted": true}', "muted"),
        ("bests.json", b"[" * 10**5, "not JSON"),
        ("hunt.npz", b"", "damaged"),
        ("hunt.npz", (FOLDER / "meadow-1.flock").read_bytes(), "flock"),
        ("hunt.npz", (FOLDER / "meadow-1.world").read_bytes(), "not a hunt"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_is_explained_and_kept(launch, folder, name, content, cause):
    for copies in (1, 2):
        (folder / name).write_bytes(content)
        game = launch()
        if name == "bests.json":
            game.choose("Best hunts")
        assert f"{name} could not be read" in game.text
        assert cause in game.text.partition(f"{folder / name}")[2]
        use_every_file(game.app.profile)
        assert [path.read_bytes() for path in folder.glob("damaged-*")] == [content] * copies


@pytest.mark.parametrize(
    ("name", "novelty"),
    [
        *((name, {"format": kind.version() + 1}) for name, kind in FILES.items()),
        *((name, {"novelty": 1}) for name in FILES),
        ("settings.json", {"keys": {"somersault": 20}}),
        ("bests.json", {"hunts": [{"score": 5, "dawns": 1, "difficulty": "dire", "seed": 1, "day": "2030-01-01"}]}),
        ("hunt.npz", {"eaten_tonight": [{"tuft": 0.5}]}),
    ],
    ids=lambda value: value if isinstance(value, str) else next(iter(value)),
)
def test_a_file_from_a_newer_version_is_explained_and_left_in_place(folder, name, novelty):
    path = folder / name
    if FILES[name] is Progress:
        (world := sim.World.load(path)).save(path, extra=world.extra | novelty)
    else:
        path.write_text(json.dumps(json.loads(path.read_bytes()) | novelty))
    before = path.read_bytes()
    use_every_file(profile := Profile(folder))
    assert "newer Skittish" in profile.folder.problems[0]
    assert path.read_bytes() == before
    assert saved(Profile(folder))[0].progress.seed == 3


@pytest.mark.parametrize("name", FILES)
def test_a_file_cut_short_or_with_bytes_altered_is_read_or_else_kept_whole(tmp_path, folder, name):
    dice, sound = random.Random(1), (folder / name).read_bytes()
    for attempt in range(15):
        content = bytearray(sound[: dice.randrange(len(sound))] if attempt % 3 == 0 else sound)
        for _ in range(attempt % 3):
            content[dice.randrange(len(content))] = dice.choice(b'0123456789-."{}[],e\xff\x00')
        (place := tmp_path / str(attempt)).mkdir()
        (place / name).write_bytes(content)
        use_every_file(profile := Profile(place))
        assert profile.folder.problems or attempt % 3
        assert not profile.folder.problems or content in contents(place).values()


def alterations(content):
    """Copies of parsed JSON, each with one part taken out or given an odd value. Of a list, only its last item."""
    yield from ODD_VALUES
    if isinstance(content, dict):
        for key, value in content.items():
            yield {other: kept for other, kept in content.items() if other != key}
            yield from (content | {key: altered} for altered in alterations(value))
    elif isinstance(content, list) and content:
        yield from ([*content[:-1], altered] for altered in alterations(content[-1]))


@pytest.mark.slow
@pytest.mark.parametrize("released", [True, False])
def test_any_altered_hunt_is_refused_or_can_be_shown_and_played(game, folder, monkeypatch, released):
    if not released:
        shutil.copy(FOLDER / "hunt-2.npz", folder / "hunt.npz")
    world, refused = sim.World.load(folder / "hunt.npz"), 0
    monkeypatch.setattr(sim.World, "load", lambda _: sim.World.restored(header | {"extra": extra}, arrays))
    monkeypatch.setattr("game.inspector.exports.Exports.record", lambda *_: None)
    (header, arrays), extras = world.snapshot(), list(alterations(world.extra))
    for extra in extras[::FUZZ_STRIDE]:  # noqa: B007  The stand-in for `load` reads it.
        try:
            hunt = Campaign.load(Path("hunt.npz"))
        except sim.SkittishError:
            refused += 1
            continue
        game.app.switch(lambda app, hunt=hunt: Nights(app, hunt, practice=True))
        game.frames()
        DawnCard(game.app, hunt, print).draw(game.app.canvas)
        for card in (Ending(game.app, hunt, 1, print, print), Statistics(game.app, hunt)):
            card.draw(game.app.canvas)
        if (meadow := hunt.progress.meadow) and meadow.dawn:
            MeadowDawnCard(game.app, meadow.dawn, meadow.eaten_by_night).draw(game.app.canvas)
    assert 0.6 < refused / len(extras[::FUZZ_STRIDE]) < 1


@pytest.mark.parametrize(("name", "rows"), [("settings.json", ("Settings", "Keyboard")), ("bests.json", ("Best",))])
def test_any_altered_json_is_refused_or_can_be_shown(game, folder, name, rows):
    for content in alterations(json.loads((folder / name).read_bytes())):
        (folder / name).write_text(json.dumps(content))
        profile = Profile(folder)
        if profile.bests and profile.folder.problems:
            (folder / f"damaged-{name}").unlink(missing_ok=True)
            continue
        assert len(set(profile.preferences.keys.values())) == len(Control)
        game.app.profile, game.app.preferences = profile, profile.preferences
        for row in rows:
            game.scene.menu.rows[game.row(row)].accept()
        game.app.draw()
        del game.app.scenes[1:]


def test_with_nowhere_to_write_the_game_says_so_once_and_a_hunt_can_still_be_continued(launch, tmp_path, capsys):
    (tmp_path / "profile").write_text("a file where the folder should be")
    game = launch()
    game.choose("New hunt", "Start")
    assert "not being recorded" in game.text
    game.choose("OK")
    game.play("chaser", 2)
    left = game.hunt.world.state_hash()
    game.app.go_home()
    game.frames()
    assert "hunt could not be saved" in game.text
    game.choose("OK", "Continue")
    assert (game.showing, game.hunt.world.state_hash()) == ("Nights", left)
    game.app.close()
    assert "settings could not be saved" in capsys.readouterr().err


def test_a_disk_that_fills_loses_nothing_old_and_nothing_new_if_there_is_room_by_the_end(launch, folder, monkeypatch):
    def no_room(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    game, before = launch(), contents(folder)
    game.choose("Continue")
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", no_room)
        game.play("chaser", 2)
        left = game.hunt.world.state_hash()
        game.app.profile.record_score(scored(3, 500))
        game.app.profile.save_preferences()
        game.app.go_home()
        game.frames()
        assert "No space left on device" in game.text
        assert contents(folder) == before
    game.app.close()
    after = Profile(folder)
    assert [hunt.world.state_hash() for hunt in saved(after)] == [left]
    assert {best.seed for best in after.bests.hunts} == {3, SEED}
    assert after.preferences.window == (960, 540)


def test_two_copies_keep_each_others_scores_and_settings(folder):
    first, second = Profile(folder), Profile(folder)
    first.preferences.muted, second.preferences.charts = True, False
    for seed, profile in enumerate((first, second)):
        profile.record_score(scored(seed, 500))
        profile.close()
    after = Profile(folder)
    assert {best.seed for best in after.bests.hunts} == {0, 1, SEED}
    assert (after.preferences.muted, after.preferences.charts) == (True, False)


def test_copies_that_write_at_the_same_moment_lose_nothing(tmp_path):
    profiles = [Profile(tmp_path) for _ in range(BESTS_KEPT)]
    hunts, ready = [scored(seed, 100) for seed in range(BESTS_KEPT)], threading.Event()
    for profile, hunt in zip(profiles, hunts, strict=True):
        profile.folder.writer.submit(ready.wait)
        profile.record_score(hunt)
        save(profile, hunt)
    ready.set()
    for profile in profiles:
        profile.folder.wait_for_writes()
    assert len(Profile(tmp_path).bests.hunts) == len(saved(Profile(tmp_path))) == BESTS_KEPT


def test_one_copy_neither_overwrites_nor_deletes_the_hunt_that_another_has_saved(launch, folder):
    games = [launch() for _ in range(3)]
    for game in games:
        game.choose("Continue")
    left = []
    for game, hunter in zip(games, ("chaser", "stalker", None), strict=True):
        game.hold("D")
        game.hunt.progress.belly = 1 if hunter else 0.001
        game.play(hunter, 2)
        left += [game.hunt.world.state_hash()] * (not game.hunt.lost)
        game.app.close()
    assert len(left) == 2
    assert sorted(hunt.world.state_hash() for hunt in saved(Profile(folder))) == sorted(left)
    assert len({verify(Recording(path)).state_hash() for path in (folder / "replays").iterdir()}) == 3
    later = launch()
    later.choose("Continue", "Night 2")
    assert later.hunt.world.state_hash() in left


def test_a_new_hunt_asks_before_it_replaces_the_saved_one_and_keeps_a_copy(launch, folder):
    game, before = launch(seed=4), contents(folder)
    (old,) = saved(game.app.profile)
    game.press("DOWN", "RETURN", "RETURN")
    assert "Replace your saved hunt?" in game.text
    game.press("RETURN")
    assert (game.showing, contents(folder)) == ("NewHunt", before)
    game.choose("Start", "Replace it")
    game.app.close()
    assert [hunt.progress.seed for hunt in saved(Profile(folder))] == [4]
    (copy,) = (folder / "replaced").iterdir()
    copy.rename(folder / copy.name)
    restored = {hunt.progress.seed: hunt for hunt in saved(Profile(folder))}[SEED]
    assert (restored.world.state_hash(), restored.progress) == (old.world.state_hash(), old.progress)


def test_a_saved_hunt_stays_if_no_copy_of_it_can_be_kept(folder):
    (folder / "replaced").write_text("a file where the folder should be")
    profile, before = Profile(folder), contents(folder)
    profile.saves.write(profile.saves.begin(Campaign.begin(4), *profile.saves.latest_first()))
    profile.folder.wait_for_writes()
    assert contents(folder) == before
    assert "could not be saved" in profile.folder.problems[0]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stop_in_the_middle_of_a_move_saves_the_hunt_as_it_is_after_that_frame(game, monkeypatch, stop):
    game.choose("New hunt", "Start")
    game.hold("D")
    hunt, real = game.hunt, sim.World.substep

    def interrupted(world, command):
        events = real(world, command)
        signal.raise_signal(stop)
        return events

    monkeypatch.setattr(sim.World, "substep", interrupted)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job starts with it ignored.
    with pytest.raises(KeyboardInterrupt):
        game.app.run()
    signal.signal(signal.SIGINT, before)
    (found,) = saved(Profile(game.app.profile.folder.path))
    assert standing(found) == standing(hunt)
    assert found.progress.belly < 1  # The move's hunger was counted.


@pytest.mark.slow
def test_dying_in_the_middle_of_a_save_leaves_the_last_one_whole(folder):
    dies_while_writing = f"""
import os, pathlib, numpy.lib.format
from game.files.profile import Profile
saves = Profile(pathlib.Path({str(folder)!r})).saves
(save,) = saves.latest_first()
numpy.lib.format.write_array = lambda *_, **__: os._exit(9)
saves.write(save)
"""
    before = contents(folder)
    assert subprocess.run([sys.executable, "-c", dies_while_writing], cwd=ROOT, check=False).returncode == 9
    assert contents(folder) == before
    use_every_file(profile := Profile(folder))
    assert not profile.folder.problems  # Nor is the folder left locked.


def test_a_save_holds_the_hunt_as_it_was_even_if_the_disk_is_slow(tmp_path):
    profile, campaign, disk_free = Profile(tmp_path), Campaign.begin(1), threading.Event()
    profile.folder.writer.submit(disk_free.wait)
    save(profile, campaign)
    play(campaign, "chaser", dawns=1)
    disk_free.set()
    (found,), fresh = saved(profile), Campaign.begin(1)
    assert (found.world.state_hash(), found.progress) == (fresh.world.state_hash(), fresh.progress)


def test_the_table_keeps_the_best_hunts_and_one_for_each_seed(tmp_path):
    profile = Profile(tmp_path)
    assert [profile.record_score(scored(seed, 100 * seed)) for seed in range(1, 11)] == [1] * 10
    assert [profile.record_score(scored(*entry)) for entry in ((10, 50), (11, 50), (9, 2000))] == [None, None, 1]
    profile.close()
    assert [best.score for best in Profile(tmp_path).bests.hunts] == [2000, 1000, *range(800, 0, -100)][:BESTS_KEPT]
