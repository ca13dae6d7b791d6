"""Whom the player goes for, how soon, and by what path.

Notes do not say which sheep was meant. So the fit takes that as hidden: the player picks one by a softmax on its
distance and their leanings, and steers as a hunter would for that one, with a von Mises error.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import i0e, i1e

from sim.model.commands import Hunter
from sim.shadow.dataset import ABSENT, FULL_NIGHT_KILLS, LEANINGS, Array, Chase, Prospects
from sim.shadow.notes import SEEN_TRAITS

REACTIONS = (0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5)  # Seconds.
FLANKS = (0.0, 0.5, 1.0)
MORE_FROM_BEHIND = 2  # Kills. A wolf that runs straight also meets a sheep's back now and then.
FEWEST_VIEWS, MOST_VIEWS = 20, 1500
VIEWS_AT_ONCE = 256
STRAY = 0.02  # The share of steering that is taken to aim at no sheep.
# The log-likelihood that a change must gain. Views of one chase are far from independent, so a leaning needs much.
TO_LEAN, TO_FORGET, TO_FLANK, TO_REACT = 12.0, 2.0, 3.0, 3.0
SCALE = 10.0  # Tiles in a unit of a leaning, as the optimiser sees it.
USUAL_LEANING = 15.0  # Tiles. The standard deviation of the prior.
FAINT_LEANING = 4.0  # Tiles. Less than this is dropped.
MINOR_APPETITE = 0.2  # So is one under this share of the keenest, which is mostly an error in fitting that.
SLIGHT_ERROR = 0.15  # Radians. Even a script seems this far off, since sheep turn.
WIDEST_ERROR = 0.5  # More is no aim at all, but something that a hunter cannot copy, such as herding.
IMPATIENCE, PRECISION = -2, -1  # Their logarithms follow the leanings.
BOUNDS = [(-6.0, 6.0)] * len(LEANINGS) + [(-2.5, 1.5), (0.0, 5.0)]


def _costs(views: Prospects, numbers: Array) -> Array:
    # einsum keeps clear of BLAS, whose threads cost more than they save here, and which differs between machines.
    return np.asarray(views.distances + np.einsum("msl,l", views.added, SCALE * numbers[:IMPATIENCE]))


def _surprise(views: Prospects, numbers: Array) -> tuple[float, Array]:
    """The negative log-likelihood of the steering, and its gradient."""
    impatience, precision = np.exp(numbers[IMPATIENCE:])
    costs = _costs(views, numbers)
    picked = np.exp(impatience * (costs.min(axis=1, keepdims=True) - costs))
    picked /= picked.sum(axis=1, keepdims=True)
    joint = picked * np.exp(precision * (views.alignment - 1)) * ((1 - STRAY) / i0e(precision))
    joint *= views.distances < ABSENT
    totals = joint.sum(axis=1, keepdims=True) + np.where(views.distances[:, :1] < ABSENT, STRAY, 1)
    meant = joint / totals
    shift = impatience * (meant - picked * meant.sum(axis=1, keepdims=True))
    closeness = (meant * (views.alignment - i1e(precision) / i0e(precision))).sum()
    slopes = [*SCALE * np.einsum("ms,msl", shift, views.added), (shift * costs).sum(), -precision * closeness]
    return -float(np.log(totals).sum()), np.array(slopes)


@dataclass(frozen=True)
class Fit:
    numbers: Array
    surprise: float


class Choice:
    """The part of a hunter that the steering shows. It stays as in `earlier`, unless the evidence is against that."""

    def __init__(self, chases: Sequence[Chase], earlier: Hunter) -> None:
        self._earlier, self._flank = earlier, earlier.flank
        self._reaction = earlier.reaction_seconds or chases[0].config.hunter.reaction_seconds
        leanings = [
            earlier.appetite.get(name, 0) if name in SEEN_TRAITS else getattr(earlier, name) for name in LEANINGS
        ]
        self._numbers = np.array([*np.divide(leanings, SCALE), -0.5, 2.0])
        steered = [chase.steered() for chase in chases]
        self._count = sum(map(len, steered))
        self._samples = [
            (chase, rows[:: 1 + self._count // MOST_VIEWS]) for chase, rows in zip(chases, steered, strict=True)
        ]
        if self._count >= FEWEST_VIEWS:
            self._fit_path(self._fit(self._views(), self._numbers, range(len(LEANINGS))).numbers)
            self._fit_leanings(self._views())

    def applied(self) -> Hunter:
        """The earlier hunter, with what has been learned."""
        if self._count < FEWEST_VIEWS:
            return self._earlier
        rounded = np.round(SCALE * self._numbers[:IMPATIENCE]).tolist()
        tiles = {
            name: each if abs(each) >= FAINT_LEANING else 0.0 for name, each in zip(LEANINGS, rounded, strict=True)
        }
        keenest = max(abs(tiles[name]) for name in SEEN_TRAITS)
        error = float(np.exp(-self._numbers[PRECISION] / 2))
        changes: dict[str, Any] = {name: tiles[name] for name in LEANINGS if name not in SEEN_TRAITS}
        return replace(
            self._earlier,
            appetite={name: tiles[name] for name in SEEN_TRAITS if abs(tiles[name]) > MINOR_APPETITE * keenest},
            reaction_seconds=self._reaction,
            flank=self._flank,
            aim_error=round(min(error, WIDEST_ERROR), 1) if error > SLIGHT_ERROR else 0,
            **changes,
        )

    def gaps(self, chase: Chase) -> Array:
        """How far off the likeliest quarry seemed at each moment. With no steering, that is the most tempting."""
        impatience, precision = np.exp(self._numbers[IMPATIENCE:])
        gaps = []
        for at in np.array_split(np.arange(len(chase)), 1 + len(chase) // VIEWS_AT_ONCE):
            views = chase.prospects(at, self._reaction, self._flank)
            quarries = (precision * views.alignment - impatience * _costs(views, self._numbers)).argmax(axis=1)
            gaps.append(views.gaps[np.arange(len(at)), quarries])
        return np.concatenate(gaps)

    def _views(self, reaction: float | None = None, flank: float | None = None) -> Prospects:
        path = self._reaction if reaction is None else reaction, self._flank if flank is None else flank
        parts = zip(*(chase.prospects(at, *path) for chase, at in self._samples), strict=True)
        return Prospects(*map(_stacked, parts, (ABSENT, 0, 0, np.inf)))

    def _fit_path(self, numbers: Array) -> None:
        def surprise(**path: float) -> float:
            return _surprise(self._views(**path), numbers)[0]

        # Flankers breed sheep that never stand, so no later night could show that the player has stopped.
        if sum(chase.killed.sum() for chase, _ in self._samples) >= FULL_NIGHT_KILLS:
            self._flank = 0.0
        reactions, flanks = (self._reaction, *REACTIONS), (self._flank, *FLANKS)
        self._reaction = min(reactions, key=lambda each: surprise(reaction=each) + TO_REACT * (each != reactions[0]))
        self._flank = min(flanks, key=lambda each: surprise(flank=each) + TO_FLANK * (each != flanks[0]))
        # A person goes round by a path of their own, so where the kills came from counts for more than the steering.
        behind = np.concatenate([chase.kills_at_bay() for chase, _ in self._samples])
        in_front = (~behind).sum()
        if behind.sum() - in_front >= max(MORE_FROM_BEHIND, in_front):
            self._flank = 1.0
        if self._flank != self._earlier.flank:
            # Too few sheep may have stood to show it, but whoever goes round horns has no cause to shun them.
            for name in ("shuns_horns", "shuns_crowds"):
                self._numbers[LEANINGS.index(name)] = getattr(Hunter, name) * (1 - self._flank) / SCALE

    def _fit_leanings(self, views: Prospects) -> None:
        """Set free one leaning after another, while that pays. Then drop those that nothing speaks for any more."""
        free: list[int] = []
        best, held = self._fit(views, self._numbers, free), np.flatnonzero(views.added.std(axis=(0, 1))).tolist()
        while held:
            trials = {leaning: self._fit(views, best.numbers, [*free, leaning]) for leaning in held}
            leaning = min(held, key=lambda each: trials[each].surprise)
            if trials[leaning].surprise > best.surprise - TO_LEAN:
                break
            held.remove(leaning)
            best, free = trials[leaning], [*free, leaning]
        for leaning in np.flatnonzero(best.numbers[: len(SEEN_TRAITS)]).tolist():
            others, without = [each for each in free if each != leaning], best.numbers.copy()
            without[leaning] = 0
            trial = self._fit(views, without, others)
            if trial.surprise < best.surprise + (TO_LEAN if leaning in free else -TO_FORGET):
                best, free = trial, others
        self._numbers = best.numbers

    def _fit(self, views: Prospects, start: Array, leanings: Sequence[int]) -> Fit:
        """Fit these leanings, and the impatience and precision."""
        free, numbers = [*leanings, IMPATIENCE, PRECISION], start.copy()

        def objective(values: Array) -> tuple[float, Array]:
            numbers[free] = values
            surprise, slopes = _surprise(views, numbers)
            strayed = (numbers - self._numbers)[free] * SCALE / USUAL_LEANING
            return surprise + (strayed**2).sum() / 2, slopes[free] + strayed * SCALE / USUAL_LEANING

        bounds = [BOUNDS[each] for each in free]
        found = minimize(objective, start[free], jac=True, method="TNC", bounds=bounds, options={"ftol": 0.01})
        numbers[free] = found.x
        return Fit(numbers, _surprise(views, numbers)[0])


def _stacked(parts: Sequence[Array], filler: float) -> Array:
    """Join arrays of views that have room for different numbers of sheep."""
    sheep = max(part.shape[1] for part in parts)
    widths = [[(0, 0), (0, sheep - part.shape[1]), (0, 0)][: part.ndim] for part in parts]
    return np.concatenate(
        [np.pad(part, width, constant_values=filler) for part, width in zip(parts, widths, strict=True)]
    )
