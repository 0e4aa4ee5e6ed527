"""The latest days on which the database was served.

Rooms are stamped by the wall clock, which runs while no server does, and may be wrong. So idle days
are counted by the dates that a running server has seen. However far a clock jumps, it adds one.
"""

import time

import msgspec

from app.store.database import Database
from app.store.schema import server

DAY = 24 * 3600
_NAME = "uptime"


class _Uptime(msgspec.Struct, omit_defaults=True):
    days: list[int] = []
    """Each date once, in the order in which they were last seen."""
    earliest: dict[int, int] = {}
    """What an earlier release stored: the clock's time in each of the latest hours served."""


def day_of(moment: float) -> int:
    """Days since 1970, by the local date, so that an evening is one day everywhere."""
    return int((moment + _ahead_of_utc()) // DAY)


def start_of(day: int) -> float:
    return day * DAY - _ahead_of_utc()


async def count(database: Database, today: int, remembered: int) -> list[int]:
    """Notes that a server runs today. Gives the latest days served, `remembered` at most."""
    new = database.insert(server).values(name=_NAME, value="{}")
    # Writing the row as it is locks it against the other workers.
    read = new.on_conflict_do_update(index_elements=["name"], set_={"value": server.c.value})
    async with database.transaction() as connection:
        text = (await connection.execute(read.returning(server.c.value))).scalar_one()
        stored = msgspec.json.decode(text, type=_Uptime)
        seen = [*(day_of(at) for _hour, at in sorted(stored.earliest.items())), *stored.days, today]
        days = list(dict.fromkeys(reversed(seen)))[:remembered][::-1]
        value = msgspec.json.encode(_Uptime(days)).decode()
        await connection.execute(server.update().where(server.c.name == _NAME).values(value=value))
    return days


def _ahead_of_utc() -> int:
    return time.localtime().tm_gmtoff
