"""Three workers in one process, on a store that fails and with word that comes late or never.

One step runs at a time, so a seed always gives the same run.
"""

import asyncio
import json
from collections import Counter, defaultdict
from contextlib import suppress
from typing import Any, NamedTuple

from sqlalchemy import select

from app import kinds
from app.houses import file as house_file
from app.learning import questions
from app.live.room import LiveRoom
from app.live.room_copy import new_tap
from app.live.rooms import LiveRooms
from app.rooms import arrivals, meanwhile
from app.rooms.people import Player
from app.rooms.refusals import RefusalError
from app.rooms.room import Room
from app.store import schema
from app.store.database import Database, DatabaseError
from app.web.guards import forms
from harness.house import house_after
from tests.support.books import TABLES, Books, Moment, OwnAnswer, Taps
from tests.support.errands import ParentsKey, Teaching
from tests.support.shaky_store import Fate, ShakyDatabase

WORKERS = 3
HOST, CHILD = "the family's phone", "Pepa's phone"
DROPPED, DELAYED = "word dropped", "word delayed"
NOTHING = Moment(None, None, None, "")
LITTLE = ("age:red:2", "age:blue:2")
SUMS = (
    "game:raz-dva",
    "option:loop:short",
    "age:red:7",
    "age:blue:6",
    "option:hands:off:red",
    "option:hands:off:blue",
)


class Word(NamedTuple):
    due: int
    live_rooms: LiveRooms
    room: int
    revision: int | None
    """None if it was dropped. Then the worker only learns that it has been deaf."""


def _families() -> list[Room]:
    def house(games: int) -> Room:
        room, *_rest = house_file.read(json.dumps(house_after(games)).encode(), HOST, 0)
        return room

    return [
        _seated(arrivals.open_room("raz-dva", HOST, "Máma"), *LITTLE),
        _seated(house(0), *SUMS, second_on=CHILD),
        _seated(house(0), *LITTLE),
        _seated(house(0), *LITTLE, "option:together:easy"),
    ]


def _seated(room: Room, *choices: str, second_on: str = HOST) -> Room:
    tap = new_tap(HOST, {HOST})
    for name, device in (("Máma", HOST), ("Pepa", second_on))[len(room.held_by(HOST)) :]:
        room = arrivals.join(room, new_tap(device, {device}), name, "").room
    for action in choices:
        room = kinds.act(room, tap, action, room.version).room
    return room


