"""What a move and a page cost in an old database, and in a house with a long past."""

import asyncio
import json
import random
import re
import statistics
import time
from collections.abc import Callable
from contextlib import ExitStack

import asyncpg

from benchmarks.measure import Figures
from benchmarks.sides import cpu_seconds
from harness.device import Device
from harness.server import Server

MOVES_IN_A_GAME = 150
_PLAYERS = {"red": [1, "Máma"], "blue": [2, "Pepa"]}

_COPY_ROOMS = """
    INSERT INTO rooms (token, revision, document, touched_at, house, lasting)
    SELECT md5(n::text), 10, document, touched_at, false, false
    FROM (SELECT * FROM rooms LIMIT 1) one, generate_series(1, {count}) n;
    INSERT INTO visits SELECT id, md5(id || ' ' || n), 0 FROM rooms, generate_series(1, 3) n;
"""
_ADD_MOVES = """
    INSERT INTO moves SELECT id, -n, 0, 'red', 'roll', '[1]', '[]'
    FROM rooms, generate_series(1, {count}) n WHERE {which};
"""


def age_database(server: Server, rooms: int) -> None:
    with Device(server) as device:
        device.open_room("Máma").join("Pepa")
        device.do("start")
    moves = _ADD_MOVES.format(count=10, which="true")
    _run(server, _COPY_ROOMS.format(count=rooms) + moves, "VACUUM ANALYZE", "CHECKPOINT")


def house(server: Server, stack: ExitStack, games: int) -> list[Device]:
    """Two players in a game, in a house that has been through that many, with their log."""
    host, guest = (stack.enter_context(Device(server)) for _ in _PLAYERS)
    file = {
        "format": 1,
        "game": "ponozkozrouti",
        "name": "U Nováků",
        "elves": [
            {"id": number, "name": name, "colour": colour, "little": False, "options": {}}
            for colour, (number, name) in _PLAYERS.items()
        ],
        "options": {},
        "campaign": {
            "stickers": 2 * games,
            "doors": min(games // 3, 4),
            "last_starter": "red" if games else None,
        },
        "chronicle": games * [{"at": "2026-01-01T18:00:00Z", "winner": "red", "players": _PLAYERS}],
    }
    made = host.http.post("/houses/import", files={"file": json.dumps(file)})
    for device, (_number, name) in zip((host, guest), _PLAYERS.values(), strict=True):
        device.visit(made.headers["location"]).join(name)
    which = f"token = '{host.link.rpartition('/')[2]}'"
    _run(server, _ADD_MOVES.format(count=games * MOVES_IN_A_GAME, which=which))
    return [host.do("start"), guest]


def room(server: Server, stack: ExitStack) -> list[Device]:
    host = stack.enter_context(Device(server)).open_room("Máma", "ponozkozrouti")
    guest = stack.enter_context(Device(server)).visit(host.link)
    guest.join("Pepa")
    return [host.do("start"), guest]


def costs(devices: list[Device], database_pid: int, count: int) -> Figures:
    """Of `count` moves one after another, and as many pages."""
    sockets, luck = [device.connect() for device in devices], random.Random(1)
    server = devices[0].server.process.pid

    def move() -> None:
        version = sockets[0].screen.version
        # Nobody searches or takes, so that the game cannot end.
        offered = [
            (socket, action)
            for socket in sockets
            for action in socket.screen.actions
            if not re.match("search|take", action)
        ]
        socket, action = luck.choice(offered)
        socket.send(action)
        for each in sockets:
            each.at(version + 1)

    pids = (server, database_pid)
    figures = cost("move", move, pids, count)
    figures |= cost("page", lambda: devices[0].http.get(devices[0].link), pids, count)
    for socket in sockets:
        socket.connection.close()
    return figures


def cost(name: str, deed: Callable[[], object], pids: tuple[int, ...], count: int) -> Figures:
    before, times = sum(map(cpu_seconds, pids)), []
    for _ in range(count):
        began = time.perf_counter()
        deed()
        times.append(time.perf_counter() - began)
    spent = sum(map(cpu_seconds, pids)) - before
    return {
        f"{name}: CPU ms": 1000 * spent / count,
        f"{name}: median ms": 1000 * statistics.median(times),
    }


def _run(server: Server, *scripts: str) -> None:
    async def run() -> None:
        connection = await asyncpg.connect(server.database_url)
        for script in scripts:
            await connection.execute(script)
        await connection.close()

    asyncio.run(run())
