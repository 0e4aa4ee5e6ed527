"""CSV, as each language's Excel expects it."""

import csv
from collections.abc import Mapping
from io import StringIO

from app.learning.record import Record

# Where a comma is the decimal mark, Excel splits at semicolons, and it takes a file for UTF-8 only
# by its byte order mark. The English file is also the one for programs.
_FORMS = {
    "cs": (";", "utf-8-sig", ("jméno", "příklad", "kolikrát", "napoprvé správně")),
    "en": (",", "utf-8", ("name", "question", "asked", "right")),
}


def of_sums(records: Mapping[str, Record], language: str) -> bytes:
    """By name: a row for each child and question met."""
    delimiter, encoding, heading = _FORMS[language]
    text = StringIO()
    writer = csv.writer(text, delimiter=delimiter)
    writer.writerow(heading)
    for name, record in records.items():
        for question, tally in sorted(record.sums.items()):
            writer.writerow((_as_text(name), question, tally.asked, tally.right))
    return text.getvalue().encode(encoding)


def _as_text(cell: str) -> str:
    """A spreadsheet would take these for the start of a formula."""
    return f"'{cell}" if cell.startswith(tuple("=+-@＝＋－＠")) else cell
