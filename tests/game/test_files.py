"""The player's files survive damage, crashes and full disks."""

import os
import subprocess
import sys
import threading

import pytest

from game.profile import BESTS_KEPT, Profile
from sim.campaign.nights import Campaign
from sim.campaign.scripted import play


def test_settings_are_remembered(launch):
    first = launch()
    first.choose("Settings", "Text size", "Reduced motion", "Mute", "Back")
    preferences = launch().app.preferences
    assert (preferences.text_size, preferences.reduced_motion, preferences.muted) == (1.15, True, True)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("settings.json", b"{oops"),
        ("settings.json", b'{"effects_volume": 900}'),
        ("settings.json", b'{"format": 2}'),
        ("bests.json", b"\xff\x00"),
        ("hunt.npz", b""),
        ("hunt.npz", b"PK\x03\x04 cut short"),
    ],
)
def test_a_damaged_file_is_explained_and_kept(launch, tmp_path, name, content):
    folder = tmp_path / "profile"
    folder.mkdir()
    for copies in (1, 2):
        (folder / name).write_bytes(content)
        game = launch()
        assert f"{name} could not be read" in game.text
        game.choose("OK")
        game.choose("New hunt", "Start")
        game.app.close()
        assert [path.read_bytes() for path in folder.glob("*-damaged-*")] == [content] * copies


def test_a_save_that_cannot_be_written_is_reported_and_the_game_goes_on(launch, tmp_path, capsys):
    (tmp_path / "profile").write_text("a file where the folder should be")
    game = launch()
    game.choose("New hunt", "Start")
    assert "not being recorded" in game.text
    game.choose("OK")
    game.press("ESCAPE")
    game.choose("Quit to title")
    assert "hunt.npz could not be saved" in game.text
    game.app.close()
    assert "settings.json could not be saved" in capsys.readouterr().err


def test_dying_in_the_middle_of_a_save_leaves_the_last_one_whole(tmp_path):
    Campaign.begin(1).save(Profile(tmp_path).hunt_file)
    dies_while_writing = f"""
import os, pathlib, numpy.lib.format
from game.profile import Profile
from sim.campaign.nights import Campaign
campaign = Campaign.begin(2)
numpy.lib.format.write_array = lambda *_, **__: os._exit(9)
profile = Profile(pathlib.Path({str(tmp_path)!r}))
profile.save_hunt(campaign)
profile.wait_for_writes()
"""
    assert subprocess.run([sys.executable, "-c", dies_while_writing], env=os.environ, check=False).returncode == 9
    assert Profile(tmp_path).load_hunt().progress.seed == 1


def test_a_save_holds_the_hunt_as_it_was_even_if_the_disk_is_slow(tmp_path):
    profile, campaign, disk_free = Profile(tmp_path), Campaign.begin(1), threading.Event()
    profile.writer.submit(disk_free.wait)
    profile.save_hunt(campaign)
    play(campaign, "chaser", dawns=1)
    disk_free.set()
    saved, fresh = profile.load_hunt(), Campaign.begin(1)
    assert (saved.world.state_hash(), saved.progress) == (fresh.world.state_hash(), fresh.progress)


def test_the_table_keeps_the_best_hunts_and_one_for_each_seed(tmp_path):
    profile, campaign = Profile(tmp_path), Campaign.begin(1)

    def enter(seed, score):
        campaign.progress.seed, campaign.progress.score = seed, score
        return profile.record_score(campaign)

    assert [enter(seed, 100 * seed) for seed in range(1, 11)] == [1] * 10
    assert (enter(10, 50), enter(11, 50), enter(9, 2000)) == (None, None, 1)
    profile.wait_for_writes()
    assert [best.score for best in Profile(tmp_path).bests.hunts] == [2000, 1000, *range(800, 0, -100)][:BESTS_KEPT]
