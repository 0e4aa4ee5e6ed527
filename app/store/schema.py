"""The schema. Times are seconds since 1970, so both databases hold the same values."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    MetaData,
    Table,
    Text,
)

metadata = MetaData()
_Id = BigInteger().with_variant(Integer, "sqlite")


def _room() -> Column[int]:
    return Column("room", _Id, ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True)


rooms = Table(
    "rooms",
    metadata,
    Column("id", _Id, primary_key=True),
    Column("token", Text, nullable=False, unique=True),
    Column("revision", Integer, nullable=False),
    Column("document", Text, nullable=False),
    # Every move writes it, and an index would make PostgreSQL rewrite all the row's indexes too.
    Column("touched_at", Double, nullable=False),
    Column("house", Boolean, nullable=False),
    # A house where anybody has played, which never expires unless it is deleted. Also a class and
    # its open tables, which expire together.
    Column("lasting", Boolean, nullable=False),
    Column("code", Text, index=True),
    sqlite_autoincrement=True,
)

moves = Table(
    "moves",
    metadata,
    _room(),
    Column("revision", Integer, primary_key=True, autoincrement=False),
    Column("version", Integer, nullable=False),
    Column("seat", Text),
    Column("action", Text, nullable=False),
    Column("draws", Text, nullable=False),
    Column("events", Text, nullable=False),
)

visits = Table(
    "visits",
    metadata,
    _room(),
    Column("device", Text, primary_key=True, index=True),
    Column("seen_at", Double, nullable=False),
)

chronicle = Table(
    "chronicle",
    metadata,
    _room(),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("entry", Text, nullable=False),
)

matches = Table(
    "matches",
    metadata,
    _room(),
    # Of the move that ended it.
    Column("revision", Integer, primary_key=True, autoincrement=False),
    # In a house's chronicle.
    Column("number", Integer),
    Column("finished", Text, nullable=False),
)


def _tallies(name: str, key: Column[Any]) -> Table:
    """A person's first answers. A row that is written again is added to, as `merge` says."""
    return Table(
        name,
        metadata,
        _room(),
        Column("person", Integer, primary_key=True, autoincrement=False),
        key,
        Column("asked", Integer, nullable=False),
        Column("correct", Integer, nullable=False),
        Column("run", Integer, nullable=False),
        Column("helped", Integer, nullable=False, server_default="0"),
        info={
            "merge": {
                "asked": f"{name}.asked + 1",
                "correct": f"{name}.correct + excluded.correct",
                "run": f"({name}.run + 1) * excluded.correct",
                "helped": f"{name}.helped + excluded.helped",
            }
        },
    )


sums = _tallies("sums", Column("question", Text, primary_key=True))
weeks = _tallies("weeks", Column("week", Integer, primary_key=True, autoincrement=False))

classes = Table("classes", metadata, _room(), Column("entrance", Text, nullable=False, unique=True))

class_tables = Table(
    "class_tables",
    metadata,
    _room(),
    Column("of", _Id, ForeignKey("rooms.id", ondelete="CASCADE"), nullable=False, index=True),
)

# A pupil's record as it stood when their name was last tapped, in case that tap was wrong.
records_before = Table(
    "records_before",
    metadata,
    _room(),
    Column("person", Integer, primary_key=True, autoincrement=False),
    Column("record", Text, nullable=False),
)

server = Table(
    "server",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
