"""The names and ids that a file's people get in their new house."""

import unicodedata
from collections.abc import Sequence, Set
from itertools import accumulate, count

from app.houses.file.shapes import agrees
from app.rooms import names
from app.rooms.refusals import RefusalError

_HIGHEST_ID = 2**30


def name(text: str, part: str, longest: int = names.LONGEST_NAME) -> str:
    try:
        return names.tidy(text, longest)
    except RefusalError:
        # Any short text without control characters could be a name when the file was made.
        agrees(len(text) <= longest, part)
        printable = all(unicodedata.category(c) not in ("Cc", "Cs") for c in text)
        agrees(printable, part)
        return ""


def told_apart(given: Sequence[str]) -> list[str]:
    """The elves' names. One that only looks like an earlier one gets a number."""
    tidied = [name(text, "elves") for text in given]
    spelt = [text.casefold() for text in given if text]
    agrees(len(set(spelt)) == len(spelt), "elves")
    for index, each in enumerate(tidied):
        if each and _is_among(each, tidied[:index]):
            beginnings = accumulate(names.characters(each), initial="")
            stem = [b for b in beginnings if len(b) <= names.LONGEST_NAME - len(" 12")][-1]
            numbered = (names.tidy(f"{stem} {number}") for number in count(2))
            tidied[index] = next(new for new in numbered if not _is_among(new, tidied))
    return tidied


def new_ids(given: Set[int]) -> dict[int, int]:
    """Maps the file's ids to the house's. They stay the same, unless one is absurdly high."""
    if max(given, default=0) <= _HIGHEST_ID:
        return {each: each for each in given}
    return {each: new for new, each in enumerate(sorted(given), 1)}


def _is_among(one: str, others: Sequence[str]) -> bool:
    return any(names.same(one, other) for other in others)
