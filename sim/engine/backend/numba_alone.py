"""Imports numba without scipy, which it otherwise loads at every launch only to see whether it is there."""

import sys
from importlib import import_module


def import_numba() -> None:
    if "scipy" in sys.modules:
        return
    sys.modules["scipy"] = None  # type: ignore[assignment]
    try:
        import_module("numba.np.arraymath")
    finally:
        del sys.modules["scipy"]
