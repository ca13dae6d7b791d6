"""Stops the game at random moments, and continues it: `python -m tests.game.kills [LAUNCHES [SEED]]`, not on Windows.

A script plays `skittish play` with short nights. After SIGKILL, Continue must open a hunt that is no older than the
last dawn, gift or dusk whose writes had ended, which at dawn wait for the shadow. After SIGTERM, it must be no older
than the last frame. The settings, bests, field guide and replays must survive both.
"""

import os
import random
import shutil
import signal
import sqlite3
import sys
import time
from collections import Counter
from contextlib import closing
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

import pytest

import sim
from game import cli
from game.app import LONGEST_FRAME, App
from game.files import profile
from game.files.folder import Folder
from sim.campaign.bests import Bests
from sim.campaign.guide import Guide
from sim.replay import Recording, verify
from tests.campaign import brief
from tests.damage import tables_of
from tests.game.driver import Driver
from tests.game.samples import FOLDER

PATIENCE = 120  # Seconds, on a busy machine.
MOST_FRAMES = 150
STARVING_SHARE = 0.003  # Of frames.


def standing(campaign):
    """It only ever grows, since each hunt has a greater seed than the last."""
    progress = campaign.progress
    return progress.seed, campaign.world.moment, bool(progress.chosen)


def has_begun(replay):
    with closing(sqlite3.connect(replay)) as database:
        return "parts" in tables_of(database) and database.execute("SELECT count(*) FROM parts").fetchone() != (0,)


class Script(Driver):
    """It plays within the game's own loop, and tells the process that will stop it what it sees."""

    def __init__(self, pipe, launch):
        self.pipe, self.sending, self.dice = pipe, Lock(), random.Random(launch)
        self.next_seed, self.milestone, self.opened, self.learned = 1000 * launch, None, False, False

    def tell(self, *news):
        with self.sending:
            self.pipe.send(news)

    def pick(self, label):
        self.scene.menu.index = self.row(label)
        self.hold("RETURN")
        self.release("RETURN")

    def act(self):
        self.learned = bool((learning := getattr(self.scene, "learning", None)) and learning.done)
        match self.showing:
            case "Title":
                saved = self.scene.menu.rows[0].label.startswith("Continue") and not self.opened
                self.pick("Continue" if saved else "New hunt")
            case "NewHunt":
                self.scene.seed = self.next_seed = self.next_seed + 1
                self.pick("Start")
            case "Nights":
                self.hunt.progress.belly *= not (self.hunt.running and self.dice.random() < STARVING_SHARE)
                self.steer(self.hunt.world.hunter_command("chaser"))
            case "SeasonLapse" | "DawnCard" | "DuskCard" if self.dice.random() < 0.2:
                self.hold("RETURN")
                self.release("RETURN")
            case "Ending":
                self.pick("Title")
            case "Notice":
                assert "Replace your saved hunt?" in self.text, self.text
                self.pick("Replace it")

    def report(self):
        hunt, files = getattr(self.app.scenes[0], "hunt", None), self.app.profile
        if not self.opened and (hunt or self.showing == "NewHunt"):
            self.opened = True
            self.tell("opened", hunt and standing(hunt))
        if not self.opened:
            return
        dawn = self.showing == "Nights" and not hunt.running and self.scene.stage is hunt.progress.stage
        dawn = dawn and (hunt.lost or self.learned)
        self.tell("frame", "the dawn's first moments" if dawn else self.showing, hunt and standing(hunt))
        if hunt and hunt.lost:
            self.tell("lost")
        if (dawn or self.showing in ("SeasonLapse", "DuskCard", "Ending")) and self.milestone != self.showing:
            files.preferences.effects_volume = volume = self.dice.randrange(0, 101, 10)
            files.folder.writer.submit(
                self.tell, "written", None if hunt.lost else standing(hunt), files.bests, files.guide
            )
            self.tell("volume may be", volume)
            files.save_preferences()
            self.tell("volume is", volume)
        self.milestone = self.showing if dawn or self.showing != "Nights" else None


