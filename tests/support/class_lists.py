"""One invented class, and the files that a school would make of it."""

import csv
import re
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

from app.rooms.refusals import RefusalError

PUPILS = [
    ("Šimon", "Beneš"),
    ("Eliška", "Dvořáková"),
    ("Jan", "Chalupa"),
    ("Olena", "Kovalenko"),
    ("Zbyšek", "Kubr"),
    ("Anna Marie", "Malá"),
    ("Minh Anh", "Nguyen"),
    ("Jan", "Nosek"),
    ("Jan", "Novák"),
    ("Anna", "Nováková"),
    ("Petr", "Pavel"),
    ("Tomáš", "Žák"),
]
KEPT = [
    *("Šimon", "Eliška", "Jan Ch.", "Olena", "Zbyšek", "Anna Marie", "Minh Anh"),
    *("Jan Nos.", "Jan Nov.", "Anna", "Petr", "Tomáš"),
]
SHEET = "xl/worksheets/sheet1.xml"


def table(header, *cells):
    """`cells` are patterns for each pupil's row: {g}iven, {s}urname, {G}, {S} and {n}umber."""
    rows = [
        [cell.format(g=g, s=s, G=g.upper(), S=s.upper(), n=n) for cell in cells]
        for n, (g, s) in enumerate(PUPILS, 1)
    ]
    return [header.split("|"), *rows] if header else rows


EXPORT = table(
    "Č.|Příjmení|Jméno|Rodné číslo|Jméno matky|Třídní učitel",
    *("{n}", "{s}", "{g}", "1903{n:02}/0000", "Jitka {s}", "Mgr. Věra Tichá"),
)


def as_text(rows, separator=";", **dialect):
    out = StringIO()
    csv.writer(out, delimiter=separator, **dialect).writerows(rows)
    return out.getvalue()


def as_csv(rows, separator=";", encoding="utf-8", **dialect):
    return as_text(rows, separator, **dialect).encode(encoding)


def as_xlsx(rows, change=lambda book: None, **more_sheets):
    book = Workbook()
    book.active.title = "Třída"
    for title, lines in {"Třída": rows, **more_sheets}.items():
        sheet = book[title] if title in book else book.create_sheet(title)
        for line in lines:
            sheet.append(line)
    change(book)
    out = BytesIO()
    book.save(out)
    return out.getvalue()


def parts_of(workbook):
    with ZipFile(BytesIO(workbook)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts, method=ZIP_DEFLATED):
    out = BytesIO()
    with ZipFile(out, "w", method) as archive:
        for name, content in parts.items():
            # By `open`, a part gets a fixed date.
            with archive.open(name, "w") as part:
                part.write(content)
    return out.getvalue()


def with_shared_strings(parts):
    """As Excel keeps text. openpyxl writes it into the cells."""
    strings = []

    def share(cell):
        strings.append(b"<si>%s</si>" % cell[1])
        return b't="s"><v>%d</v>' % (len(strings) - 1)

    sheet = re.sub(rb't="inlineStr"><is>(.*?)</is>', share, parts[SHEET])
    assert strings
    kind = b"application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    entry = b'<Override PartName="/xl/sharedStrings.xml" ContentType="%s"/></Types>' % kind
    space = b"http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    return {
        **parts,
        SHEET: sheet,
        "xl/sharedStrings.xml": b'<sst xmlns="%s">%s</sst>' % (space, b"".join(strings)),
        "[Content_Types].xml": parts["[Content_Types].xml"].replace(b"</Types>", entry),
        # It holds the time of saving, and damage must fall on the same bytes in every run.
        "docProps/core.xml": b"<core/>",
    }


def outcome(read, *given):
    """The names, or the refusal as one string."""
    try:
        return read(*given)
    except RefusalError as refusal:
        return f"{refusal.reason.name.removeprefix('LIST_')} {refusal.detail}".strip()
