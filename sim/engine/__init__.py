"""The compiled tick. Start at `tick.py`."""
