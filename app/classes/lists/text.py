"""A CSV or typed text as rows: a table stays one, and running names get a row each."""

import codecs
import csv
from collections import Counter
from collections.abc import Iterator, Sequence
from io import StringIO

import regex

from app.classes.lists import headers
from app.classes.lists.evidence import BRACKETS, SURE, has_given_name, likeness, words_of
from app.classes.lists.rows import MOST_PUPILS, Row, filled, tidy
from app.classes.lists.vocabulary import is_remark
from app.rooms.refusals import Reason, RefusalError, require

_SEPARATORS = "\t;,|"
_MOST_LINES = 5000
_MOST_SEPARATORS = 100_000
_MOST_PIECES = 500
_LONGEST_RUN = 4000
_BINARY = regex.compile(r"[\x00-\x08\x0e-\x19]")
_MARKUP = regex.compile(r"\s*<(?:!doctype|html|table|meta|\?xml)", regex.IGNORECASE)
_LINE_END = regex.compile(r"\r\n?|[\v\f\x85\u2028\u2029]")
_NEXT_NUMBER = regex.compile(r" (?=\d{1,2}[.)] ?\p{L}{2})")
_AND = regex.compile(r",| (?:a|and|&) ")


def decoded(data: bytes) -> str:
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        require(_encoding(data) == "utf-8-sig", Reason.LIST_DAMAGED)
        text = data.removeprefix(codecs.BOM_UTF8).decode(_code_page(data), "replace")
    text = text.rstrip("\x00\x1a")
    require(not _BINARY.search(text), Reason.LIST_DAMAGED)
    # Some systems export a web page under the name of a workbook.
    require(not _MARKUP.match(text), Reason.LIST_FORMAT, "HTML, XML")
    return text


def _encoding(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    even, odd = data[:200:2].count(0), data[1:200:2].count(0)
    if max(even, odd) * 8 > len(data[:200]):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8-sig"


def _code_page(data: bytes) -> str:
    """Latin 2 has its š where Windows has ą, and would turn Tomáš into Tomáą unnoticed."""
    is_latin_2 = regex.search(rb"[\xa9\xae\xb9]", data) and not regex.search(rb"[\x80-\x9f]", data)
    return "iso8859-2" if is_latin_2 else "cp1250"


def rows_of(text: str, *, is_typed: bool) -> list[Row]:
    # A spreadsheet may save thousands of empty rows after the last name.
    text = text.rstrip(f"{_SEPARATORS} \r\n")
    require(max(text.count("\n"), text.count("\r")) <= _MOST_LINES, Reason.LIST_TOO_LARGE)
    require(sum(map(text.count, _SEPARATORS)) <= _MOST_SEPARATORS, Reason.LIST_TOO_LARGE)
    text = _LINE_END.sub("\n", text.lstrip("\ufeff"))
    require(text.count("\n") <= _MOST_LINES, Reason.LIST_TOO_LARGE)
    tables = {each: _split(text, each) for each in _SEPARATORS if each in text}
    headed = [
        ((header.rank, len(header.row.cells)), rows)
        for rows in tables.values()
        if (header := headers.find(rows)) and max(header.row.cells) > 0
    ]
    if headed:
        return max(headed, key=lambda each: each[0])[1]
    for separator, rows in tables.items():
        if _is_table(rows, separator, is_typed):
            return rows
    return _one_name_a_row(text)


def _split(text: str, separator: str) -> list[Row]:
    lines = StringIO(text)
    try:
        cells = list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        # A stray quote must not swallow the pupils after it.
        cells = [line.replace('"', "").split(separator) for line in text.split("\n")]
    return filled(enumerate(map(enumerate, cells), 1))


def _is_table(rows: Sequence[Row], separator: str, is_typed: bool) -> bool:
    """Without a header, "Anna, Eva, Jan" on every line is no table, and "1, Malá, Eva" is."""
    wide = [row for row in rows if max(row.cells) > 0]
    if len(wide) * 2 < len(rows) or not wide:
        return False
    cells = [cell for row in wide[:MOST_PUPILS] for cell in list(row.cells.values())[:MOST_PUPILS]]
    are_all_pupils = sum(map(has_given_name, cells)) * 3 > len(cells) * 2
    if len(wide) == 1:
        is_record = (
            separator == "\t"
            or (any(map(_is_surname, cells)) and len(cells) > 2)
            or not all(map(words_of, cells))
        )
        return is_record and sum(map(has_given_name, cells)) <= 1
    width, count = Counter(len(row.cells) for row in wide).most_common(1)[0]
    if separator == "," and width < 3:
        return False
    if separator == "\t" or not is_typed:
        return True
    is_regular = count * 4 >= len(wide) * 3
    has_more = any(_is_surname(cell) or not words_of(cell) for cell in cells)
    return is_regular and has_more and not are_all_pupils


def _one_name_a_row(text: str) -> list[Row]:
    runs = list(_runs(text))
    require(sum(len(pieces) for _, pieces in runs) <= _MOST_PIECES, Reason.LIST_TOO_LARGE)
    twos = [pieces for _, pieces in runs if len(pieces) == 2]
    has_pairs = any(_is_surname(piece) for pieces in twos for piece in pieces) or any(
        headers.tells_order(pieces[0]) for _, pieces in runs[:1]
    )
    lines: list[tuple[int, str]] = []
    for number, pieces in runs:
        if len(pieces) == 2 and not all(map(_is_pupil, pieces)):
            if has_pairs:
                pieces = [", ".join(pieces)]
            elif len(twos) == len(runs) and not has_given_name(pieces[0]):
                raise RefusalError(Reason.LIST_WHICH_ORDER, ", ".join(pieces))
        lines += [(number, piece) for piece in pieces]
    if len(lines) == 1:
        number, words = lines[0][0], lines[0][1].split()
        if len(words) > 2 and all(map(has_given_name, words)) and likeness(words[-1]) == SURE:
            lines = [(number, word) for word in words]
    return filled((number, [(0, piece)]) for number, piece in lines)


def _runs(text: str) -> Iterator[tuple[int, list[str]]]:
    """What stands between commas, for each line or numbered item."""
    require(len(text) <= _MOST_PIECES * 100, Reason.LIST_TOO_LARGE)
    for number, line in enumerate(text.split("\n"), 1):
        require(len(line) <= _LONGEST_RUN, Reason.LIST_TOO_LARGE)
        line = BRACKETS.sub("", line.replace('"', "")).strip()
        label, colon, rest = line.partition(":")
        if colon and headers.introduces_pupils(label) and has_given_name(rest):
            line = rest
        elif headers.tells_order(tidy(line)) or is_remark(tidy(line.partition(",")[0])):
            yield number, [line]
            continue
        for item in regex.split(r"[;\t|]", _NEXT_NUMBER.sub(";", line)):
            pieces = [tidy(piece) for piece in _AND.split(item)]
            if named := [piece for piece in pieces if words_of(piece)]:
                yield number, named


def _is_surname(piece: str) -> bool:
    words = words_of(piece)
    return not has_given_name(piece) and any(likeness(word) < 0 for word in words)


def _is_pupil(piece: str) -> bool:
    """Whether it can stand alone. "Pavel" cannot: it may be the surname in "Pavel, Jan"."""
    words = words_of(piece)
    return len(words) > 1 and has_given_name(piece) and any(likeness(word) <= 0 for word in words)
