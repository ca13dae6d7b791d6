"""What sheep and wolves can be and do, each thing declared once.

A row has a function of its name in the module of `sim/engine/rules/` that is named as its table is. Settings list the
rows that a world uses, and everything else reads the tables by name.
"""
