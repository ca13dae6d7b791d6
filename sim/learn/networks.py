"""The torch modules of a sheep, and where their weights lie in its genome.

Each of a sheep's networks is its linear weights plus a module on the same inputs. So a brain whose modules give 0 is
the compiled one, and linear sheep can found a deeper flock.

The built-in module is tanh layers, each divided by the square root of its number of inputs. Actions that score the same
inputs are the outputs of one module. A module's own initial weights are ignored: genes have a size of about 1, which
`Layer` allows for. An output that is NaN counts as 0. A weight's gene is named `NETWORK: PARAMETER[INDEX]`.
"""

import math
import re
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import groupby, pairwise
from typing import Any

import torch
from torch import Tensor, nn
from torch.func import functional_call, vmap
from torch.nn.functional import linear
from torch.overrides import TorchFunctionMode

from sim.base.errors import SkittishError, UnsupportedError
from sim.model.config import NETWORK_NAME, BrainSettings
from sim.model.genome import Layout

Factory = Callable[[int, int], nn.Module]  # From the numbers of inputs and outputs.

MAX_MODULE_WEIGHTS = 250_000
BUILT_IN = ("auto", "mlp")
_REGISTERED: dict[str, Factory] = {}


def register_network(name: str, factory: Factory) -> None:
    """Let `brain.network = name` give each network the module `factory(inputs, outputs)`."""
    if not re.fullmatch(NETWORK_NAME, name):
        raise SkittishError(f"A network's name must be small letters, digits and hyphens; got {name!r}.")
    if name in BUILT_IN or _REGISTERED.setdefault(name, factory) is not factory:
        raise SkittishError(f"There is already a network called {name}.")


class Layer(nn.Linear):
    """A linear layer for weights of size 1, as genes are: its outputs are no larger than its inputs."""

    def forward(self, inputs: Tensor) -> Tensor:
        return super().forward(inputs) / math.sqrt(self.in_features)


def mlp(layers: int, units: int, inputs: int, outputs: int) -> nn.Module:
    """tanh keeps Q-learning's steps bounded however large the inherited weights grow."""
    hidden = [part for sizes in pairwise([inputs, *[units] * layers]) for part in (Layer(*sizes), nn.Tanh())]
    return nn.Sequential(*hidden, Layer(units, outputs, bias=False))


class ProductsForOneRow(TorchFunctionMode):
    """Within it, a linear layer on one row is a sum of products, whose gradient takes a third of the time to find."""

    def __torch_function__(self, function: Any, _types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if function is linear and not kwargs and args[0].shape[:-1] == (1,):
            row, weight, *bias = args
            return sum((part for part in bias if part is not None), (row[:, None] * weight).sum(-1))
        return function(*args, **kwargs or {})


class Network:
    """One module, run for a whole flock with each sheep's own weights. It is for one thread at a time."""

    def __init__(self, name: str, factory: Factory, inputs: int, outputs: int) -> None:
        self.name, self.inputs, self.outputs = name, inputs, outputs
        self.module = factory(inputs, outputs).eval()
        self.shapes = {name: weights.shape for name, weights in self.module.named_parameters()}
        self.sizes = [shape.numel() for shape in self.shapes.values()]
        self.size = sum(self.sizes)
        self._has_ties = len([*self.module.named_parameters(remove_duplicate=False)]) > len(self.sizes)
        self._batched = vmap(self._one_sheep)

    def _one_sheep(self, weights: Tensor, inputs: Tensor, *, learning: bool) -> Any:
        parts = zip(self.shapes.items(), weights.split(self.sizes), strict=True)  # type: ignore[no-untyped-call]
        named = {name: part.view(shape) for (name, shape), part in parts}
        with ProductsForOneRow() if learning else nullcontext():
            return functional_call(self.module, named, inputs, tie_weights=self._has_ties)

    def __call__(self, weights: Tensor, inputs: Tensor) -> Tensor:
        """From [sheep, weights] and [sheep, rows, inputs], return [sheep, rows, outputs]."""
        result: Tensor = self._batched(weights, inputs, learning=weights.requires_grad)
        return result

    def genes(self) -> tuple[str, ...]:
        """Check that the module can be a sheep's, and name its weights."""
        if not 0 < self.size <= MAX_MODULE_WEIGHTS:
            raise SkittishError(
                f"The module for {self.name} has {self.size:,} weights; it must have 1 to {MAX_MODULE_WEIGHTS:,}."
            )
        if self(torch.zeros(2, self.size), torch.zeros(2, 3, self.inputs)).shape != (2, 3, self.outputs):
            raise SkittishError(
                f"The module for {self.name} must turn rows of {self.inputs} into rows of {self.outputs}."
            )
        return tuple(f"{self.name}: {name}[{i}]" for name, shape in self.shapes.items() for i in range(shape.numel()))


@dataclass(frozen=True)
class Head:
    """A network and its place among the engine's lanes: those whose inputs it reads, and those that it scores."""

    network: Network
    reads: slice
    scores: slice


def factory_of(brain: BrainSettings) -> Factory | None:
    """None for a brain that is only its linear weights."""
    if brain.network in BUILT_IN:
        return partial(mlp, brain.hidden_layers, brain.hidden_units) if brain.hidden_layers else None
    if brain.network not in _REGISTERED:
        raise UnsupportedError(
            f"brain.network must be one of {', '.join([*BUILT_IN, *_REGISTERED])}; got {brain.network!r}. "
            "Register your own from Python, with sim.learn.networks.register_network."
        )
    return _REGISTERED[brain.network]


def heads(layout: Layout, factory: Factory) -> list[Head]:
    """The evaluation, then the actions. Those that score the same inputs are the outputs of one module."""
    result = []
    for (features, _), group in groupby(layout.scorers, lambda scorer: (scorer.features, bool(scorer.actions))):
        scorers = list(group)
        first, last = layout.outputs(scorers[0]), layout.outputs(scorers[-1])
        name = "actions" if 1 < len(scorers) == len(layout.scorers) - 1 else " and ".join(one.name for one in scorers)
        network = Network(name, factory, len(features), len(scorers))
        result.append(Head(network, slice(first[0], first[-1] + 1), slice(first[0], last[-1] + 1)))
    return result


def taste_network(layout: Layout, factory: Factory) -> Network:
    return Network("taste for a suitor", factory, len(layout.seen), 1)


@cache
def deepened(linear: Layout, brain: BrainSettings) -> Layout:
    factory = factory_of(brain)
    if factory is None:
        return linear
    value, *actions = (head.network.genes() for head in heads(linear, factory))
    layout = replace(linear, value_modules=value, action_modules=sum(actions, ()))
    return replace(layout, taste_module=taste_network(layout, factory).genes())
