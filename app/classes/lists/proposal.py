"""The names that a list would give, for the teacher to confirm."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from itertools import islice
from statistics import mode
from typing import Annotated

import regex
from msgspec import Meta, Struct
from msgspec.structs import replace

from app.classes.document import MOST_PUPILS
from app.classes.lists import columns
from app.classes.lists.columns import WITH_FIRST_NAME, Role, Sheet, plain, words
from app.classes.lists.rows import MOST_ROWS, Rows, require_small
from app.rooms import names
from app.rooms.refusals import Reason, require

_LETTER = regex.compile(r"(?i)ch|\X")
_CAPTION = regex.compile(
    r"(?:seznam|zoznam|trida|trieda|class|skupina|zs|celkem|spolu|total|pocet|soucet|prumer"
    r"|priemer|average|median|mgr|tridni|triedn[ay]|ucitel(?:ka|e|ia)?|teachers?|vytisteno)\b"
)
_ADULT = regex.compile(r"(?:\w+ )?(?:ucitel|asistent|vychovatel|reditel|riaditel|teacher)(?:ka)?")
# What is left of a letter that was saved in another code page, such as the š in "Tomáą".
_GARBLED = regex.compile(r"[?\ufffdą©®»ĂĹÃÅ]|Ä[^\p{L}]|Ä[ŤŚŹŽ]")


class Note(StrEnum):
    HERE = auto()
    TWICE = auto()
    NO_PUPIL = auto()
    NO_NAME = auto()
    CHECK = auto()
    GARBLED = auto()


class Entry(Struct):
    """A place in the list where a pupil may stand."""

    id: str
    first: str
    surname: str
    note: Note | None
    ticked: bool
    name: str = ""


class Draft(Struct, frozen=True):
    """All that the preview shows. It travels in the form, so the server keeps none of it."""

    sheets: list[Sheet]
    present: list[Annotated[str, Meta(max_length=240)]]
    """Those who were in the class when the list was read."""


def draft_of(
    pasted: Rows, file: Sequence[tuple[str, Rows]], present: Sequence[str]
) -> tuple[Draft, bool]:
    """Our proposal, and whether the list can be read in only that way."""
    require_small([pasted, *(rows for _title, rows in file)])
    of_file = [columns.propose(title, rows) for title, rows in file if rows]
    read = [columns.propose("", pasted), *of_file] if pasted else of_file
    require(read, Reason.LIST_EMPTY)
    # A workbook's other sheets tend to hold other classes, or parents.
    main = min((sheet for sheet, _ in of_file), key=lambda each: each.header is None, default=None)
    sheets = [replace(sheet, used=sheet is main or not sheet.title) for sheet, _ in read]
    draft = Draft(sheets, list(present))
    found = entries(draft)
    here = [each for each in found if each.note is Note.HERE]
    # Jan Nosek is the class's "Jan N." in its updated list, but may be another boy in a short one.
    is_same_class = len(here) == len(present) or not any(each.surname for each in here)
    is_clear = all(each.note in (None, Note.HERE) for each in found)
    return draft, len(read) == 1 and read[0][1] and is_clear and is_same_class


def entries(draft: Draft) -> list[Entry]:
    used = ((at, sheet) for at, sheet in enumerate(draft.sheets) if sheet.used)
    every = (entry for at, sheet in used for entry in _entries_of(at, sheet))
    found = list(islice(every, MOST_ROWS + 1))
    require(len(found) <= MOST_ROWS and len(draft.present) <= MOST_PUPILS, Reason.LIST_TOO_LARGE)
    pupils: dict[tuple[str, str], Entry] = {}
    for entry in (each for each in found if each.ticked):
        if (
            pupils.setdefault((names.key(entry.first), names.key(entry.surname)), entry)
            is not entry
        ):
            entry.note, entry.ticked = Note.TWICE, False
    unlisted = []
    # "Jan N." looks for his row before "Jan" can take it.
    for name in sorted(draft.present, key=len, reverse=True):
        fitting = [each for each in pupils.values() if each.ticked and _is_called(each, name)]
        for namesake in fitting[1:]:
            namesake.note = Note.CHECK
        if fitting:
            fitting[0].note, fitting[0].ticked, fitting[0].name = Note.HERE, False, name
        else:
            first, _, surname = names.key(name).partition(" ")
            unlisted.append((first, surname))
    spelt = {each: _LETTER.findall(each[1]) for each in (*pupils, *unlisted)}
    for entry in found:
        mine = names.key(entry.first), names.key(entry.surname)
        rivals = [letters for each, letters in spelt.items() if each[0] == mine[0] and each != mine]
        entry.name = entry.name or _told_apart(entry, rivals)
    return found


def _entries_of(number: int, sheet: Sheet) -> Iterator[Entry]:
    surnames = sheet.having(Role.SURNAME)
    beside = dict(zip(sheet.having(Role.FIRST), surnames, strict=False))
    holders = sheet.having(*WITH_FIRST_NAME)
    header = -1 if sheet.header is None else sheet.header
    body = sheet.rows[header + 1 :]
    usual = {at: mode([len(words(row[at])) for row in body if row[at]] or [0]) for at in holders}
    for at, row in enumerate(sheet.rows):
        is_title = at < header and row.count("") > sheet.rows[header].count("")
        if at == header or is_title or not any(map(words, row)):
            continue
        is_adult = any(_ADULT.fullmatch(plain(cell)) for cell in row)
        for column in holders:
            surname = row[beside[column]] if column in beside else None
            entry = _entry(f"{number}-{at}-{column}", sheet.roles[column], row[column], surname)
            if surname is None and len(words(row[column])) != usual[column]:
                entry.note = entry.note or Note.CHECK
            labels = (row[column], surname or "", next(filter(None, row)))
            is_caption = any(_CAPTION.match(plain(each)) or each[:1] == "#" for each in labels)
            if at < header or is_adult or is_caption or columns.is_label(row[column]):
                entry.note, entry.ticked = Note.NO_PUPIL, False
            if entry.first or surname or len(holders) == 1:
                yield entry


def _entry(id_: str, role: Role, cell: str, surname: str | None) -> Entry:
    """`surname` is None if no column holds it."""
    found = words(cell)
    if role is Role.SURNAME_FIRST:
        found[:2] = reversed(found[:2])
    first, second, *_ = *found, "", ""
    is_sure = len(found) <= (1 if role is Role.FIRST else 2) and surname != ""
    if role is Role.FIRST:
        # Anna Marie has two first names, and Eliška ADHD has one.
        cases = (str.istitle, str.isupper, str.islower)
        if len(found) == 2 and any(case(first) and case(second) for case in cases):
            first, is_sure = f"{first} {second}", second.istitle() and bool(surname)
        second = " ".join(words(surname or "")[:1])
    note = None if is_sure else Note.CHECK
    if not first or _GARBLED.search(first):
        note = Note.GARBLED if first else Note.NO_NAME
    return Entry(id_, _capitalised(first), _capitalised(second), note, ticked=bool(first))


def _capitalised(name: str) -> str:
    return name.title() if regex.fullmatch(r"[\p{Lu} -]+|[\p{Ll} -]+", name) else name


def _is_called(entry: Entry, name: str) -> bool:
    """Whether the class may know this pupil by that name."""
    whole, kept = names.key(f"{entry.first} {entry.surname}"), names.key(name)
    is_start = kept.endswith(".") and " " in kept and whole.startswith(kept[:-1])
    return is_start or kept in (whole, names.key(entry.first))


def _told_apart(entry: Entry, rivals: Sequence[list[str]]) -> str:
    """The first name, with no more of the surname than differs from the letters of its rivals."""
    if not rivals:
        return entry.first
    letters = _LETTER.findall(entry.surname)

    def differs(count: int) -> bool:
        start = _LETTER.findall(names.key("".join(letters[:count])))
        return all(each[:count] != start for each in rivals)

    # A full stop in place of the last letter would save nothing.
    too_long = len(letters) - 1
    if (count := bisect_left(range(too_long), True, lo=1, key=differs)) < too_long:
        return f"{entry.first} {''.join(letters[:count])}."
    return f"{entry.first} {entry.surname}".strip()


def checked(typed: str, taken: Sequence[str]) -> str:
    """The name as the class will keep it, beside those that it has."""
    name = names.tidy(typed)
    require(name, Reason.LIST_NO_NAME)
    require(not any(names.same(name, other) for other in taken), Reason.LIST_NAMESAKES, name)
    require(len(taken) < MOST_PUPILS, Reason.LIST_TOO_MANY, str(MOST_PUPILS))
    return name
