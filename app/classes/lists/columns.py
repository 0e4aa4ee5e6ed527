"""What each column of a list holds. We propose it, and the teacher has the last word."""

from collections.abc import Sequence
from enum import StrEnum, auto
from unicodedata import normalize

import regex
from msgspec import Struct

from app.classes.lists.rows import LONGEST_CELL, Rows


class Role(StrEnum):
    NOTHING = auto()
    FIRST = auto()
    SURNAME = auto()
    FIRST_SURNAME = auto()
    SURNAME_FIRST = auto()


WITH_FIRST_NAME = (Role.FIRST, Role.FIRST_SURNAME, Role.SURNAME_FIRST)
_FIRST = r"(?:(?:krestn[ie]|first|given) ?)?(?:j?men[oa]|names?)"
_SURNAME = r"(?:prijmeni|priezvisko|surname|(?:last|family) ?name)"
_OF_A_PUPIL = "(?: zaka| ziaka| ditete| dietata| studenta)?"
_HEADINGS = {
    Role.FIRST: regex.compile(_FIRST + _OF_A_PUPIL),
    Role.SURNAME: regex.compile(_SURNAME + _OF_A_PUPIL),
    Role.FIRST_SURNAME: regex.compile(f"{_FIRST} (?:a |and )?{_SURNAME}{_OF_A_PUPIL}"),
    Role.SURNAME_FIRST: regex.compile(f"{_SURNAME} (?:a |and )?{_FIRST}{_OF_A_PUPIL}"),
}
# These do not say which word is the first name, and Žák is also a surname.
_CHILDREN = regex.compile(
    r"zi?ak|zi?aci|dite|deti|pupils?|students?|cele j?meno|full name|chlapci|divky|dievcata"
)
_SURNAME_ENDING = regex.compile(r"(?i)(?:ova|[áý])$")
_NUMBERING = regex.compile(r"^(?:\d+[.)]|\d+ |[-–•*] )\s*")
_MARK = regex.compile(r"\p{M}")
_WORD = regex.compile(r"\p{L}+")
_WRITING = regex.compile(r"[^\d\p{P}\s=]")


class Sheet(Struct, frozen=True):
    """What was pasted, a text file, or one sheet of a workbook."""

    title: str
    rows: Rows
    roles: list[Role]
    header: int | None = None
    used: bool = True

    def __post_init__(self) -> None:
        # A sheet also comes back from the preview's form.
        if {len(row) for row in self.rows} != {len(self.roles)}:
            raise ValueError("Each column needs a role")
        if any(len(cell) > LONGEST_CELL for row in self.rows for cell in row):
            raise ValueError("A cell is too long")
        if self.header not in (None, *range(len(self.rows))):
            raise ValueError("The header must be one of the rows")

    def having(self, *roles: Role) -> list[int]:
        return [column for column, role in enumerate(self.roles) if role in roles]


def propose(title: str, rows: Rows) -> tuple[Sheet, bool]:
    """The sheet, and whether its columns can be read in only this way."""
    labels = [[_heading(cell) for cell in row] for row in rows]
    headers = [at for at, row in enumerate(labels) if set(row) & set(WITH_FIRST_NAME)]
    if not headers:
        is_plain = all(len(words(" ".join(row))) < 2 for row in rows) and len(rows[0]) == 1
        return _without_header(title, rows), is_plain
    # A title such as "Name: 1. A" may stand above the header, which is fuller.
    header = min(headers, key=lambda at: rows[at].count(""))
    named = labels[header]
    columns = [[row[at] for row in rows[header + 1 :]] for at in range(len(named))]
    unnamed = [cells for cells, label in zip(columns, rows[header], strict=True) if not label]
    if Role.FIRST in named and Role.SURNAME in named:
        roles = [role if role in (Role.FIRST, Role.SURNAME) else Role.NOTHING for role in named]
    elif any(map(_holds_names, unnamed)):
        roles = _by_content(columns)
    else:
        roles = [_with_order(*each) for each in zip(columns, named, strict=True)]
    sheet = Sheet(title, rows, roles, header)
    first, *others = sheet.having(*WITH_FIRST_NAME)
    word = int(roles[first] is Role.SURNAME_FIRST)
    is_plain = not (
        others
        or roles[first] is not named[first]
        or any(_ends_as_surname("".join(words(cell)[word : word + 1])) for cell in columns[first])
        or any(words(cell) for cells in unnamed for cell in cells)
        or {"role", "rola"} & set(map(plain, rows[header]))
    )
    return sheet, is_plain


