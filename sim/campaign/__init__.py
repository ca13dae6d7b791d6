"""The game's rules above the world's: nights and seasons, gifts, breeds, and what the player is told of the flock."""
