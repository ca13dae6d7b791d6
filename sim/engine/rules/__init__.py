"""What happens in a tick. Start at `tick.py`, beside the paper's Algorithm 1."""
