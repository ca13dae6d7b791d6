"""Random input through every scene: `python -m tests.game.soak [MINUTES [SEED]]`, for an hour of game time by default.

It goes by the menus to each scene in turn, and there presses, clicks, tilts and resizes at random, wherever that
leads. It fails on any error, on a scene that got no input, and on memory that keeps growing.
"""

import gc
import os
import pkgutil
import random
import sys
import tempfile
import tomllib
from collections import Counter
from importlib import import_module
from itertools import cycle
from pathlib import Path

import psutil
import pygame

import sim
from game import scenes
from game.app import FRAME, LONGEST_FRAME
from game.scenes.background import Job
from game.scenes.campaign.meadow_dawn import MeadowDawnCard
from game.scenes.loading import Loading
from game.scenes.scene import Scene
from game.scenes.watching.asking import OwnRound
from game.scenes.watching.plans import comparison_of
from game.scenes.watching.single import Solo
from game.scenes.watching.watch import Watch
from sim import lab
from sim.campaign import rules
from sim.campaign.progress import Progress
from sim.study.rounds import ROUNDS
from tests.fuzz_inputs import PLAN, SAMPLED_PLAN
from tests.game.driver import Driver
from tests.game.samples import CHALLENGE, FOLDER

KEYS = [name[6:] for name in vars(pygame) if name.startswith("KSCAN_")]
HUNTING_KEYS = ["W", "A", "S", "D", "LSHIFT", "SPACE", "E", "Q", "C", "UP", "DOWN", "LEFT", "RIGHT"]
OTHER_GAME_KEYS = [*"12345678TFHNOKLRMP", "TAB", "COMMA", "PERIOD", "MINUS", "EQUALS", "RETURN", "ESCAPE", "F11", "F12"]
SIZES = [(960, 540), (1280, 720), (1001, 777), (1900, 541), (961, 1100), (320, 200)]  # Tiling desktops force the last.
GAMEPADS = (0, 1)
NIGHT_TICKS = 50
READINGS = 12
ALLOWED_GROWTH = 1.05  # of the most memory in the last third, over the most in the middle third


def confirm(game):
    game.choose("Start")
    if game.showing == "Notice":
        game.choose("Replace it")


def start_a_hunt(game):
    game.choose("New hunt")
    confirm(game)


def see_the_night_out(game):
    """Its first moments are played, and then its last."""
    progress = game.hunt.progress
    progress.stage_ends = min(progress.stage_ends, game.hunt.world.tick + NIGHT_TICKS)
    while game.hunt.running:
        progress.belly = 1
        game.play("chaser", 5)
    if game.showing == "Nights":
        game.play(None)


def see_a_dawn(game):
    start_a_hunt(game)
    see_the_night_out(game)


def see_a_dusk(game):
    see_a_dawn(game)
    game.sleep()


def starve(game):
    see_a_dusk(game)
    game.press("RETURN", "D")
    game.hunt.progress.belly = 0
    game.play(None)


def recall_a_meadow_dawn(game):
    meadow = Progress.checked(sim.World.load(FOLDER / "hunt-1.npz").extra, "the sample").meadow
    game.app.push(MeadowDawnCard(game.app, meadow.dawn, meadow.eaten_by_night))


def set_a_challenge(game):
    starve(game)
    game.choose("Challenge")
    game.play("chaser")


def in_a_sandbox(game):
    game.choose("Sandbox", *["World"] * game.dice.randrange(3), "Start")


def pause(game):
    in_a_sandbox(game)
    game.press("ESCAPE")


def hunt_together(game):
    pause(game)
    game.choose("Hunt together")
    game.post(pygame.CONTROLLERBUTTONDOWN, button=pygame.CONTROLLER_BUTTON_A, instance_id=GAMEPADS[-1])
    game.frames()
    assert game.hunt.world.config.pack.size > 1


def win(game):
    see_a_dusk(game)
    game.press("RETURN", "D")
    game.hunt.progress.night = rules.NIGHTS
    game.hunt.world.run(rules.NIGHTS)  # A saved hunt has at least a tick for each night.
    see_the_night_out(game)
    assert game.hunt.won


def watch_a_round(game):
    game.choose("Watch", "Choose a round", game.dice.choice(list(ROUNDS.values())).question)


