"""The campaign's screens: its nights, the dawn card, the ending and what follows it."""
