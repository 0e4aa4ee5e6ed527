"""A house as a file that a family keeps. See docs/formats.md."""

from app.store.house_file.reading import read
from app.store.house_file.shapes import FORMAT, LARGEST, MOST_GAMES
from app.store.house_file.text import DEEPEST
from app.store.house_file.writing import leaves_games_out, write

__all__ = ["DEEPEST", "FORMAT", "LARGEST", "MOST_GAMES", "leaves_games_out", "read", "write"]
