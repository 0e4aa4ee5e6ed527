"""Many rooms that play on through whatever is done to their server, and a replay of their logs."""

import asyncio
import contextlib
import json
import random
from collections import Counter

import asyncpg
import psutil
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from app.games.protocol import Options
from app.games.registry import GAMES
from app.store import documents
from tests.support.device import Device
from tests.support.luck import scripted
from tests.support.postgres import Postgres
from tests.support.screen import Position, Screen
from tests.support.server import Server

TAP_AGAIN_AFTER = 0.7


class Storm:
    def __init__(self, server: Server, postgres: Postgres, seed: int) -> None:
        self.server, self.postgres, self.seed = server, postgres, seed
        self.shown: dict[str, list[Position]] = {}
        """By link: every position that any socket was sent."""
        self.faults = Counter[str]()
        self._sockets: list[ClientConnection] = []
        self._calm = False
        self._rematch_at: dict[str, int] = {}
        self._over: set[str] = set()

    async def run(self, rooms: list[list[Device]], faults: int) -> None:
        """Rooms call rematches for as long as the faults last. Then every game must end."""
        async with asyncio.TaskGroup() as tasks:
            for number, devices in enumerate(rooms):
                for seat, device in enumerate(devices):
                    luck = random.Random(f"{self.seed} {number} {seat}")
                    tasks.create_task(self._play(device, luck, hosts=seat == 0))
            luck = random.Random(self.seed)
            for number in range(faults):
                await asyncio.sleep(luck.uniform(0.2, 1.2))
                if number % 3 == 0:
                    kinds = luck.sample([self._kill_a_worker, self._crash, self._cut_sockets], 3)
                await kinds[number % 3](luck)
            self._calm = True

    async def _kill_a_worker(self, luck: random.Random) -> None:
        while not (workers := self.server.workers()):  # noqa: ASYNC110 (another process starts them)
            await asyncio.sleep(0.1)
        with contextlib.suppress(psutil.NoSuchProcess):
            luck.choice(workers).kill()
        self.faults["workers killed"] += 1

    async def _crash(self, _luck: random.Random) -> None:
        await asyncio.to_thread(self.postgres.crash)
        await asyncio.to_thread(self.postgres.start)
        self.faults["database crashes"] += 1

    async def _cut_sockets(self, luck: random.Random) -> None:
        for socket in luck.sample(self._sockets, len(self._sockets) // 3):
            socket.transport.abort()
        self.faults["rounds of cut sockets"] += 1

    async def _play(self, device: Device, luck: random.Random, *, hosts: bool) -> None:
        address = f"{self.server.url.replace('http', 'ws', 1)}{device.link}/ws"
        cookie = {"Cookie": f"ustolu={device.http.cookies['ustolu']}"}
        self.shown.setdefault(device.link, [])
        while True:
            with contextlib.suppress(OSError, WebSocketException):
                async with connect(address, additional_headers=cookie, proxy=None) as socket:
                    self._sockets.append(socket)
                    try:
                        return await self._tap(socket, device.link, luck, hosts=hosts)
                    finally:
                        self._sockets.remove(socket)
            await asyncio.sleep(luck.uniform(0.1, 0.5))

    async def _tap(
        self, socket: ClientConnection, link: str, luck: random.Random, *, hosts: bool
    ) -> None:
        screen = None
        while link not in self._over:
            with contextlib.suppress(TimeoutError):
                screen = Screen(await asyncio.wait_for(socket.recv(), TAP_AGAIN_AFTER))
                self.shown[link].append(screen.position)
                if screen.notice:
                    continue
            if screen is None:
                continue
            if hosts and screen.status == "finished":
                # A rematch that has been asked for may yet happen, so it is seen through.
                if self._calm and self._rematch_at.get(link) != screen.version:
                    self._over.add(link)
                self._rematch_at[link] = screen.version
            if screen.status == "playing":
                offered = screen.actions
                action = "search" if "search" in offered else offered and luck.choice(offered)
            else:
                action = hosts and {"lobby": "start", "finished": "rematch"}[screen.status]
            if action and link not in self._over:
                await asyncio.sleep(luck.uniform(0, 0.1))
                for _ in range(luck.choice([1, 1, 1, 2])):
                    await socket.send(json.dumps({"action": action, "version": screen.version}))


async def replayed(database_url: str, link: str) -> dict[int, Position]:
    """The position at each version, worked out from the room's log alone."""
    connection = await asyncpg.connect(database_url)
    token = link.rpartition("/")[2]
    room = await connection.fetchrow("SELECT id, document FROM rooms WHERE token = $1", token)
    log = await connection.fetch(
        "SELECT * FROM moves WHERE room = $1 ORDER BY revision", room["id"]
    )
    await connection.close()
    positions = {}
    for move in log:
        chance = scripted(*json.loads(move["draws"]))
        if move["seat"] is None:
            _start, game_id, options = move["action"].split(" ", 2)
            game, options = GAMES[game_id], Options(**json.loads(options))
            state = game.start(tuple(options.seats), options, chance)
        else:
            assert move["version"] - 1 in positions, "a move is missing"
            assert game.actions(state).seat == move["seat"]
            state, _events = game.apply(state, move["action"], chance)
        assert move["version"] not in positions, "a move is stored twice"
        positions[move["version"]] = _position(game, state, move["version"])
    assert documents.load(room["document"]).match.state == state
    return positions


def _position(game, state, version: int) -> Position:
    turn = game.actions(state)
    if game.id == "raz-dva":
        pieces = {seat: str(pawn.stone) for seat, pawn in state.pawns.items()}
        dice = list(state.roll.faces) if state.roll else []
    else:
        pieces = state.monsters | {seat: elf.cell for seat, elf in state.elves.items()}
        dice = [state.die] if state.die else []
    if turn is None:
        return Position("finished", version, None, pieces, [])
    return Position("playing", version, turn.seat, pieces, dice)