def watch_a_plan(game):
    plan = lab.read_plan(tomllib.loads(game.dice.choice((PLAN, SAMPLED_PLAN))) | {"max_ticks": 300})
    game.app.switch(lambda app: Watch(app, [comparison_of(plan)], 1))


def ask_a_question(game):
    game.choose("Watch", "Your own question")
    question = game.scene.question
    game.app.switch(lambda app: OwnRound(app, 1, question))


def watch_one_world(game):
    preset, hunter = game.dice.choice([("meadow", "chaser"), ("paper", None), ("poster", "stalker")])
    game.app.switch(lambda app: Solo(app, sim.World(sim.preset(preset), 1, player=bool(hunter)), hunter, hunter))


# The way from the title to each scene, and after a comma to another state of it.
ROUTES = {
    "Title": lambda game: None,
    "Loading": lambda game: game.app.switch(lambda app: Loading(app, app.home)),
    "NewHunt": lambda game: game.choose("New hunt"),
    "Nights": start_a_hunt,
    "DawnCard": see_a_dawn,
    "SeasonLapse": lambda game: (see_a_dawn(game), game.press("RETURN")),
    "DuskCard": see_a_dusk,
    "Ending": starve,
    "Ending, of a win": win,
    "Statistics": lambda game: (starve(game), game.choose("Statistics")),
    "MeadowDawnCard": recall_a_meadow_dawn,
    "BoutPlay": lambda game: (starve(game), game.choose("Then and now")),
    "Notice": set_a_challenge,
    "Challenges": lambda game: game.choose("Challenges"),
    "ChallengeCard": lambda game: (game.post(pygame.DROPFILE, file=str(CHALLENGE)), game.frames()),
    "Legend": lambda game: (start_a_hunt(game), game.press("ESCAPE"), game.choose("Reading")),
    "FieldGuide": lambda game: game.choose("Field guide"),
    "BestsTable": lambda game: game.choose("Best hunts"),
    "NewSandbox": lambda game: game.choose("Sandbox"),
    "Sandbox": in_a_sandbox,
    "Pause": pause,
    "Rules": lambda game: (pause(game), game.choose("Change the rules")),
    "Settings": lambda game: game.choose("Settings"),
    "Bindings": lambda game: game.choose("Settings", game.dice.choice(("Keyboard", "Gamepad"))),
    "WatchMenu": lambda game: game.choose("Watch"),
    "Watch": watch_a_round,
    "Watch, of a plan": watch_a_plan,
    "RoundsMenu": lambda game: game.choose("Watch", "Choose a round"),
    "Asking": lambda game: game.choose("Watch", "Your own question"),
    "OwnRound": ask_a_question,
    "Dots": lambda game: (ROUTES["Watch"](game), game.scene.run_more()),
    "Joining": lambda game: (pause(game), game.choose("Hunt together")),
    "Sandbox, for two": hunt_together,
    "Solo": watch_one_world,
    "Recordings": lambda game: game.choose("Watch", "Recordings"),
    "Replay": lambda game: game.choose("Watch", "Recordings", ""),
}


def every_scene(kind=Scene):
    """The names of the scenes that exist, so that a new one cannot be left out."""
    return set().union(*map(every_scene, kind.__subclasses__())) or {kind.__name__}


class Monkey(Driver):
    def __init__(self, folder, dice):
        super().__init__(folder)
        self.dice = dice
        self.app.window.minimum_size = (1, 1)

    def meddle(self):
        """Post one random event."""
        dice, window, pad = self.dice, self.app.window, self.dice.choice(GAMEPADS)
        place = tuple(dice.randrange(-5, length + 5) for length in window.size)
        kind = dice.choices(
            ("hunt", "key", "any key", "let go", "click", "drag", "wheel", "button", "tilt", "resize", "focus"),
            (20, 12, 2, 12, 5, 5, 1, 4, 4, 0.3, 0.3),
        )[0]
        if kind in ("hunt", "key", "any key"):
            key = dice.choice({"hunt": HUNTING_KEYS, "key": OTHER_GAME_KEYS, "any key": KEYS}[kind])
            self.hold(key, key.lower() if len(key) == 1 else dice.choice(("", "é", "٣", "²")))
            if kind != "hunt":
                self.release(key)
        elif kind == "let go":
            self.release(dice.choice(HUNTING_KEYS))
        elif kind == "click":
            self.post(
                dice.choice((pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)), pos=place, button=dice.choice((1, 1, 3))
            )
        elif kind == "drag":
            self.post(pygame.MOUSEMOTION, pos=place)
        elif kind == "wheel":
            self.post(pygame.MOUSEWHEEL, y=dice.randint(-4, 4))
        elif kind == "button":
            change = dice.choice((pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP))
            self.post(change, button=dice.randrange(21), instance_id=pad)
        elif kind == "tilt":
            value = dice.choice((0, 0, -32768, 20000))
            self.post(pygame.CONTROLLERAXISMOTION, axis=dice.randrange(6), value=value, instance_id=pad)
        elif kind == "resize":
            window.size = dice.choice(SIZES)
        else:
            mishap = dice.choice((pygame.WINDOWFOCUSLOST, pygame.CONTROLLERDEVICEREMOVED, pygame.KEYMAPCHANGED))
            self.post(mishap, instance_id=pad)


