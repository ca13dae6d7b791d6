import torch

import sim
from sim.learn.networks import Layer, register_network


class Gated(torch.nn.Module):
    def __init__(self, inputs, outputs):
        super().__init__()
        self.gate, self.signal, self.out = Layer(inputs, 4), Layer(inputs, 4), Layer(4, outputs)

    def forward(self, x):
        return self.out(self.gate(x).sigmoid() * self.signal(x).tanh())


register_network("gated", Gated)
world = sim.World(sim.preset("paper", {"brain.network": "gated"}), seed=1)
world.run(50)

born, now = world.flock(), world.flock(learned=True)
assert (born["actions: gate.weight[0]"] != now["actions: gate.weight[0]"]).any()  # they have learned

world.save("gated.world")  # holds the name and the weights; register the network again before loading it
assert sim.World.load("gated.world").state_hash() == world.state_hash()
