"""Whatever comes in place of a list gives names or a refusal, and soon."""

import struct
import time
import tracemalloc
from random import Random
from zipfile import ZIP_BZIP2

import pytest

from app.classes import lists
from app.rooms import names
from app.rooms.refusals import RefusalError
from tests.support.class_lists import (
    EXPORT,
    KEPT,
    SHEET,
    as_text,
    as_xlsx,
    outcome,
    parts_of,
    table,
    with_shared_strings,
    zipped,
)

PARTS = with_shared_strings(parts_of(as_xlsx(EXPORT)))
TYPES, STRINGS, BOOK = "[Content_Types].xml", "xl/sharedStrings.xml", "xl/workbook.xml"
MB = lists.LARGEST_FILE
SCRAPS = [
    *"\n\r\t;,|\"'.:()-#*? \0\xa0\u0301\u200d\u202e\u3164ßİ🦊1",
    *("Jméno", "Příjmení", "Žák", "Jan", "Malá", "Nguyen", "Petrivna", " a ", "ml.", "Celkem"),
]


def edited(part, old, new):
    assert old in PARTS[part]
    return zipped({**PARTS, part: PARTS[part].replace(old, new, 1)})


def with_rows(xml):
    return edited(SHEET, b"</sheetData>", xml + b"</sheetData>")


def with_strings(xml):
    return edited(STRINGS, b"</sst>", xml + b"</sst>")


def claiming_to_be_small(data):
    entry = data.rindex(SHEET.encode()) - 46
    return data[: entry + 24] + struct.pack("<I", 2000) + data[entry + 28 :]


def with_entities():
    nested = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    xml = f'<!DOCTYPE sst [<!ENTITY e0 "ha">{nested}]><sst><si><t>&e9;</t></si></sst>'
    return zipped({**PARTS, STRINGS: xml.encode("utf-16")})


HUGE = {
    "spaces": ("TOO_LARGE", lambda: with_rows(b" " * 30 * MB)),
    "fewer spaces": ("TOO_LARGE", lambda: with_rows(b" " * 5 * MB)),
    "a lie": ("DAMAGED", lambda: claiming_to_be_small(with_rows(b" " * 30 * MB))),
    "bzip2": ("DAMAGED", lambda: zipped(PARTS, ZIP_BZIP2)),
    "entities": ("DAMAGED", with_entities),
    "cells": ("TOO_LARGE", lambda: with_rows(b"<row>" + b"<c/>" * 400_000 + b"</row>")),
    "nesting": ("TOO_LARGE", lambda: with_rows(b"<a>" * 200_000 + b"</a>" * 200_000)),
    "strings": ("TOO_LARGE", lambda: with_strings(b"<si><t>a</t></si>" * 100_000)),
    "ranges": ("TOO_LARGE", lambda: with_rows(b'<a sqref="' + b"A1 " * 100_000 + b'"/>')),
    "namespace": ("DAMAGED", lambda: with_rows(b'<a xmlns="' + b"x" * MB + b'"><c/></a>')),
    "parts": ("TOO_LARGE", lambda: zipped({**PARTS, **dict.fromkeys(map(str, range(5000)), b"")})),
}


@pytest.mark.parametrize("kind", HUGE)
def test_a_workbook_that_unpacks_huge_is_refused_without_unpacking_it(kind):
    refusal, make = HUGE[kind]
    data = make()
    assert len(data) < MB
    assert lists.from_file(zipped(PARTS)) == KEPT
    tracemalloc.start()
    try:
        assert outcome(lists.from_file, data) == refusal
        assert tracemalloc.get_traced_memory()[1] < 20 * MB
    finally:
        tracemalloc.stop()


def grid(cell, columns, rows, separator=";"):
    return (f"{cell}{separator}" * columns + "\n") * rows


COSTLY = {
    "far cell": lambda: with_rows(b'<row r="999999999"><c r="XFD1048576"><v>1</v></c></row>'),
    "long string": lambda: with_strings(b"<si><t>" + b"a " * 900_000 + b"</t></si>"),
    "many strings": lambda: with_strings(b"<si><t>a</t></si>" * 15_000),
    "empty cells": lambda: with_rows((b"<row>" + b"<c/>" * 1000 + b"</row>") * 60),
    "many sheets": lambda: as_xlsx([], **{f"L{n}": [["Jan Malý"] * 30] * 16 for n in range(25)}),
    "lines": lambda: b"\n" * (MB - 1) + b"a",
    "separators": lambda: b";,\t|" * (MB // 4 - 1) + b"a",
    "quotes": lambda: b'";' * 40_000,
    "accents": lambda: ("a" + "\u0301\u0323" * 200_000).encode(),
    "numbers": lambda: grid("1. " * 30, 20, 490).encode(),
    "headers": lambda: grid("Jméno (a) (b) žáka", 390, 30).encode(),
    "names": lambda: (grid("Jméno", 30, 1) + grid("Žofie Malá " * 5, 24, 490)).encode(),
    "strangers": lambda: grid("Jméno", 30, 1).encode() + grid("Třída é " * 8, 24, 490).encode(),
    "no header": lambda: grid("é " * 25, 250, 45).encode(),
    "all separators": lambda: grid("žák é;žák é,žák é|žák é", 90, 30, "\t").encode(),
}


@pytest.mark.parametrize("kind", COSTLY)
def test_no_file_keeps_the_server_busy(kind):
    data = COSTLY[kind]()
    assert len(data) <= MB
    start = time.process_time()
    outcome(lists.from_file, data)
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
    ]
    octets = [bytes([each]) for each in range(256)]
    text = luck.choice(texts)
    yield lists.from_text, damaged(text, luck, [*SCRAPS, "\ud800"])
    yield lists.from_text, "".join(luck.choices([*SCRAPS, *" " * 9], k=luck.randrange(12)))
    yield lists.from_file, damaged(text, luck, SCRAPS).encode()
    encoding = luck.choice(["utf-8", "utf-16", "cp1250"])
    yield lists.from_file, damaged(text.encode(encoding), luck, octets)
    yield lists.from_file, damaged(zipped(PARTS), luck, octets)
    part = luck.choice([SHEET, SHEET, STRINGS, BOOK, TYPES])
    xml = bytearray(PARTS[part])
    xml[luck.randrange(len(xml))] = luck.choice(b"019Aaz- ")
    yield lists.from_file, zipped({**PARTS, part: xml})


@pytest.mark.parametrize("seed", range(3))
def test_damage_gives_names_or_a_refusal(seed):
    luck = Random(seed)
    read_through, reasons = 0, set()
    for _ in range(60):
        for read, given in attempts(luck):
            try:
                kept = read(given, ["Jan"])
            except RefusalError as refusal:
                reasons.add(refusal.reason.name)
                continue
            read_through += 1
            assert 0 < len(kept) < lists.MOST_PUPILS
            assert all(name and names.tidy(name) == name for name in kept)
            assert len({names.key(name) for name in ["Jan", *kept]}) == len(kept) + 1
    assert read_through > 30
    assert len(reasons) > 4
    assert all(reason.startswith("LIST_") for reason in reasons)
