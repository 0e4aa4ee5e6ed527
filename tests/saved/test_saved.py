"""What an earlier release stored opens whole, and the family plays on."""

import json
import shutil
from pathlib import Path

import pytest
from sqlalchemy import make_url

from harness.house import best_action
from harness.ports import LOOPBACK
from harness.server import ustolu
from harness.store import opened
from harness.waiting import until

SAVED = Path(__file__).parent / "1"
NOTES = json.loads((SAVED / "notes.json").read_bytes())
HOUSE_FILE = (SAVED / "house.json").read_bytes()


@pytest.mark.parametrize(
    ("sample", "database"),
    [
        ("database.sqlite", "sqlite"),
        pytest.param("backup.gz", "sqlite", marks=pytest.mark.thorough),
        ("backup.gz", "postgresql"),
    ],
)
def test_every_saved_room_opens_and_plays_on(sample, database_url, start_server, device, stack):
    if sample == "backup.gz":
        restored = ustolu("restore", str(SAVED / sample), USTOLU_DATABASE_URL=database_url)
        assert restored.returncode == 0, restored.stderr
    else:
        shutil.copy(SAVED / sample, make_url(database_url).database)
    store = stack.enter_context(opened(database_url))
    # No server has run meanwhile, so not even the single rooms may be swept away.
    store.age(400)
    server = start_server()
    family = {seat: device(server) for seat in NOTES["cookies"]}
    for seat, cookies in NOTES["cookies"].items():
        for name, value in cookies.items():
            family[seat].http.cookies.set(name, value, LOOPBACK)
    red = family["red"]

    def enter(room: str):
        noted = NOTES["rooms"][room]
        for each in family.values():
            each.link = noted["link"]
        screen = red.look()
        assert (screen.position._asdict(), screen.tiles) == (noted["position"], noted["tiles"])
        return screen

    def play_on(moves: int) -> None:
        for _move in range(moves):
            room = until(lambda: waits_for_a_person(store.find(red.link).room), "the bot has moved")
            if room.turn:
                family[room.turn.seat].do(best_action(room.match.state))

    def waits_for_a_person(room):
        return room if not room.turn or room.turn.seat in family else None

    mover = family[enter("raz-dva").turn]
    mover.do(mover.look().right_action)
    enter("ponozkozrouti")
    play_on(2)

    peek = enter("house")
    assert (peek.progress, peek.actions) == ((6, 1), ["done"])
    # The game in play and the one set aside.
    assert red.get("export").json() == json.loads(HOUSE_FILE) | {"format": 2}
    room = store.find(red.link).room
    assert len(room.match.memories["green"].tiles) > 1
    assert room.match.memories["green"].tiles.items() <= room.match.state.tiles.items()
    (shelved,) = room.kind.shelved
    red.do("shelve", f"resume:{shelved.id}")
    assert store.find(red.link).room.match == shelved.match
    play_on(2)
    red.do("abandon", f"resume:{room.version}").connect()
    play_on(12)
    assert "Traceback" not in server.log


@pytest.mark.both_databases
def test_the_saved_house_file_makes_the_same_house(device):
    host = device()
    assert host.upload(HOUSE_FILE).status_code == 303
    assert host.get("export").json() == json.loads(HOUSE_FILE) | {"format": 2}
    assert host.do("claim:1", "claim:3", "start").look().progress == (6, 1)