def is_label(cell: str) -> bool:
    return _heading(cell) is not Role.NOTHING or bool(_CHILDREN.fullmatch(plain(cell)))


def _heading(cell: str) -> Role:
    label = plain(cell)
    return next((role for role, form in _HEADINGS.items() if form.fullmatch(label)), Role.NOTHING)


def plain(cell: str) -> str:
    """The words of a cell, without accents, capitals or punctuation."""
    bare = _MARK.sub("", normalize("NFD", cell.lower()))
    return " ".join(_WORD.findall(bare))


def words(cell: str) -> list[str]:
    """The words of a cell, without its numbering. A number, a date or a ruled line has none."""
    if not _WRITING.search(cell):
        return []
    return _NUMBERING.sub("", cell).replace(",", " ").split()


def _without_header(title: str, rows: Rows) -> Sheet:
    if len(rows) == 1 and len(rows[0]) > 2:
        # "Anna, Eva, Jan"
        rows = [[cell] for cell in rows[0]]
    columns = list(zip(*rows, strict=True))
    roles = _by_content(columns)
    whole = [
        at for at, role in enumerate(roles) if role in (Role.FIRST_SURNAME, Role.SURNAME_FIRST)
    ]
    if labelled := [at for at in whole if any(map(is_label, columns[at]))]:
        roles = [role if at in labelled else Role.NOTHING for at, role in enumerate(roles)]
    return Sheet(title, rows, roles)


def _by_content(columns: Sequence[Sequence[str]]) -> list[Role]:
    """Without a header: first names beside surnames, or else pupils in each column of names."""
    roles = [Role.NOTHING] * len(columns)
    found = [at for at, cells in enumerate(columns) if _holds_names(cells)] or [0]
    for at in found:
        roles[at] = _with_order(columns[at], Role.FIRST)
    single = [at for at in found if _is_mostly_single(columns[at])]
    surnames = max(single, key=lambda at: sum(map(_ends_as_surname, columns[at])), default=0)
    if len(single) > 1 and any(map(_ends_as_surname, columns[surnames])):
        first = min(set(single) - {surnames}, key=lambda at: (abs(at - surnames), at))
        chosen = {first: Role.FIRST, surnames: Role.SURNAME}
        return [chosen.get(at, Role.NOTHING) for at in range(len(columns))]
    return roles


def _with_order(cells: Sequence[str], named: Role) -> Role:
    """Schools write the surname first whatever the header says, and its ending gives it away."""
    longer = [each for each in map(words, cells) if len(each) > 1]
    if named not in WITH_FIRST_NAME or _is_mostly_single(cells):
        return Role.FIRST_SURNAME if named is Role.FIRST and longer else named
    before, after = (sum(_ends_as_surname(each[at]) for each in longer) for at in (0, 1))
    is_turned = named is Role.SURNAME_FIRST if before == after else before > after
    return Role.SURNAME_FIRST if is_turned else Role.FIRST_SURNAME


def _is_mostly_single(cells: Sequence[str]) -> bool:
    """A column of first names may hold an Anna Marie."""
    longer = sum(len(words(cell)) > 1 for cell in cells)
    return not longer or longer * 2 < sum(map(bool, cells))


def _holds_names(cells: Sequence[str]) -> bool:
    """Unlike a class, a town or a rare note, a name differs from row to row."""
    different = {cell for cell in cells if regex.match(r"\p{L}{2}", " ".join(words(cell)))}
    return len(different) * 2 > len(cells)


def _ends_as_surname(word: str) -> bool:
    return bool(_SURNAME_ENDING.search(word))
