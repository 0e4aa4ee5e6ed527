"""A teacher's list of pupils, typed or exported, read into the names that a class keeps."""

from collections.abc import Sequence

from app.classes.lists.shortening import Pupil, shortest
from app.rooms.refusals import Reason, require

MOST_PUPILS = 40
LARGEST_FILE = 1024 * 1024


def from_text(typed: str, taken: Sequence[str] = ()) -> list[str]:
    require(len(typed) <= LARGEST_FILE, Reason.LIST_TOO_LARGE)
    lines = [line.split() for line in typed.replace(",", "\n").splitlines()]
    pupils = [Pupil(row, w[0], " ".join(w[1:])) for row, w in enumerate(lines, 1) if w]
    require(pupils, Reason.LIST_EMPTY)
    require(len(pupils) + len(taken) <= MOST_PUPILS, Reason.LIST_TOO_MANY, str(MOST_PUPILS))
    return shortest(pupils, taken)


def from_file(data: bytes, taken: Sequence[str] = ()) -> list[str]:
    require(len(data) <= LARGEST_FILE, Reason.LIST_TOO_LARGE)
    require(not data.startswith(b"PK"), Reason.LIST_FORMAT, "ZIP")
    return from_text(data.decode("utf-8-sig", "replace"), taken)
