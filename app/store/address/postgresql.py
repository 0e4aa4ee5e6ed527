"""Has asyncpg do what libpq's parameters ask, and refuses by name whatever it cannot do."""

import getpass
import random
import re
import ssl
from typing import Any
from urllib.parse import quote, urlencode

import asyncpg
from sqlalchemy import URL

from app.paths import as_a_shell_reads
from app.store.address.libpq import VARIABLES, filed_password, is_for_the_server

_TLS = ("TLSv1", "TLSv1.1", "TLSv1.2", "TLSv1.3")
_CHOICES = {
    "sslmode": ("disable", "allow", "prefer", "require", "verify-ca", "verify-full"),
    "sslnegotiation": ("postgres", "direct"),
    "ssl_min_protocol_version": _TLS,
    "ssl_max_protocol_version": _TLS,
    "target_session_attrs": ("any", "read-write", "read-only", "primary", "standby"),
    "gsslib": ("gssapi", "sspi"),
}
_ASYNCPG_DOES_ANYWAY = {
    "channel_binding": ("prefer", "disable"),
    "gssencmode": ("prefer", "disable"),
    "client_encoding": ("UTF8", "utf8", "UTF-8", "utf-8", "auto"),
    "sslcertmode": ("allow",),
    "sslsni": ("1",),
    "sslcompression": ("0",),
    "requiressl": ("0",),
    "gssdelegation": ("0",),
    "keepalives": ("0", "1"),
}
_VALUES = _CHOICES | _ASYNCPG_DOES_ANYWAY | {"load_balance_hosts": ("disable", "random")}
_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl", "passfile")
_PASSED_ON = (
    *_CHOICES, *_FILES,
    "user", "password", "dbname", "options", "application_name", "sslpassword", "krbsrvname",
)  # fmt: skip
_OURS = ("host", "hostaddr", "port", "connect_timeout", "fallback_application_name")


class Postgres:
    def __init__(self, parameters: dict[str, str]) -> None:
        for name, value in parameters.items():
            _check(name, value)
        self._places = _places(parameters)
        self._shuffles = parameters.get("load_balance_hosts") == "random"
        self._timeout = parameters.get("connect_timeout")
        self._query = {
            name: value
            for name, value in parameters.items()
            if name in _PASSED_ON or is_for_the_server(name)
        }
        if name := parameters.get("fallback_application_name", ""):
            self._query.setdefault("application_name", name)
        trusts_the_system = self._query.get("sslrootcert") == "system"
        if trusts_the_system:
            del self._query["sslrootcert"]
            if self._query.setdefault("sslmode", "verify-full") != "verify-full":
                raise ValueError("sslrootcert=system needs sslmode=verify-full")
        _find_files(self._query)
        self._tls = _trusting_the_system(self._query) if trusts_the_system else None

    def __str__(self) -> str:
        """With no password."""
        user = f"{self._query['user']}@" if "user" in self._query else ""
        places = ",".join(_spelt(host, port) for host, port in self._places)
        return f"postgresql://{user}{places}/{self._query.get('dbname', '')}"

    @property
    def url(self) -> URL:
        """Of the first host, and only to look at."""
        (host, port), get = self._places[0], self._query.get
        number = int(port) if port else None
        return URL.create("postgresql", get("user"), get("password"), host, number, get("dbname"))

    @property
    def dsn(self) -> str:
        return self._dsn(self._places)

    async def connect(self, patience: float, command_timeout: float | None) -> Any:
        """To the first host that will do. Each has the whole time, as with psql."""
        timeout: float | None = patience
        if self._timeout:
            timeout = int(self._timeout) if int(self._timeout) > 0 else None
        places = self._places.copy()
        if self._shuffles:
            random.shuffle(places)
        while True:
            place = places.pop(0)
            try:
                return await asyncpg.connect(
                    self._dsn([place]),
                    password=self._password(*place),
                    ssl=self._tls,
                    timeout=timeout,
                    command_timeout=command_timeout,
                )
            except (OSError, asyncpg.CannotConnectNowError, asyncpg.InternalClientError):
                if not places:
                    raise

    def _password(self, host: str, port: str) -> str | None:
        get = self._query.get
        user = get("user") or getpass.getuser()
        wanted = host or "localhost", port or "5432", get("dbname", user), user
        return get("password") or filed_password(get("passfile"), *wanted)

    def _dsn(self, places: list[tuple[str, str]]) -> str:
        query = self._query | {"port": ",".join(port or "5432" for _host, port in places)}
        if any(host for host, _port in places):
            query["host"] = ",".join(_spelt(host or "localhost") for host, _port in places)
        return f"postgresql://?{urlencode(query, quote_via=quote, errors='surrogateescape')}"


