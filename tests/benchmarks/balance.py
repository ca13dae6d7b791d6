"""How bots fare in the campaign, and how often its cards err: `python -m tests.benchmarks.balance [PART...]`.

The parts are hunts, goals, gifts (as tried at the dawns of those two), lands and cards. `--first` and
`--seeds` choose the seeds. The game was tuned on seeds from 1000, so the default seeds are the ones to report.
With `--keep FILE`, a run that is stopped goes on where it was. Delete that file when the rules change.

Every pack learns from its bot's night, as it does from a person's. Ranges are exact 90% intervals, so each end is
a bound at 95%. After ± is the half-width of a 95% interval.
"""

import argparse
import json
import sys
from collections import Counter, defaultdict
from functools import partial
from itertools import zip_longest
from pathlib import Path
from statistics import fmean

from scipy import stats

from sim.campaign import gifts, lands, rules
from sim.campaign.breeds import BREEDS, GOALS
from sim.campaign.openings import ANSWERS, label
from sim.study.chance import Summary
from tests.benchmarks import balance_trials as trials
from tests.benchmarks.bench import header, row
from tests.benchmarks.bots import READER, SLOW_READER, STYLES, KeyHolder, breeder, one_style

EVERY_DIFFICULTY = tuple(rules.DIFFICULTIES)
BOTS = {name: one_style(name) for name in STYLES} | {"reader": READER, "reader, in 0.4 s": SLOW_READER}
KEY_HOLDER = "holds a direction and bite"
TRIES_OF_A_GIFT = 0.4  # For each seed.
SHARE_FOR_GOALS, SHARE_FOR_CARDS = 0.2, 0.4  # Of the seeds.
LAND_HUNTER = "chaser"
APPETITES = [(trait, tiles) for trait in ("wool", "horns") for tiles in (30, -30)]


class Results:
    """Each trial's figures, by its name. It is played only if it has not been."""

    def __init__(self, path):
        self.path = path
        lines = path.read_text().splitlines() if path and path.exists() else []
        self.known = dict(map(json.loads, lines))

    def of(self, name, trial):
        if name not in self.known:
            print(f"{name:60}", end="\r", file=sys.stderr, flush=True)
            self.known[name] = trial()
            if self.path:
                with self.path.open("a") as file:
                    print(json.dumps([name, self.known[name]]), file=file)
        return self.known[name]

    def dawns_tried(self):
        """At each, the food that followed each gift on offer."""
        return [dawn for name, hunt in self.known.items() if name.startswith("hunt") for dawn in hunt["tried"]]

    def any_tried_under(self, times, offered):
        tries = Counter(name for dawn in self.dawns_tried() for name in dawn)
        return any(tries[name] < times for name in offered)


def share(outcomes):
    count, total = sum(outcomes := list(outcomes)), len(outcomes)
    if not total:
        return "never"
    low, high = stats.binomtest(count, total).proportion_ci(0.9)
    return f"{count} of {total} ({low:.1%} to {high:.1%})"


def mean(values, form):
    summary = Summary.of(values)
    return f"{summary.mean:{form}} ± {summary.error * stats.t.ppf(0.975, summary.size - 1):{form.lstrip('+')}}"


def some(seeds, part):
    return seeds[: max(1, round(len(seeds) * part))]


def difficulties(bot, seed):
    """One style lasts twice as long on gentle, which no target asks about, so few seeds are spent on that."""
    return EVERY_DIFFICULTY[bot in STYLES and seed % 5 > 0 :]


def hunts(results, seeds):
    ends, breeds = {difficulty: defaultdict(list) for difficulty in EVERY_DIFFICULTY}, set()
    for done, seed in enumerate(seeds, 1):
        wants_trying = partial(results.any_tried_under, done * TRIES_OF_A_GIFT)
        names = list(BOTS)[seed % len(BOTS) :] + list(BOTS)[: seed % len(BOTS)]  # The first tries the most gifts.
        plays = {name: partial(trials.hunt, BOTS[name], seed, difficulties(name, seed), wants_trying) for name in names}
        plays[KEY_HOLDER] = partial(trials.hunt, KeyHolder(), seed, EVERY_DIFFICULTY)
        for name, play in plays.items():
            hunt = results.of(f"hunt {seed} by {name}", play)
            for difficulty, end in hunt["ends"].items():
                ends[difficulty][name].append(end)
            breeds.update(hunt["breeds"])
    header("Wins", *EVERY_DIFFICULTY)
    for name in (*BOTS, KEY_HOLDER):
        row(name, *(share(end["won"] for end in ends[difficulty][name]) for difficulty in EVERY_DIFFICULTY))
    quick, slow = (ends["normal"][name] for name in BOTS if name not in STYLES)
    costs = [one["won"] - other["won"] for one, other in zip(quick, slow, strict=True)]
    print(f"\nReacting later costs the reader {mean(costs, '.0%')} of its hunts on normal, seed for seed.")
    header("Scores", "Hunts", "Mean", "Lowest bot's mean", "Highest bot's", "Least", "Most")
    for difficulty in EVERY_DIFFICULTY:
        for outcome, won in (("won", True), ("lost", False)):
            by_bot = [[end["score"] for end in own if end["won"] == won] for own in ends[difficulty].values()]
            if scores := [score for own in by_bot for score in own]:
                means = [fmean(own) for own in by_bot if own]
                figures = len(scores), fmean(scores), min(means), max(means), min(scores), max(scores)
                row(f"{difficulty}, {outcome}", *(f"{figure:,.0f}" for figure in figures))
    print(f"\nBreeds that none of these hunts made: {', '.join(sorted(BREEDS.keys() - breeds)) or 'none'}")


