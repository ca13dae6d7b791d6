"""Keeps settings that were meant for other programs' use of our libraries from reaching ours."""

import os
import sys
import warnings
from importlib import import_module
from pathlib import Path

from sim.base import standalone

# Some value of each of these stops a library from loading, or changes how it rounds.
IGNORED_PREFIXES = (
    "NUMBA_",
    "NPY_DISABLE_CPU_FEATURES",
    "NPY_ENABLE_CPU_FEATURES",
    "MKL_CBWR",
    "MKL_ENABLE_INSTRUCTIONS",
    "ATEN_CPU_CAPABILITY",
    "TORCH_LOGS",
    "TORCH_ALLOW_TF32",
    "SOURCE_DATE_EPOCH",
)
HEEDED = ("NUMBA_CACHE_DIR", "NUMBA_BOUNDSCHECK")  # Neither can change a result.


def ignore_foreign_settings() -> None:
    """For a process that is ours alone. One that has loaded numba is somebody's program, and is left as it is."""
    if "numba" in sys.modules:
        return
    for name in list(os.environ):
        if name.startswith(IGNORED_PREFIXES) and name not in HEEDED:
            del os.environ[name]
    if standalone.RUNNING:
        os.environ |= standalone.COMPILER_SETTINGS
    if Path(".numba_config.yaml").exists() and "yaml" not in sys.modules:
        # numba has no switch for this file, but does not read it if yaml is missing when numba loads.
        warnings.filterwarnings("ignore", "A Numba config file is found")
        sys.modules["yaml"] = None  # type: ignore[assignment]
        try:
            import_module("numba")
        finally:
            del sys.modules["yaml"]
