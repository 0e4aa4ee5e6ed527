"""Whatever comes in place of a list gives names or a refusal, and soon."""

import struct
import time
from random import Random

import pytest

from app.classes import lists
from harness.screen import Screen
from tests.support.class_lists import (
    EXPORT,
    KEPT,
    SHEET,
    as_html,
    as_ods,
    as_text,
    as_xls,
    as_xlsx,
    parts_of,
    read,
    table,
    zipped,
)

PARTS = parts_of(as_xlsx(EXPORT))
MB = lists.LARGEST_FILE
SCRAPS = [
    *"\n\r\t;,|\"'.:()-#*? \0\xa0\u0301\u200d\u202e\u3164ßİ🦊1",
    *("Jméno", "Příjmení", "Žák", "Jan", "Malá", "<tr>", " a ", "Celkem"),
]


def with_rows(xml):
    sheet = PARTS[SHEET].replace(b"</sheetData>", xml + b"</sheetData>")
    return zipped({**PARTS, SHEET: sheet})


def with_a_cell_at(place):
    return with_rows(b'<row><c r="%s"><v>1</v></c></row>' % place)


def claiming_to_be_small(data):
    entry = data.rindex(SHEET.encode()) - 46
    return data[: entry + 24] + struct.pack("<I", 2000) + data[entry + 28 :]


HUGE = {
    "spaces": lambda: with_rows(b" " * 30 * MB),
    "a lie": lambda: claiming_to_be_small(with_rows(b"<row><c><v>1</v></c></row>" * 1_000_000)),
    "the last cell": lambda: with_a_cell_at(b"XFD1048576"),
    "a far cell": lambda: with_a_cell_at(b"CA1048576"),
    "repeated rows": lambda: as_ods([["Eva"]], repeated=(1_000_000, 50)),
    "repeated text": lambda: as_ods([["Eva" * 100_000]], repeated=(1, 16_000)),
    "a far cell in an XLS": lambda: as_xls([["Eva"], *[[]] * 65_000, [""] * 255 + ["Jan"]]),
}


@pytest.mark.parametrize("kind", HUGE)
@pytest.mark.thorough
def test_a_workbook_that_unpacks_huge_is_refused_soon(kind):
    data = HUGE[kind]()
    assert len(data) < MB
    start = time.monotonic()
    assert read(data) in ("TOO_LARGE", "DAMAGED")
    assert time.monotonic() - start < 10


def test_the_server_reads_on_after_a_file_that_is_too_large(device):
    teacher = device()
    for file in (HUGE["repeated rows"](), b" " * (MB + 1), b" " * 2 * MB):
        refused = teacher.http.post("/classes", files={"file": ("1A.ods", file)})
        assert refused.status_code == 422
        assert "velký" in Screen(refused.text).notice
    made = teacher.http.post("/classes", files={"file": ("1A.ods", as_ods(EXPORT))})
    page = teacher.visit(made.headers["location"]).look()
    assert sorted(page.values("[data-pupil]", "data-name")) == sorted(KEPT)


def grid(cell, columns, rows, separator=";"):
    return (f"{cell}{separator}" * columns + "\n") * rows


COSTLY = {
    "lines": lambda: b"\n" * (MB - 1) + b"a",
    "separators": lambda: b";,\t|" * (MB // 4 - 1) + b"a",
    "quotes": lambda: b'";' * 40_000,
    "accents": lambda: ("a" + "\u0301\u0323" * 50_000).encode(),
    "headers": lambda: grid("Jméno", 100, 500).encode(),
    "names": lambda: (grid("Jméno", 20, 1) + grid("Žofie Malá " * 5, 20, 490)).encode(),
    "namesakes": lambda: "".join(f"Jan {'a' * 70}{n}\n" for n in range(500)).encode(),
    "open tags": lambda: b"<tr" * (MB // 3),
    "cells": lambda: b"<tr>" + b"<td>" * (MB // 4 - 1),
    "rows of cells": lambda: (b"<tr>" + b"<td>" * 50) * 5000,
}


@pytest.mark.parametrize("kind", COSTLY)
@pytest.mark.thorough
def test_no_file_keeps_the_server_busy(kind):
    data = COSTLY[kind]()
    assert len(data) <= MB
    start = time.process_time()
    read(data)
    assert time.process_time() - start < 1


def damaged(sample, luck, scraps):
    for _ in range(luck.choice([1, 2, 5, 20])):
        at = luck.randrange(len(sample) + 1)
        middle = luck.choice([sample[:0], luck.choice(scraps), sample[at // 2 : at // 2 + 20]])
        sample = sample[:at] + middle + sample[at + luck.choice([0, 1, 1, 8, 60]) :]
    return sample


def attempts(luck):
    texts = [
        as_text(EXPORT),
        as_text(table("Žák", "{s}, {g}"), ","),
        as_text(table("", "{n}.", "{s}", "{g}"), "\t"),
        as_text(table("", "{g} {s}")),
        as_html(EXPORT).decode(),
    ]
    text, encoding = luck.choice(texts), luck.choice(["utf-8", "utf-16", "cp1250"])
    yield damaged(text, luck, SCRAPS)
    yield "".join(luck.choices([*SCRAPS, *" " * 9], k=luck.randrange(12)))
    yield damaged(text.encode(encoding), luck, [bytes([each]) for each in range(256)])


@pytest.mark.parametrize("seed", range(3))
def test_damage_gives_a_proposal_or_a_refusal(seed):
    luck = Random(seed)
    found = [read(given, ["Jan"]) for _ in range(60) for given in attempts(luck)]
    refusals = [each.split()[0] for each in found if isinstance(each, str)]
    assert {"EMPTY", "DAMAGED"} <= set(refusals) <= {"EMPTY", "DAMAGED", "QUOTES", "TOO_LARGE"}
    assert len(refusals) < len(found) / 2
