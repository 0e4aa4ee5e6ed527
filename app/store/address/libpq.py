"""Gathers a connection's parameters as psql does: from the address, its service and `PG…`."""

import configparser
import os
import re
import sys
from pathlib import Path
from urllib.parse import unquote

from app.paths import as_a_shell_reads

_PLAINLY_NAMED = """host hostaddr port user password passfile service options connect_timeout
    client_encoding channel_binding require_auth requirepeer requiressl gssencmode gsslib
    gssdelegation krbsrvname target_session_attrs load_balance_hosts sslmode sslnegotiation
    sslcompression sslcert sslkey sslcertmode sslrootcert sslcrl sslcrldir sslsni
    ssl_min_protocol_version ssl_max_protocol_version"""
VARIABLES = {name: f"PG{name.replace('_', '').upper()}" for name in _PLAINLY_NAMED.split()} | {
    "dbname": "PGDATABASE",
    "application_name": "PGAPPNAME",
}
"""The variable that stands in for each parameter."""
_WITHOUT_A_VARIABLE = """database ssl sslpassword fallback_application_name replication keepalives
    keepalives_idle keepalives_interval keepalives_count tcp_user_timeout"""
_KNOWN = {*VARIABLES, *_WITHOUT_A_VARIABLE.split()}
_USUAL_SETTINGS = ("search_path", "timezone", "statement_timeout", "lock_timeout")
"""Unlike another setting's name, these are not taken for the tail of a password."""
# Nothing that guards the connection: the server would refuse a typo only once it has the password.
_A_SETTING = re.compile(r"(?!ssl|gss|channel|require|pass)[a-z][\w.]*", re.ASCII | re.IGNORECASE)

_SCHEME = re.compile(r"postgres(ql)?(\+\w+)?://")
_HOST = re.compile(r"(?:\[([^\]]+)\]|([^:\[\]]*))(?::([0-9]*))?")
_PAIR = re.compile(r"(\w+)\s*=\s*(?:'((?:\\.|[^\\'])*)'|((?!')(?:\\.|[^\\\s])*))\s*")
_FILED = re.compile(":".join(5 * [r"((?:\\.|[^\\:])*)"]))
_ESCAPE = "in a password, write @ as %40, / as %2F, ? as %3F and & as %26, or set PGPASSWORD"
_QUOTE = "write NAME=VALUE pairs, and put a value with spaces in single quotes"

Pairs = list[tuple[str, str]]


def parameters(address: str) -> dict[str, str]:
    if scheme := _SCHEME.match(address):
        given = _of_a_url(address[scheme.end() :])
    elif _PAIR.match(address):
        given = _named(_pairs(address), _QUOTE)
    else:
        raise ValueError("write sqlite:///PATH or postgresql://USER:PASSWORD@HOST/NAME")
    around = {name: os.environ.get(variable, "") for name, variable in VARIABLES.items()}
    service = given.get("service", around["service"])
    merged = around | (_service(service) if service else {}) | given
    return {name: value for name, value in merged.items() if value and name != "service"}


def is_for_the_server(name: str) -> bool:
    """psql takes a setting only inside `options`, but we have always taken one by itself too."""
    return name not in _KNOWN and bool(_A_SETTING.fullmatch(name))


def filed_password(file: str | None, *wanted: str) -> str | None:
    """For a host, a port, a database and a user. asyncpg's own reader leaves escapes in."""
    on_windows = sys.platform == "win32"
    usual = "$APPDATA/postgresql/pgpass.conf" if on_windows else "~/.pgpass"
    try:
        path = Path(file) if file else as_a_shell_reads(usual)
        is_private = on_windows or not path.stat().st_mode & 0o077
        lines = path.read_text(encoding="utf-8").splitlines() if is_private else []
    except (OSError, ValueError):
        return None
    for found in filter(None, map(_FILED.match, lines)):
        *fields, password = map(_unescaped, found.groups())
        if all(field in ("*", value) for field, value in zip(fields, wanted, strict=True)):
            return password
    return None


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text)


def _of_a_url(text: str) -> dict[str, str]:
    credentials, rest = _apart(text)
    user, _, password = credentials.partition(":")
    place, _, query = rest.partition("?")
    hosts, _, dbname = place.partition("/")
    found = [_HOST.fullmatch(each) for each in hosts.split(",")]
    if not all(found):
        raise ValueError(f"a host or its port cannot be read; {_ESCAPE}")
    parts = {
        "user": user,
        "password": password,
        "host": ",".join(each[1] or each[2] for each in found if each),
        "port": ",".join(each[3] or "" for each in found if each),
        "dbname": dbname,
    }
    pairs = [pair.split("=", 1) for pair in query.split("&") if pair]
    if any(len(pair) != 2 for pair in pairs):
        raise ValueError(f"after the ?, write NAME=VALUE pairs with & between; {_ESCAPE}")
    asked = _named([(unquote(name), unquote(value)) for name, value in pairs], _ESCAPE)
    return {name: unquote(part) for name, part in parts.items() if part.strip(",")} | asked


def _apart(text: str) -> tuple[str, str]:
    """The user with the password, and the rest. Where psql would take a piece of the password
    for the host, we find the true end or give up, for the host gets printed and looked up."""
    place, _, query = text.partition("?")
    authority, _, dbname = place.partition("/")
    names = {pair.partition("=")[0] for pair in query.split("&") if pair}
    in_a_value = names <= {*_KNOWN, *_USUAL_SETTINGS}
    if "@" not in dbname and ("@" not in query or (in_a_value and _names_a_host(authority))):
        credentials = authority.rpartition("@")[0]
        return credentials, text[authority.rfind("@") + 1 :]
    if text.count("@") == 1 and ":" in authority:
        credentials, _, rest = text.partition("@")
        return credentials, rest
    raise ValueError(f"it is unclear which @ comes before the host; {_ESCAPE}")


def _names_a_host(authority: str) -> bool:
    return all(map(_HOST.fullmatch, authority.rpartition("@")[2].split(",")))


def _pairs(text: str) -> Pairs:
    pairs, at = [], 0
    while at < len(text):
        if not (found := _PAIR.match(text, at)):
            raise ValueError(_QUOTE)
        pairs.append((found[1], _unescaped(found[2] or found[3] or "")))
        at = found.end()
    return pairs


def _named(pairs: Pairs, advice: str) -> dict[str, str]:
    named, previous = {}, ""
    for name, value in pairs:
        if name not in _KNOWN and name not in _USUAL_SETTINGS:
            if previous.endswith("password"):
                raise ValueError(f"what follows the {previous} is no parameter; {advice}")
            if not is_for_the_server(name):
                raise ValueError(f"{name} is not a parameter that U stolu knows: leave it out")
        if (name, value) == ("ssl", "true"):
            name, value = "sslmode", "require"
        named["dbname" if name == "database" else name], previous = value, name
    return named


def _service(name: str) -> dict[str, str]:
    files = [os.environ.get("PGSERVICEFILE") or "~/.pg_service.conf"]
    if folder := os.environ.get("PGSYSCONFDIR"):
        files.append(f"{folder}/pg_service.conf")
    for file in map(as_a_shell_reads, files):
        services = configparser.ConfigParser(interpolation=None, strict=False, delimiters="=")
        try:
            services.read(file, encoding="utf-8")
        except (configparser.Error, UnicodeError):
            raise ValueError(f"the service file {file} cannot be read") from None
        if services.has_section(name):
            return _named(services.items(name), "see the service file")
    raise ValueError(f"the service {name} is not in {files[0]}")
