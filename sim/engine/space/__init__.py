"""Where things are: the torus, its terrain, and searches."""
