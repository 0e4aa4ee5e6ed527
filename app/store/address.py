"""Checks a database's address. A ValueError from here is advice, and never holds a password."""

import os
import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote

from app.paths import as_a_shell_reads

_HOST = r"(?:\[[\w:.%]+\]|[\w.%-]+)(?::\d+)?"
# In any other shape, asyncpg could take a piece of the password for a host or a parameter. That
# piece would then be looked up, or quoted in an error.
_UNAMBIGUOUS = re.compile(
    r"postgres(?:ql)?://(?:(?P<user>[^:@/?#\[\]]*)(?::[^@/?#\[\]]*)?@)?"
    rf"(?P<place>(?:{_HOST}(?:,{_HOST})*)?(?:/[^@?#]*)?)"
    r"(?:\?(?!.*password=.*&)(?P<query>[^@#]*))?"
)
# asyncpg would connect without these, and so less safely than was asked, or to another place.
_UNSUPPORTED = ("channel_binding", "gssencmode", "require_auth", "requirepeer", "hostaddr")
_UNREAD_VARIABLES = ("PGSERVICE", "PGOPTIONS", "PGREQUIRESSL", "PGSSLCRLDIR")


class Postgres(NamedTuple):
    url: str
    """asyncpg gets it as it was written."""
    shown: str
    trusts_the_system: bool
    """`sslrootcert=system`, which asyncpg would take for the name of a file."""

    def __repr__(self) -> str:
        return self.shown


def read(text: str) -> Path | Postgres:
    text = text.strip()
    if text.startswith("sqlite:///"):
        return _file(text.removeprefix("sqlite:///"))
    if text.startswith(("postgresql://", "postgres://")) and text.isprintable():
        return _postgres(text)
    raise ValueError("write sqlite:///PATH or postgresql://USER:PASSWORD@HOST/NAME, on one line")


def address_of(file: Path) -> str:
    return "sqlite:///" + str(file).replace("%", "%25").replace("?", "%3F")


def _file(written: str) -> Path:
    if written in ("", ":memory:"):
        raise ValueError("name a file, as in sqlite:///ustolu.sqlite")
    if "?" in written:
        raise ValueError("SQLite takes no options here, and a ? in a file's name is written %3F")
    file, literal = as_a_shell_reads(unquote(written)), Path(unquote(written)).absolute()
    # Unlike Path's methods, these never raise.
    if written.endswith(("/", os.sep)) or os.path.isdir(file):  # noqa: PTH112
        raise ValueError(f"{file} is a folder: name a file in it")
    # An early release made a folder called `~`, and the houses in it must not seem to be gone.
    if os.path.isfile(literal) and not os.path.exists(file):  # noqa: PTH110, PTH113
        raise ValueError(f"it means {file}, but your games are in {literal}: write that path")
    return file


def _postgres(url: str) -> Postgres:
    if not (found := _UNAMBIGUOUS.fullmatch(url)):
        raise ValueError(
            "it is unclear where the password ends. Write its @ as %40, / as %2F, ? as %3F,"
            " # as %23, & as %26 and brackets as %5B and %5D, or set PGPASSWORD"
        )
    asked = dict(parse_qsl(found["query"] or ""))
    for name in _UNSUPPORTED:
        variable = f"PG{name.replace('_', '').upper()}"
        if name in asked or os.environ.get(variable, "") not in ("", "disable", "prefer"):
            raise ValueError(
                f"leave {name} and {variable} out. To be sure of the server, write"
                " sslmode=verify-full&sslrootcert=system"
            )
    for variable in filter(os.environ.get, _UNREAD_VARIABLES):
        raise ValueError(f"{variable} would be ignored: unset it, and say it in the address")
    system = asked.get("sslrootcert", os.environ.get("PGSSLROOTCERT")) == "system"
    for name in ("sslrootcert", "sslcert", "sslkey", "sslcrl", "passfile"):
        if asked.get(name, "system") != "system" and not os.path.isfile(asked[name]):  # noqa: PTH113
            raise ValueError(f"its {name} names no file: write the full path")
    user = f"{found['user']}@" if found["user"] else ""
    return Postgres(url, f"postgresql://{user}{found['place']}", system)
