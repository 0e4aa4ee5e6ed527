"""What grown-ups do while `commit_faults.py` plays. Each deed is tried until it is acknowledged."""

import random
import secrets
import time
from functools import partial

from app.classes import actions, attendance, pupils, tables, teachers
from app.classes.roster import Roster
from app.games.chance import Chance
from app.houses import upkeep
from app.live.classes import Classes
from app.live.rooms import LiveRooms
from app.rooms.changes import Change, Tap
from app.store import classes, rooms, visits
from app.store.database import Database
from app.web.guards import forms
from tests.support.books import Taps

GRANDMA, TEACHER = "grandma's phone", "the teacher's laptop"


class ParentsKey:
    """Grandma becomes a host by the key, and is removed again."""

    def __init__(self, taps: Taps, token: str) -> None:
        self._token, self._ids, self._is_host = token, taps.parents_keys[token], False

    async def go_on(self, live_rooms: LiveRooms) -> None:
        live = await live_rooms.find(self._token, fresh=False)
        if self._is_host:
            unhost = forms.act(f"unhost:{self._ids[-1]}", None)
            await live.apply(live.room.hosts[0].device, unhost)
        else:
            key = live.room.kind.key
            await live.apply(GRANDMA, lambda room, tap: Change(upkeep.unlock(room, tap, key)))
            self._ids.append(live.room.hosts[-1].id)
        self._is_host = not self._is_host

    async def finish(self, live_rooms: LiveRooms) -> None:
        await self.go_on(live_rooms)
        if not self._is_host:
            await self.go_on(live_rooms)


class Teaching:
    """A lesson at one table, whose teacher keeps changing the level together with her key."""

    def __init__(self, taps: Taps, luck: random.Random, witness: Database) -> None:
        self._taps, self._luck, self._witness = taps, luck, witness

    async def begin(self, live_rooms: LiveRooms, *tablets: str) -> str:
        """Gives the table's token."""
        class_ = pupils.open_class(TEACHER, "1. A", ["Adam", "Bára"], Chance(secrets.randbelow))
        await classes.create(self._witness, class_, key := rooms.new_token())
        self._which, change = classes.by_entrance(class_.entrance), Classes(live_rooms).change
        for pupil, tablet in zip(class_.pupils, tablets, strict=True):
            join = partial(attendance.join, number=str(pupil.id))
            await change(self._which, tablet, join, arriving=True)
        dealt = await change(self._which, TEACHER, partial(actions.act, action="deal:2"))
        (self._table,) = dealt.tables
        self._tablets, self._keys = tablets, self._taps.teachers_keys[class_.entrance]
        self._levels = tables.levels(class_).values
        self._told, self._wanted = (key, tables.level_of(class_)), None
        return self._table

    async def go_on(self, live_rooms: LiveRooms) -> None:
        # Or a long run would outlast the lesson.
        await visits.renew(self._witness, [(self._table, t, time.time()) for t in self._tablets])
        self._wanted = self._wanted or (rooms.new_token(), self._luck.choice(self._levels))
        await Classes(live_rooms).change(self._which, TEACHER, self._decide)
        self._told, self._wanted = self._wanted, None
        self._keys.append(self._told[0])

    finish = go_on

    def _decide(self, roster: Roster, tap: Tap) -> Roster:
        found = roster.key, tables.level_of(roster.class_)
        assert found in (self._told, self._wanted), "a teacher's change is not stored whole"
        key, level = self._wanted
        return teachers.replace_key(actions.act(roster, tap, f"level:{level}"), TEACHER, key)
