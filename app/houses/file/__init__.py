"""A house as a file that a family keeps. See docs/formats.md."""

from app.houses.file.reading import read, read_whole
from app.houses.file.shapes import FORMAT, LARGEST, MOST_GAMES
from app.houses.file.text import DEEPEST
from app.houses.file.writing import leaves_games_out, write

__all__ = [
    "DEEPEST",
    "FORMAT",
    "LARGEST",
    "MOST_GAMES",
    "leaves_games_out",
    "read",
    "read_whole",
    "write",
]
