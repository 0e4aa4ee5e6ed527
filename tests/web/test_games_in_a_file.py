"""The host's file carries the running and set-aside games."""

import base64
import json
import random
import zlib
from urllib.parse import unquote

import pytest
from msgspec.structs import replace

from app.games.chance import Chance
from app.games.ponozkozrouti.memory import Memory
from app.games.protocol import COLOURS
from app.houses import file as house_file
from app.houses import shelf
from app.houses.file.text import pack
from app.rooms import bots, play, view
from app.rooms.changes import Tap
from app.rooms.match import Match
from app.rooms.people import Host
from app.rooms.refusals import Reason, RefusalError
from app.store import documents, schema
from harness.arrange import arrange
from harness.house import best_action, house_after
from harness.hunt import hunt
from harness.screen import Screen
from harness.store import opened
from tests.support.mutation import mutated
from tests.support.random_play import play_on

PEEKING = hunt(players=3, memory=("red",)).awake().do("peek:b1").state
REMEMBERED = Memory({"c2": "green:trunk"})
CHANCE = Chance(random.Random(1).randrange)
TAP = Tap("host", {"host"}, CHANCE, CHANCE, 0)


def busy_house():
    """Máma, Pepa and a bot have one game set aside, and Máma is peeking in another."""
    room, entries, _records = house_file.read(
        json.dumps(house_after(4, players=3)).encode(), "host", 0
    )
    for player in room.players[:2]:
        room = room.with_player(replace(player, seated=True))
    room = shelf.shelve(play.start(bots.seat_one(room, "green", "hard"), TAP).room, TAP).room
    return room.with_match(Match(PEEKING, {"green": REMEMBERED})), entries


ROOM, ENTRIES = busy_house()
FILE = json.loads(house_file.write(ROOM, ENTRIES, games=True))
SHELVED, RUNNING = json.loads(zlib.decompress(base64.b64decode(FILE["games"])))


def holding(*games) -> bytes:
    return json.dumps(FILE | {"games": pack(games)}).encode()


def state(**fields) -> bytes:
    return holding(RUNNING | {"state": RUNNING["state"] | fields})


def seats(**fields) -> bytes:
    return holding(RUNNING | {"seats": RUNNING["seats"] | fields})


def bot(**fields) -> bytes:
    green = RUNNING["seats"]["green"]
    return seats(green=green | {"bot": green["bot"] | fields})


BAD = {
    "not packed": (json.dumps(FILE | {"games": "ponožky"}).encode(), "games"),
    "cut short": (json.dumps(FILE | {"games": FILE["games"][:-8]}).encode(), "games"),
    "endless": (holding("a" * 5_000_000), "games"),
    "endless fields": (holding(dict.fromkeys(map(str, range(2000)), 0)), "games"),
    "two running": (holding(RUNNING, RUNNING), "games[1].running"),
    "five set aside": (holding(*[SHELVED] * 5), "games"),
    "a shut room's rule": (state(rules=["smelly"]), "games[0].rules"),
    "markup for a tile": (state(tiles=PEEKING.tiles | {"b1": "<b>"}), "games[0].tiles"),
    "a peek from afar": (
        state(phase={"type": "peeking", "monster": "violet", "cell": "e5"}),
        "games[0].phase",
    ),
    "over": (state(phase={"type": "over"}), "games[0].phase"),
    "a huge bag": (state(bag=PEEKING.bag | {"dots": 10**12}), "games[0].socks"),
    "an unknown field": (state(attic=True), "games[0].state.attic"),
    "a seat with no elf": (seats(yellow={"id": 3}), "games[0].elves"),
    "a stranger": (seats(blue={"id": 77}), "games[0].seats"),
    "one elf twice": (seats(blue={"id": 1}), "games[0].seats"),
    "a bot with an elf's id": (
        seats(green=RUNNING["seats"]["green"] | {"id": 3}),
        "games[0].seats",
    ),
    "a memory of no tile": (bot(memory={"tiles": {"z9": "red:trunk"}}), "games[0].memory"),
    "no such bot": (bot(level="genius"), "games[0].seats.green.bot.level"),
}


def test_games_come_back_with_their_seats_bots_and_memories():
    room, _entries, _records = house_file.read(holding(SHELVED, RUNNING), "another", 0)
    assert (room.match, room.players) == (replace(ROOM.match, unlogged=True), ROOM.players)
    [now], [then] = room.kind.shelved, ROOM.kind.shelved
    assert (now.match.state, now.players) == (then.match.state, then.players)


def test_a_game_set_aside_after_the_import_gets_a_number_of_its_own():
    room, _entries, _records = house_file.read(holding(SHELVED, SHELVED, RUNNING), "host", 0)
    assert len({each.id for each in shelf.shelve(room, TAP).room.kind.shelved}) == 3


