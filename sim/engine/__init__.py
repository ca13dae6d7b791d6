"""The compiled tick. Start at `rules/tick.py`."""
