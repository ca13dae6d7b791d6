"""Art and sound, installed as `skittish_assets`."""
