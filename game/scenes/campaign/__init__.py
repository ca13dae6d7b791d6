"""The campaign's screens: night, dawn, season and dusk, the ending and what follows it, and the field guide."""