class Soak:
    """It is all one launch, so that a leak adds up. After `quit`, the next starts on the files that were left."""

    def __init__(self, folder, seed):
        self.folder, self.dice = folder, random.Random(seed)
        self.seconds, self.inputs = Counter(), Counter()  # by scene
        self.game = None

    def bout(self, route, seconds):
        scene = route.partition(",")[0]
        if self.game is None:
            self.game = Monkey(self.folder, self.dice)
        game, dice = self.game, self.dice
        game.app.go_home()
        game.app.controls.release_all()
        game.frames()
        while game.showing == "Waiting":  # For the engine, which a visit to Loading has started again.
            game.frames()
        assert game.showing == "Title", game.text  # and not a notice of a damaged file
        rebound = game.app.preferences.keys, game.app.preferences.buttons
        game.restore_controls()  # for the route, which expects them
        ROUTES[route](game)
        reached = game.scene
        assert game.showing == scene, (route, game.text)
        if dice.random() < 0.2:
            game.app.preferences.keys, game.app.preferences.buttons = rebound
        for job in vars(game.scene).values():
            if isinstance(job, Job) and dice.random() < 0.5:
                job.wait()
        rate, events = dice.choice((3, 10, 40)), 1  # a second
        while seconds > 0:
            step = dice.choice((FRAME, FRAME, 0.05, LONGEST_FRAME))
            where = route if game.scene is reached else game.showing
            self.inputs[where] += events
            self.seconds[where] += step
            for _ in range(events):
                game.meddle()
            game.frames(1, step)
            seconds, events = seconds - step, sum(dice.random() < rate * step / 4 for _ in range(4))
        gc.unfreeze()  # Loading freezes all that there is, which would hide it from the collector.

    def quit(self):
        self.game.close()
        self.game = None

    def check_every_scene_had_input(self):
        for module in pkgutil.walk_packages(scenes.__path__, "game.scenes."):
            import_module(module.name)
        missed = (every_scene() | ROUTES.keys()) - set(+self.inputs)
        assert not missed, missed


def main(minutes=60, seed=1):
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    sim.warm_up(apart=True)
    megabytes, routes = [], cycle(ROUTES)
    with tempfile.TemporaryDirectory() as folder:
        soak = Soak(Path(folder), seed)
        for reading in range(1, READINGS + 1):
            most = 0
            while soak.seconds.total() < 60 * minutes * reading / READINGS:
                soak.bout(next(routes), soak.dice.uniform(2, min(40, 2 + minutes / 2)))  # A short soak goes round too.
                soak.bout(min(ROUTES.keys() - {"Loading"}, key=lambda scene: (soak.inputs[scene], scene)), 3)
                most = max(most, psutil.Process().memory_info().rss / 2**20)
            megabytes.append(most)
            print(f"After {soak.seconds.total() / 60:.0f} minutes: {most:.0f} MB")
        soak.quit()
    print("\n| Scene | Seconds | Inputs |\n|---|---|---|")
    for scene, seconds in soak.seconds.most_common():
        print(f"| {scene} | {seconds:,.1f} | {soak.inputs[scene]:,} |")
    soak.check_every_scene_had_input()
    third = READINGS // 3
    assert max(megabytes[-third:]) < ALLOWED_GROWTH * max(megabytes[third:-third]), "Memory keeps growing."


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
