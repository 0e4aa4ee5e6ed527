"""A teacher gives her school system's export, saved in any of the ways that schools do."""

import csv
import subprocess
import sys
from datetime import date
from unicodedata import normalize

import pytest

from app.classes import lists
from tests.support.class_lists import (
    EXPORT,
    KEPT,
    SHEET,
    as_csv,
    as_text,
    as_xlsx,
    outcome,
    parts_of,
    table,
    zipped,
)

HEADER, *BODY = EXPORT
PLAIN = table("Jméno|Příjmení", "{g}", "{s}")
TABLES = {
    "export": EXPORT,
    "given first": PLAIN,
    "headers swapped": table("Jméno|Příjmení", "{s}", "{g}"),
    "capitals": table("PŘÍJMENÍ|JMÉNO", "{S}", "{G}"),
    "no accents": table("prijmeni_zaka|jmeno_zaka", "{s}", "{g}"),
    "marked": table("Příjmení:|Jméno *|Jméno (matka)", "{s}", "{g}", "Jitka"),
    "slovak": table("P. č.|Priezvisko|Meno|Rodné priezvisko", "{n}.", "{s}", "{g}", "Tichá"),
    "english": table("LastName|FirstName|Parent's name", "{s}", "{g}", "Jitka {s}"),
    "surname and name": table("Příjmení a jméno", "{s} {g}"),
    "name and surname": table("Jméno a příjmení|Třída", "{g} {s}", "1.A"),
    "header that lies": table("Jméno a příjmení", "{s} {g}"),
    "comma inside": table("Příjmení, jméno|Bydliště", "{s}, {g}", "Dlouhá {n}, Praha"),
    "pupil": table("Zákonný zástupce|Žák", "Jitka {s}", "{s}, {g}"),
    "whole under name": table("Jméno|Učitel", "{s} {g}", "Věra Tichá"),
    "whole under surname": table("Příjmení|Třída", "{s} {g}", "1.A"),
    "whole and parts": table("Celé jméno|Jméno|Příjmení", "{s} {g}", "{g}", "{s}"),
    "pupil is a number": table("Žák|Jméno", "{n}", "{g} {s}"),
    "merged header": table("Příjmení a jméno||Třída", "{s}", "{g}", "1.A"),
    "two-row header": [
        ["Matka", "", "Žák", ""],
        *table("Jméno|Příjmení|Jméno|Příjmení", "Jitka", "Tichá", "{g}", "{s}"),
    ],
    "parent in a lower header": [
        ["Žák", "Zákonný zástupce", ""],
        *table("|Jméno a příjmení|Telefon", "{s} {g}", "Jitka {s}", "{n}"),
    ],
    "teacher in the title": [["Třídní učitelka", "Věra Tichá"], *PLAIN],
    "units": [HEADER, ["", "", "", "(10 číslic)"], *BODY],
    "rules": [HEADER, ["---"] * 6, *BODY[:5], ["  "], ["====="] * 6, *BODY[5:]],
    "odd values": table("Jméno|Příjmení|Známka|Stav", "{g}", "**{s}**", "#DIV/0!", "NaN"),
    "no header": table("", "{n}", "{s}", "{g}", "Praha"),
    "no header, two columns": table("", "{s}", "{g}"),
    "no header, one column": table("", "{s} {g}"),
    "unknown header": table("Nr|Nachname|Vorname", "{n}", "{s}", "{g}"),
    "padded": table(" Jméno |\xa0Příjmení", " {g}\xa0", "{s}\u200b "),
    "decomposed": [[normalize("NFD", cell) for cell in row] for row in EXPORT],
    "indented": [["", "", *row, "", ""] for row in EXPORT],
    "header again": [HEADER, *BODY[:5], ["Strana 1"], HEADER, *BODY[5:]],
    "groups": [PLAIN[0], ["Skupina A"], *PLAIN[1:6], ["Skupina B"], *PLAIN[6:]],
    "teachers below": [*PLAIN, [], ["Učitelé"], ["Věra", "Tichá"]],
    "empty numbered rows": [*EXPORT, ["13"], ["14"]],
    "note of two lines": table("Poznámka|Jméno|Příjmení", "a;b\nc", "{g}", "{s}"),
}
SURROUNDINGS = {
    "bare": lambda rows: rows,
    "title": lambda rows: [["ZŠ Jana Palacha, Praha"], ["Žáci"], ["Třída:", "1.A"], [], *rows],
    "empty rows": lambda rows: [line for row in rows for line in ([], row, ["", ""])],
    "footer": lambda rows: [
        *rows,
        ["Celkem", "12"],
        [],
        ["Třídní učitelka:", "Věra Tichá"],
        ["Zpracováno systémem Bakaláři"],
        ["Údaje jsou důvěrné"],
    ],
}


