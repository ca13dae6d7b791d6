"""What may be said of two flocks.

Two flocks drift apart even when they are treated alike, so a gap between those on screen proves nothing. A caption
names a cause only if reruns of both worlds show the same gap, beyond chance.

That is Welch's test, with the false alarms shared among the round's checks and measures. The flocks on screen must
differ the same way, and both gaps must be large enough to matter. Reruns in which a flock died out are left out.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.study.chance import Gap
from sim.study.comparison import PLACES
from sim.study.measures import Measure

Figures = NDArray[np.float64]  # By side and measure, and for reruns, by rerun first. NaN where a flock is gone.

FEWEST_RERUNS = 6
MOST_CLAIMS = 2
PLAIN_TO_SEE = 3  # Times a measure's smallest gap. A caption that passed over such a gap would seem blind.
NO_DIFFERENCE = "No clear difference."
MEDDLED = ("You have hunted here.", "There are no reruns of you, so no difference can be told from chance.")


class Caption(NamedTuple):
    text: str
    basis: str
    claims: tuple[str, ...] = ()  # The measures that it says differ.


def findings(measures: Sequence[Measure], reruns: Figures, looks: int) -> dict[str, int]:
    """The sign of each gap, left less right, that is beyond chance. Each measure counts for so many `looks`."""
    found = {}
    for column, measure in enumerate(measures):
        left, right = _known(reruns[:, :, column]).T
        gap = Gap.between(left, right)
        sign = gap.direction(looks=len(measures) * looks)  # First, so that scipy loads as a round opens.
        if sign and len(left) >= FEWEST_RERUNS and abs(gap.size) >= measure.smallest:
            found[measure.name] = sign
    return found


def caption(
    measures: Sequence[Measure],
    first: Figures,
    shown: Figures,
    reruns: Figures,
    found: Mapping[str, int],
    *,
    final: bool = True,
) -> Caption:
    """For two living flocks, which were as `first` and are as `shown`. Until it is `final`, `found` may lag."""
    gaps = np.nan_to_num((shown[0] - shown[1]) / [measure.smallest for measure in measures])
    widest_first = [column for column in np.argsort(-np.abs(gaps)).tolist() if len(_known(reruns[:, :, column]))]
    holding = [column for column in widest_first if measures[column].name in found]
    if named := [column for column in holding if gaps[column] * found[measures[column].name] >= 1][:MOST_CLAIMS]:
        sentences = (sentence(measures[column], first[:, column], shown[:, column]) for column in named)
        basis = f"It went the same way in {_agreeing(reruns[:, :, named], gaps[named])}."
        return Caption("\n".join(sentences), basis, tuple(measures[column].name for column in named))
    if holding:
        measure, figures = measures[column := holding[0]], reruns[:, :, holding[0]]
        usual = sentence(measure, first[:, column], _known(figures).mean(axis=0))
        agreeing = _agreeing(figures[:, :, None], np.array([found[measure.name]]))
        text = f"These two flocks are an exception.\nUsually, o{usual[1:]}"
        return Caption(text, f"It went that way in {agreeing}.")
    if widest_first and abs(gaps[column := widest_first[0]]) >= PLAIN_TO_SEE:
        measure, (left, right) = measures[column], map(measures[column].show, shown[:, column])
        gap = f"{measure.noun.capitalize()}: {left} against {right}."
        agreeing = _agreeing(reruns[:, :, [column]], gaps[[column]])
        if not final:
            return Caption(f"{gap} Too early to tell why.", f"So far, it has gone that way in {agreeing}.")
        return Caption(f"{gap} That could be chance.", f"It went that way in {agreeing}, which is not clear enough.")
    return Caption(NO_DIFFERENCE, f"Any gap here is small, or does not hold up in {len(reruns)} unseen reruns.")


def caption_of_means(measures: Sequence[Measure], first: Figures, runs: Figures, found: Mapping[str, int]) -> Caption:
    """For many runs, of which none is the one on screen."""
    named = [column for column, measure in enumerate(measures) if measure.name in found][:MOST_CLAIMS]
    known = _known(runs[:, :, column := (named or [0])[0]])
    if not len(known):
        return Caption(NO_DIFFERENCE, "In every run, a flock has died out.")
    averages = f"These are averages of {len(known)} runs" + " in which both flocks lived" * (len(known) < len(runs))
    if not named:
        left, right = map(measures[0].show, known.mean(axis=0))
        text = f"No clear difference in {measures[column].noun}: {left} against {right}."
        return Caption(text, f"{averages}. The gap is small, or could be chance.")
    sentences = (sentence(measures[n], first[:, n], _known(runs[:, :, n]).mean(axis=0)) for n in named)
    return Caption(
        "\n".join(sentences), f"{averages}. The gap is beyond chance.", tuple(measures[n].name for n in named)
    )


def sentence(measure: Measure, first: Figures, now: Figures) -> str:
    """It speaks of the side that has changed more."""
    side = int(np.argmax(np.nan_to_num(np.abs(now - first))))
    own, other = float(now[side]), float(now[1 - side])
    words = measure.more if own > other else measure.less
    return f"On the {PLACES[side]}, {words}: {measure.show(own)}, against {measure.show(other)}."


def _known(pairs: Figures) -> Figures:
    """Those reruns that have every figure."""
    return pairs[~np.isnan(pairs).reshape(len(pairs), -1).any(axis=1)] if len(pairs) else pairs


def _agreeing(reruns: Figures, gaps: Figures) -> str:
    known = _known(reruns)
    count = (np.sign(known[:, 0] - known[:, 1]) == np.sign(gaps)).all(axis=1).sum()
    return f"{count} of {len(known)} unseen reruns" + " in which both flocks lived" * (len(known) < len(reruns))
