"""Finding the header row, and what its cells say of their columns."""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

import regex

from app.classes.lists.evidence import has_given_name, likeness, plain, words_of
from app.classes.lists.rows import Row
from app.classes.lists.vocabulary import is_about_adults, is_remark, tokens

_DEEPEST = 30
_WIDEST = 60
_LONGEST = 50
_NAME = r"(?:jmen[oa]|men[oa]|names?)"
# Surname, Given name, Name, Pupil, Whole, and words that say nothing.
_PARTS = {
    "S": r"p[r ]ijmeni|priezvisk[oa]|surnames?|(?:last|family) ?names?",
    "G": rf"(?:krestni|krstne|first|given|fore) ?{_NAME}|krestni|first",
    "N": _NAME,
    "P": r"zak(?:a|u|yne)?|zaci|ziak(?:a|ov)?|ziaci|ziack[ay]|student(?:a|i|s|ka|ky)?|dite(?:te)?"
    r"|deti|dieta(?:ta)?|pupils?|child(?:ren)?|osoba|uzivatel|ucastnik|stravnik",
    "W": r"cele|full",
    "_": r"a|and|s|of|the|titul",
}
_PART = regex.compile("|".join(rf"\b(?P<{part}>{words})\b" for part, words in _PARTS.items()))
_CLASS = regex.compile(r"(?:trida |trieda |class )?\d\.? ?[a-z]?")
_GROUPS = {"chlapci", "divky", "devcata", "dievcata", "holky", "kluci", "boys", "girls"}
_HUMP = regex.compile(r"(?<=\p{Ll})(?=\p{Lu})")
# Spares most cells the slower test.
_HINT = regex.compile(
    r"jmen|men[oa]|name|priezv|zak|zaci|zia[kc]|stud|dit|det|diet|pupil|child|krest|first|osoba|uziv|nik"
)


class Holds(Enum):
    GIVEN = auto()
    SURNAME = auto()
    NAME = auto()
    """A first name beside a column of surnames, or else the whole name."""
    PUPIL = auto()
    GIVEN_FIRST = auto()
    SURNAME_FIRST = auto()


class Header(NamedTuple):
    row: Row
    columns: dict[int, Holds]

    @property
    def rank(self) -> int:
        """ "Žáci" may be a title, with the true header under it."""
        kinds = set(self.columns.values())
        if Holds.SURNAME in kinds and kinds & {Holds.GIVEN, Holds.NAME}:
            return 3
        if kinds & {Holds.GIVEN_FIRST, Holds.SURNAME_FIRST}:
            return 2
        return int(kinds != {Holds.PUPIL})

    @property
    def is_title(self) -> bool:
        """It promises pupils, but need not stand above their column."""
        return self.rank == 0 and len(self.row.cells) == 1


def find(rows: Sequence[Row]) -> Header | None:
    found = []
    for at, row in enumerate(rows[:_DEEPEST]):
        cells = islice(row.cells.items(), _WIDEST)
        columns = {column: kind for column, cell in cells if (kind := holds(cell))}
        if columns := _of_pupils(columns, rows[at - 1]) if columns and at else columns:
            header = Header(row, columns)
            if header.rank > 1 or not _is_among_names(header, rows[max(at - 3, 0) : at]):
                found.append(header)
    return max(found, key=lambda each: (each.rank, len(each.row.cells)), default=None)


def _is_among_names(header: Header, above: Sequence[Row]) -> bool:
    """Žák is a surname too, and "Jméno" may label the teacher's name beside it."""
    column = min(header.columns)
    near = (column - 1, column, column + 1)
    alike = [row for row in above if row.cells.keys() == header.row.cells.keys()]
    return any(has_given_name(header.row.at(each)) for each in near) or any(
        any(likeness(word) for each in near for word in words_of(row.at(each)))
        and not any(is_remark(row.at(each)) for each in near)
        for row in alike
        if header.rank == 0
    )


def holds(cell: str) -> Holds | None:
    """Only if every word is known: "Jméno matky" and "Rodné příjmení" are other columns."""
    if len(cell) > _LONGEST or not _HINT.search(plain(cell)) or any(map(str.isdigit, cell)):
        return None
    words = " ".join(tokens(_HUMP.sub(" ", cell)))
    if _PART.sub("", words).strip():
        outside, bracket, inside = cell.partition("(")
        return holds(outside) if bracket and not is_about_adults(inside) else None
    parts = "".join(str(part.lastgroup) for part in _PART.finditer(words))
    names = "".join(part for part in parts if part in "SGN")
    if "W" in parts and names == "N":
        return Holds.PUPIL
    if "S" in names and names.strip("S"):
        return Holds.SURNAME_FIRST if names[0] == "S" else Holds.GIVEN_FIRST
    if names:
        return {"S": Holds.SURNAME, "G": Holds.GIVEN, "N": Holds.NAME}[names[0]]
    return Holds.PUPIL if "P" in parts else None


def tells_order(cell: str) -> bool:
    return holds(cell) in (Holds.GIVEN_FIRST, Holds.SURNAME_FIRST)


def introduces_pupils(label: str) -> bool:
    """As in "Dívky: Anna, Eva" or "1.A: Jan, Petr", and unlike "Vytiskla: Jana Malá"."""
    words = tokens(label[:_LONGEST])
    is_class = bool(_CLASS.fullmatch(plain(label)))
    is_group = not _GROUPS.isdisjoint(words)
    return is_class or is_group or holds(label) is not None


def _of_pupils(columns: dict[int, Holds], above: Row) -> dict[int, Holds]:
    """A header of two rows has "Jméno" under "Žák", and again under "Matka"."""
    labels = list(islice(above.cells.values(), _WIDEST))
    # "Třídní učitel" may also be a line of the title.
    is_title = any(":" in label or has_given_name(label) for label in labels)
    if is_title or (len(labels) == 1 and min(above.cells) <= min(columns)):
        return columns
    kept = {}
    group = ""
    for column in sorted({*columns, *above.cells}):
        group = above.cells.get(column, group)
        if column in columns and not is_about_adults(group):
            kept[column] = columns[column]
    return kept
