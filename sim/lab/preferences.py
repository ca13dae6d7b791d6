"""The paper's section V-D: which genes the sheep of long-lived flocks come to prefer in a mate.

It is made in a plan about survival, for the first condition that is `other-genome` with true genes shown and a linear
brain. The longest trials are run again with their genomes sampled.
"""

import numpy as np

from sim.base.tables import Table
from sim.lab.measures import SURVIVAL, TASTE
from sim.lab.plan import Condition, Trial
from sim.lab.results import Results
from sim.model.config import Merge, Profile, Shows
from sim.study.likings import normalised
from sim.world.inspection import HEED

LONGEST_TRIALS = 30
STUDIED = (Merge.OTHER_GENOME, Profile.GENOME, Shows.GENES)


def studied_condition(results: Results) -> Condition | None:
    """The first condition in which a preference weight multiplies the same gene of the real partner.

    None for a plan about something other than survival, or about a sample of worlds.
    """
    plan = results.plan
    if plan.sample or (plan.outcomes and plan.outcomes[0].name != SURVIVAL):
        return None
    for condition in results.plan.conditions:
        rules, linear = condition.config.mating, condition.config.brain.hidden_layers == 0  # Or no one weight is HEED.
        if linear and (rules.merge, rules.profile, rules.shows) == STUDIED:
            return condition
    return None


def longest_trials(results: Results) -> list[Trial]:
    """Return the trials to repeat with their genomes recorded, the longest first."""
    condition = studied_condition(results)
    if condition is None:
        return []
    rows = results.of(condition)
    numbers = rows["trial"][np.argsort(-rows["survival_ticks"], kind="stable")[:LONGEST_TRIALS]]
    return [results.plan.trial(condition, int(number)) for number in numbers]


class WeightsByGeneration:
    """Averages normalised preference weights over each generation, from a `genomes` record that comes in parts."""

    def __init__(self) -> None:
        self._genes: list[str] = []
        self._sums: dict[int, np.ndarray] = {}

    def add(self, _record: str, genomes: Table) -> None:
        self._genes = [gene for gene in genomes if gene.startswith(TASTE)]
        # A sheep that mates when its preference is low wants the opposite of what its weights say.
        weights = np.array([genomes[gene] for gene in self._genes], float).T * genomes[HEED][:, None]
        rows = np.column_stack([np.ones(len(weights)), normalised(weights)])
        for generation in np.unique(genomes["generation"]).tolist():
            total = rows[genomes["generation"] == generation].sum(axis=0)
            self._sums[generation] = self._sums.get(generation, 0) + total

    def table(self) -> Table:
        generations = sorted(self._sums)
        sums = np.array([self._sums[generation] for generation in generations])
        means = (sums[:, 1:] / sums[:, :1]).astype(np.float32)
        genes = [gene.removeprefix(TASTE) for gene in self._genes]
        return {"generation": np.array(generations)} | dict(zip(genes, means.T, strict=True))
