"""What may be said of two flocks.

Two flocks drift apart even when they are treated alike, so a gap between those on screen proves nothing. A caption
names a gap only if reruns of both worlds show the same one, far beyond their own scatter.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.campaign.census import COMPARATIVES, NAMES, TRAITS, VISIBLE_CHANGE

MEASURES = (*TRAITS, "learned", "lost")
SMALLEST_GAPS = np.array([VISIBLE_CHANGE] * len(TRAITS) + [VISIBLE_CHANGE / 2, 2])
CLEAR_ERRORS = 5.0  # Standard errors. It is high because six measures are looked at some twenty times.
FEWEST_RERUNS = 6
MOST_CLAIMS = 2
NO_DIFFERENCE = "No clear difference."
PLACES = ("left", "right")


class Caption(NamedTuple):
    text: str
    basis: str
    claims: tuple[str, ...] = ()  # The measures that it says differ.


def caption(shown: NDArray[np.float64], reruns: NDArray[np.float64] | None) -> Caption:
    """`shown` is by side and measure, NaN once a flock is gone. `reruns` has one such for each, while they apply."""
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
    errors = np.sqrt(lasting.var(axis=0, ddof=1).sum(axis=0) / len(lasting))
    strengths = gaps.mean(axis=0) * np.sign(gap) / np.maximum(errors, 1e-9)
    clear = (strengths > CLEAR_ERRORS) & (np.minimum(np.abs(gap), np.abs(gaps.mean(axis=0))) >= SMALLEST_GAPS)
    named = [int(measure) for measure in np.argsort(-np.abs(gap) / SMALLEST_GAPS) if clear[measure]][:MOST_CLAIMS]
    if not named:
        return Caption(NO_DIFFERENCE, f"Any gap here is small, or does not hold up in {len(lasting)} unseen reruns.")
    agreeing = (np.sign(gaps[:, named]) == np.sign(gap[named])).all(axis=1).sum()
    return Caption(
        "\n".join(_sentence(MEASURES[measure], *shown[:, measure]) for measure in named),
        f"It went the same way in {agreeing} of {len(lasting)} unseen reruns.",
        tuple(MEASURES[measure] for measure in named),
    )


def _sentence(measure: str, left: float, right: float) -> str:
    place, more, less = PLACES[int(right > left)], max(left, right), min(left, right)
    if measure == "lost":
        return f"The {place} flock loses more sheep: {more:.0f} a minute, against {less:.0f}."
    if measure == "learned":
        return f"On the {place}, life adds more wariness: {100 * more:+.0f} points, against {100 * less:+.0f}."
    return (
        f"On the {place}, sheep are born {COMPARATIVES[measure][1]}: {NAMES[measure]} {more:.0%}, against {less:.0%}."
    )
