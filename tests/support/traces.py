"""Searching all that a server keeps or hands out for what a child has answered."""

import gzip
import io
import json
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any

from anyio.from_thread import start_blocking_portal

from app.houses.file import text
from app.store import backups, schema
from app.store.database import Database
from harness.device import Device
from harness.server import Server
from tests.support.sql import queries


def in_the_tables(server: Server) -> list[Any]:
    """Each row as a backup has it: `[table, {column: value}]`."""
    with queries(server) as ask:
        return [
            [name, _opened(dict(zip(table.c.keys(), row, strict=True)))]
            for name, table in schema.metadata.tables.items()
            for row in ask(str(table.select().order_by(*table.primary_key)))
        ]


def in_a_backup(server: Server) -> list[Any]:
    file, database = io.BytesIO(), Database(server.database_url)
    with start_blocking_portal() as portal:
        portal.call(backups.write, database, file)
        portal.call(database.close)
    return [_opened(json.loads(line)) for line in gzip.decompress(file.getvalue()).splitlines()]


def in_the_file(host: Device) -> dict[str, Any]:
    file = host.get("export?games=1").json()
    packed = file.keys() & {"games", "sums", "earlier"}
    return file | {field: text.unpack(file[field], 2**24, field) for field in packed}


def traces(copy: Any, person: int, seat: str) -> set[str]:
    """The kinds of knowledge that the copy has of a person who always takes that seat."""
    found, parts = set(), list(_parts(copy))
    for part in parts:
        signs = {
            "record": part.get("person") == person
            or ("elves" in part and str(person) in part.get("sums", ())),
            "estimate": part.get("id") == person and part.get("knows"),
            "estimate in a race": seat in part.get("learners", ()),
            "report": part.get("reports", {}).get(seat),
            "miss": (part.get("type"), part.get("seat")) == ("missed", seat),
            "help": (part.get("type"), part.get("seat")) == ("helped", seat)
            or (part.get("turn") == seat and part.get("phase", {}).get("helped")),
            "open miss": part.get("turn") == seat and part.get("phase", {}).get("misses"),
            "seen miss": any(part.get("sights", {}).get(seat, {}).values()),
        }
        found |= {kind for kind, sign in signs.items() if sign}
    moves = sorted((p for p in parts if "draws" in p), key=lambda p: (p["room"], p["revision"]))
    answers = [m["seat"] == seat and str(m["action"]).startswith("answer") for m in moves]
    return found | ({"wrong answer"} if (True, True) in pairwise(answers) else set())


def says(copy: Any, name: str) -> bool:
    return name in json.dumps(copy, ensure_ascii=False)


def _opened(value: Any) -> Any:
    """With the JSON inside its texts read, also where words come before it."""
    if isinstance(value, dict):
        return {key: _opened(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_opened(each) for each in value]
    if isinstance(value, str) and "{" in value:
        with suppress(ValueError):
            return json.loads(value if value[0] == "[" else value[value.index("{") :])
    return value


def _parts(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _parts(each)
