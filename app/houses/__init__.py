"""A family: its people, each game's lasting part, the chronicle, and its file. Pure."""
