"""Shadows: wolves learned from play."""

from sim.shadow.files import SUFFIX, find_hunter, load, save

__all__ = ["SUFFIX", "find_hunter", "load", "save"]
