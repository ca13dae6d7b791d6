"""The sections of the benchmarks, in the order in which they print."""

import sys
from importlib import import_module
from inspect import getdoc

# Each is a function of a `Bench`, in the module named here. Its docstring is the section's title and method.
SECTIONS = {
    "mesa": "engine",
    "scale": "engine",
    "start": "launching",
    "worlds": "worlds",
    "loops": "worlds",
    "records": "files",
    "saves": "files",
    "replays": "files",
    "experiments": "experiments",
    "cores": "experiments",
    "hosting": "hosting",
    "learning": "learning",
    "frames": "frames",
    "watching": "watching",
}
ONLY_BY_NAME = {"hour": "frames", "window": "window"}


def print_section(name, bench):
    section = getattr(import_module(f"tests.benchmarks.{(SECTIONS | ONLY_BY_NAME)[name]}"), name)
    sys.stdout.reconfigure(encoding="utf-8")
    title, method = getdoc(section).split("\n\n", 1)
    print(f"\n### {title.removesuffix('.')} (`{name}`)\n\n{method}", flush=True)
    section(bench)
