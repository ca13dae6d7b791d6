"""What differs in the stand-alone download, which has its own Python and an engine that is already compiled."""

import sys

RUNNING: bool = getattr(sys, "frozen", False)
COMPILER_SETTINGS = {"NUMBA_CPU_NAME": "generic", "NUMBA_BOUNDSCHECK": "0"}  # For any processor of its kind.
