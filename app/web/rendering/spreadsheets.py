"""CSV, as each language's Excel expects it."""

import csv
from collections.abc import Mapping
from io import StringIO

from babel.numbers import get_decimal_symbol

from app.learning import questions
from app.learning.record import Record
from app.web.rendering.languages import translations


def of_sums(records: Mapping[str, Record], language: str) -> bytes:
    """By name: a row for each child and question met. The English file is also the one for
    programs: its `question` is in ASCII, and a parent's words for it come last."""
    # Where a comma is the decimal mark, Excel splits at semicolons. It takes a file for UTF-8 only
    # by its byte order mark, which the English file goes without.
    delimiter = ";" if get_decimal_symbol(language) == "," else ","
    encoding = "utf-8" if language == "en" else "utf-8-sig"
    text = StringIO()
    plain = csv.writer(text, delimiter=delimiter)
    quoting = csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    plain.writerow(_heading(language))
    for name, record in records.items():
        # An Excel of another language splits at the other separator, and a formula may follow it.
        writer = quoting if "," in name or ";" in name else plain
        for question, tally in sorted(record.sums.items()):
            words, counts = _in_words(question, language), (tally.asked, tally.right, tally.helped)
            cells = (question, *counts, words) if language == "en" else (words, *counts)
            writer.writerow((_as_text(name), *cells))
    return text.getvalue().encode(encoding)


def _heading(language: str) -> tuple[str, ...]:
    pgettext = translations(language).pgettext
    return (
        pgettext("column", "name"),
        pgettext("column", "question"),
        pgettext("column", "asked"),
        pgettext("column", "right"),
        pgettext("column", "helped"),
        *(["wording"] if language == "en" else []),
    )


def _in_words(text: str, language: str) -> str:
    question, words = questions.named(text), translations(language)
    if question.kind == "dots":
        return words.gettext("Counting dots: %(count)d") % {"count": question.answer}
    signs = {
        "-": "\N{MINUS SIGN}",
        "*": words.pgettext("times sign", "×"),
        "/": words.pgettext("division sign", "÷"),
    }
    return " ".join(signs.get(part, part) for part in question.parts)


def _as_text(cell: str) -> str:
    """Quotes a cell that a spreadsheet would take for the start of a formula."""
    return f"'{cell}" if cell.startswith(tuple("=+-@＝＋－＠")) else cell
