"""Writes a sample of any of the game's own files whose present version has none: `python -m tests.game.samples`."""

import tempfile
from pathlib import Path

import pygame

from game.files.profile import Profile
from game.ui.preferences import Control, Preferences, rebind
from sim.campaign.bests import Bests
from sim.campaign.bouts import Challenge, Terms
from sim.campaign.guide import Guide
from sim.campaign.nights import Campaign
from sim.campaign.progress import Progress
from sim.campaign.scripted import play

FOLDER = Path(__file__).parent.parent / "samples"
FILES = {"settings.json": Preferences, "bests.json": Bests, "hunt.npz": Progress, "guide.json": Guide}
CHALLENGE = FOLDER / f"moor-{Terms.version()}.challenge"
SEED, MARK = 7, 11


def main():
    hunt = play(Campaign.begin(SEED, "gentle", goal="Blackfleece"), "light-eater", dawns=1)
    season = hunt.season(next(gift for gift in hunt.offer() if gift.goal)).play()
    hunt.dusk(season).verdict = season.judge()
    while not hunt.progress.victims:
        hunt.substep(hunt.world.hunter_command("chaser"))
    if not CHALLENGE.exists():
        Challenge.of(hunt).marked(MARK).save(CHALLENGE)
    with tempfile.TemporaryDirectory() as folder:
        profile = Profile(Path(folder))
        profile.preferences.text_size = 1.15
        rebind(profile.preferences.keys, Control.BITE, pygame.KSCAN_J)
        profile.record_score(hunt)
        profile.record_breeds(hunt)
        profile.saves.write(profile.saves.begin(hunt))
        profile.close()
        for name, kind in FILES.items():
            if not (sample := FOLDER / name.replace(".", f"-{kind.version()}.")).exists():
                sample.write_bytes((Path(folder) / name).read_bytes())


if __name__ == "__main__":
    main()
