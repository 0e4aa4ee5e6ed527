"""Dividing a room's log among its games. A game that was set aside lies in several stretches."""

from dataclasses import dataclass, field
from itertools import pairwise

from sqlalchemy import ColumnElement, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.rooms.replay import Logged
from app.store.schema import moves

_BEYOND_ANY_REVISION = 2**31 - 1


@dataclass
class LoggedGame:
    room: int
    start: Logged | None = None
    """Its start line, unless it came in a file or was erased."""
    stretches: list[range] = field(default_factory=list)
    """Of revisions."""
    closed_by: str | None = None
    """`abandon` or `shelve:N`, if that is its last line."""

    @property
    def rows(self) -> ColumnElement[bool]:
        within = (moves.c.revision.between(each[0], each[-1]) for each in self.stretches)
        return (moves.c.room == self.room) & or_(*within)

    def holds(self, revision: int) -> bool:
        return any(revision in stretch for stretch in self.stretches)


async def games_in(connection: AsyncConnection, room: int) -> list[LoggedGame]:
    """The one that was played last comes last."""
    query = select(moves.c.revision, moves.c.action).order_by(moves.c.revision)
    lines = await connection.execute(query.where(moves.c.room == room, moves.c.seat.is_(None)))
    # A game that came running in a file has moves before any such line.
    edges = [(0, ""), *lines.tuples(), (_BEYOND_ANY_REVISION, "")]
    games = list[LoggedGame]()
    for (first, action), (after, _next) in pairwise(edges):
        verb, _, number = action.partition(" ")[0].partition(":")
        closes = verb in ("abandon", "shelve")
        if closes:
            game = games.pop()
        elif verb == "resume":
            aside = [i for i, each in enumerate(games) if each.closed_by == f"shelve:{number}"]
            game = games.pop(aside[-1]) if aside else LoggedGame(room)
        else:
            game = LoggedGame(room, Logged(None, action, ()) if verb == "start" else None)
        game.stretches.append(range(first, after))
        game.closed_by = action if closes else None
        games.append(game)
    return games
