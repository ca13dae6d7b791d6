"""A torch brain as a world uses it: arrays in and arrays out."""

from typing import Any

import torch
from numpy.typing import NDArray
from torch import Tensor

from sim.base.errors import SkittishError
from sim.learn.mind import Memory, Mind, Weights
from sim.learn.networks import deepened
from sim.learn.threads import one_thread
from sim.model.config import Config

__all__ = ["brain_for", "deepened"]

Array = NDArray[Any]
FLOATS_IN_A_BATCH = {"cpu": 2**21, "cuda": 2**27}  # Larger ones fall out of a CPU's cache.


class TorchBrain:
    def __init__(self, config: Config) -> None:
        if config.brain.device == "cuda" and not torch.cuda.is_available():
            raise SkittishError("brain.device is cuda, but torch finds no CUDA device here. Use --device cpu.")
        self.mind = Mind(config)
        self.floats_in_a_batch, self.has_taste = FLOATS_IN_A_BATCH[self.mind.device], self.mind.taste is not None

    @one_thread()
    def values(self, linear: Array, modules: Array, situations: Array) -> Array:
        inputs = self._tensor(situations).expand(len(linear), -1, -1, -1)
        return _array(self.mind.outputs(Weights(self._tensor(linear), self._tensor(modules)), inputs).nan_to_num(0))

    @one_thread()
    def think(
        self, linear: Array, modules: Array, value_weights: Array, inputs: Array, last: tuple[Array, ...]
    ) -> list[Array]:
        weights, memory = Weights(self._tensor(linear), self._tensor(modules)), Memory(*map(self._tensor, last))
        weights, values = self.mind.think(weights, self._tensor(value_weights), self._tensor(inputs), memory)
        return [_array(result) for result in (*weights, values)]

    @one_thread()
    def fancy(self, weights: Array, own: Array, shown: Array, marks: Array) -> Array:
        return _array(self.mind.fancy(*map(self._tensor, (weights, own, shown, marks))))

    def _tensor(self, array: Array) -> Tensor:
        return torch.from_numpy(array).to(self.mind.device)


brain_for = TorchBrain


def _array(tensor: Tensor) -> Array:
    return tensor.contiguous().numpy(force=True)
