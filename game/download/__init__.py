"""Builds the stand-alone download for the present system: `python -m game.download`."""
