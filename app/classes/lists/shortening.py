"""First names, with no more of a surname than tells two pupils apart."""

from collections.abc import Sequence
from typing import NamedTuple

import regex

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
        others = [f"{each.given} {each.surname}" for each in (*pupils[:at], *pupils[at + 1 :])]
        name = _tidy(_apart(pupil, [*others, *taken]), pupil.row)
        is_free = not any(names.same(name, other) for other in (*kept, *taken))
        require(is_free, Reason.LIST_NAMESAKES, name)
        kept.append(name)
    return kept


def _apart(pupil: Pupil, others: Sequence[str]) -> str:
    given = f"{names.key(pupil.given)} "
    keys = [f"{names.key(other)} " for other in others]
    rivals = [_letters(key.removeprefix(given)) for key in keys if key.startswith(given)]
    if not rivals:
        return pupil.given
    letters = _LETTER.findall(pupil.surname)
    # A full stop in place of the last letter would save nothing.
    for count in range(1, max(len(letters) - 1, min(len(letters), 2))):
        start = "".join(letters[:count])
        if start[-1] not in " -'’." and all(_letters(start) != each[:count] for each in rivals):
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
