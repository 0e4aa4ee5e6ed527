"""Rooms in play: apply, commit, tell; presence; the bots' turns."""
