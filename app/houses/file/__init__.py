"""A house as a file that a family keeps. See docs/formats.md."""

from app.houses.file.reading import read
from app.houses.file.shapes import FORMAT, LARGEST, MOST_GAMES
from app.houses.file.writing import leaves_games_out, write

__all__ = ["FORMAT", "LARGEST", "MOST_GAMES", "leaves_games_out", "read", "write"]
