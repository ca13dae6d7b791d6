"""The player's files. Nothing here may lose one: not damage, a full disk or a second copy of the game."""
