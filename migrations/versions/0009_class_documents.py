"""A class is a document of its own, a room has one `kind`, and a wrong tap can be taken back."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")
Json = dict[str, Any]

PAGE = sa.text("SELECT id, document FROM rooms WHERE id > :after ORDER BY id LIMIT 200")
REWRITE = sa.text("UPDATE rooms SET document = :document WHERE id = :id")
# In these races a question kept its misses when the level changed, and so must their replays.
KEEP_MISSES = sa.text(
    "UPDATE moves SET action = :marked || substr(action, 9) "
    "WHERE action LIKE :adjusted AND action LIKE :with_sums"
)


def upgrade() -> None:
    op.create_table(
        "records_before",
        sa.Column("room", Id, sa.ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("person", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("record", sa.Text, nullable=False),
    )
    connection, after = op.get_bind(), 0
    while rows := connection.execute(PAGE, {"after": after}).all():
        connection.execute(REWRITE, [{"id": r.id, "document": rewritten(r.document)} for r in rows])
        after = rows[-1].id
    connection.execute(
        KEEP_MISSES,
        {"marked": 'option {"misses":"kept",', "adjusted": "option {%", "with_sums": '%"sums":%'},
    )


def rewritten(text: str) -> str:
    old = json.loads(text)["room"]
    new = {"class": as_class(old)} if old.get("classroom") else {"room": with_kind(old)}
    return json.dumps({"format": 2} | new, ensure_ascii=False, separators=(",", ":"))


def with_kind(room: Json) -> Json:
    if house := room.pop("house", None):
        room["kind"] = {"type": "house"} | house
    if table := room.pop("class_table", None):
        badges, room["paused"] = table.pop("badges", {}), table.pop("paused", False)
        room["kind"] = {"type": "class-table"} | table
        for player in room.get("players", []):
            player["badge"] = badges.get(str(player["id"]))
    return room


def as_class(room: Json) -> Json:
    old = room["classroom"]
    lesson = old.get("size") and {"size": old["size"], "paused": old.get("paused", False)}
    return {
        "name": old["name"],
        "game": room["game"],
        "entrance": old["entrance"],
        "code": room["code"],
        "teachers": [host["device"] for host in room["hosts"]],
        "pupils": [
            {
                "id": player["id"],
                "name": player.get("name", ""),
                "badge": old["badges"][str(player["id"])],
                "knows": player.get("knows"),
                "tablet": player.get("device"),
                "table": old.get("places", {}).get(str(player["id"])),
            }
            for player in room.get("players", [])
        ],
        "last_id": room.get("last_id", 0),
        "options": room.get("options", {}),
        "lesson": lesson,
    }
