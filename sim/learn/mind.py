"""What a flock's networks compute, and how they learn: pure functions of tensors with a row for each sheep."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import pad

from sim.learn.networks import Head, factory_of, heads, taste_network
from sim.model.config import MAX_GENE, MAX_LEARNING_ERROR, Config, Merge, Plastic
from sim.model.genome import layout_of, plastic_weights, shared_weights

MAX_VALUE = 1e20  # Well short of what marks an output as no action.


class Weights(NamedTuple):
    """What learning changes."""

    linear: Tensor  # [sheep, inputs, lanes], as the compiled brain keeps them.
    modules: Tensor


class Memory(NamedTuple):
    """Each sheep's previous turn."""

    exists: Tensor
    inputs: Tensor
    choice: Tensor
    value: Tensor
    estimate: Tensor


class Mind:
    def __init__(self, config: Config) -> None:
        self.config, self.layout, self.device = config, layout_of(config), config.brain.device.value
        factory = factory_of(config.brain)
        every = heads(self.layout, factory) if factory else []
        self.value_heads, self.action_heads = every[:1], every[1:]
        self.taste = taste_network(self.layout, factory) if factory else None
        for network in filter(None, [self.taste, *(head.network for head in every)]):
            network.module.to(self.device)
        self.plastic, self.shares = (
            torch.tensor(table, device=self.device)
            for table in (plastic_weights(self.layout, config.learning.weights), shared_weights(self.layout))
        )
        self.some_are_shared = bool((self.shares.sum(1) > 1).any())
        self.open = [
            output for output, action in enumerate(self.layout.actions) if action.listed_as not in config.sheep.barred
        ]

    def outputs(self, weights: Weights, inputs: Tensor) -> Tensor:
        """From inputs [sheep, situations, inputs, lanes], return [sheep, situations, lanes], less V's module."""
        return (weights.linear[:, None] * inputs).sum(2) + _scores(self.action_heads, weights.modules, inputs)

    def think(self, weights: Weights, value_weights: Tensor, inputs: Tensor, last: Memory) -> tuple[Weights, Tensor]:
        """Learn from the last turn. Return the weights, changed in place, and with them, Q of every action and V."""
        inputs, rules = inputs[:, None], self.config.learning
        evaluation = _scores(self.value_heads, value_weights, inputs)
        now = _bounded((self.outputs(weights, inputs) + evaluation)[:, 0], MAX_VALUE)
        if rules.rate == 0:
            return weights, now
        reward = now[:, -1] - last.value
        error = reward - last.estimate + rules.discount * now[:, self.open].amax(1)
        step = rules.rate * error.clamp(-MAX_LEARNING_ERROR, MAX_LEARNING_ERROR) * last.exists
        rows = self._with_a_lesson(last)
        if len(step := step[rows]):
            pupils, lessons = Weights(*(part[rows] for part in weights)), Memory(*(part[rows] for part in last))
            learned = self.learn(pupils, lessons, step)
            weights.linear[rows], weights.modules[rows] = learned
            values = self.outputs(learned, inputs[rows]) + (evaluation[rows] if self.value_heads else evaluation)
            now[rows] = _bounded(values[:, 0], MAX_VALUE)
        return weights, now

    def _with_a_lesson(self, last: Memory) -> Tensor | slice:
        """Where only wolves are learned about, a calm turn teaches nothing.

        On tiles its step is still taken, since released histories count the rounding error that it adds.
        """
        if self.config.learning.weights == Plastic.ALL or not self.config.sheep.roam:
            return slice(None)
        return (last.inputs * self.plastic[last.choice]).any(1).nonzero()[:, 0]

    def learn(self, weights: Weights, last: Memory, step: Tensor) -> Weights:
        """Move each sheep's weights by its step times the gradient of Q for what it last did."""
        inputs = last.inputs[:, None]
        if self.config.learning.weights == Plastic.WOLF:
            # Only what the wolf adds to Q is learned. Of the linear weights, that changes just those on its inputs.
            inputs = torch.cat([inputs, inputs * (1 - self.plastic[last.choice, None])], dim=1)
        with torch.enable_grad():
            free = Weights(*(part.detach().requires_grad_() for part in weights))
            values = self.outputs(free, inputs[..., None].expand(-1, -1, -1, self.layout.shape[1]))
            chosen = (values[:, 0] - values[:, 1:].sum(1)).gather(1, last.choice[:, None])[:, 0]
            # No sheep's Q depends on another's weights, so one backward pass gives each its own gradient.
            linear, modules = torch.autograd.grad((step * chosen).sum(), free, materialize_grads=True)
        modules = modules.detach()  # In older torch, the zeros for a brain with no modules ask for a gradient.
        linear = linear @ self.shares if self.some_are_shared else linear
        linear, modules = linear.add_(weights.linear), modules.add_(weights.modules)
        return Weights(_bounded(linear, MAX_VALUE), _bounded(modules, MAX_GENE))

    def fancy(self, weights: Tensor, own: Tensor, shown: Tensor, marks: Tensor) -> Tensor:
        """What each ewe's preference module makes of the profiles [ewes, suitors, genes] shown to her."""
        assert self.taste is not None
        match self.config.mating.merge:
            case Merge.OTHER_GENOME:
                merged = shown
            case Merge.ABSOLUTE_DIFFERENCE:
                merged = (shown - own).abs()
            case Merge.SQUARED_DIFFERENCE:
                merged = (shown - own).square()
            case Merge.VICTIM_LIKENESS | Merge.VICTIM_RESEMBLANCE:
                merged = (shown - own) * marks
            case _:
                merged = pad((shown - own).square().sum(2, keepdim=True).sqrt(), (0, shown.shape[2] - 1))
        return _bounded(self.taste(weights, merged)[..., 0].clone(), MAX_VALUE)


def _scores(group: list[Head], weights: Tensor, inputs: Tensor) -> Tensor:
    """What these heads add to each lane. Their lanes adjoin, in order."""
    if not group:
        return inputs.new_zeros(())
    parts, sizes = [], [head.network.size for head in group]
    # Splitting would copy the gradient, even of a single part.
    shares = weights.split(sizes, dim=1) if group[1:] else [weights]  # type: ignore[no-untyped-call]
    for head, own in zip(group, shares, strict=True):
        rows = inputs[:, :, : head.network.inputs, head.reads].transpose(2, 3).flatten(1, 2)
        parts.append(head.network(own, rows).reshape(*inputs.shape[:2], -1))
    return pad(torch.cat(parts, dim=2), (group[0].scores.start, inputs.shape[3] - group[-1].scores.stop))


def _bounded(values: Tensor, limit: float) -> Tensor:
    """A module may give anything, and compiled code trusts what it is handed. It changes `values` in place."""
    return values.nan_to_num_(0).clamp_(-limit, limit)
