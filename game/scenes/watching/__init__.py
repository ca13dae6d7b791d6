"""Worlds that play by themselves: watch mode and replays."""
