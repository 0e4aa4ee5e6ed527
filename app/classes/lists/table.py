"""Which columns of a table hold the names, and which of its rows are pupils."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

import regex

from app.classes.lists import headers
from app.classes.lists.evidence import SURE, has_given_name, likeness, words_of
from app.classes.lists.headers import Header, Holds
from app.classes.lists.rows import MOST_PUPILS, Row
from app.classes.lists.vocabulary import heads_adults, is_about_adults, is_remark
from app.rooms.refusals import Reason, RefusalError, require

_MOST_COLUMNS = 20
_SAMPLE = MOST_PUPILS + 10
_ORDERS = {Holds.GIVEN_FIRST: 1, Holds.SURNAME_FIRST: -1}
# A lost letter, UTF-8 read as a code page, or Cyrillic read as Latin.
_GARBLED = regex.compile(
    r"\ufffd|\p{L}\?|\?\p{L}|[ÃĂÄĹÅÐÑ][^\p{ASCII}\p{Lu}]|[\p{Latin}--\p{ASCII}]{6}|Ĺ[ŻĄ]|Ä[ŚŤŹ]"
    r"|\p{L}[\x80-\x9f¤¦§¨©¬®°±¶·¸˘ˇ˙˛˝‚‡‰™]|[¤¦§¬¶]\p{L}",
    regex.V1,
)


class Entry(NamedTuple):
    row: int
    name: str
    """The first name if `surname` has a column of its own, and otherwise the whole."""
    surname: str | None = None


class Entries(NamedTuple):
    each: list[Entry]
    told: int
    """1 if a header puts the first name first, -1 if the surname, and 0 if none tells."""
    is_uniform: bool
    """An export keeps one order throughout. Somebody who types may not."""


class _Layout(NamedTuple):
    name: int
    surname: int | None = None
    told: int = 0


def entries(rows: Sequence[Row], *, is_typed: bool) -> Entries:
    if header := headers.find(rows):
        rows = [row for row in rows[rows.index(header.row) + 1 :] if not _repeats(row, header)]
    require(rows, Reason.LIST_EMPTY)
    if header and not header.is_title:
        layout = _by_header(header, rows[:_SAMPLE])
    else:
        rows = _below_a_strange_header(rows)
        layout = _by_content(rows[:_SAMPLE], is_list=is_typed or header is not None)
    found = _pupils(rows, layout, is_strict=not is_typed)
    require(found, Reason.LIST_EMPTY)
    require(len(found) <= MOST_PUPILS, Reason.LIST_TOO_MANY, str(MOST_PUPILS))
    for entry in found:
        is_garbled = _GARBLED.search(f"{entry.name} {entry.surname or ''}")
        require(not is_garbled, Reason.LIST_ENCODING, str(entry.row))
    return Entries(found, layout.told, is_uniform=not is_typed or header is not None)


def _repeats(row: Row, header: Header) -> bool:
    """A list that was laid out for printing has its header on every page."""
    return all(row.at(column) == header.row.at(column) for column in header.columns)


def _by_header(header: Header, rows: Sequence[Row]) -> _Layout:
    require(len(header.columns) <= _MOST_COLUMNS, Reason.LIST_TOO_LARGE)
    content = {column: [row.at(column) for row in rows] for column in header.columns}

    def headed(*kinds: Holds) -> list[int]:
        """Leaves out a column of numbers, an empty one, and the copy of another."""
        distinct: dict[tuple[str, ...], int] = {}
        for column, kind in header.columns.items():
            if kind in kinds and any(map(_could_be_name, content[column])):
                distinct.setdefault(tuple(content[column]), column)
        return list(distinct.values())

    given = headed(Holds.GIVEN) or headed(Holds.NAME)
    surnames = headed(Holds.SURNAME)
    if given and surnames:
        return _Layout(_only(given), _only(surnames), told=1)
    if whole := headed(*_ORDERS, Holds.PUPIL, Holds.NAME) or given:
        counts = {each: sum(map(_could_be_name, content[each])) for each in whole}
        whole = [each for each in whole if counts[each] * 2 > max(counts.values())]
        # "Jméno" may hold a part of what stands under "Žák", but another person is a doubt.
        column = max(whole, key=lambda each: sum(map(len, content[each])))
        words = [set(words_of(cell)) for cell in content[column]]
        doubts = [
            other
            for other in whole
            if not all(map(set.issuperset, words, map(words_of, content[other])))
        ]
        _only(sorted([column, *doubts]))
        told = _ORDERS.get(header.columns[column], 0)
        beside = [row.at(column + 1) for row in rows]
        is_merged = column + 1 not in header.row.cells and _mostly(
            list(map(_could_be_name, beside))
        )
        if is_merged and _mostly([len(each) == 1 for each in words]):
            pair = (column + 1, column) if told < 0 else (column, column + 1)
            return _Layout(*pair, told=abs(told))
        return _Layout(column, told=told)
    # Whole names under "Příjmení", or first names in a column that we know by no word.
    require(surnames, Reason.LIST_EMPTY)
    column = _only(surnames)
    if _mostly([len(words_of(cell)) > 1 for cell in content[column] if cell]):
        return _Layout(column, told=-1)
    near = [at for at in (column - 1, column + 1) if not is_about_adults(header.row.at(at))]
    given = [at for at in near if _mostly([has_given_name(row.at(at)) for row in rows])]
    return _Layout(_only(given), column, told=1)


def _by_content(rows: Sequence[Row], *, is_list: bool) -> _Layout:
    """With `is_list`, a lone column holds names even if we know none of them."""
    columns: dict[int, list[str]] = defaultdict(list)
    for row in rows:
        for column, cell in list(row.cells.items())[:_MOST_COLUMNS]:
            if _could_be_name(cell):
                columns[column].append(cell)
    require(columns, Reason.LIST_EMPTY if is_list else Reason.LIST_NO_COLUMN)
    fullest = max(map(len, columns.values()))
    columns = {at: cells for at, cells in sorted(columns.items()) if len(cells) * 2 > fullest}
    if is_list and len(columns) == 1:
        return _Layout(*columns)
    named = [at for at, cells in columns.items() if _share(cells) * 3 >= 1]
    # The teacher's name is the same in every row.
    named = [at for at in named if len(set(columns[at])) > 1] or named
    named = [
        at
        for at in named
        if sum(map(likeness, columns[at])) > 0 or any(map(_is_whole, columns[at]))
    ]
    if len(named) > 1:
        # Surnames such as Marek and Pavel do not make a column of first names.
        named = [at for at in named if _share(columns[at], SURE) * 4 >= 1] or named
    column = _only(named or _beside_surnames(columns))
    if _mostly([_is_whole(cell) for cell in columns[column]]):
        return _Layout(column)
    near = {at: _surnames_in(columns[at]) for at in (column - 1, column + 1) if at in columns}
    surname = max(near, key=near.__getitem__, default=None)
    if surname is None or (not near[surname] and len(columns) > 2):
        return _Layout(column)
    return _Layout(column, surname, told=1)


def _beside_surnames(columns: dict[int, list[str]]) -> list[int]:
    """First names that we do not know, in a table with one other column of words."""
    if len(columns) != 2 or max(columns) - min(columns) != 1:
        return []
    surnames = [at for at, cells in columns.items() if _surnames_in(cells) * 2 >= len(cells)]
    others = [at for at, cells in columns.items() if at not in surnames and _share(cells)]
    return others if surnames else []


def _share(cells: Sequence[str], least: int = 1) -> float:
    return sum(any(likeness(w) >= least for w in words_of(cell)) for cell in cells) / len(cells)


def _is_whole(cell: str) -> bool:
    words = words_of(cell)
    return len(words) > 1 and any(likeness(word) <= 0 for word in words)


def _surnames_in(cells: Sequence[str]) -> int:
    return sum(likeness(cell) < 0 for cell in set(cells))


def _could_be_name(cell: str) -> bool:
    return bool(words_of(cell)) and "@" not in cell[1:] and not is_remark(cell)


def _mostly(answers: Sequence[bool]) -> bool:
    return sum(answers) * 2 > len(answers)


def _only(columns: Sequence[int]) -> int:
    require(columns, Reason.LIST_NO_COLUMN)
    if len(columns) > 1:
        raise RefusalError(Reason.LIST_WHICH_COLUMN, ", ".join(map(_letter, columns)))
    return columns[0]


def _letter(column: int) -> str:
    """As a spreadsheet names it."""
    before, last = divmod(column, 26)
    return (_letter(before - 1) if before else "") + chr(ord("A") + last)


def _pupils(rows: Sequence[Row], layout: _Layout, *, is_strict: bool) -> list[Entry]:
    """Leaves out what is surely no pupil. A doubtful row stays, to be refused by its number."""
    kept: list[Row] = []
    for row in rows:
        if kept and len(row.cells) == 1 and heads_adults(*row.cells.values()):
            break
        if not _is_remark(row, layout):
            kept.append(row)
            require(len(kept) <= 2 * MOST_PUPILS, Reason.LIST_TOO_MANY, str(MOST_PUPILS))
    if is_strict or any(len(row.cells) > 1 for row in kept):
        kept = _without_margins(kept, layout)
    has_surnames = layout.surname is not None
    return [
        Entry(row.number, row.at(layout.name), row.at(layout.surname) if has_surnames else None)
        for row in kept
    ]


def _is_remark(row: Row, layout: _Layout) -> bool:
    name, surname = row.at(layout.name), row.at(layout.surname)
    if not (words_of(name) or words_of(surname)):
        return True
    first = min(row.cells)
    label = row.cells[first]
    if label.startswith("# ") or (label.endswith(":") and not has_given_name(label)):
        return bool(words_of(label))
    if first < layout.name and is_about_adults(label) and not has_given_name(label):
        return first != layout.surname
    if is_remark(name):
        return not any(likeness(word) == -SURE for word in words_of(surname))
    return is_remark(surname) and not has_given_name(name)


def _without_margins(rows: list[Row], layout: _Layout) -> list[Row]:
    """A title or footer in words that we do not know is a sentence, or stands apart. A row as
    full as a pupil's is a pupil, however strange the name."""
    known = [at for at, row in enumerate(rows) if _looks_like_a_pupil(row, layout)]
    if not known:
        return rows
    first, last = known[0], known[-1]
    width = min(len(rows[at].cells) for at in known)
    step = min((b.number - a.number for a, b in pairwise(rows[first : last + 1])), default=1)

    def outwards(edge: Sequence[Row]) -> Iterator[Row]:
        is_apart = False
        for inner, row in pairwise(edge):
            is_apart = is_apart or abs(row.number - inner.number) > step
            text = " ".join(row.cells.values())
            stands_out = _is_sentence(text) or (is_apart and (width > 1 or len(text.split()) > 2))
            if len(row.cells) >= width > 1 or not stands_out:
                yield row

    above = list(outwards(rows[first::-1]))
    return [*reversed(above), *rows[first : last + 1], *outwards(rows[last:])]


def _looks_like_a_pupil(row: Row, layout: _Layout) -> bool:
    name = f"{row.at(layout.name)} {row.at(layout.surname)}"
    return has_given_name(name) or (any(map(likeness, words_of(name))) and not _is_sentence(name))


def _is_sentence(text: str) -> bool:
    first, *rest = words_of(text) or [""]
    return first.istitle() and sum(map(str.islower, rest)) >= 2


def _below_a_strange_header(rows: Sequence[Row]) -> Sequence[Row]:
    """A header in words that we do not know shows itself by a word above a column of numbers."""
    width = max(len(row.cells) for row in rows[:_SAMPLE])
    full = [row for row in rows[:_SAMPLE] if len(row.cells) == width]
    top, *rest = full
    if len(rest) < 2 or any(map(has_given_name, islice(top.cells.values(), _MOST_COLUMNS))):
        return rows
    is_header = any(
        cell[0].isalpha() and all(row.at(column)[:1].isdigit() for row in rest)
        for column, cell in top.cells.items()
    )
    return rows[rows.index(top) + 1 :] if is_header else rows
