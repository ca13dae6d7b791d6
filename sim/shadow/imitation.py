"""Learns a shadow in two steps: whom the player goes for, and then how they close in on that sheep.

A recording does not say which sheep was meant. The first step treats that as hidden, and infers it from the steering.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from sim.base.errors import SkittishError
from sim.engine.state.arrays import Array
from sim.learn.threads import one_thread
from sim.model.commands import Hunter
from sim.model.terms import CUES, NOBODY, URGES
from sim.shadow.dataset import SEEN_TRAITS, TRAITS_AT, Footage, Game, watch

LEAST_SECONDS, LEAST_KILLS = 45, 8
REACTIONS = (0.25, 0.1, 0.15, 0.2, 0.3, 0.35, 0.4, 0.5)  # Seconds; the first is the first guess.
MOST_VIEWS = 2500
CHOICE_STEPS = 120
STRAY = 0.02  # The share of steering that is taken to aim at no sheep.
APPETITE_PRIOR = 2.0  # Log-likelihood, over a whole game, that an appetite of 1 tile must earn.
FAINT_APPETITE = 1.0  # Tiles. Less than this is dropped.
UNITS, PURSUIT_STEPS, BATCH = 16, 2000, 512


@dataclass(frozen=True)
class Lesson:
    """A shadow, and the play that it was learned from."""

    shadow: Hunter
    seconds: float
    kills: int


@one_thread()
def learn_shadow(games: Sequence[Game], progress: Callable[[float], None] = lambda _: None) -> Lesson:
    """The same games give the same shadow. `progress` is called with fractions that rise to 1."""
    footage: list[Footage] = []
    for done, game in enumerate(games, 1):
        footage += filter(None, [watch(game)])
        progress(0.2 * done / len(games))
    seconds, kills = sum(game.seconds for game in footage), sum(game.kills for game in footage)
    if seconds < LEAST_SECONDS or kills < LEAST_KILLS:
        raise SkittishError(
            f"Too little play to learn from: {seconds:.0f} s of hunting and {kills} kills. "
            f"A shadow needs at least {LEAST_SECONDS} s and {LEAST_KILLS} kills."
        )

    views = torch.from_numpy(np.concatenate([game.views for game in footage]))
    alignments = {
        reaction: torch.from_numpy(np.concatenate([game.alignment(reaction) for game in footage]))
        for reaction in REACTIONS
    }
    choice = Choice()
    choice.fit(views, alignments[REACTIONS[0]])
    progress(0.4)
    reaction = max(REACTIONS, key=lambda seconds: choice.likelihood(views, alignments[seconds]).nanmean().item())
    choice.fit(views, alignments[reaction])
    progress(0.55)

    quarries = np.split(choice.quarries(views, alignments[reaction]), np.cumsum([len(game.views) for game in footage]))
    passes = [game.cues(rows.tolist(), reaction) for game, rows in zip(footage, quarries, strict=False)]
    cues, ways = map(np.concatenate, zip(*passes, strict=True))
    moments = np.concatenate([game.moments for game in footage])
    pursuit = fit_pursuit(cues, ways, moments, lambda done: progress(0.7 + 0.3 * done))
    return Lesson(Hunter(choice.appetite(), reaction_seconds=reaction, pursuit=pursuit.tolist()), seconds, kills)


class Choice(torch.nn.Module):
    """The player picks a sheep by a softmax on its traits less its distance, and steers at it with von Mises error."""

    def __init__(self) -> None:
        super().__init__()
        self.liking = torch.nn.Parameter(torch.zeros(len(SEEN_TRAITS)))
        self.log_impatience = torch.nn.Parameter(torch.tensor(-1.0))  # What a tile of distance costs.
        self.log_precision = torch.nn.Parameter(torch.tensor(1.5))

    def joint(self, views: Tensor, alignment: Tensor) -> Tensor:
        """The log of the chance that each sheep was the quarry, times the density of the steering if it was."""
        appeal = views[..., TRAITS_AT:] @ self.liking * 10 - views[..., 1].hypot(views[..., 2])
        picked = (appeal * self.log_impatience.exp()).masked_fill(views[..., 0] == 0, -1e9).log_softmax(-1)
        precision = self.log_precision.exp()
        return picked + precision * (alignment - 1) - torch.special.i0e(precision).log()  # type: ignore[no-any-return]

    def likelihood(self, views: Tensor, alignment: Tensor) -> Tensor:
        return self.joint(views, alignment).logsumexp(-1).logaddexp(torch.tensor(STRAY).log())

    def fit(self, views: Tensor, alignment: Tensor) -> None:
        usable = (~alignment[:, 0].isnan() & (views[:, 0, 0] > 0)).nonzero()[:, 0]
        if not len(usable):
            raise SkittishError("Too little play to learn from: the wolf never moved with a sheep in sight.")
        usable = usable[:: 1 + len(usable) // MOST_VIEWS]
        views, alignment = views[usable], alignment[usable]
        optimiser = torch.optim.Adam(self.parameters(), lr=0.1)
        for _ in range(CHOICE_STEPS):
            optimiser.zero_grad()
            loss = APPETITE_PRIOR * 10 * self.liking.abs().sum() - self.likelihood(views, alignment).sum()
            loss.backward()  # type: ignore[no-untyped-call]
            optimiser.step()

    def quarries(self, views: Tensor, alignment: Tensor) -> Array:
        """The likeliest row of each view. Where the wolf did not steer, that is the most appealing."""
        rows = self.joint(views, alignment.nan_to_num(0)).argmax(-1)
        return rows.masked_fill(views[:, 0, 0] == 0, NOBODY).numpy()

    def appetite(self) -> dict[str, float]:
        tiles = dict(zip(SEEN_TRAITS, (10 * self.liking).tolist(), strict=True))
        return {trait: round(value, 2) for trait, value in tiles.items() if abs(value) >= FAINT_APPETITE}


def fit_pursuit(cues: Array, ways: Array, moments: Array, progress: Callable[[float], None]) -> Tensor:
    """Return a pursuit network. Each command counts only when it could have had an effect."""
    in_sight = ~np.isnan(ways[:, 0])
    cues, (east, south), moments = cues[in_sight], ways[in_sight].T, moments[in_sight]
    (dx, dy), free = moments["steer"].T, moments["eating"] == 0
    wanted = np.stack([dx * east + dy * south, dy * east - dx * south, moments["run"], moments["bite"]], axis=1)
    counts = np.stack([free, free, np.ones_like(free), free & (moments["recovering"] <= 1)], axis=1)
    inputs, targets, weights = (torch.tensor(array, dtype=torch.float32) for array in (cues, wanted, counts))

    # It trains on standardised cues, and that step is then folded into the first layer.
    spread = inputs.std(0).clamp(min=0.1)
    standardise = torch.diag(1 / spread)
    standardise[0] = -inputs.mean(0) / spread
    standardise[0, 0] = 1
    inputs = inputs @ standardise

    dice = torch.Generator().manual_seed(0)
    first = (0.3 * torch.randn(len(CUES), UNITS, generator=dice)).requires_grad_()
    second = (0.1 * torch.randn(UNITS, len(URGES), generator=dice)).requires_grad_()
    optimiser = torch.optim.Adam([first, second])
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.05, PURSUIT_STEPS)
    for step in range(1, PURSUIT_STEPS + 1):
        rows = torch.randint(len(inputs), (BATCH,), generator=dice)
        urges, target = (inputs[rows] @ first).relu() @ second, targets[rows]
        steering = (urges[:, :2] - target[:, :2]) ** 2
        buttons = binary_cross_entropy_with_logits(urges[:, 2:], target[:, 2:], reduction="none")
        optimiser.zero_grad()
        (torch.hstack([steering, buttons]) * weights[rows]).mean().backward()  # type: ignore[no-untyped-call]
        optimiser.step()
        schedule.step()
        if step % 100 == 0:
            progress(step / PURSUIT_STEPS)
    return torch.hstack([(standardise @ first).T, second]).detach()
