"""The interface's colours. Those that carry meaning are lightened Okabe-Ito ones, and always have a label or shape."""

Colour = tuple[int, ...]

NIGHT = (13, 17, 34)
PANEL = (22, 28, 52)
GLASS = (*NIGHT, 216)
WELL = (35, 44, 76)
PASTURE = (52, 98, 96)
RULE = (72, 84, 124)
TEXT = (244, 240, 228)
MUTED = (168, 178, 208)
GOLD = (255, 208, 96)

ORANGE = (240, 170, 50)
SKY = (110, 192, 240)
GREEN = (40, 196, 150)
YELLOW = (240, 228, 66)
VERMILION = (244, 120, 60)
PURPLE = (222, 140, 186)
