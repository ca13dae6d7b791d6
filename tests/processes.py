"""Runs Python in a process of its own."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent


def python(*arguments, folder=ROOT, **variables):
    """Return what the program printed. It must succeed."""
    command, environment = [sys.executable, *map(str, arguments)], os.environ | variables
    result = subprocess.run(command, cwd=folder, env=environment, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout[-200:] + result.stderr
    return result.stdout
