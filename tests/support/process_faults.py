"""Faults for a real server, while `process_fault_players.py` plays on it."""

import asyncio
import contextlib
import random
import time
from collections import Counter
from collections.abc import Coroutine, Iterable

import asyncpg
import psutil
from websockets.asyncio.client import ClientConnection

from harness.postgres import Postgres
from harness.screen import Position, Screen
from harness.server import Server
from tests.support.books import TABLES, Books, Moment, Taps

QUICKEST = 0.1
FEWEST_MOVES_BETWEEN_FAULTS = 10


class ProcessFaults:
    def __init__(self, server: Server, postgres: Postgres, seed: int, pace: float) -> None:
        self.server, self.postgres, self.seed = server, postgres, seed
        self.pace = pace
        """The longest that a player thinks, in seconds."""
        self.calm = False
        self.taps = Taps()
        self.sockets: list[ClientConnection] = []
        self.over: set[str] = set()
        self.faults = Counter[str]()
        self.lessons = Counter[str]()
        """What teachers and latecomers were told had been done."""
        self.moves_between: list[int] = []
        self.messages = 0
        self._shown: dict[tuple[str, int], list[tuple[Position, dict[str, int]]]] = {}

    async def run(self, players: Iterable[Coroutine], faults: int) -> None:
        """Games and lessons follow each other for as long as the faults last. Then all must end."""
        async with asyncio.TaskGroup() as tasks:
            for player in players:
                tasks.create_task(player)
            luck, began = random.Random(self.seed), time.monotonic()
            for number in range(faults):
                await self._let_them_play(luck)
                if number % 3 == 0:
                    kinds = luck.sample([self._kill_a_worker, self._crash, self._cut_sockets], 3)
                await kinds[number % 3](luck)
                if number % 50 == 49:
                    print(f"{number + 1} faults in {time.monotonic() - began:.0f} s", flush=True)
            self.calm, self.pace = True, QUICKEST

    def note(self, token: str, screen: Screen) -> None:
        marks = {
            mark: int(number)
            for mark in ("stickers", "doors", "season", "creatures")
            for number in screen.values("#room", f"data-{mark}")
        }
        sights = self._shown.setdefault((token, screen.version), [])
        if (sight := (screen.position, marks)) not in sights:
            sights.append(sight)
        self.messages += 1

    def audit(self) -> Books:
        """All that was shown must be what the database's logs lead to."""
        books = Books(asyncio.run(self._rows()), self.taps)
        for (token, version), sights in self._shown.items():
            for position, marks in sights:
                if position.status != "lobby":
                    moment = books.moments[token][version]
                    assert position == _position(moment, version)
                    if moment.campaign is not None:
                        due = moment.rules.legacy.marks(moment.campaign)
                        assert due.items() <= marks.items()
        return books

    async def _rows(self) -> dict[str, list[asyncpg.Record]]:
        connection = await asyncpg.connect(self.server.database_url)
        async with connection.transaction(isolation="repeatable_read"):
            rows = {table: await connection.fetch(f"SELECT * FROM {table}") for table in TABLES}
        await connection.close()
        return rows

    async def _let_them_play(self, luck: random.Random) -> None:
        """A fault that hits a server which is still down proves nothing."""
        before = len(self._shown)
        await asyncio.sleep(luck.uniform(0.1, 0.7))
        while len(self._shown) < before + FEWEST_MOVES_BETWEEN_FAULTS:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        self.moves_between.append(len(self._shown) - before)

    async def _kill_a_worker(self, luck: random.Random) -> None:
        while not (serving := list(filter(self._has_players, self.server.workers()))):  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        luck.choice(serving).kill()
        self.faults["workers killed"] += 1

    def _has_players(self, worker: psutil.Process) -> bool:
        with contextlib.suppress(psutil.Error):
            return any(
                c.raddr and c.laddr.port == self.server.port for c in worker.net_connections()
            )
        return False

    async def _crash(self, _luck: random.Random) -> None:
        await asyncio.to_thread(self.postgres.crash)
        await asyncio.to_thread(self.postgres.start)
        self.faults["database crashes"] += 1

    async def _cut_sockets(self, luck: random.Random) -> None:
        for socket in luck.sample(self.sockets, -(-len(self.sockets) // 3)):
            socket.transport.abort()
        self.faults["rounds of cut sockets"] += 1


def _position(moment: Moment, version: int) -> Position:
    turn, view = moment.rules.actions(moment.state), moment.rules.view(moment.state, None)
    if moment.rules.id == "raz-dva":
        pieces = {seat: str(pawn.stone) for seat, pawn in view.pawns.items()}
        dice = list(view.roll.faces) if view.roll else []
    else:
        pieces = view.monsters | {seat: elf.cell for seat, elf in view.elves.items()}
        dice = [view.die] if view.die else []
    if turn is None:
        return Position("finished", version, None, pieces, [])
    return Position("playing", version, turn.seat, pieces, dice)
