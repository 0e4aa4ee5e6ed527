"""Fifty rooms on two workers, while workers die, PostgreSQL crashes and sockets are cut.

STORM_FAULTS and STORM_SEED make a longer run: see docs/hosting.md.
"""

import asyncio
import os

import pytest

from tests.support.server import Server
from tests.support.storm import Storm, replayed

ROOMS = 50
FAULTS = int(os.environ.get("STORM_FAULTS", "6"))
SEED = int(os.environ.get("STORM_SEED", "1"))


@pytest.mark.parametrize("database", ["postgresql"])
@pytest.mark.faults
def test_every_move_shown_is_stored_once_and_every_game_ends(own_postgres, stack, tmp_path, lobby):
    server = stack.enter_context(Server(own_postgres.new_database(), tmp_path, workers=2))
    rooms = []
    for number in range(ROOMS):
        game = "ponozkozrouti" if number % 5 == 0 else "raz-dva"
        host, guest = lobby("Máma", "Pepa", server=server, game=game)
        bot = ["bot:hard"] if number % 5 < 2 else []
        quick = ["little:red:on", "little:blue:on", *bot, "start"]
        assert {host.act(action, 0).status_code for action in quick} == {303}
        rooms.append([host, guest])

    storm = Storm(server, own_postgres, SEED)
    asyncio.run(asyncio.wait_for(storm.run(rooms, FAULTS), 180 + 3 * FAULTS))

    moves = games = 0
    for link, shown in storm.shown.items():
        stored = asyncio.run(replayed(server.database_url, link))
        for position in shown:
            assert position.status == "lobby" or position == stored[position.version]
        assert stored[max(stored)].status == "finished"
        moves += len(stored)
        games += sum(position.status == "finished" for position in stored.values())
    assert len(storm.shown) == ROOMS
    assert storm.faults.total() == FAULTS
    assert "Traceback" not in server.log, server.log
    positions = sum(map(len, storm.shown.values()))
    print(f"{dict(storm.faults)}: {games} games, {moves} moves, {positions} positions compared")