def play(pipe, folder, launch):
    script, patch = Script(pipe, launch), pytest.MonkeyPatch()

    def frame(app, _seconds, _frame=App.frame):
        script.app = app
        script.act()
        _frame(app, LONGEST_FRAME)
        script.report()

    def write_later(self, consequence, write, _write_later=Folder.write_later):
        _write_later(self, consequence, lambda: (script.tell("writing"), write()))

    patch.setattr(App, "frame", frame)
    patch.setattr(Folder, "write_later", write_later)
    patch.setattr(profile, "user_data_path", lambda *_, **__: folder)
    sys.argv = ["skittish", "play"]
    cli.main()


class Witness:
    """Remembers what the game has shown and written, and holds each launch to it."""

    def __init__(self, folder, dice):
        self.folder, self.dice, self.counts = folder, dice, Counter()
        self.floor, self.may_be_lost = None, False
        self.volumes = {profile.Profile(folder).preferences.effects_volume}
        self.bests, self.guide, self.replays = Bests(), Guide(), set()
        self.scene = self.latest = None

    def hear(self, pipe):
        assert pipe.poll(PATIENCE), "The game hangs."
        news = pipe.recv()
        match news:
            case "opened", found:
                assert found >= (self.floor or ()) if found else self.may_be_lost or not self.floor, (found, self.floor)
                self.counts["hunts continued"] += bool(found and self.floor)
                self.floor, self.may_be_lost = found, False
            case "frame", scene, latest:
                self.scene, self.latest = scene, latest
            case ("lost",):
                self.may_be_lost = True
            case "written", floor, bests, guide:
                self.bests, self.guide = bests, guide
                self.floor, self.may_be_lost = floor or self.floor, self.may_be_lost and not floor
            case "volume may be", volume:
                self.volumes.add(volume)
            case "volume is", volume:
                self.volumes = {volume}
        return news[0]

    def launch(self, number):
        context, dice = get_context("fork"), self.dice
        pipe, end = context.Pipe(duplex=False)
        game = context.Process(target=play, args=(end, self.folder, number))
        game.start()
        end.close()
        stop, in_a_write = dice.choice((signal.SIGKILL, signal.SIGKILL, signal.SIGTERM)), dice.random() < 0.5
        try:
            for _ in range(dice.randrange(1, MOST_FRAMES)):
                while self.hear(pipe) != "frame":
                    pass
            while in_a_write and self.hear(pipe) != "writing":
                pass
            time.sleep(dice.uniform(0, 0.03))
            os.kill(game.pid, stop)
            with pytest.raises(EOFError):  # noqa: PT012
                while True:
                    self.hear(pipe)
            game.join(PATIENCE)
            assert game.exitcode in (-stop, 128 + stop), game.exitcode
        finally:
            game.kill()
        if stop == signal.SIGTERM and not self.may_be_lost:
            self.floor = self.latest or self.floor
        self.counts.update([stop.name, f"in {self.scene}", *["as a write began"] * in_a_write])
        self.check_files()

    def check_files(self):
        files = profile.Profile(self.folder)
        assert files.preferences.effects_volume in self.volumes
        assert files.bests.including(self.bests.hunts) == files.bests
        assert self.guide.breeds.keys() <= files.guide.breeds.keys()
        assert not files.folder.problems
        replays = set(files.replays.glob("*.replay"))
        assert replays >= self.replays
        for path in replays - self.replays:
            if has_begun(path):
                verify(Recording(path))
            else:
                self.counts["replays with nothing in them"] += 1
        self.replays = replays


def main(launches=100, seed=1):
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    brief.shorten(pytest.MonkeyPatch())
    sim.warm_up()
    with TemporaryDirectory() as name:
        for kind in ("guide", "bests", "settings"):
            shutil.copy(FOLDER / f"{kind}-1.json", Path(name) / f"{kind}.json")
        witness = Witness(Path(name), random.Random(seed))
        for launch in range(1, launches + 1):
            witness.launch(launch)
        strays = len([*witness.folder.rglob("*.part")])
        print(dict(sorted(witness.counts.items())), f"{len(witness.replays)} replays. {strays} stray drafts.")
    assert witness.counts["hunts continued"]


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
