"""Looking into a world on screen: the inspector, the live charts, tints and the pace of time."""