def read(data):
    return outcome(lists.from_file, data)


@pytest.mark.parametrize("around", SURROUNDINGS)
@pytest.mark.parametrize("layout", TABLES)
def test_every_layout_gives_the_same_class(layout, around):
    rows = SURROUNDINGS[around](TABLES[layout])
    found = {separator: read(as_csv(rows, separator)) for separator in ";,\t"}
    found["xlsx"] = read(as_xlsx(rows))
    assert found == dict.fromkeys(found, KEPT)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1250", "iso8859-2"]
)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_every_encoding_gives_the_same_class(encoding, end):
    assert read(as_csv(EXPORT, ";", encoding, lineterminator=end)) == KEPT


@pytest.mark.parametrize(
    "data",
    [
        as_csv(EXPORT, quoting=csv.QUOTE_ALL),
        as_csv(EXPORT, "|"),
        as_csv(EXPORT, ",").replace(b",", b", "),
        as_csv(EXPORT).replace(b"Jitka", b'"Jitka', 1),
        as_csv(EXPORT).rstrip(),
        as_csv(EXPORT) + b"\x1a",
        as_csv(EXPORT) + b";;;;;\r\n" * 65_000,
        b"```\n" + as_csv(table("Žák", "{s} {g} ✅")) + b"```\n=====",
        as_csv(EXPORT).replace(b"\r\n", b"\n", 4),
        b"sep=;\r\n" + as_csv(EXPORT),
        b"# made by hand\n" + as_csv(PLAIN) + b"# that is all\n",
    ],
    ids=range(11),
)
def test_every_dialect_gives_the_same_class(data):
    assert read(data) == KEPT


@pytest.mark.parametrize("header", ["Žák|Třída", ""])
@pytest.mark.parametrize("stranger", ["Bîtä Maë", "Сиго Пези", "Page Yuki", "Otčenášek Zbyslav"])
def test_a_name_that_we_do_not_know_is_not_taken_for_a_title_or_footer(header, stranger):
    rows = table(header, "{s} {g}", "1.A")
    rows.insert(bool(header), [stranger, "1.A"])
    rows += [["Abe Ren", "1.A"], ["Diop Awa"]]
    assert read(as_csv(rows)) == read(as_xlsx(rows)) == [stranger.split()[1], *KEPT, "Ren", "Awa"]


def test_a_workbook_may_hold_more_than_the_list():
    def dress(book):
        sheet = book["Třída"]
        sheet["H2"], sheet["I2"], sheet["J2"] = date(2019, 3, 12), "=A2*2", True
        sheet.merge_cells("A20:F20")
        sheet.row_dimensions[3].hidden = True
        for row in sheet["A21:Z1000"]:
            for cell in row:
                cell.number_format = "@"
        book["Loni"].sheet_state = "hidden"
        book.move_sheet("Úvod", -1)

    others = {
        "Úvod": [["Vážení rodiče"], ["Věra Tichá"]],
        "Rodiče": [PLAIN[0], ["Jitka", "Malá"]],
        "Obědy": PLAIN[:4],
        "Loni": [PLAIN[0], ["Eva", "Malá"]],
        "List3": [],
    }
    assert read(as_xlsx(EXPORT, dress, **others)) == KEPT