def test_a_glance_shows_no_tile_and_unpacking_shows_no_device():
    room = ROOM.with_player(replace(ROOM.players[0], device="phone-1"))
    written = house_file.write(replace(room, hosts=(Host("phone-2"),)), ENTRIES, games=True)
    assert json.loads(written) == FILE
    assert b"trunk" not in written


@pytest.mark.parametrize("fault", BAD)
def test_a_bad_game_is_refused_with_its_place(fault):
    file, place = BAD[fault]
    with pytest.raises(RefusalError) as refusal:
        house_file.read(file, "host", 0)
    assert refusal.value.reason in (Reason.FILE_INCONSISTENT, Reason.FILE_UNKNOWN_FIELD)
    assert refusal.value.detail == place


def shows_and_plays_to_its_end(room, luck):
    rules, state = room.rules, room.match.state
    assert view.view(room, "host", {"host"}, dict.fromkeys(COLOURS, "")).play
    for memory in room.match.memories.values():
        assert rules.bot(rules.view(state, state.turn), memory, "hard", CHANCE) in room.turn.actions
    assert rules.result(play_on(rules, state, tuple(room.seats), luck)[-1].state)


@pytest.mark.thorough
def test_a_spoilt_file_is_refused_or_makes_a_house_that_plays_on():
    luck, games, accepted = random.Random(1), [SHELVED, RUNNING], 0
    played = []
    for _ in range(500):
        spoilt = mutated(games, [games[::-1]], luck) if luck.random() < 0.7 else games
        file = FILE | {"games": pack(spoilt)}
        file = mutated(file, [house_after(1)], luck) if spoilt is games else file
        try:
            room, entries, _records = house_file.read(json.dumps(file).encode(), "host", 0)
        except RefusalError:
            continue
        accepted += 1
        assert documents.load(documents.dump(room)) == room
        again = house_file.write(room, entries, games=True)
        assert house_file.read(again, "host", 0)[0].match == room.match
        resumed = [shelf.resume(room.with_match(None), TAP, s.id) for s in room.kind.shelved]
        for each in [room] * bool(room.match) + [change.room for change in resumed]:
            if each.match not in played:
                played.append(each.match)
                shows_and_plays_to_its_end(each, luck)
    assert 20 < accepted < 250


def test_only_the_host_gets_the_games(house, device):
    red, blue = house()
    red.do("start")
    assert "games" in red.get("export?games=1").json()
    for other in (blue, device().visit(red.link)):
        assert other.get("export?games=1").status_code == 403
        assert other.get("export").json() == house_after(0)


def test_a_file_that_leaves_games_out_says_so_in_its_name(house):
    red, _blue = house()

    def name(query=""):
        return unquote(red.get(f"export?lang=en{query}").headers["content-disposition"]).split("'")[
            -1
        ]

    assert name() == "U-Nováků.json"
    for action in ("start", "shelve"):
        red.do(action)
        assert name() == "U-Nováků (without unfinished games).json"
        assert name("&games=1") == "U-Nováků.json"


def test_a_file_with_a_bad_game_creates_nothing(server, device):
    with opened(server.database_url) as store:
        before = store.count(schema.rooms), store.count(schema.chronicle)
        response = device(language="en").upload(BAD["over"][0])
        assert response.status_code == 422
        assert "“games[0].phase”" in Screen(response.text).notice
        assert (store.count(schema.rooms), store.count(schema.chronicle)) == before


@pytest.mark.postgresql
@pytest.mark.both_databases
def test_a_game_saved_in_a_peek_goes_on_at_another_server_with_the_other_database(
    house, device, database, shared_server
):
    red, blue = house(games=4)
    arrange(red.do("start", "shelve", "start"), hunt().awake().state)
    before = red.do("peek:b1").look(), blue.look()
    assert [screen.tiles for screen in before] == [{"b1": "red:dresser"}, {}]

    elsewhere = shared_server("postgresql" if database == "sqlite" else "sqlite")
    family = {"red": device(elsewhere), "blue": device(elsewhere)}
    assert family["red"].upload(red.get("export?games=1").content).status_code == 303
    link = family["red"].link
    assert family["red"].look().tiles == {}
    after = family["red"].do("claim:1").look(), family["blue"].visit(link).do("claim:2").look()
    for then, now in zip(before, after, strict=True):
        assert (now.turn, now.pieces, now.tiles) == (then.turn, then.pieces, then.tiles)
        assert now.actions == then.actions

    with opened(red.server.database_url) as old, opened(elsewhere.database_url) as new:
        assert new.find(link).room.match == replace(old.find(red.link).room.match, unlogged=True)
        for _move in range(8):
            position = new.find(link).room.match.state
            family[position.turn].do(best_action(position))
        [set_aside] = old.find(red.link).room.kind.shelved
        family["red"].do("abandon", "resume:1")
        assert new.find(link).room.match == replace(set_aside.match, unlogged=True)
