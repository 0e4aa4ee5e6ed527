"""A house leaves as a file, and comes back from one."""

import gzip
import json

import pytest

from app.houses import file as house_file
from app.store import schema
from harness.arrange import arrange
from harness.house import house_after, win
from harness.hunt import hunt
from harness.screen import Screen
from harness.store import opened

HOUSE = house_after(4)
CLEAN = json.dumps(HOUSE, ensure_ascii=False, indent=1)
DEEP = 900 * b"[" + 900 * b"]"


def changed(**fields) -> bytes:
    return json.dumps(HOUSE | fields).encode()


def elves(**fields) -> bytes:
    return changed(elves=[HOUSE["elves"][0], HOUSE["elves"][1] | fields])


def chronicle(**fields) -> bytes:
    return changed(chronicle=[game | fields for game in HOUSE["chronicle"]])


def campaign(**fields) -> bytes:
    return changed(campaign=HOUSE["campaign"] | fields)


SAVED_AGAIN = {
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 LE, no BOM": CLEAN.encode("utf-16-le"),
    "UTF-16 BE": f"\ufeff{CLEAN}".encode("utf-16-be"),
    "UTF-32": CLEAN.encode("utf-32"),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "tabs, escapes and sorted keys": json.dumps(HOUSE, indent="\t", sort_keys=True).encode(),
    "numbers with a point": json.dumps(json.loads(CLEAN, parse_int=float)).encode(),
    "decomposed accents": CLEAN.replace("á", "a\u0301").encode(),
}
BAD = {
    "a byte over 1 MB": (CLEAN.encode().ljust(house_file.LARGEST + 1), 413, "too large"),
    "far over 1 MB": (CLEAN.encode().ljust(house_file.LARGEST + 50_000), 413, "too large"),
    "deep": (b"[" * 100_000, 422, "not a house"),
    "deep inside": (changed(campaign="?").replace(b'"?"', DEEP), 422, "“campaign”"),
    "deep in an elf": (elves(options="?").replace(b'"?"', DEEP), 422, "“elves[1].options”"),
    "empty": (b"", 422, "cut short"),
    "cut": (CLEAN.encode()[:400], 422, "cut short"),
    "cut in UTF-16": (CLEAN.encode("utf-16")[:401], 422, "cut short"),
    "Windows-1250": (CLEAN.encode("cp1250"), 422, "encoding"),
    "damaged": (CLEAN.replace(",", ";", 1).encode(), 422, "not valid JSON"),
    "a comment": (f"// ours\n{CLEAN}".encode(), 422, "not valid JSON"),
    "a format in quotes": (changed(format="1"), 422, "“format”"),
    "other JSON": (b'{"name": "x"}', 422, "not a house"),
    "an archive": (gzip.compress(CLEAN.encode(), mtime=0), 422, "not a house"),
    "newer": (changed(format=3, attic=True), 422, "newer"),
    "an unknown game": (changed(game="chess"), 422, "“game”"),
    "another game's campaign": (changed(game="raz-dva"), 422, "“game”"),
    "an unknown field": (changed(attic=True), 422, "“attic”"),
    "a long name": (changed(name="x" * 41), 422, "“name”"),
    "unearned stickers": (campaign(stickers=24), 422, "“stickers”"),
    "an unearned door": (campaign(doors=2), 422, "“doors”"),
    "a door shut again": (campaign(doors=0), 422, "“doors”"),
    "no starter": (campaign(last_starter=None), 422, "“last_starter”"),
    "a shut room's rule": (changed(options={"smelly": "on"}), 422, "“options”"),
    "one name twice": (elves(name="máma"), 422, "“elves”"),
    "one id twice": (elves(id=1), 422, "“elves”"),
    "an unreadable name": (elves(name="\x00"), 422, "“elves”"),
    "no such colour": (elves(colour="black"), 422, "“elves[1].colour”"),
    "thirteen elves": (
        changed(elves=[HOUSE["elves"][0] | {"id": i, "name": str(i)} for i in range(1, 14)]),
        422,
        "“elves”",
    ),
    "a winner who did not play": (chronicle(winner="green"), 422, "“chronicle”"),
    "no such day": (chronicle(at="2025-02-30T18:00:00Z"), 422, "“chronicle[0].at”"),
}


@pytest.mark.both_databases
def test_a_house_comes_back_from_its_file_as_it_was(house, device):
    red, blue = house(games=3)
    red.do("option:swap:on", "option:rainbow:off", "age:blue:5", "option:memory:on")
    win(red)
    assert blue.post("name", colour="blue", name='Оля "🐸" {[').status_code == 303
    download = blue.get("export")
    assert (
        "U-Nov%C3%A1k%C5%AF%20%28bez%20po%C4%8D%C3%ADt%C3%A1n%C3%AD%29.json"
        in download.headers["content-disposition"]
    )
    other = device()
    assert other.upload(download.content).status_code == 303
    assert other.link != red.link
    assert other.get("export").content == download.content
    assert other.do("claim:1", "claim:2", "start").look().progress == (8, 1)


def test_a_door_that_was_due_in_a_file_of_format_1_is_open_in_the_new_house(device):
    file, host = house_after(3) | {"format": 1}, device()
    file["campaign"]["doors"] = 0
    host.upload(json.dumps(file).encode())
    assert host.look().progress == (6, 1)


def test_the_file_holds_no_link_no_device_and_nothing_of_a_running_game(house):
    red, _blue = house(games=4)
    red.do("start", "shelve", "start")
    arrange(red, hunt().awake().state)
    assert red.do("peek:b1").get("export").json() == HOUSE


@pytest.mark.parametrize("way", SAVED_AGAIN)
def test_a_file_that_an_editor_saved_again_reads_like_a_clean_one(way):
    assert house_file.read(SAVED_AGAIN[way], "host", 0) == house_file.read(
        CLEAN.encode(), "host", 0
    )


def test_a_house_with_thousands_of_games_still_fits_its_file():
    long_ago = house_after(7000)
    room, entries, _records = house_file.read(
        json.dumps(long_ago, ensure_ascii=False).encode(), "host", 0
    )
    assert house_file.read(house_file.write(room, entries), "host", 0)[:2] == (
        room,
        entries,
    )


@pytest.mark.parametrize("fault", BAD)
def test_a_bad_file_is_refused_with_its_cause_and_creates_nothing(server, device, fault):
    file, status, cause = BAD[fault]
    with opened(server.database_url) as store:
        before = store.count(schema.rooms), store.count(schema.chronicle)
        response = device(language="en").upload(file)
        assert response.status_code == status
        assert cause in Screen(response.text).notice
        assert (store.count(schema.rooms), store.count(schema.chronicle)) == before
