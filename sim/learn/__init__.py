"""What needs torch: deeper sheep brains, and learning a shadow from play. Importing this package alone does not."""

from importlib.util import find_spec

from sim.errors import missing_extra


def need_torch(purpose: str) -> None:
    if find_spec("torch") is None:
        raise missing_extra(purpose, "torch")
