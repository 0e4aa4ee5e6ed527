"""First names, with no more of a surname than tells two pupils apart."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex

from app.classes.lists.evidence import SURE, likeness
from app.rooms import names
from app.rooms.refusals import Reason, RefusalError, require

_LETTER = regex.compile(r"ch|\X", regex.IGNORECASE)


class Pupil(NamedTuple):
    row: int
    given: str
    surname: str


def shortest(pupils: Sequence[Pupil], taken: Sequence[str]) -> list[str]:
    kept: list[str] = []
    for at, pupil in enumerate(pupils):
        others = (*pupils[:at], *pupils[at + 1 :])
        surnames = [each.surname for each in others if names.same(each.given, pupil.given)]
        name = _tidy(_apart(pupil, [*surnames, *_surnames_of(pupil.given, taken)]), pupil.row)
        is_free = not any(names.same(name, other) for other in (*kept, *taken))
        require(is_free, Reason.LIST_NAMESAKES, name)
        kept.append(name)
    return kept


def _surnames_of(given: str, taken: Sequence[str]) -> Iterator[str]:
    """As much as the class has kept of them. Anna Marie is no namesake of Anna."""
    count = len(given.split())
    for words in map(str.split, taken):
        start, rest = words[:count], words[count:]
        if names.same(" ".join(start), given) and not (rest and likeness(rest[0]) == SURE):
            yield " ".join(rest)


def _apart(pupil: Pupil, surnames: Sequence[str]) -> str:
    rivals = [_letters(surname) for surname in surnames]
    if not rivals:
        return pupil.given
    letters = _LETTER.findall(pupil.surname)
    # A full stop in place of the last letter would save nothing.
    for count in range(1, max(len(letters) - 1, min(len(letters), 2))):
        start = "".join(letters[:count])
        if " " in start and pupil.surname.endswith("."):
            break
        mine = _letters(start)
        if start[-1].isalpha() and all(mine != each[: len(mine)] for each in rivals):
            return f"{pupil.given} {start}."
    return f"{pupil.given} {pupil.surname}"


def _letters(surname: str) -> list[str]:
    return _LETTER.findall(names.key(surname))


def _tidy(name: str, row: int) -> str:
    try:
        tidied = names.tidy(name)
    except RefusalError as refusal:
        is_long = refusal.reason is Reason.NAME_TOO_LONG
        reason = Reason.LIST_NAME_TOO_LONG if is_long else Reason.LIST_NOT_A_NAME
        raise RefusalError(reason, str(row)) from None
    require(tidied, Reason.LIST_NOT_A_NAME, str(row))
    return tidied
