"""The tunnel through which somebody far away reaches a server at home."""
