"""A worker's way to a class. Watching one reads the database, and so wakes no table."""

import time
from collections.abc import Callable

from app.classes import attendance, racing, view
from app.classes.roster import Class
from app.classes.view import Overview
from app.live.hall import RENEW_EVERY, Hall
from app.live.presence import is_recent
from app.live.room_copy import new_tap
from app.live.table import Table
from app.rooms.people import NOBODY, ONLOOKER, Device
from app.rooms.refusals import RefusalError
from app.rooms.room import Tap
from app.store import classes, visits
from app.store.database import DatabaseError

ClassDecision = Callable[[Class, Tap], Class]


async def change(
    hall: Hall, key: str, device: Device, decide: ClassDecision, *, arriving: bool = False
) -> Class:
    """Commits the change, and then tells this worker's tables. A pupil's tablet is `arriving`."""
    links: list[str] = []

    def decided(class_: Class) -> Class:
        links.extend((key, *class_.tables))
        tap = new_tap(device, _present(class_))
        return decide(attendance.lapse(class_, tap), tap)

    seen = (device, time.time()) if arriving else None
    try:
        class_, written = await classes.change(hall.database, key, decided, seen)
    except DatabaseError:
        hall.doubt(links)
        raise
    await hall.reread(written)
    if seen:
        hall.sighted(class_.id, *seen)
    return class_


async def read(hall: Hall, key: str) -> Class:
    """Without the tablets that have lapsed."""
    class_ = await classes.read(hall.database, key)
    if attendance.lapse(class_, new_tap(NOBODY, frozenset())) is class_:
        return class_
    return await change(hall, key, NOBODY, lambda lapsed, _tap: lapsed)


async def watch(hall: Hall, key: str, *, teacher: bool) -> tuple[Class, Overview]:
    """It keeps the class's code open, as a shared screen does a room's."""
    class_, now = await read(hall, key), time.time()
    if class_.seen.get(ONLOOKER, 0) < now - RENEW_EVERY:
        await visits.renew(hall.database, [(key, ONLOOKER, now)])
    return class_, view.overview(class_, _present(class_), now, teacher=teacher)


async def door(hall: Hall, entrance: str, device: Device, *, fresh: bool) -> Table:
    """The class's own room, where tablets wait."""
    key = await classes.key_behind(hall.database, entrance)
    table = await hall.table(key, fresh=fresh, of_a_class=True)
    if device not in table.presence.devices:
        await read(hall, key)
    return table


async def admit(hall: Hall, table: Table, device: Device) -> None:
    """Refuses a tablet that has no pupil at a class's table, or has been idle for too long."""
    mark = table.room.class_table
    if mark is None:
        return
    may_have_lapsed = time.time() - mark.dealt_at > attendance.LAPSES_AFTER
    if may_have_lapsed and device not in table.presence.devices and table.room.owned_by(device):
        await read(hall, await classes.key_behind(hall.database, mark.entrance))
    try:
        racing.admit(table.room, device)
    except RefusalError:
        # A no counts only if it comes from the newest position.
        await table.reread()
        racing.admit(table.room, device)


def _present(class_: Class) -> frozenset[Device]:
    now = time.time()
    return frozenset(device for device, moment in class_.seen.items() if is_recent(moment, now))
