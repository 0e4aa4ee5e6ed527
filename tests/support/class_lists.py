"""One invented class, and the files that a school would make of it."""

import csv
from html import escape
from io import BytesIO, StringIO
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

import xlwt
from openpyxl import Workbook

from app.classes.lists import proposal
from app.classes.lists import rows as list_rows
from app.rooms.refusals import RefusalError
from app.web.school import workbooks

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


class Reading(NamedTuple):
    ticked: list[str]
    is_plain: bool
    notes: list[str]


def read(given, present=()):
    """What we propose for pasted text or a file's bytes; or the refusal, as one string."""
    try:
        if isinstance(given, str):
            sources = list_rows.of_text(given), []
        elif workbooks.is_workbook(given):
            sources = [], workbooks.read(given)
        else:
            sources = [], [("file", list_rows.of_file(given))]
        draft, is_plain = proposal.draft_of(*sources, present)
        entries = proposal.entries(draft)
    except RefusalError as refusal:
        return f"{refusal.reason.name.removeprefix('LIST_')} {refusal.detail}".strip()
    ticked = [each.name for each in entries if each.ticked]
    return Reading(ticked, is_plain, [each.note for each in entries if each.note])


def as_ods(rows, repeated=(1, 1)):
    """`repeated` is how often each row, and each cell in it, says that it is there."""
    cell = (
        f'<table:table-cell table:number-columns-repeated="{repeated[1]}"'
        ' office:value-type="string"><text:p>%s</text:p></table:table-cell>'
    )
    row = f'<table:table-row table:number-rows-repeated="{repeated[0]}">%s</table:table-row>'
    body = "".join(row % "".join(cell % escape(each) for each in line) for line in rows)
    content = (
        "<office:document-content><office:body><office:spreadsheet>"
        f'<table:table table:name="Třída">{body}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    return zipped(
        {
            "mimetype": b"application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": b"<manifest:manifest/>",
            "content.xml": content.encode(),
        }
    )


def as_html(rows, encoding="utf-8"):
    lines = ("".join(f"<TD class=x><b>{escape(each)}</b>&nbsp;</TD>" for each in r) for r in rows)
    body = "\n".join(f"<TR>{line}</TR>" for line in lines)
    return f"<html><style>td {{}}</style><body><table>{body}</table>Konec</html>".encode(encoding)


def as_xls(rows):
    book, out = xlwt.Workbook(), BytesIO()
    sheet = book.add_sheet("Třída")
    for down, row in enumerate(rows):
        for across, cell in enumerate(row):
            sheet.write(down, across, cell)
    book.save(out)
    return out.getvalue()
