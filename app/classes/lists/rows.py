"""A list as rows of tidy cells, whatever it came in, and how many of them are worth reading."""

from collections.abc import Iterable
from typing import NamedTuple
from unicodedata import normalize

import regex

from app.rooms.refusals import Reason, require

MOST_PUPILS = 40

_MOST_ROWS = 500
_MOST_CELLS = 12_000
# No name or header comes near it, and what is cut here is still too long to pass for one.
_LONGEST_CELL = 120
_UNSEEN = regex.compile(r"[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]|_x000[9AD]_")


class Row(NamedTuple):
    number: int
    """As her spreadsheet or editor counts, from 1."""
    cells: dict[int, str]
    """Only the filled ones, by column, from 0."""

    def at(self, column: int | None) -> str:
        return "" if column is None else self.cells.get(column, "")


class Sheet(NamedTuple):
    title: str
    rows: list[Row]


def filled(lines: Iterable[tuple[int, Iterable[tuple[int, str]]]]) -> list[Row]:
    rows: list[Row] = []
    count = 0
    for number, values in lines:
        cells = {}
        for column, value in values:
            if value:
                count += 1
                require(count <= _MOST_CELLS, Reason.LIST_TOO_LARGE)
                if cell := tidy(value):
                    cells[column] = cell
        if cells:
            rows.append(Row(number, cells))
            require(len(rows) <= _MOST_ROWS, Reason.LIST_TOO_MANY, str(MOST_PUPILS))
    return rows


def tidy(cell: str) -> str:
    return normalize("NFC", " ".join(_UNSEEN.sub("", cell.strip()[:_LONGEST_CELL]).split()))
