"""Damages each of the player's files, and takes whatever still opens through the screens that show it.

Run it as `python -m tests.game.fuzz_profile ROUNDS [FIRST_SEED [NAME]]`.
"""

import io
import json
import os
import sys
from contextlib import closing
from functools import partial

import numpy as np
import pytest

from game.files.profile import read_json
from game.scenes.campaign.bouts import open_challenge
from sim.campaign import rules, season
from sim.campaign.bouts import Challenge
from sim.campaign.breeds import BREEDS
from sim.campaign.gifts import GIFTS
from sim.campaign.lands import LANDS
from sim.campaign.nights import Campaign
from tests import damage
from tests.fuzzing import Target, fuzz
from tests.game.driver import Driver
from tests.game.samples import CHALLENGE, FILES, FOLDER

WORDS = (*[*GIFTS][:6], *[*BREEDS][:3], *LANDS, *["dawn", "starved", "flock gone"] * 2, "9999-12-31", "a\0b", "é" * 400)
SEASON_TICKS = 160


def edit_json(random, path):
    path.write_text(json.dumps(damage.edited_value(random, json.loads(path.read_bytes()), WORDS)), encoding="utf-8")


def with_extra(content, change):
    with np.load(io.BytesIO(content)) as file:
        arrays = dict(file)
    header = json.loads(arrays["header"].tobytes())
    arrays["header"] = np.frombuffer(json.dumps(header | {"extra": change(header["extra"])}).encode(), np.uint8)
    np.savez(result := io.BytesIO(), **arrays)
    return result.getvalue()


def edit_save(random, path):
    """Mostly what the game keeps beside the world, since the world has a fuzzer of its own."""
    if random.integers(6) == 0:
        damage.edit_npz(random, path)
    else:
        path.write_bytes(with_extra(path.read_bytes(), lambda extra: damage.edited_value(random, extra, WORDS)))


def play_a_moment(game):
    game.restore_controls()
    game.press("D")
    game.play("chaser", 0.2)


def use_hunt(path, _seed):
    """Through its statistics and to the next dusk or its ending."""
    hunt = Campaign.load(path)
    found = hunt.world.state_hash(), hunt.progress.model_dump()
    if hunt.lost:
        return found
    path.rename(path.with_name("hunt.npz"))
    with closing(Driver(path.parent)) as game:
        game.choose("Continue")
        game.frames()
        if game.showing == "DuskCard":
            game.press("RETURN")
        if game.showing == "Nights":
            game.press("ESCAPE")
            game.choose("The hunt so far")
            if game.scene.menu.rows[-1].label.startswith("Dawn"):
                game.choose("Dawn")
                game.press("ESCAPE")
            game.press("ESCAPE", "ESCAPE")
            game.hunt.progress.stage_ends = min(game.hunt.progress.stage_ends, game.hunt.world.tick + 1)
            play_a_moment(game)
        if game.showing == "Nights":
            game.play(None)
        if game.showing == "DawnCard":
            game.sleep()
    assert not game.app.profile.folder.problems, game.app.profile.folder.problems
    for saved in game.app.profile.saves.paths():
        Campaign.load(saved)
    return found


def use_challenge(path, _seed):
    challenge = Challenge.load(path)
    with closing(Driver(path.parent)) as game:
        open_challenge(game.app, path)
        game.choose("Hunt it")
        play_a_moment(game)
        game.app.go_home()
        game.choose("Challenges")
    return challenge.world.state_hash(), challenge.terms


def use_document(kind, screens, path, _seed):
    document = read_json(kind, path)
    with closing(Driver(path.parent)) as game:
        game.restore_controls()
        for screen in screens:
            game.choose(screen)
            game.press("RIGHT", "DOWN", "RIGHT", "ESCAPE")
    return document


def targets():
    for version in (1, 2):
        yield Target(f"hunt-{version}.npz", (FOLDER / f"hunt-{version}.npz").read_bytes(), use_hunt, edit_save)
    yield Target(CHALLENGE.name, CHALLENGE.read_bytes(), use_challenge, edit_save)
    screens = {"guide": ["Field guide", "New hunt"], "bests": ["Best hunts"], "settings": ["Settings"]}
    for name, shown_in in screens.items():
        kind = FILES[f"{name}.json"]
        content = (FOLDER / f"{name}-{kind.version()}.json").read_bytes()
        yield Target(f"{name}.json", content, partial(use_document, kind, shown_in), edit_json, checksummed=False)


def main(*arguments):
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rules, "SEASON_TICKS", SEASON_TICKS)
        patch.setattr(season, "CONTROLS", 1)
        patch.setattr(season, "CATCH_ROUNDS", 1)
        fuzz(targets(), *arguments)


if __name__ == "__main__":
    main(*sys.argv[1:])
