"""The tables of `skittish experiment moor`: what the moor is meant to show, and what it does."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy.stats import binomtest

from sim.lab.moor_procedures import CHANGES, STYLES
from sim.lab.report.page import MISSING, Grid, Section
from sim.lab.results import Numbers, Results
from sim.lab.statistics import comparable, gap_between, present
from sim.model.tables.habits import HABIT_TABLE
from sim.model.traits import headline_traits
from sim.study.chance import Summary, significant

Claim = tuple[str, str, str, bool]  # What it says, its target, the figure, and whether that meets it.
ANSWERS = {name: habit.behaviour for name, habit in HABIT_TABLE.items() if habit.when == "alarmed"}
SOCIAL = {"flocking": "huddles", "bleating": "bleats"}
CULLS = ("chaser", "stalker")
MECHANISMS = "half a run: "  # How the names of those conditions begin.


def sections(results: Results) -> list[Section]:
    moor = _Figures(results)
    claims = [[says, target, figure, "met" if met else "missed"] for says, target, figure, met in moor.claims()]
    note = "Catches are a minute's, by one wolf among newborn copies of the flock. ± is a standard error."
    return [
        Section("Claims", [note, Grid(["Claim", "Target", "Measured", ""], claims, labels=4)]),
        Section(
            "What each style breeds", [moor.answers(), "Catches left, as a share of the founders'.", moor.openings()]
        ),
        Section(
            "Mechanisms and merging functions",
            ["After about 25 generations, with trials taking the styles in turn.", moor.mechanisms()],
        ),
    ]


def _mean(values: Numbers) -> float:
    return Summary.of(present(values)).mean


def _ratio(one: Numbers, other: Numbers) -> tuple[float, float]:
    """Of the means of paired trials, with its standard error."""
    one, other = comparable(one, other, paired=True)
    if not len(one) or not other.mean():
        return np.nan, np.nan
    ratio = one.mean() / other.mean()
    return float(ratio), Summary.of(one - ratio * other).error / float(other.mean())


def _shown(ratio: float, error: float) -> str:
    return MISSING if np.isnan(ratio) else f"{ratio:.2f}" + f" ± {error:.2f}" * (not np.isnan(error))


class _Figures:
    def __init__(self, results: Results) -> None:
        self.results, self.trials = results, results.plan.trials
        self.traits = headline_traits(results.plan.conditions[0].config)

    def of(self, condition: str, column: str) -> Numbers:
        known = column in self.results.trials
        return self.results.values(condition, column) if known else np.full(self.trials, np.nan)

    def share(self, condition: str, holds: NDArray[np.bool_]) -> float:
        """Of the trials that have ended, with those whose flock died out."""
        return _mean(holds[np.isfinite(self.of(condition, "final_sheep"))].astype(float))

    def left(self, bred_by: str, style: str) -> tuple[float, float]:
        return _ratio(self.of(bred_by, f"catches by {style}"), self.of("founders", f"catches by {style}"))

    def looks(self, condition: str) -> Numbers:
        return np.column_stack([self.of(condition, trait) for trait in self.traits])

    def leaders(self, condition: str) -> Counter[str]:
        habits = np.column_stack([self.of(condition, habit) for habit in ANSWERS])
        return Counter(list(ANSWERS.values())[row.argmax()] for row in habits if not np.isnan(row).any())

    def named_rightly(self, prefix: str) -> dict[str, float]:
        """Linear discriminants, fitted each time to the scripted packs' flocks on all the other seeds."""
        bred, right = np.array([self.looks(style) for style in STYLES]), np.zeros((len(STYLES), self.trials), bool)
        asked = np.array([self.looks(prefix + style) for style in STYLES])
        for seed in range(self.trials):
            others = [flocks[np.isfinite(flocks).all(axis=1)] for flocks in np.delete(bred, seed, axis=1)]
            if min(map(len, others)) < 2:
                continue
            centres = np.array([flocks.mean(axis=0) for flocks in others])
            scatter = np.vstack([flocks - centre for flocks, centre in zip(others, centres, strict=True)])
            precision = np.linalg.pinv(np.cov(scatter.T))
            for place in range(len(STYLES)):
                gaps = asked[place, seed] - centres
                distances = np.einsum("si,ij,sj->s", gaps, precision, gaps)
                right[place, seed] = np.isfinite(distances).all() and distances.argmin() == place
        return {style: self.share(prefix + style, row) for style, row in zip(STYLES, right, strict=True)}

    def claims(self) -> Iterator[Claim]:
        yield from self._selection()
        yield from self._change()
        yield from self._taste_and_learning()
        yield self._social()
        copied = self.named_rightly("copy of ")
        figure = ", ".join(f"{style} {share:.0%}" for style, share in copied.items())
        yield "The pack is you", "each style's answer in 80% of seeds", figure, min(copied.values()) >= 0.8
        gap = gap_between(self.of("dark-eater", "wool"), self.of("light-eater", "wool"), paired=True)
        yield "Your own teeth count", "wool 0.2 apart", _shown(gap.size, gap.error), gap.size >= 0.2
        lasted = self.share("six seasons", self.of("six seasons", "variation_kept") >= 0.5)
        figure = f"{lasted:.0%} live with at least half their founders' spread"
        yield "The flock lasts", "98% after six seasons", figure, bool(lasted >= 0.98)

    def _selection(self) -> Iterator[Claim]:
        falls = {style: 1 - self.left(style, style)[0] for style in STYLES}
        figure = ", ".join(f"{style} {fall:.0%}" for style, fall in falls.items())
        yield "Selection alone does it", "each style loses half", figure, all(fall >= 0.5 for fall in falls.values())
        changes = np.array([self.left(f"cull like {like}", style)[0] - 1 for like in CULLS for style in STYLES])
        figure = f"{changes.min():+.0%} to {changes.max():+.0%}"
        yield "The hunter is the cause", "under 10% with random deaths", figure, bool(np.abs(changes).max() < 0.1)
        leading = {leader for style in STYLES for leader, _ in self.leaders(style).most_common(1)}
        named = float(np.mean(list(self.named_rightly("").values())))
        figure = f"{len(leading)} lead; hunter named in {named:.0%}"
        yield "Four styles, four answers", "3 behaviours; named in 90%", figure, len(leading) >= 3 and named >= 0.9

    def _change(self) -> Iterator[Claim]:
        kept = {style: max(self.left(style, other)[0] for other in STYLES if other != style) for style in STYLES}
        figure = ", ".join(f"{share:.0%} after {style}" for style, share in kept.items())
        yield (
            "There is always an opening",
            "another style keeps 80%",
            figure,
            all(share >= 0.8 for share in kept.values()),
        )
        halved = np.array([self.of("switching", f"left {change}") <= 0.5 for change in range(1, CHANGES + 1)])
        in_a_row = self.share("switching", np.logical_and.reduce(halved))
        each = np.mean([self.share("switching", change) for change in halved])
        figure = f"all six in {in_a_row:.0%} of seeds; {each:.0%} of changes"
        yield "It never settles", "six halvings in a row in 80%", figure, bool(in_a_row >= 0.8)

    def _taste_and_learning(self) -> Iterator[Claim]:
        real, decoyed = (present(self.of(name, "taste")) for name in ("six seasons", "six seasons of decoys"))
        one_sided = len(decoyed) > 0 and significant(binomtest(int((decoyed < 0).sum()), len(decoyed)).pvalue, looks=1)
        figure = f"below 0 in {(real < 0).sum()} of {len(real)}; with decoys, {(decoyed < 0).sum()} of {len(decoyed)}"
        agree = max((real < 0).sum(), (real > 0).sum()) >= 0.85 * max(len(real), 1)
        yield "Taste evolves", "one side in 85%, but not with decoys", figure, bool(agree and not one_sided)
        chosen = self.of("six seasons", "generations to halve with evolved taste")
        shares = {
            mates: _ratio(chosen, self.of("six seasons", f"generations to halve with {mates}"))
            for mates in ("random mates", "decoys")
        }
        figure = f"{_mean(chosen):.0f} generations: " + ", ".join(
            f"{_shown(*share)} of {mates}" for mates, share in shares.items()
        )
        yield (
            "Evolved taste speeds evolution",
            "two thirds of the generations",
            figure,
            all(share <= 2 / 3 for share, _ in shares.values()),
        )
        ratio = _ratio(*(self.of("six seasons", f"catches of {who}") for who in ("survivors", "their clones")))
        yield (
            "Learning helps",
            "survivors 20% harder to catch",
            f"{_shown(*ratio)} of their clones' catches",
            ratio[0] <= 0.8,
        )

    def _social(self) -> Claim:
        """A habit rises if it passes both the founders' and a cull's, since unselected ones drift."""
        found, looks = [], len(SOCIAL) * len(STYLES)
        for habit, thing in SOCIAL.items():
            for style in STYLES:
                bred, controls = (
                    self.of(style, habit),
                    [self.of(name, habit) for name in ("founders", "cull like chaser")],
                )
                without, usual = self.of(style, f"catches without {thing}"), self.of(style, f"catches by {style}")
                gaps = [
                    gap_between(one, other, paired=True)
                    for one, other in (*((bred, each) for each in controls), (without, usual))
                ]
                if all(gap.direction(looks=looks) > 0 for gap in gaps):
                    first, culled = map(_mean, controls)
                    rise = f"{habit} {first:.2f} → {_mean(bred):.2f} under {style} (cull {culled:.2f})"
                    found.append(f"{rise}; with useless {thing}, {_shown(*_ratio(without, usual))} times the catches")
        return "Something social evolves", "it rises, and is missed", ". ".join(found) or "neither", bool(found)

    def answers(self) -> Grid:
        rows = []
        for name in (
            "founders",
            *STYLES,
            *(f"copy of {style}" for style in STYLES),
            *(f"cull like {like}" for like in CULLS),
        ):
            leaders = ", ".join(f"{behaviour} {count}" for behaviour, count in self.leaders(name).most_common(3))
            rows.append([name, leaders, *(f"{_mean(column):.2f}" for column in self.looks(name).T)])
        return Grid(["Hunted by", "Leading behaviour, in flocks", *self.traits], rows, labels=2)

    def openings(self) -> Grid:
        names = (*STYLES, *(f"cull like {like}" for like in CULLS))
        rows = [[name, *(_shown(*self.left(name, style)) for style in STYLES)] for name in names]
        return Grid(["Hunted by", *(f"left to {style}" for style in STYLES)], rows)

    def mechanisms(self) -> Grid:
        names = [each.name for each in self.results.plan.conditions if each.name.startswith(MECHANISMS)]
        rows = [
            [
                name.removeprefix(MECHANISMS),
                _shown(*_ratio(self.of(name, "catches"), self.of(name, "catches before"))),
                f"{(self.of(name, 'final_sheep') == 0).sum()}",
            ]
            for name in names
        ]
        return Grid(["World", "Catches left", "Flocks that died out"], rows)
