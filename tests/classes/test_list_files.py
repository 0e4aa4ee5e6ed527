"""A teacher gives her school system's export, saved in any of the ways that schools do."""

import csv
import sys
from datetime import date
from unicodedata import normalize

import pytest

from harness.server import ustolu
from tests.support.class_lists import (
    EXPORT,
    KEPT,
    SHEET,
    as_csv,
    as_html,
    as_xlsx,
    parts_of,
    read,
    table,
    zipped,
)
from tests.support.classroom import NAMES

HEADER, *BODY = EXPORT
PLAIN = table("Jméno|Příjmení", "{g}", "{s}")
# Where one cell holds the whole name, only one word of it is taken for the first name.
ONE_WORD = [
    *("Šimon", "Eliška", "Jan Ch.", "Olena", "Zbyšek", "Anna M.", "Minh"),
    *("Jan Nos.", "Jan Nov.", "Anna N.", "Petr", "Tomáš"),
]
PLAIN_TABLES = {
    "export": EXPORT,
    "given first": PLAIN,
    "no accents": table("prijmeni_zaka|jmeno_zaka", "{s}", "{g}"),
    "marked": table("Příjmení:|Jméno *|Jméno (matka)", "{s}", "{g}", "Jitka"),
    "slovak": table("P. č.|Priezvisko|Meno|Rodné priezvisko", "{n}.", "{s}", "{g}", "Tichá"),
    "english": table("LastName|FirstName|Parent's name", "{s}", "{g}", "Jitka {s}"),
    "whole and parts": table("Celé jméno|Jméno|Příjmení", "{s} {g}", "{g}", "{s}"),
    "padded": table(" Jméno |\xa0Příjmení", " {g}\xa0", "{s}\u200b "),
    "decomposed": [[normalize("NFD", cell) for cell in row] for row in EXPORT],
    "indented": [["", "", *row, "", ""] for row in EXPORT],
    "rules": [HEADER, ["---"] * 6, *BODY[:5], ["  "], ["====="] * 6, *BODY[5:]],
    "empty numbered rows": [*EXPORT, ["13"], ["14"]],
    "note of two lines": table("Poznámka|Jméno|Příjmení", "a;b\nc", "{g}", "{s}"),
}
OTHER_TABLES = {
    "capitals": (table("PŘÍJMENÍ|JMÉNO", "{S}", "{G}"), KEPT),
    "header again": ([HEADER, *BODY[:5], ["Strana 1"], HEADER, *BODY[5:]], KEPT),
    "groups": ([PLAIN[0], ["Skupina A"], *PLAIN[1:6], ["Skupina B"], *PLAIN[6:]], KEPT),
    "footer": ([*PLAIN, ["Celkem", "12"], ["Třídní učitelka:", "Věra Tichá"]], KEPT),
    "merged header": (table("Příjmení a jméno||Třída", "{s}", "{g}", "1.A"), KEPT),
    "no header": (table("", "{n}", "{s}", "{g}", "Praha"), KEPT),
    "no header, two columns": (table("", "{g}", "{s}"), KEPT),
    "no header, one column": (table("", "{s} {g}"), ONE_WORD),
    "header that lies": (table("Jméno a příjmení", "{s} {g}"), ONE_WORD),
    "comma inside": (table("Příjmení, jméno|Bydliště", "{s}, {g}", "Dlouhá {n}, Praha"), ONE_WORD),
    "whole under name": (table("Jméno|Učitel", "{s} {g}", "Věra Tichá"), ONE_WORD),
    "pupil": (table("Zákonný zástupce|Žák", "Jitka {s}", "{s} {g}"), ONE_WORD),
}
SURROUNDINGS = {
    "bare": lambda rows: rows,
    "title": lambda rows: [["ZŠ Jana Palacha, Praha"], ["Seznam žáků"], [], *rows],
    "empty rows": lambda rows: [line for row in rows for line in ([], row, ["", ""])],
}


@pytest.mark.parametrize("around", SURROUNDINGS)
@pytest.mark.parametrize("layout", PLAIN_TABLES)
def test_a_plain_table_can_be_read_in_one_way(layout, around):
    rows = SURROUNDINGS[around](PLAIN_TABLES[layout])
    for separator in ";,\t|":
        assert read(as_csv(rows, separator)) == (KEPT, True, [])


@pytest.mark.parametrize("around", SURROUNDINGS)
@pytest.mark.parametrize("layout", OTHER_TABLES)
def test_another_table_is_proposed_rightly_but_needs_her_eye(layout, around):
    rows, kept = OTHER_TABLES[layout]
    for separator in ";,\t":
        assert read(as_csv(SURROUNDINGS[around](rows), separator))[:2] == (kept, False)