class CommitFaults:
    def __init__(self, url: str, seed: int) -> None:
        self.fate, self.taps = Fate(seed), Taps()
        self._luck, self._witness = self.fate.luck, Database(url)
        self._workers = [
            LiveRooms(ShakyDatabase(url, self.fate), bot_delay=0) for _ in range(WORKERS)
        ]
        self._tables: dict[tuple[LiveRooms, str], LiveRoom] = {}
        self._tokens: list[str] = []
        self._errands: list[ParentsKey | Teaching] = []
        self._step = 0
        self._words: list[Word] = []
        self._stored: dict[int, int] = {}
        self._acknowledged = Counter[tuple[str, int, str]]()
        self._shown: dict[tuple[str, int], Room] = {}
        self._events: dict[tuple[str, int], list[Any]] = {}

    async def run(self, faults: int) -> Books:
        try:
            await self._move_in()
            self.fate.calm = False
            while self.fate.faults.total() < faults:
                await self._take_a_step()
            self.fate.calm = True
            for errand in self._errands:
                await errand.finish(self._workers[0])
            await self._pass_the_word_on()
            while self._words or self.fate.given_up:
                await self._pass_the_word_on()
            await self._make_a_round(*self._workers)
            return await self._audit()
        finally:
            for database in (self._witness, *(live_rooms.database for live_rooms in self._workers)):
                await database.close()

    async def _move_in(self) -> None:
        self._tokens = [await self._workers[0].open(room) for room in _families()]
        teaching = Teaching(self.taps, self._luck, self._witness)
        self._errands = [teaching, *(ParentsKey(self.taps, token) for token in self._tokens[1:3])]
        self._tokens.append(await teaching.begin(self._workers[0], HOST, CHILD))
        for live_rooms in self._workers:
            for token in self._tokens:
                table = self._tables[live_rooms, token] = await live_rooms.find(token, fresh=True)
                table._changed = self._note

    async def _take_a_step(self) -> None:
        """Several rooms tap on one worker, so they share a commit. Some tap twice."""
        live_rooms, luck = self._luck.choice(self._workers), self._luck
        taps, own_answers = [], []
        for token in luck.sample(self._tokens, luck.randint(1, len(self._tokens))):
            # The page that taps may be on another worker, and so ahead of this one or behind it.
            seen = self._tables[luck.choice(self._workers), token].room
            taps.append((token, self._tapper(seen), seen.version, self._choose(seen)))
            own_answers += self._meanwhile(token, seen)
        for _ in range(luck.choice([1, 1, 2])):
            await asyncio.gather(
                *(self._answer(live_rooms, *own) for own in own_answers),
                *(self._tap(live_rooms, *tap) for tap in taps),
            )
            live_rooms = luck.choice(self._workers)
        if luck.random() < 0.5:
            with suppress(DatabaseError):
                await luck.choice(self._errands).go_on(live_rooms)
        await self._pass_the_word_on()
        if luck.random() < 0.2:
            await self._make_a_round(live_rooms)

    def _tapper(self, room: Room) -> Player:
        if room.turn:
            return room.seats[room.turn.seat]
        # At a class's table each pupil has to ask for the next race.
        return room.players[0] if room.kind.is_open else self._luck.choice(room.players)

    def _choose(self, room: Room) -> str:
        if room.turn:
            return (
                "search" if "search" in room.turn.actions else self._luck.choice(room.turn.actions)
            )
        if room.match is None:
            return "start"
        return (room.campaign and room.rules.legacy.rite(room.campaign)) or "rematch"

    def _meanwhile(self, token: str, room: Room) -> list[tuple[str, OwnAnswer]]:
        asked = meanwhile.view(room, room.held_by(CHILD))
        if asked is None or asked.outcome:
            return []
        person, right = room.seats[asked.seat].id, bool(asked.number % 4)
        return [(asked.seat, OwnAnswer(token, person, asked.number, asked.question.text, right))]

    async def _answer(self, live_rooms: LiveRooms, seat: str, own: OwnAnswer) -> None:
        answer = questions.named(own.question).answer
        action = f"meanwhile:{seat}:{own.number}:{answer if own.right else abs(answer - 1)}"
        self.taps.meanwhile[own] += 0
        with suppress(RefusalError, DatabaseError):
            await self._tables[live_rooms, own.room].apply(CHILD, forms.act(action, None))
            self.taps.meanwhile[own] += 1

    async def _tap(
        self, live_rooms: LiveRooms, token: str, player: Player, version: int, action: str
    ) -> None:
        self.taps.sent.setdefault((token, version, action), player.id)
        with suppress(RefusalError, DatabaseError):
            await self._tables[live_rooms, token].apply(player.device, forms.act(action, version))
            self._acknowledged[token, version, action] += 1

    async def _pass_the_word_on(self) -> None:
        """As NOTIFY does, of all that has landed. A worker gets no word of what it knows it wrote,
        nor needs any."""
        self._step += 1
        if self.fate.given_up and self._luck.random() < 0.5:
            await self.fate.given_up.pop(self._luck.randrange(len(self.fate.given_up)))()
        async with self._witness.connect() as connection:
            rooms = schema.rooms.c
            rows = await connection.execute(select(rooms.id, rooms.revision).order_by(rooms.id))
        for room, revision in rows:
            if self._stored.get(room, 0) != revision:
                self._stored[room] = revision
                for live_rooms in self._workers:
                    fault = self.fate.strikes(0.15, DROPPED, DELAYED)
                    due = self._step + (self._luck.randint(1, 12) if fault else 0)
                    self._words.append(
                        Word(due, live_rooms, room, None if fault == DROPPED else revision)
                    )
        words, self._words = self._words, [word for word in self._words if word.due > self._step]
        for live_rooms in self._workers:
            for word in words:
                if word.live_rooms is live_rooms and word.due <= self._step:
                    live_rooms._heard(
                        word.room, word.revision
                    ) if word.revision else live_rooms._missed()
            await asyncio.gather(*live_rooms._background)

    async def _make_a_round(self, *halls: LiveRooms) -> None:
        for live_rooms in halls:
            with suppress(DatabaseError):
                await live_rooms._reread_doubted()

    def _note(self, table: LiveRoom) -> None:
        """What its pages are told now."""
        key, room = (table.stored.token, table.stored.revision), table.room
        assert self._shown.setdefault(key, room) == room, "two positions were shown as one"
        for revision, events in table._recent:
            known = self._events.setdefault((key[0], revision), list(events))
            assert known == list(events), "a move was shown in two ways"
        revisions = [revision for revision, _events in table._recent]
        assert revisions == sorted(set(revisions)), "a move was shown twice"

    async def _audit(self) -> Books:
        rows = defaultdict(list)
        async with self._witness.snapshot() as connection:
            for name in TABLES:
                found = await connection.execute(select(schema.metadata.tables[name]))
                rows[name] += found.mappings()
        books = Books(rows, self.taps)
        for (token, _revision), room in self._shown.items():
            if room.match:
                logged = books.moments[token].get(room.version, NOTHING)
                assert logged.state == room.match.state, "what was shown is not stored"
        for (token, version, action), times in self._acknowledged.items():
            if action not in ("start", "rematch"):
                logged = books.moments[token].get(version + 1, NOTHING)
                assert logged.action == action, "a tap that counted is not stored"
                assert times == 1, "a tap counted twice"
        for (_live_rooms, token), table in self._tables.items():
            assert table.room == books.rooms[token], "a worker has stayed behind"
        return books
