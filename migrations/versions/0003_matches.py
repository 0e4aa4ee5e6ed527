"""Finished matches. Those of a house are found in its log, and its chronicle names their game."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")

HOUSES = sa.text("SELECT id FROM rooms WHERE house")
DOCUMENT = sa.text("SELECT document FROM rooms WHERE id = :room")
ENTRIES = sa.text("SELECT entry FROM chronicle WHERE room = :room ORDER BY number DESC")
ENDINGS = sa.text(
    "SELECT revision FROM moves WHERE room = :room AND events LIKE :won ORDER BY revision DESC"
)
NAME_THE_GAME = sa.text(
    "UPDATE chronicle SET entry = :entry WHERE room = :room AND number = :number"
)


def upgrade() -> None:
    matches = op.create_table(
        "matches",
        sa.Column("room", Id, sa.ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("revision", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("number", sa.Integer),
        sa.Column("finished", sa.Text, nullable=False),
    )
    connection = op.get_bind()
    for room in connection.scalars(HOUSES).all():
        here = {"room": room}
        game = json.loads(connection.scalar(DOCUMENT, here))["room"]["game"]
        entries = [json.loads(text) | {"game": game} for text in connection.scalars(ENTRIES, here)]
        endings = connection.scalars(ENDINGS, here | {"won": '%"type":"won"%'}).all()
        named = [here | {"number": e["number"], "entry": text(e)} for e in entries]
        # The earliest entries may have come with a file, and then have no moves here.
        played = [
            here | {"revision": ending, "number": entry["number"], "finished": finished(entry)}
            for entry, ending in zip(entries, endings, strict=False)
        ]
        if named:
            connection.execute(NAME_THE_GAME, named)
        if played:
            connection.execute(matches.insert(), played)


def finished(entry: dict[str, object]) -> str:
    people, winners = entry["players"], [entry["winner"]]
    return text({"game": entry["game"], "rules": 1, "people": people, "winners": winners})


def text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
