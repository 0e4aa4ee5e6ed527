"""Bots at a real table."""

import time

import pytest
from msgspec.structs import replace

from app.games.ponozkozrouti.memory import Memory
from app.games.protocol import LEVELS
from app.games.registry import GAMES
from harness.arrange import arrange
from harness.device import Device
from harness.hunt import hunt
from harness.race import race
from harness.screen import Screen
from harness.store import opened
from tests.support.sql import query


def against_a_bot(child: Device, state, game: str = "raz-dva") -> Device:
    arrange(child.open_room("Pepa", game).do("bot:hard", "start"), state)
    return child


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("game", GAMES)
def test_one_tap_on_the_home_page_starts_a_game_against_a_bot(device, game, level):
    child = device()
    answer = child.http.post("/rooms", data={"game": game, "bot": level})
    screen = child.visit(answer.headers["location"]).look()
    assert screen.status == "playing"
    assert screen.values("#room [data-colour=blue]", "data-bot") == [level]
    assert screen.has(f'#room use[href="#i-bot-{level}"]')
    assert "Bip" in screen.text("#room")


@pytest.mark.parametrize("level", ["wise", "EASY", "easy "])
def test_an_unknown_level_is_refused_and_opens_no_room(device, level):
    child = device(language="en")
    refused = child.http.post("/rooms", data={"game": "raz-dva", "bot": level})
    assert "/r/" not in child.http.get("/").text
    for answer in (refused, child.open_room().act(f"bot:{level}")):
        assert answer.status_code == 422
        assert "no such robot" in Screen(answer.text).notice


def test_a_fifth_seat_is_refused_to_a_bot_and_to_a_person(device):
    host = device(language="en").open_room().do("bot:easy", "bot:easy", "bot:hard")
    person = device(language="en").visit(host.link)
    for answer, status in ((host.act("bot:easy"), 422), (person.join("Děda"), 409)):
        assert answer.status_code == status
        assert "All four seats are taken" in Screen(answer.text).notice
    assert len(host.do("start").look().pieces) == 4


def test_a_bot_moves_only_while_somebody_watches(device):
    unwatched, watched = (against_a_bot(device(), race().stay().state) for _room in range(2))
    waiting = unwatched.look().position
    socket = watched.connect()
    if socket.screen.turn == "blue":
        socket.until(lambda screen: screen.turn == "red")
    assert unwatched.look().position == waiting

    assert unwatched.connect(tv=True).at(waiting.version + 1).position != waiting


def test_a_bot_waits_as_long_as_it_is_told_to_before_each_move(start_server, device):
    delay = 0.2
    server = start_server(USTOLU_BOT_DELAY=str(delay))
    child = against_a_bot(device(server), hunt().to_roll("blue").state, "ponozkozrouti")
    version, began = child.look().version, time.monotonic()
    child.connect().at(version + 3)
    assert time.monotonic() - began >= 3 * delay


@pytest.mark.both_databases
@pytest.mark.faults
def test_a_server_killed_in_a_bots_turn_goes_on_with_it_once_and_the_bot_remembers(
    start_server, device, stack
):
    slow = start_server(USTOLU_BOT_DELAY="2")
    state = hunt().to_roll("blue").state
    child = against_a_bot(device(slow), state, "ponozkozrouti")
    store = stack.enter_context(opened(slow.database_url))
    stored, known = store.find(child.link), {cell: state.tiles[cell] for cell in ("b1", "e6")}
    match = replace(stored.room.match, memories={"blue": Memory(known)})
    store.write(stored, replace(stored.room, match=match))

    child.connect().at(stored.room.version + 1)
    slow.kill()
    killed = store.find(child.link).room
    assert killed.turn.seat == "blue"

    watcher = device(start_server()).visit(child.link)
    assert watcher.look().version == killed.version
    socket = watcher.connect()
    if socket.screen.turn == "blue":
        socket.until(lambda screen: screen.turn == "red")
    room = store.find(child.link).room
    log = query(slow, "SELECT version, action FROM moves WHERE seat = 'blue' ORDER BY revision")
    assert [row[0] for row in log] == list(range(stored.room.version + 1, room.version + 1))
    assert [row[1] for row in log].count("roll") == 1
    assert room.match.state.turns == state.turns + 1
    assert known.items() <= room.match.memories["blue"].tiles.items()
