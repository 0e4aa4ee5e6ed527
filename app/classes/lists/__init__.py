"""A teacher's list of pupils, typed or exported, read into the names that a class keeps.

Bytes become rows (`text`, `workbook`), rows become entries (`table`), entries become pupils
(`order`), and pupils become short names (`shortening`).
"""

from collections.abc import Sequence

from app.classes.lists import headers, order, table, text
from app.classes.lists.rows import MOST_PUPILS, Sheet
from app.classes.lists.shortening import Pupil, shortest
from app.classes.lists.vocabulary import is_about_adults
from app.rooms.refusals import Reason, RefusalError, require

__all__ = ["LARGEST_FILE", "MOST_PUPILS", "from_file", "from_text"]

LARGEST_FILE = 1024 * 1024

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_OTHER_FORMATS = {_OLD_OFFICE: "XLS, DOC", b"%PDF": "PDF", b"{\\rtf": "RTF"}


def from_text(typed: str, taken: Sequence[str] = ()) -> list[str]:
    """The names to add to a class that has `taken` already, in the list's order."""
    require(len(typed) <= LARGEST_FILE, Reason.LIST_TOO_LARGE)
    rows = text.rows_of(typed, is_typed=True)
    return _names(order.pupils(table.entries(rows, is_typed=True)), taken)


def from_file(data: bytes, taken: Sequence[str] = ()) -> list[str]:
    """As `from_text`, for a CSV or an XLSX. The content tells which it is."""
    require(len(data) <= LARGEST_FILE, Reason.LIST_TOO_LARGE)
    require(not (data.startswith(_OLD_OFFICE) and _ENCRYPTED in data), Reason.LIST_LOCKED)
    for start, name in _OTHER_FORMATS.items():
        require(not data.startswith(start), Reason.LIST_FORMAT, name)
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        # openpyxl costs megabytes, and most servers never meet a workbook.
        from app.classes.lists import workbook

        return _names(_pupils_among(workbook.sheets(data)), taken)
    rows = text.rows_of(text.decoded(data), is_typed=False)
    return _names(order.pupils(table.entries(rows, is_typed=False)), taken)


def _pupils_among(sheets: Sequence[Sheet]) -> list[Pupil]:
    """Other sheets may hold notes, parents or the same pupils again, but no second class."""
    sheets = [each for each in sheets if not is_about_adults(each.title)] or sheets
    sheets = [each for each in sheets if headers.find(each.rows)] or sheets
    found: dict[str, list[Pupil]] = {}
    without_names = Reason.LIST_EMPTY
    for sheet in sheets:
        try:
            found[sheet.title] = order.pupils(table.entries(sheet.rows, is_typed=False))
        except RefusalError as refusal:
            if refusal.reason is Reason.LIST_NO_COLUMN:
                without_names = refusal.reason
            elif refusal.reason is not Reason.LIST_EMPTY:
                raise
    require(found, without_names)
    fullest = max(found.values(), key=len)
    everybody = {(pupil.given, pupil.surname) for pupil in fullest}
    agree = all((each.given, each.surname) in everybody for one in found.values() for each in one)
    require(agree, Reason.LIST_WHICH_SHEET, ", ".join(found))
    return fullest


def _names(pupils: Sequence[Pupil], taken: Sequence[str]) -> list[str]:
    require(len(pupils) + len(taken) <= MOST_PUPILS, Reason.LIST_TOO_MANY, str(MOST_PUPILS))
    return shortest(pupils, taken)
