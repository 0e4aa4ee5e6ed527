"""Where a device is named in the database, for when it turns out to be another device."""

from collections.abc import Sequence

from sqlalchemy import delete, literal, select

from app.rooms.people import Device
from app.store import classes, houses
from app.store.database import Database
from app.store.rooms import IS_A_CLASS
from app.store.schema import rooms, server, visits


async def classes_naming(database: Database, device: Device) -> list[int]:
    return [each.id for each in await classes.listed(database, rooms.c.document.contains(device))]


async def rooms_naming(database: Database, device: Device) -> Sequence[str]:
    """Their links. It reads every room, which only a server at home is asked to do."""
    query = select(rooms.c.token).where(rooms.c.document.contains(device), ~IS_A_CLASS)
    async with database.connect() as connection:
        return (await connection.scalars(query)).all()


async def pass_on(database: Database, old: Device, new: Device) -> None:
    """What lies outside the rooms: its visits, and the server's notes such as `owner DEVICE`."""
    seen = select(visits.c.room, literal(new), visits.c.seen_at).where(visits.c.device == old)
    copied = database.insert(visits).from_select(["room", "device", "seen_at"], seen)
    noted = delete(server).where(server.c.name.endswith(f" {old}")).returning(*server.c)
    async with database.transaction() as connection:
        await connection.execute(copied.on_conflict_do_nothing())
        await connection.execute(delete(visits).where(visits.c.device == old))
        notes = (await connection.execute(noted)).all()
    for name, value in notes:
        if value:
            await houses.note(database, name.replace(old, new), value)
