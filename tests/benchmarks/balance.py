"""How bots fare in the campaign, and how often its cards err: `python -m tests.benchmarks.balance [PART...]`.

The parts are wins, goals, gifts, lands and cards. `--first` and `--seeds` choose the seeds. The game was tuned on
seeds from 1000, so the default seeds, from 0, are the ones to report.
"""

import argparse
import random
import signal
import sys
from collections import Counter, defaultdict
from dataclasses import replace
from statistics import fmean

import numpy as np

from sim.campaign import lands
from sim.campaign.breeds import GOALS
from sim.campaign.dawn import Victim, picked_for
from sim.campaign.guide import Guide
from sim.campaign.nights import Campaign
from sim.campaign.openings import ANSWERS
from sim.campaign.scripted import Bot, play
from sim.campaign.verdict import Verdict
from sim.model.commands import HUNTERS
from sim.model.traits import headline_traits
from tests.benchmarks.bench import header, row
from tests.benchmarks.bots import READER, STYLES, any_gift, breeder, hold_keys, one_style

SLOW_REACTION = 0.4


def counted(seeds):
    """Ctrl-C ends a part after the seed in hand, and its table has the seeds so far."""
    stopped = []
    signal.signal(signal.SIGINT, lambda *_: stopped.append(True))
    for seed in seeds:
        if stopped:
            break
        print(f"Seed {seed}", end="\r", file=sys.stderr, flush=True)
        yield seed
    signal.signal(signal.SIGINT, signal.default_int_handler)


def share(count, total):
    return f"{count} of {total}"


