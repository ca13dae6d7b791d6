"""Worlds that play by themselves: watch mode and replays, in a window or into a picture file."""
