"""What a database's address means. A ValueError from here is advice, and holds no password."""

from pathlib import Path

from app.store.address import libpq, sqlite
from app.store.address.postgresql import Postgres


def read(text: str) -> Path | Postgres:
    text = text.strip()
    if sqlite.SCHEME.match(text):
        return sqlite.file_of(text)
    if not text.isprintable():
        raise ValueError("it holds a line break, or a character that cannot be shown")
    return Postgres(libpq.parameters(text))
