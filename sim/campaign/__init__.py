"""The game's rules above the world's: nights, hunger, score, and what the player is told about the flock."""
