"""Marks a house's games that cannot be watched again: their log lacks their start, because they
came in a file, or they were played by another version of the rules."""

import json
from bisect import bisect_right
from typing import Any, NamedTuple

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

Json = dict[str, Any]

HOUSES = sa.text("SELECT id FROM rooms WHERE house")
DOCUMENT = sa.text("SELECT document FROM rooms WHERE id = :room")
ENTRIES = sa.text("SELECT entry FROM chronicle WHERE room = :room")
MATCHES = sa.text("SELECT number, revision, finished FROM matches WHERE room = :room")
BEGINNINGS = sa.text(
    "SELECT revision, action FROM moves WHERE room = :room AND seat IS NULL ORDER BY revision"
)
MARK_THE_ENTRY = sa.text(
    "UPDATE chronicle SET entry = :entry WHERE room = :room AND number = :number"
)
MARK_THE_ROOM = sa.text("UPDATE rooms SET document = :document WHERE id = :room")


class Log(NamedTuple):
    """Which of a house's games were started here."""

    revisions: list[int]
    started: list[bool]
    """Of the game that was on the table from each of `revisions` on."""
    shelved: dict[str, bool]

    def started_at(self, revision: int) -> bool:
        return self.started[bisect_right(self.revisions, revision) - 1]


def upgrade() -> None:
    connection = op.get_bind()
    for room in connection.scalars(HOUSES).all():
        here = {"room": room}
        log = read_log(connection.execute(BEGINNINGS, here).all())
        matches = {row.number: row for row in connection.execute(MATCHES, here)}
        entries = [json.loads(entry) for entry in connection.scalars(ENTRIES, here)]
        marks = {each["number"]: marks_of(matches.get(each["number"]), log) for each in entries}
        changed = [each | marks[each["number"]] for each in entries if marks[each["number"]]]
        if changed:
            rows = [here | {"number": each["number"], "entry": text(each)} for each in changed]
            connection.execute(MARK_THE_ENTRY, rows)
        document = json.loads(connection.execute(DOCUMENT, here).scalar_one())
        mark_the_room(document["room"], marks, log)
        connection.execute(MARK_THE_ROOM, here | {"document": text(document)})


def read_log(rows: Any) -> Log:
    log = Log([-1], [False], {})
    for row in rows:
        verb, _, number = row.action.partition(" ")[0].partition(":")
        if verb == "shelve":
            log.shelved[number] = log.started[-1]
        log.revisions.append(row.revision)
        log.started.append(verb == "start" or (verb == "resume" and log.shelved.get(number, False)))
    return log


def marks_of(match: Any, log: Log) -> Json:
    if match is None or not log.started_at(match.revision):
        return {"unlogged": True}
    rules = json.loads(match.finished)["rules"]
    return {"rules": rules} if rules != 1 else {}


def mark_the_room(room: Json, marks: dict[int, Json], log: Log) -> None:
    for entry in room["house"].get("latest", []):
        entry.update(marks.get(entry["number"], {}))
    for shelved in room["house"].get("shelved", []):
        if not log.shelved.get(str(shelved["id"])):
            shelved["match"]["unlogged"] = True
    if room.get("match") and not log.started[-1]:
        room["match"]["unlogged"] = True


def text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
