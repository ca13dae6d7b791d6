"""The presets, as TOML files, and the founders that they ship with."""
