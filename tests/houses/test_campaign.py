"""A whole campaign on a server that keeps being killed."""

from functools import partial

import pytest
from msgspec.structs import replace

from app.games.protocol import COLOURS
from app.store import schema
from harness.arrange import arrange
from harness.house import LAST_TAP, about_to_win, best_action, win
from harness.hunt import ROOM_RULES
from harness.store import opened
from harness.waiting import at_once
from tests.support import altered
from tests.support.sql import kill_and_wait


@pytest.mark.thorough
def test_twelve_games_open_four_doors(start_server, device, stack):
    server = start_server(command=altered.SEEDED)
    store = stack.enter_context(opened(server.database_url))
    host = device(server).open_house("U Nováků", "Máma")
    family = dict(zip(COLOURS, [host, device(server), device(server)], strict=False))
    for seat, name in {"blue": "Pepa", "green": "Žofie"}.items():
        assert family[seat].visit(host.link).join(name).status_code == 303
    sockets = {}

    def connect():
        sockets.update({seat: each.connect() for seat, each in family.items()})

    def restart():
        seen = host.look().position
        server.kill()
        server.start()
        connect()
        assert sockets["red"].screen.position == seen

    def tap(seat, action):
        version = store.find(host.link).room.version
        assert action in sockets[seat].at(version).actions
        sockets[seat].send(action)
        return sockets[seat].at(version + 1)

    connect()
    starters, winners = [], []
    for game in range(1, 13):
        doors, moves = (game - 1) // 3, 0
        state = store.find(host.do("start").link).room.match.state
        assert state.rules == ROOM_RULES[:doors]
        assert (state.bag.get("rainbow", 0), state.elf.cookies, state.elf.charges) == (
            4 * (doors >= 1),
            1 * (doors >= 3),
            2 * (doors >= 4),
        )
        starters.append(host.look().turn)
        # One game behind each door is played whole.
        if not (whole := game % 3 == 2):
            arrange(host, state := replace(about_to_win(players=3), starter=state.starter))
        while (screen := tap(state.turn, best_action(state) if whole else LAST_TAP)).turn:
            state, moves = store.find(host.link).room.match.state, moves + 1
            if (game, moves) == (5, 6):
                restart()
        assert screen.status == "finished"
        winners.append(state.turn)
        assert screen.progress == (2 * game, doors)
        tap(state.turn, "stick")
        assert tap(state.turn, "stick").progress == (2 * game, doors)
        if game == 6:
            restart()
        if game % 3 == 0:
            assert tap(state.turn, "door").progress == (2 * game, doors + 1)
        if game == 12:
            tap(state.turn, "finale")
        host.do("rematch")
        if game == 9:
            restart()

    first = list(family).index(starters[0])
    assert starters == [list(family)[(first + game) % 3] for game in range(12)]
    assert [game["winner"] for game in host.get("export").json()["chronicle"]] == winners
    assert host.do("start").look().progress == (24, 4)
    assert store.find(host.link).room.match.state.rules == ROOM_RULES
    assert "Traceback" not in server.log


@pytest.mark.both_databases
def test_the_last_tap_sent_many_times_gives_two_stickers(house):
    red, blue = house()
    arrange(red.do("start"), about_to_win())
    last = partial(red.act, LAST_TAP, red.look().version)
    assert sorted(response.status_code for response in at_once([last] * 3)) == [303, 409, 409]
    assert last().status_code == 409
    assert blue.look().progress == (2, 0)
    assert len(red.get("export").json()["chronicle"]) == 1


@pytest.mark.parametrize("killed", ["as the tap is sent", "as the win is shown"])
@pytest.mark.faults
@pytest.mark.both_databases
def test_a_server_killed_at_the_last_tap_gives_two_stickers(start_server, house, stack, killed):
    server = start_server()
    store = stack.enter_context(opened(server.database_url))
    red, _blue = house(server=server)
    arrange(red.do("start"), about_to_win())
    socket = red.connect()
    version = socket.screen.version
    socket.send(LAST_TAP)
    if killed == "as the win is shown":
        socket.at(version + 1)
    kill_and_wait(server)
    server.start()
    found = red.look()
    kept = (found.status, found.progress, store.count(schema.chronicle))
    lost = [("playing", (0, 0), 0)] if killed == "as the tap is sent" else []
    assert kept in [("finished", (2, 0), 1), *lost]
    red.act(LAST_TAP, version)
    assert (red.look().progress, store.count(schema.chronicle)) == ((2, 0), 1)


@pytest.mark.both_databases
def test_an_abandoned_game_gives_nothing_and_does_not_move_the_starter(house):
    red, _blue = house()
    win(red)
    before = red.do("rematch").get("export").json()
    starter = red.do("start").look().turn
    arrange(red, about_to_win())
    version = red.look().version
    assert red.do("abandon").act(LAST_TAP, version).status_code == 409
    assert red.get("export").json() == before
    assert red.do("start").look().turn == starter