def test_a_workbook_may_be_wrong_about_its_size_and_styles():
    parts = parts_of(as_xlsx(EXPORT))
    for size in (b"A1", b"A1:XFD1048576"):
        sheet = parts[SHEET].replace(b"A1:F13", size)
        assert sheet != parts[SHEET]
        assert read(zipped({**parts, SHEET: sheet, "xl/styles.xml": b"<odd"})) == KEPT


OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500)
REFUSED = [
    ("EMPTY", b""),
    ("EMPTY", as_csv([HEADER])),
    ("EMPTY", as_xlsx([])),
    ("TOO_LARGE", b" " * (lists.LARGEST_FILE + 1)),
    ("TOO_MANY 40", as_csv([HEADER, *BODY * 4])),
    ("TOO_MANY 40", as_xlsx([HEADER, *BODY * 50])),
    ("NO_COLUMN", as_csv(table("Příjmení|Třída", "{s}", "1.A"))),
    ("NO_COLUMN", as_csv(table("", "{s}"))),
    ("NO_COLUMN", as_csv(table("Příjmení|Jméno matky", "{s}", "Jitka"))),
    ("NO_COLUMN", as_xlsx([["Zboží", "Cena"], ["Křída", 12], ["Houba", 30]])),
    ("WHICH_COLUMN A, C", as_csv(table("Jméno|Příjmení|Jméno", "{g}", "{s}", "Jitka"))),
    ("WHICH_COLUMN A, B", as_csv(table("Žák|Jméno", "{s} {g}", "Jitka {s}"))),
    ("WHICH_SHEET Třída, B", as_xlsx(PLAIN, B=[PLAIN[0], ["Eva", "Malá"]])),
    ("NO_FIRST_NAME 14", as_csv([*PLAIN, ["Menšíková", "Elvíra"]])),
    ("NO_FIRST_NAME 14", as_csv([*PLAIN, ["", "Kubr"]])),
    ("NO_FIRST_NAME 4", as_xlsx([*PLAIN[:2], [], ["", "Malá"], *PLAIN[2:]])),
    ("NO_FIRST_NAME 2", as_csv(table("Jméno", "{s}"))),
    ("NOT_A_NAME 14", as_xlsx([*PLAIN, ["#REF!", "#REF!"]])),
    ("DAMAGED", as_csv(PLAIN).replace(b"Jan", b"J\0an")),
    ("NAMESAKES Šimon Beneš", as_csv([*PLAIN, PLAIN[1]])),
    ("ENCODING 3", as_text(PLAIN).encode("cp1252", "replace").decode("cp1252").encode()),
    ("ENCODING 1", as_csv(table("", "{g} {s}")).decode("cp1250", "replace").encode()),
    ("ENCODING 1", "Олександр Коваленко;1\nAnna Malá;2".encode("cp1251", "ignore")),
    ("FORMAT XLS, DOC", OLD_OFFICE),
    ("FORMAT PDF", b"%PDF-1.7\n"),
    ("FORMAT HTML, XML", b"<html><table><tr><td>Jan"),
    ("FORMAT ODS, ODT", zipped({"mimetype": b"", "content.xml": b"<a/>"})),
    ("FORMAT DOCX", zipped({"[Content_Types].xml": b"<a/>", "word/document.xml": b"<a/>"})),
    ("FORMAT ZIP", zipped({"1A.csv": as_csv(PLAIN)})),
    ("LOCKED", OLD_OFFICE + "EncryptedPackage".encode("utf-16-le")),
    ("DAMAGED", as_xlsx(PLAIN)[:-100]),
    ("DAMAGED", as_csv(PLAIN, encoding="utf-16")[:-1]),
    ("DAMAGED", b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"),
]


@pytest.mark.parametrize(("refusal", "data"), REFUSED, ids=[each for each, _ in REFUSED])
def test_a_file_is_refused_by_its_cause(refusal, data):
    assert read(data) == refusal


def test_a_server_that_reads_no_workbook_does_not_load_the_library():
    script = "import sys; from app.classes import lists; lists.from_file(b'Eva');"
    script += "print('openpyxl' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"
