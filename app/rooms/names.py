"""Names as people type them."""

import unicodedata

from app.rooms.refusals import Reason, require

LONGEST_NAME = 24
LONGEST_HOUSE_NAME = 40
# These would turn the rest of a sentence round. Joiners stay: emoji and some scripts need them.
_DIRECTION_MARKS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A), 0x200B, 0xFEFF])


def tidy(typed: str, longest: int = LONGEST_NAME) -> str:
    """Trims spaces and composes accents. Anything printable is a name."""
    name = unicodedata.normalize("NFC", " ".join(typed.translate(_DIRECTION_MARKS).split()))
    require(len(name) <= longest, Reason.NAME_TOO_LONG, str(longest))
    require(all(unicodedata.category(c) not in ("Cc", "Cs") for c in name), Reason.NAME_UNREADABLE)
    return name


def tidy_house(typed: str) -> str:
    return tidy(typed, LONGEST_HOUSE_NAME)


def same(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()