def wins(seeds):
    bots = {name: one_style(name) for name in STYLES} | {"reader": READER}
    bots[f"reader, in {SLOW_REACTION} s"] = replace(READER, reaction_seconds=SLOW_REACTION)
    results, found, by_luck = defaultdict(list), Counter(), Counter()
    for seed in counted(seeds):
        hunts = {(name, "normal"): play(Campaign.begin(seed), bot) for name, bot in bots.items()}
        hunts["holds a direction and bite", "gentle"] = hold_keys(seed, ("stalk", "run")[seed // 8 % 2])
        if seed % 5 == 0:
            hunts["reader", "harsh"] = play(Campaign.begin(seed, "harsh"), READER)
        for key, hunt in hunts.items():
            results[key].append((hunt.won, hunt.progress.score))
            found.update(Guide.of(hunt).breeds.keys())
        aimless = hunts["reader", "normal"]
        by_luck.update(goal.goal for goal in GOALS if aimless.won and goal.fits(aimless.flock))
    header("Bot", "Difficulty", "Wins", "Mean score if won", "If lost")
    for key, ends in results.items():
        scores = ([score for won, score in ends if won == wanted] for wanted in (True, False))
        means = (f"{fmean(some):,.0f}" if some else "" for some in scores)
        row(*key, share(sum(won for won, _ in ends), len(ends)), *means)
    print(f"\nHunts in which each breed was made: {dict(found)}")
    print(f"Hunts in which the reader met a goal without aiming at it: {dict(by_luck)}")


def goals(seeds):
    header("Goal", "Wins with it, on normal")
    for goal in GOALS:
        hunts = [play(Campaign.begin(seed, goal=goal.name), breeder(goal.name)) for seed in seeds[: len(seeds) // 10]]
        row(goal.goal, share(sum(hunt.goal_met for hunt in hunts), len(hunts)))


def gifts(seeds):
    """At the reader's dawns, each gift on offer is taken in turn, and the next night is played from a full belly."""
    offered, best = Counter(), Counter()
    for seed in counted(seeds[: len(seeds) // 6]):
        campaign = play(Campaign.begin(seed, "gentle"), READER, dawns=1)
        while not (campaign.lost or campaign.won):
            outcomes = {}
            for gift in campaign.offer():
                twin = campaign.copy()
                twin.dusk(twin.season(gift).play())
                outcomes[gift.name] = _meals_in_a_night(twin), twin
            offered.update(outcomes.keys())
            best[max(outcomes, key=lambda name: outcomes[name][0])] += 1
            campaign = outcomes[any_gift(campaign).name][1]
    header("Gift", "Best of the three offered")
    for name in sorted(offered, key=lambda name: -best[name] / offered[name]):
        row(name, share(best[name], offered[name]))


def _meals_in_a_night(campaign):
    hunter, meals = READER.way(campaign), 0
    while campaign.running:
        campaign.progress.belly = 1
        campaign.step(hunter)
        meals += sum(meal.meals for meal in campaign.meals)
    campaign.adopt(hunter)
    return meals


def lands_compared(seeds):
    header("Land", *(answer.verb.capitalize() for answer in ANSWERS.values()), "Ears", "Legs", "Reader's wins")
    for land in lands.ROWS:
        hunts = [play(Campaign.begin(seed, land=land), READER) for seed in seeds[: len(seeds) // 12]]
        flocks = [season.flock.mean for hunt in hunts for season in hunt.progress.seasons if season.flock.count]
        means = (f"{fmean(flock[trait] for flock in flocks):.0%}" for trait in (*ANSWERS, "ears", "legs"))
        row(land.name, *means, share(sum(hunt.won for hunt in hunts), len(hunts)))


def _in_the_players_place(verdict, number):
    others = list(verdict.controls)
    return Verdict(before=verdict.before, after=others.pop(number).catches, controls=others)


def _random_victims(world, count, dice):
    sheep, traits = world.sheep, headline_traits(world.config)
    return [Victim.of(sheep[row], np.delete(sheep, row), traits) for row in dice.sample(range(len(sheep)), count)]


def cards(seeds):
    """Random kills at dusk are each control put in the player's place, and at dawn sheep drawn from the flock."""
    dice, tally = random.Random(0), Counter()
    for seed in counted(seeds[: len(seeds) // 5]):
        bot = one_style(list(STYLES)[seed % len(STYLES)])
        campaign, verdicts, false_dawns = Campaign.begin(seed, "gentle"), [], np.zeros(9, bool)
        while not play(campaign, bot, campaign.progress.night).lost:
            eaten = len(campaign.progress.victims)
            false_dawns |= [bool(picked_for(_random_victims(campaign.world, eaten, dice))) for _ in false_dawns]
            if campaign.won:
                break
            season = campaign.season(bot.gift(campaign)).play()
            verdicts.append(season.judge())
            campaign.dusk(season)
        controls = range(min(len(verdict.controls) for verdict in verdicts))
        false_dusks = [any(_in_the_players_place(one, number).learned for one in verdicts) for number in controls]
        halved = [one.learned for one in verdicts if one.after <= one.before / 2]
        tally.update(dawns=false_dawns.sum(), dawn_runs=len(false_dawns), dusks=sum(false_dusks), runs=len(controls))
        tally.update(halved=len(halved), credited=sum(halved))
        if verdicts[0].before / 2 >= min(one.after for one in verdicts):
            tally.update(halved_runs=1, credited_runs=any(one.learned for one in verdicts))
    picky = Bot(lambda _: HUNTERS["light-eater"])
    told = [picked_for(play(Campaign.begin(seed), picky, dawns=1).progress.victims) for seed in seeds]
    header("Sentence", "When", "Shown")
    row("They were …", "runs with random kills", share(tally["dawns"], tally["dawn_runs"]))
    row("They were lighter", "first nights of `light-eater`", share(sum(t[0] == "wool" for t in told if t), len(told)))
    row("Your pack did this", "runs with random kills", share(tally["dusks"], tally["runs"]))
    row("Your pack did this", "seasons that halved the catches", share(tally["credited"], tally["halved"]))
    row("Your pack did this", "runs that halved them", share(tally["credited_runs"], tally["halved_runs"]))


PARTS = {"wins": wins, "goals": goals, "gifts": gifts, "lands": lands_compared, "cards": cards}

if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("parts", nargs="*", metavar="PART", default=PARTS)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--seeds", type=int, default=50)
    options = parser.parse_args()
    for part in options.parts:
        PARTS[part](range(options.first, options.first + options.seeds))