@pytest.mark.parametrize(
    "lines",
    [
        "Jméno;Příjmení\nMalá;Eva",
        "Jméno;Příjmení\nEva;Malá\n;Kubr",
        "Jméno;Příjmení\nEliška ADHD;Malá",
        "Jméno;Příjmení\nELIŠKA ADHD;MALÁ",
        "Eva;Malá\nJméno;Příjmení\nJan;Kubr",
        "Jméno;Role\nEva;Host",
        "Jméno;\nEva;Jan\nIva;\nAnna;",
        "Příjmení a jméno\nMalá Eva\nKrátká Eliška ADHD",
        "Tomáš;Žák\nJan;Kubr",
    ],
)
def test_a_doubt_is_never_settled_without_her(lines):
    assert not read(lines.encode()).is_plain


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1250"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_every_encoding_gives_the_same_class(encoding, end):
    assert read(as_csv(EXPORT, ";", encoding, lineterminator=end)) == (KEPT, True, [])


@pytest.mark.parametrize("encoding", ["utf-8", "cp1250"])
@pytest.mark.parametrize("count", [1, 2, 3, 5])
def test_a_short_file_keeps_its_accents(encoding, count):
    names = [*NAMES, "Ľubomír", "Soňa", "Káťa", "Jiří", "Růžena"]
    for start in range(len(names)):
        few = names[start : start + count]
        assert read("\r\n".join(few).encode(encoding)) == (few, True, [])


@pytest.mark.parametrize(
    "data",
    [
        "Eva\nTomáš".encode("iso8859-2"),
        "Eva\nJiří".encode("cp1252", "replace"),
        "Eva\nTomáš".encode().decode("cp1250").encode(),
    ],
)
def test_garbled_letters_are_pointed_out(data):
    assert read(data)[1:] == (False, ["garbled"])


@pytest.mark.parametrize(
    "data",
    [
        as_csv(EXPORT, quoting=csv.QUOTE_ALL),
        as_csv(EXPORT, ",").replace(b",", b", "),
        as_csv(EXPORT).rstrip(),
        as_csv(EXPORT) + b"\x1a",
        as_csv(EXPORT) + b";;;;;\r\n" * 65_000,
        as_csv(EXPORT).replace(b"\r\n", b"\n", 4),
        b"sep=;\r\n" + as_csv(EXPORT),
        as_html([["Seznam & třída"], *EXPORT]),
    ],
    ids=range(8),
)
def test_every_dialect_gives_the_same_class(data):
    assert read(data) == (KEPT, True, [])


def test_a_workbook_may_hold_more_than_the_list():
    def dress(book):
        sheet = book["Třída"]
        sheet["H3"], sheet["I3"] = "Narozen", "Obědy"
        sheet["H4"], sheet["I4"], sheet["J4"] = date(2019, 3, 12), True, "=A4*2"
        sheet.merge_cells("A1:F1")
        for row in sheet["A21:Z300"]:
            for cell in row:
                cell.number_format = "@"
        book["Loni"].sheet_state = "hidden"

    others = {"Loni": [PLAIN[0], ["Eva", "Malá"]], "List3": []}
    assert read(as_xlsx([["Třída 1. A"], [], *EXPORT], dress, **others)) == (KEPT, True, [])


def test_a_workbook_may_be_wrong_about_its_size():
    parts = parts_of(as_xlsx(EXPORT))
    sheet = parts[SHEET].replace(b"A1:F13", b"A1:XFD1048576")
    assert sheet != parts[SHEET]
    assert read(zipped({**parts, SHEET: sheet})).ticked == KEPT


REFUSED = [
    ("EMPTY", b""),
    ("EMPTY", as_xlsx([])),
    ("TOO_LARGE", as_csv([HEADER, *BODY * 50])),
    ("QUOTES 13", as_csv(EXPORT).replace(b"Jitka", b'"Jitka', 1)),
    ("DAMAGED", as_csv(PLAIN).replace(b"Jan", b"J\0an")),
    ("DAMAGED", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500)),
    ("DAMAGED", zipped({"1A.csv": as_csv(PLAIN)})),
    ("DAMAGED", as_xlsx(PLAIN)[:-100]),
    ("DAMAGED", b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"),
]


@pytest.mark.parametrize(("refusal", "data"), REFUSED, ids=[each for each, _ in REFUSED])
def test_a_file_is_refused_by_its_cause(refusal, data):
    assert read(data) == refusal


def test_a_server_that_reads_no_file_does_not_load_the_libraries():
    script = "import sys, app.web.school.class_lists;"
    script += "print({'python_calamine', 'charset_normalizer'} & set(sys.modules))"
    assert ustolu(command=[sys.executable, "-c", script]).stdout.strip() == "set()"