def _check(name: str, value: str) -> None:
    """Values are not quoted: one may be the tail of a password."""
    called = f"{name} (or {VARIABLES[name]})" if name in VARIABLES else name
    if name == "channel_binding" and value == "require":
        raise ValueError(
            f"U stolu cannot require {called}: to be as sure of the server, leave it out"
            " and write sslmode=verify-full&sslrootcert=system"
        )
    if name in _VALUES:
        if value not in _VALUES[name]:
            raise ValueError(f"for U stolu, {called} must be {' or '.join(_VALUES[name])}")
    elif name not in (*_PASSED_ON, *_OURS) and not is_for_the_server(name):
        raise ValueError(f"U stolu does not support {called}: leave it out")
    elif name == "connect_timeout" and not re.fullmatch(r"-?[0-9]{1,9}", value):
        raise ValueError(f"{called} must be a whole number of seconds")
    elif name in ("host", "hostaddr") and "@" in value and not value.startswith("/"):
        raise ValueError(f"{called} cannot hold an @")


def _places(parameters: dict[str, str]) -> list[tuple[str, str]]:
    """Each host with its port. An empty one is the default."""
    if "host" in parameters and "hostaddr" in parameters:
        raise ValueError("U stolu takes a host or a hostaddr, but not both")
    hosts = parameters.get("host", parameters.get("hostaddr", "")).split(",")
    ports = parameters.get("port", "").split(",")
    if not all(re.fullmatch(r"[0-9]{1,5}", p) and 0 < int(p) < 65536 for p in ports if p):
        raise ValueError("a port must be a number from 1 to 65535")
    if len(ports) not in (1, len(hosts)):
        raise ValueError("give one port, or one for each host")
    return list(zip(hosts, ports * len(hosts), strict=False))


def _spelt(host: str, port: str = "") -> str:
    is_ipv6 = ":" in host and not host.startswith("/")
    return (f"[{host}]" if is_ipv6 else host) + (port and f":{port}")


def _find_files(query: dict[str, str]) -> None:
    uses_tls = query.get("sslmode") in ("require", "verify-ca", "verify-full")
    for name in query.keys() & _FILES:
        file = as_a_shell_reads(query[name])
        query[name] = str(file)
        if uses_tls and name != "passfile":
            try:
                file.open("rb").close()
            except OSError as error:
                raise ValueError(f"cannot read its {name}, {file}: {error.strerror}") from None


def _trusting_the_system(query: dict[str, str]) -> ssl.SSLContext:
    """asyncpg would look for a file called `system`. Given a context, it adds nothing to it."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.load_default_certs()
    context.set_alpn_protocols(["postgresql"])
    if version := query.get("ssl_min_protocol_version"):
        context.minimum_version = ssl.TLSVersion[version.replace(".", "_")]
    if version := query.get("ssl_max_protocol_version"):
        context.maximum_version = ssl.TLSVersion[version.replace(".", "_")]
    try:
        if "sslcrl" in query:
            context.load_verify_locations(query["sslcrl"])
            context.verify_flags |= ssl.VERIFY_CRL_CHECK_CHAIN
        if "sslcert" in query:
            password = query.get("sslpassword", "")
            context.load_cert_chain(query["sslcert"], query.get("sslkey"), password)
    except OSError as error:
        raise ValueError(f"its sslcert, sslkey or sslcrl is of no use: {error}") from None
    return context
