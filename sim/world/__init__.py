"""One world in Python. Nothing above this package touches the engine's state."""
