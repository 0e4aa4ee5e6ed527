"""How long the database has been served, and what the clock said meanwhile.

Rooms are stamped by the wall clock, which runs while no server does, and may be wrong. So a
stopwatch measures the time served, and each hour of it keeps the earliest time that a clock showed.
"""

import msgspec

from app.store.database import Database
from app.store.schema import server

_NAME = "uptime"
_HOUR = 3600


class Uptime(msgspec.Struct, frozen=True):
    served: float = 0.0
    """Seconds in which at least one server was running."""
    earliest: dict[int, int] = {}
    """For each of the latest hours served, by its number."""

    def clock_before(self, seconds: float) -> float | None:
        """Nothing used in the last so many seconds served has an earlier stamp than this."""
        if self.served < seconds:
            return None
        first = (self.served - seconds) // _HOUR
        return min((at for hour, at in self.earliest.items() if hour >= first), default=None)

    def after(self, seen: float, elapsed: float, now: float, remembered: float) -> "Uptime":
        """A worker has run for `elapsed` since it saw the count at `seen`. What others have counted
        meanwhile is the same time, and is not added again."""
        served = max(self.served, min(seen, self.served) + elapsed)
        earliest = dict(self.earliest)
        for hour in range(int((served - elapsed) // _HOUR), int(served // _HOUR) + 1):
            at = int(now - min(elapsed, served - hour * _HOUR))
            earliest[hour] = min(at, earliest.get(hour, at))
        first = (served - remembered) // _HOUR
        return Uptime(served, {hour: at for hour, at in earliest.items() if hour >= first})


async def count(
    database: Database, seen: float, elapsed: float, now: float, remembered: float
) -> Uptime:
    """Stores `Uptime.after`, and gives it."""
    new = database.insert(server).values(name=_NAME, value="{}")
    # Writing the row as it is locks it against the other workers.
    read = new.on_conflict_do_update(index_elements=["name"], set_={"value": server.c.value})
    async with database.transaction() as connection:
        text = (await connection.execute(read.returning(server.c.value))).scalar_one()
        uptime = msgspec.json.decode(text, type=Uptime).after(seen, elapsed, now, remembered)
        value = msgspec.json.encode(uptime).decode()
        await connection.execute(server.update().where(server.c.name == _NAME).values(value=value))
    return uptime