def goals(results, seeds):
    """Each on the land where Next hunt sets it, which the goal before it opened. The last land has none."""
    header("Land", "Goal", "Wins on normal", "Goal met")
    wants_trying = partial(results.any_tried_under, len(seeds) * TRIES_OF_A_GIFT)
    for land, goal in zip_longest(lands.ROWS, GOALS):
        bot, name = (breeder(goal.name), goal.name) if goal else (READER, None)
        play = partial(trials.hunt, bot, difficulties=["normal"], wants_trying=wants_trying, land=land, goal=name)
        played = [
            results.of(f"hunt {seed} on {land.name}", partial(play, seed)) for seed in some(seeds, SHARE_FOR_GOALS)
        ]
        ends = [hunt["ends"]["normal"] for hunt in played]
        won, met = (share(end[what] for end in ends) for what in ("won", "goal"))
        row(land.name, *((goal.goal, won, met) if goal else ("", won, "")))


def gifts_compared(results, _):
    dawns = results.dawns_tried()
    header(f"Gift, at {len(dawns)} dawns", "Gave the most food of those offered", "Meals over the others' mean")
    for name in gifts.GIFTS:
        offers = [(dawn[name], [dawn[other] for other in dawn if other != name]) for dawn in dawns if name in dawn]
        gains = [own - fmean(others) for own, others in offers]
        row(name, share(own >= max(others) for own, others in offers), mean(gains, "+.1f") if gains else "")


def lands_compared(results, seeds):
    traits, play = (*ANSWERS, "legs", "ears", "horns"), partial(trials.first_season, BOTS[LAND_HUNTER])
    header(f"After a season of `{LAND_HUNTER}`", *map(label, traits))
    for land in lands.ROWS:
        flocks = [results.of(f"season {seed} on {land.name}", partial(play, seed, land)) for seed in seeds]
        row(land.name, *(mean([flock[trait] for flock in flocks if flock], ".0%") for trait in traits))


def cards(results, seeds):
    """Controls are dear, so most hunts end after one season. Only whole ones count as hunts with random kills."""
    bots, whole, runs = list(BOTS.values()), some(seeds, SHARE_FOR_CARDS), []
    for seed in seeds:
        play = partial(trials.cards, bots[seed % len(bots)], seed, rules.NIGHTS if seed in whole else 2)
        runs.append(results.of(f"cards {seed}", play))
    false = [claims for run in runs[: len(whole)] for claims in run["false"]]
    halved = [[one["claimed"] for one in run["seasons"] if one["after"] <= one["before"] / 2] for run in runs]
    header("Sentence", "When", "Shown")
    row("Either", "hunts with random kills", share(map(bool, false)))
    row("Your pack did this", "hunts with random kills", share("dusk" in claims for claims in false))
    row("Your pack did this", "seasons that halved the catches", share(one for run in halved for one in run))
    row("Your pack did this", "hunts with such a season", share(any(run) for run in halved if run))
    row("They were …", "hunts with random kills", share("dawn" in claims for claims in false))
    for trait, tiles in APPETITES:
        night = partial(trials.picky_night, trait=trait, appetite=tiles)
        told = (results.of(f"night {seed} for {trait} {tiles}", partial(night, seed)) for seed in seeds)
        row("They were …", f"first nights of going for {'more' if tiles > 0 else 'less'} {trait}", share(told))


PARTS = {"hunts": hunts, "goals": goals, "gifts": gifts_compared, "lands": lands_compared, "cards": cards}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", default=PARTS)
    parser.add_argument("--first", type=int, default=100)
    parser.add_argument("--seeds", type=int, default=50)
    parser.add_argument("--keep", type=Path, metavar="FILE")
    options = parser.parse_args()
    kept = Results(options.keep)
    for part in options.parts:
        PARTS[part](kept, range(options.first, options.first + options.seeds))
