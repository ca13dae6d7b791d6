"""The arrays and records of one world."""
