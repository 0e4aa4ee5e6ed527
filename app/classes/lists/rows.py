"""A list as rows of tidy cells."""

import csv
import html
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice, zip_longest
from unicodedata import normalize

import regex

from app.rooms.refusals import Reason, RefusalError, require

Rows = list[list[str]]

MOST_ROWS = 500
MOST_COLUMNS = 100
# The preview carries every cell to the browser and back.
_MOST_CELLS = 10_000
LONGEST_CELL = 80
# Windows' Latin 2 is the only code page: among more, a short Czech list is often taken for another.
_ENCODINGS = ["utf_8", "utf_16", "cp1250"]
_BINARY = regex.compile(r"[\x00-\x08\x0e-\x19]")
_UNSEEN = regex.compile(r"[\p{Cc}\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")


def of_file(data: bytes) -> Rows:
    """A CSV, or the web page that some school systems export under the name of a workbook."""
    # The library costs megabytes, and most servers never meet a file.
    from charset_normalizer import from_bytes

    # Any six bytes pass for Chinese in UTF-16 with no mark. Latin letters in it come with zeros.
    encodings = [*_ENCODINGS, "utf_16_le"] if b"\0" in data else _ENCODINGS
    decoded = from_bytes(data, cp_isolation=encodings, threshold=1).best()
    text = str(decoded)
    require(decoded is not None and not _BINARY.search(text), Reason.LIST_DAMAGED)
    is_page = text.lstrip().startswith("<") and "<tr" in text.lower()
    return tidy(map(_cells_in, _elements("tr", text))) if is_page else of_text(text)


def of_text(text: str) -> Rows:
    lines = text.splitlines(keepends=True)
    # csv.Sniffer fails on a title above the header, and splits a single column at a letter.
    separator = max("\t;|,", key=lambda each: _lines_split_alike(lines, each))
    # Unless it is strict, a stray quote swallows the pupils after it.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return tidy(reader)
    except csv.Error:
        raise RefusalError(Reason.LIST_QUOTES, str(reader.line_num)) from None


def _lines_split_alike(lines: Sequence[str], separator: str) -> int:
    counts = Counter(line.count(separator) for line in lines if separator in line)
    return max(counts.values(), default=0)


def tidy(lines: Iterable[Sequence[object]]) -> Rows:
    """All rows are as long as each other, and no row or column is empty."""
    filled = list(
        islice((line for line in lines if "".join(map(str, line)).strip()), MOST_ROWS + 1)
    )
    require(len(filled) <= MOST_ROWS, Reason.LIST_TOO_LARGE)
    require(not any(any(line[MOST_COLUMNS:]) for line in filled), Reason.LIST_TOO_LARGE)
    cells = (map(_tidy_cell, line[:MOST_COLUMNS]) for line in filled)
    columns = filter(any, zip_longest(*cells, fillvalue=""))
    return [list(row) for row in zip(*columns, strict=True) if any(row)]


def require_small(sheets: Iterable[Rows]) -> None:
    require(sum(len(row) for rows in sheets for row in rows) <= _MOST_CELLS, Reason.LIST_TOO_LARGE)


def _tidy_cell(value: object) -> str:
    text = f"{value:.12g}" if isinstance(value, float) else str(value).strip()[: LONGEST_CELL * 2]
    return normalize("NFC", _UNSEEN.sub("", " ".join(text.split())))[:LONGEST_CELL]


def _elements(tag: str, markup: str) -> list[str]:
    """The contents of each such element. html.parser takes quadratic time on a broken page."""
    opened = re.split(rf"(?i)<{tag}\b[^<>]*>", markup)[1:]
    return [re.split(rf"(?i)</{tag}>", each)[0] for each in opened[: MOST_ROWS * 10]]


def _cells_in(row: str) -> list[str]:
    return [html.unescape(re.sub("<[^<>]*>", " ", each)) for each in _elements("t[dh]", row)]
