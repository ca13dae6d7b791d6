"""What can be learned of a world by looking: its history, its families, one sheep, and two worlds compared."""
