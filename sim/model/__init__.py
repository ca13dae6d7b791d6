"""What a world is made from: settings, presets, commands, and the tables of what sheep and wolves can be and do."""
