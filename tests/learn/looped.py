"""The plain way to run deep sheep of the `paper` preset: modules for each sheep, and a loop over the flock.

It is both the reference for the batched brain and the baseline for its speed.
"""

import numpy as np
import torch
from torch import nn
from torch.nn.utils import parameters_to_vector, vector_to_parameters

from sim.learn.networks import factory_of
from sim.world.batched_turns import BatchedTurns

INPUTS, ACTIONS, VALUE_OUTPUT = 10, 5, 7


class Network(nn.Module):
    def __init__(self, module, module_genes, linear_genes):
        super().__init__()
        self.module, self.linear = module, nn.Parameter(torch.tensor(linear_genes))
        vector_to_parameters(torch.tensor(module_genes), module.parameters())

    def forward(self, inputs):
        return self.linear @ inputs + self.module(inputs)


class LoopedBrain(BatchedTurns):
    def __init__(self, state, config):
        super().__init__(state, config)
        self.flock, self.factory = {}, factory_of(config.brain)

    def networks(self, slot):
        state, layout, key = self.state, self.layout, int(self.state.sheep["id"][slot])
        if key not in self.flock:
            genes, taste = state.profiles[slot], self.factory(len(layout.seen), 1)
            linear = genes[: INPUTS * (1 + ACTIONS)].reshape(-1, INPUTS)
            vector_to_parameters(torch.tensor(state.tastes[slot, len(layout.seen) :]), taste.parameters())
            self.flock[key] = (
                Network(self.factory(INPUTS, 1), genes[self._value_genes], linear[:1]),
                Network(self.factory(INPUTS, ACTIONS), genes[self._action_genes], linear[1:]),
                taste,
            )
        return self.flock[key]

    @torch.no_grad()
    def fancies(self, ewes, suitors):
        shown = torch.from_numpy(self.state.shown[suitors, : len(self.layout.seen)])
        return np.reshape([self.networks(ewe)[2](row).item() for ewe, row in zip(ewes, shown, strict=True)], (-1, 1))

    @torch.no_grad()
    def _think(self, slots, turns):
        state, rules = self.state, self.config.learning
        thoughts, sheep = np.zeros((len(slots), 8), np.float32), state.sheep[slots]
        now, last = torch.from_numpy(state.sensed[turns, :, 0]), torch.from_numpy(state.last_inputs[slots])
        memories = sheep[["age", "choice", "last_value"]].tolist()
        for row, (slot, (age, choice, last_value)) in enumerate(zip(slots, memories, strict=True)):
            evaluation, action, _ = self.networks(slot)
            thoughts[row, VALUE_OUTPUT] = value = evaluation(now[row]).item()
            if age > 1:
                target = value - last_value + rules.discount * action(now[row]).max().item()
                weights = list(action.parameters())
                with torch.enable_grad():
                    estimate = action(last[row])[choice]
                    gradients = torch.autograd.grad(estimate, weights)
                step = rules.rate * (target - estimate.item())
                for weight, gradient in zip(weights, gradients, strict=True):
                    weight.add_(gradient, alpha=step)
            thoughts[row, :ACTIONS] = action(now[row]).numpy()
        return [state.weights[slots], state.module_weights[slots], thoughts]

    def learned(self, slot):
        return parameters_to_vector(self.networks(slot)[1].module.parameters()).detach().numpy()


def looped(world):
    vars(world)["_turns"] = LoopedBrain(world._state, world.config)
    return world
