"""A house keeps all its campaigns in one field, and a finished game all its winners.

A house also learns from its chronicle who earned each of its stickers.
"""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

Json = dict[str, Any]

WINS_ON_A_TRAIL = 12

HOUSES = sa.text("SELECT id FROM rooms WHERE house")
DOCUMENT = sa.text("SELECT document FROM rooms WHERE id = :room")
ENTRIES = sa.text("SELECT number, entry FROM chronicle WHERE room = :room ORDER BY number")
REWRITE_THE_ROOM = sa.text("UPDATE rooms SET document = :document WHERE id = :room")
REWRITE_THE_ENTRY = sa.text(
    "UPDATE chronicle SET entry = :entry WHERE room = :room AND number = :number"
)


def upgrade() -> None:
    connection = op.get_bind()
    for room in connection.scalars(HOUSES).all():
        here = {"room": room}
        document = json.loads(connection.execute(DOCUMENT, here).scalar_one())
        game = document["room"]["game"]
        stored = connection.execute(ENTRIES, here)
        entries = {row.number: entry(json.loads(row.entry), game) for row in stored}
        rewrite(document["room"]["kind"], game)
        add_earners(document["room"]["kind"], list(entries.values()))
        connection.execute(REWRITE_THE_ROOM, here | {"document": text(document)})
        if rows := [here | {"number": n, "entry": text(each)} for n, each in entries.items()]:
            connection.execute(REWRITE_THE_ENTRY, rows)


def rewrite(house: Json, on_the_table: str) -> None:
    """What names no game was stored when a house had only the one on its table."""
    campaigns = house.pop("put_away", {}) | {on_the_table: house.pop("campaign")}
    house["campaigns"] = {game: each for game, each in campaigns.items() if each is not None}
    house["latest"] = [entry(each, on_the_table) for each in house.get("latest", [])]
    for shelved in house.get("shelved", []):
        shelved["game"] = shelved.get("game") or on_the_table


def add_earners(house: Json, chronicle: list[Json]) -> None:
    """The first twelve wins of each season have their stickers on its trail."""
    for game, campaign in house["campaigns"].items():
        if "trail" in campaign:
            won = [each for each in chronicle if each["game"] == game and each["winners"]]
            house.setdefault("earners", {})[game] = {
                win: each["players"][each["winners"][0]]["id"]
                for earlier in (0, *campaign.get("seasons_began", []))
                for win, each in enumerate(won[earlier : earlier + WINS_ON_A_TRAIL], earlier + 1)
            }


def entry(old: Json, on_the_table: str) -> Json:
    first, others = old.pop("winner"), old.pop("also_won", [])
    winners = [first, *others] if first else []
    return old | {"winners": winners, "game": old.get("game") or on_the_table}


def text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
