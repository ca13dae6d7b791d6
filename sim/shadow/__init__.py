"""Shadows: wolves learned from play."""

from sim.shadow.files import SUFFIX, find_hunter, from_plain, load, plain, save

__all__ = ["SUFFIX", "find_hunter", "from_plain", "load", "plain", "save"]
