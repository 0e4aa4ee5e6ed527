"""A house that was stored in its second season opens whole, and the family plays on."""

import json
from pathlib import Path

import pytest

from harness.house import best_action
from harness.ports import LOOPBACK
from harness.store import opened
from tests.support.saved import put_in_place

SAVED = Path(__file__).parent / "1-seasons"
NOTES = json.loads((SAVED / "notes.json").read_bytes())
NOTED = NOTES["rooms"]["house"]
HOUSE_FILE = (SAVED / "house.json").read_bytes()


@pytest.mark.parametrize(
    ("sample", "database"), [("database.sqlite", "sqlite"), ("backup.gz", "postgresql")]
)
def test_the_saved_house_has_all_that_it_had(sample, database_url, start_server, device, stack):
    put_in_place(SAVED / sample, database_url)
    server, store = start_server(), stack.enter_context(opened(database_url))
    family = {seat: device(server) for seat in NOTES["cookies"]}
    for seat, each in family.items():
        each.link = NOTED["link"]
        for name, value in NOTES["cookies"][seat].items():
            each.http.cookies.set(name, value, LOOPBACK)
    red = family["red"]
    screen = red.look()
    assert (screen.position._asdict(), screen.tiles) == (NOTED["position"], NOTED["tiles"])
    assert red.get("export?games=1").json() == json.loads(HOUSE_FILE) | {"format": 2}
    rows = [line.split(",") for line in red.get("sums.csv?lang=en").text.splitlines()]
    assert [",".join(row[:4]) for row in rows] == NOTED["sums"].splitlines()
    assert {row[4] for row in rows[1:]} == {"0"}
    assert [red.get(f"games/{number}").status_code for number in (19, 20)] == [200, 200]
    for _move in range(3):
        room = store.find(red.link).room
        family[room.turn.seat].do(best_action(room.match.state))


def test_its_file_makes_the_same_house(device):
    host = device()
    assert host.upload(HOUSE_FILE).status_code == 303
    assert (
        host.get("export").json().items()
        >= {
            field: json.loads(HOUSE_FILE)[field]
            for field in ("campaign", "chronicle", "elves", "sums")
        }.items()
    )
    assert host.look().position.pieces == NOTED["position"]["pieces"]
