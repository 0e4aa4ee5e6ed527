"""Children's records. They are kept added up, so reading one costs the same after years."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import msgspec
from sqlalchemy import ColumnElement, Select, Table, delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.learning.record import Record, Tally, week_of
from app.rooms.changes import Answered
from app.store.database import Database
from app.store.schema import records_before, sums, weeks


def rows_of(room: int, answered: Answered) -> dict[Table, dict[str, Any]]:
    question, right, helped = answered.answer
    tally = Tally(1, int(right), int(right), int(helped))
    return {
        sums: _row(sums, room, answered.person, question, tally),
        weeks: _row(weeks, room, answered.person, week_of(answered.at), tally),
    }


async def records(
    database: Database, room: int, *, first_week: int = 0, only: int | None = None
) -> dict[int, Record]:
    """By person: everybody's, or `only` one's."""
    async with database.snapshot() as connection:
        return await _records(connection, room, first_week, only)


async def _records(
    connection: AsyncConnection, room: int, first_week: int, only: int | None
) -> dict[int, Record]:
    def rows(table: Table) -> Select[*tuple[Any, ...]]:
        query = select(table).where(table.c.room == room).order_by(*table.primary_key)
        return query if only is None else query.where(table.c.person == only)

    found = defaultdict[int, Record](Record)
    for _room, person, question, *tally in await connection.execute(rows(sums)):
        found[person].sums[question] = Tally(*tally)
    for _room, person, week, *tally in await connection.execute(
        rows(weeks).where(weeks.c.week >= first_week)
    ):
        found[person].weeks[week] = Tally(*tally)
    return dict(found)


async def add_records(connection: AsyncConnection, room: int, given: Mapping[int, Record]) -> None:
    for table in (sums, weeks):
        if rows := [
            _row(table, room, person, key, tally)
            for person, record in given.items()
            for key, tally in getattr(record, table.name).items()
        ]:
            await connection.execute(insert(table), rows)


async def erase(connection: AsyncConnection, room: int, person: int) -> None:
    for table in (sums, weeks, records_before):
        await connection.execute(
            delete(table).where(table.c.room == room, table.c.person == person)
        )


async def note_as_it_stands(connection: AsyncConnection, room: int, person: int) -> None:
    """Stores a copy of a person's record, for `put_back` to return to."""
    record = (await _records(connection, room, 0, person)).get(person, Record())
    await connection.execute(delete(records_before).where(*_noted_for(room, person)))
    row = {"room": room, "person": person, "record": msgspec.json.encode(record).decode()}
    await connection.execute(insert(records_before), row)


async def put_back(connection: AsyncConnection, room: int, person: int) -> None:
    noted = select(records_before.c.record).where(*_noted_for(room, person))
    record = msgspec.json.decode((await connection.execute(noted)).scalar_one(), type=Record)
    await erase(connection, room, person)
    await add_records(connection, room, {person: record})


def _noted_for(room: int, person: int) -> tuple[ColumnElement[bool], ...]:
    return records_before.c.room == room, records_before.c.person == person


def _row(table: Table, room: int, person: int, key: str | int, tally: Tally) -> dict[str, Any]:
    return dict(zip(table.c.keys(), (room, person, key, *tally), strict=True))
