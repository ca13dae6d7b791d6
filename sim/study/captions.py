"""What may be said of two flocks.

Two flocks drift apart even when they are treated alike, so a gap between those on screen proves nothing. A caption
names a gap only if reruns of both worlds show the same one, beyond chance.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.model.traits import TRAIT_TABLE
from sim.study.chance import Gap
from sim.study.wording import VISIBLE_CHANGE

LEARNED, LOST = "learned", "lost"  # The measures that are not traits.
SMALLEST_GAPS = {LEARNED: VISIBLE_CHANGE / 2, LOST: 2}  # For a trait, it is VISIBLE_CHANGE.
FEWEST_RERUNS = 6
MOST_CLAIMS = 2
NO_DIFFERENCE = "No clear difference."
PLACES = ("left", "right")


class Caption(NamedTuple):
    text: str
    basis: str
    claims: tuple[str, ...] = ()  # The measures that it says differ.


def caption(
    measures: Sequence[str], shown: NDArray[np.float64], reruns: NDArray[np.float64] | None, readings: int
) -> Caption:
    """`shown` is by side and measure, NaN once a flock is gone. `reruns` has one such for each, while they apply.

    `readings` is how many captions the whole round has, since any of them could raise a false alarm.
    """
    gone = [place for place, side in zip(PLACES, shown, strict=True) if np.isnan(side).any()]
    if gone:
        text = f"The {gone[0]} flock has died out." if len(gone) == 1 else "Both flocks have died out."
        return Caption(text, "One run cannot say why.")
    if reruns is None:
        return Caption("You have hunted here.", "There are no reruns of you, so no difference can be told from chance.")
    lasting = reruns[~np.isnan(reruns).any(axis=(1, 2))]
    if len(lasting) < FEWEST_RERUNS:
        return Caption(NO_DIFFERENCE, f"Both flocks live in only {len(lasting)} of {len(reruns)} reruns.")
    gap, gaps = shown[0] - shown[1], lasting[:, 0] - lasting[:, 1]
    smallest = np.array([SMALLEST_GAPS.get(measure, VISIBLE_CHANGE) for measure in measures])
    visible = np.minimum(np.abs(gap), np.abs(gaps.mean(axis=0))) >= smallest

    def holds_up(column: int) -> bool:
        direction = Gap.between(*lasting[:, :, column].T).direction(looks=len(measures) * readings)
        return bool(direction == np.sign(gap[column]))

    # The test comes first, so that scipy loads as a round opens and not in the middle of one.
    widest_first = np.argsort(-np.abs(gap) / smallest).tolist()
    named = [column for column in widest_first if holds_up(column) and visible[column]][:MOST_CLAIMS]
    if not named:
        return Caption(NO_DIFFERENCE, f"Any gap here is small, or does not hold up in {len(lasting)} unseen reruns.")
    agreeing = (np.sign(gaps[:, named]) == np.sign(gap[named])).all(axis=1).sum()
    return Caption(
        "\n".join(_sentence(measures[column], *shown[:, column]) for column in named),
        f"It went the same way in {agreeing} of {len(lasting)} unseen reruns.",
        tuple(measures[column] for column in named),
    )


def _sentence(measure: str, left: float, right: float) -> str:
    place, more, less = PLACES[int(right > left)], max(left, right), min(left, right)
    if measure == LOST:
        return f"The {place} flock loses more sheep: {more:.0f} a minute, against {less:.0f}."
    if measure == LEARNED:
        return f"On the {place}, life adds more wariness: {100 * more:+.0f} points, against {100 * less:+.0f}."
    trait = TRAIT_TABLE[measure]
    return f"On the {place}, sheep are born {trait.high.comparative}: {trait.noun} {more:.0%}, against {less:.0%}."
