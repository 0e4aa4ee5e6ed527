"""Tickets that take a browser's cookie from the numeric address to the lasting name.

Any worker can redeem one, so they are in the database. A row holds the cookie masked by the ticket,
and the ticket is never stored, so neither the row nor the ticket alone gives the cookie away.
"""

import hashlib
import secrets

from sqlalchemy import delete, insert

from app.store.database import Database
from app.store.schema import server

LASTS = 30
"""Seconds."""
_ROW = "ticket "


async def issue(database: Database, cookie: str, bearer: str, now: float) -> str:
    """The ticket works only for the same `bearer`."""
    ticket = secrets.token_urlsafe(32)
    value = f"{_sortable(now + LASTS)} {_masked(cookie.encode(), ticket).hex()}"
    expired = server.c.name.startswith(_ROW) & (server.c.value < _sortable(now))
    async with database.transaction() as connection:
        await connection.execute(delete(server).where(expired))
        await connection.execute(insert(server).values(name=_row(ticket, bearer), value=value))
    return ticket


async def redeem(database: Database, ticket: str, bearer: str, now: float) -> str | None:
    """Gives the cookie, once."""
    taken = delete(server).where(server.c.name == _row(ticket, bearer)).returning(server.c.value)
    async with database.transaction() as connection:
        value: str | None = await connection.scalar(taken)
    if value is None:
        return None
    expires, masked = value.split()
    return _masked(bytes.fromhex(masked), ticket).decode() if now < int(expires) else None


def _row(ticket: str, bearer: str) -> str:
    return _ROW + hashlib.sha256(f"{bearer} {ticket}".encode()).hexdigest()


def _masked(data: bytes, ticket: str) -> bytes:
    mask = hashlib.shake_256(ticket.encode()).digest(len(data))
    return bytes(a ^ b for a, b in zip(data, mask, strict=True))


def _sortable(moment: float) -> str:
    return f"{int(moment):012}"
