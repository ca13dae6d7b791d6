"""One sheep, looked into: what it sensed and thought in its latest turn, its networks, and its taste."""

from sim.world.inspection import SENSED, Inspection, Network, Turn, inspect

__all__ = ["SENSED", "Inspection", "Network", "Turn", "inspect"]
