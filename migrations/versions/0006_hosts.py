"""Rooms of format 2: several hosts, a house's id and key, and one field for who plays a seat."""

import hashlib
import json
import secrets
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

Json = dict[str, Any]

PAGE = sa.text(
    "SELECT id, token, document, touched_at, lasting FROM rooms WHERE id > :after "
    "ORDER BY id LIMIT 200"
)
REWRITE = sa.text("UPDATE rooms SET document = :document, lasting = :lasting WHERE id = :id")


def upgrade() -> None:
    connection, after = op.get_bind(), 0
    while rows := connection.execute(PAGE, {"after": after}).all():
        connection.execute(REWRITE, [rewritten(row) for row in rows])
        after = rows[-1].id


def rewritten(row: Any) -> Json:
    room, lasting = json.loads(row.document)["room"], bool(row.lasting)
    house, host = room.get("house"), room.pop("host")
    room.pop("host_player", None)
    room["hosts"] = [{"device": host}] if host else []
    # Borrowing needs no yes any more.
    room["knocks"] = [knock for knock in room.get("knocks", []) if not knock.pop("borrows", False)]
    # A single room kept an unseated host only so that hosting could follow them.
    keeps_all = house or room.get("classroom")
    room["players"] = [
        player(each, int(row.touched_at))
        for each in room.get("players", [])
        if keeps_all or each.get("seated", True)
    ]
    people = {each["id"] for each in room["players"]}
    room["knocks"] = [knock for knock in room["knocks"] if knock["player"] in (None, *people)]
    if house:
        # From the link, so that a backup of this house gets the same id when it is migrated.
        house["id"] = hashlib.sha256(f"house {row.token}".encode()).hexdigest()[:32]
        house["key"] = secrets.token_hex(16)
        for shelved in house.get("shelved", []):
            shelved["players"] = [player(each, int(row.touched_at)) for each in shelved["players"]]
            for each in shelved["players"]:
                each.pop("knows", None)
        has_sums = any("knows" in each for each in room["players"])
        played = room.get("version") or house.get("latest") or has_sums
        lasting = bool(played) and not house.get("deleted")
    document = json.dumps({"format": 2, "room": room}, ensure_ascii=False, separators=(",", ":"))
    return {"id": row.id, "document": document, "lasting": lasting}


def player(old: Json, used_at: int) -> Json:
    gone = ("bot", "covered", "lent_to", "came_from", "doubted", "left")
    new = {name: value for name, value in old.items() if name not in gone}
    borrower = old.get("lent_to")
    if old.get("doubted"):
        # The device that claimed them was only standing in.
        new["device"], borrower = old["came_from"], borrower or old["device"]
    if old.get("bot"):
        new["played_by"] = {"type": "bot", "level": old["bot"]}
    elif old.get("left"):
        new["played_by"] = {"type": "gone"}
    elif old.get("covered"):
        new["played_by"] = {"type": "cover"}
    elif borrower and old.get("seated", True):
        new["played_by"] = {"type": "borrower", "device": borrower}
    if old.get("age"):
        # Nobody knows when it was given. It was last accepted when the room was last used.
        new["given_age"] = {"years": old["age"], "at": used_at}
        new.pop("little", None)
    return new
