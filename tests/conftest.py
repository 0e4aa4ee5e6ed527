"""Databases, servers and devices for every test, and the report of what was left out."""

import asyncio
import fcntl
import gc
import json
import os
import random
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import pytest

from app.store.database import migrate, opened

pytest.register_assert_rewrite("harness", "tests.support")
pytest_plugins = ["tests.support.ordering", "tests.support.quick", "tests.support.sharing"]

from harness import hunt, network, race  # noqa: E402
from harness.arrange import arrange  # noqa: E402
from harness.device import Device  # noqa: E402
from harness.house import NAMES, house_after  # noqa: E402
from harness.nginx import find_nginx  # noqa: E402
from harness.postgres import Postgres, find_programs  # noqa: E402
from harness.server import Server  # noqa: E402
from scripts import browser_files  # noqa: E402
from tests.support import altered  # noqa: E402
from tests.support.caddy import find_caddy  # noqa: E402
from tests.support.quick import leave_out_if_quick  # noqa: E402


@pytest.fixture(autouse=True)
def _seeded() -> None:
    random.seed(0)


@pytest.fixture
def stack() -> Iterator[ExitStack]:
    """Ends with the test whatever is entered into it."""
    with ExitStack() as stack:
        yield stack


@pytest.fixture(scope="session")
def npm() -> str:
    return shutil.which("npm") or pytest.skip(
        "npm is not installed. Get it with `apt install npm`."
    )


@pytest.fixture(scope="session")
def node_tools(npm) -> Path:
    """The folder whose `node_modules` has axe and the linters."""
    folder = Path(__file__).parent / "tools"
    # Two test processes may want them at once.
    with (folder / "package.json").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        flags = ["--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund"]
        subprocess.run([npm, "install", *flags], cwd=folder, check=True, capture_output=True)
    return folder


@pytest.fixture
def nginx_program() -> str:
    return find_nginx() or pytest.skip("nginx is not installed. Get it with `apt install nginx`.")


@pytest.fixture
def caddy_program() -> str:
    return find_caddy() or pytest.skip("Caddy is not on the PATH. `.ci/run` fetches it.")


@pytest.fixture(scope="session")
def namespaces() -> None:
    if not network.can_be_made():
        pytest.skip("Network namespaces need Linux, root and `apt install iproute2`.")


@pytest.fixture
def home_network(namespaces, stack) -> network.Network:
    return stack.enter_context(network.Network())


@pytest.fixture(scope="session")
def postgres_programs(pytestconfig) -> Path:
    leave_out_if_quick(pytestconfig)
    return find_programs() or pytest.skip(
        "PostgreSQL is not installed. Get it with `apt install postgresql`,"
        " or put its `initdb` on the PATH."
    )


@pytest.fixture(scope="session")
def postgres(postgres_programs) -> Iterator[Postgres]:
    """Shared, so leave it running."""
    with Postgres(postgres_programs) as postgres:
        yield postgres


@pytest.fixture
def own_postgres(postgres_programs, stack) -> Postgres:
    """For a test that stops or crashes it."""
    return stack.enter_context(Postgres(postgres_programs))


@pytest.fixture
def database() -> str:
    """Mark a test `both_databases` if it depends on a query, a transaction or what is stored."""
    return "sqlite"


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_databases"):
        metafunc.parametrize("database", ["sqlite", "postgresql"])


@pytest.fixture(scope="session")
def new_database(request, tmp_path_factory) -> Callable[[str], str]:
    def address(kind: str) -> str:
        if kind == "sqlite":
            return f"sqlite:///{tmp_path_factory.mktemp('database') / 'ustolu.sqlite'}"
        return request.getfixturevalue("postgres").new_database()

    return address


@pytest.fixture
def database_url(database, new_database) -> str:
    """An empty database."""
    return new_database(database)


@pytest.fixture
def on_database(database_url):
    """Runs a coroutine function on an empty database, with no server."""

    async def run(work):
        async with opened(database_url) as database:
            await migrate(database)
            await work(database)

    return lambda work: asyncio.run(run(work))


@pytest.fixture(scope="session")
def shared_server(new_database, tmp_path_factory) -> Iterator[Callable[[str], Server]]:
    with ExitStack() as running:
        folder = tmp_path_factory.mktemp("servers")
        options = {"command": altered.SELDOM_BACKED_UP, "fork": True}
        yield cache(
            lambda kind: running.enter_context(Server(new_database(kind), folder, **options))
        )


@pytest.fixture
def server(database, shared_server) -> Iterator[Server]:
    """Shared with other tests, so leave it running. A traceback in its log fails the test."""
    server = shared_server(database)
    before = len(server.log)
    yield server
    assert "Traceback" not in server.log[before:], server.log[before:]


@pytest.fixture
def start_server(database_url, tmp_path, stack) -> Callable[..., Server]:
    """A server of the test's own, to kill or to configure. Several share one database."""
    return lambda **options: stack.enter_context(
        Server(database_url, tmp_path, **{"fork": True} | options)
    )


@pytest.fixture
def device(request, database, stack) -> Callable[..., Device]:
    """A new device with no cookie, on the shared server unless given another."""

    def new(server: Server | None = None, language: str | None = None) -> Device:
        made = stack.enter_context(Device(server or request.getfixturevalue("server"), language))
        # Compressing a page costs a third as much as making it.
        made.http.headers["Accept-Encoding"] = "identity"
        return made

    return new


@pytest.fixture
def lobby(device) -> Callable[..., list[Device]]:
    """A room with a device for each name, in seat order. The first is the host."""

    def seat(*names: str, server: Server | None = None, game: str = "raz-dva") -> list[Device]:
        host = device(server).open_room(names[0], game)
        guests = [device(server).visit(host.link) for _name in names[1:]]
        for guest, name in zip(guests, names[1:], strict=True):
            assert guest.join(name).status_code == 303
        return [host, *guests]

    return seat


@pytest.fixture
def house(device) -> Callable[..., list[Device]]:
    """A house's lobby after so many games, with a device for each player. The first is the host."""

    def move_in(
        games: int = 0, players: int = 2, server: Server | None = None, seasons: int = 1
    ) -> list[Device]:
        host, file = device(server), house_after(games, players, seasons)
        assert host.upload(json.dumps(file).encode()).status_code == 303
        family = [host, *(device(server).visit(host.link) for _guest in range(players - 1))]
        for each, name in zip(family, NAMES, strict=False):
            assert each.join(name).status_code == 303
        return family

    return move_in


@pytest.fixture
def table(lobby) -> Callable[..., list[Device]]:
    """A game in a chosen position, such as `race(red=20)`, with a device for each player."""

    def lay(moment: race.Moment | hunt.Moment, server: Server | None = None) -> list[Device]:
        if isinstance(moment, race.Moment):
            game, players = "raz-dva", len(moment.state.pawns)
        else:
            game, players = "ponozkozrouti", len(moment.state.elves)
        devices = lobby(*["Máma", "Pepa", "Anička", "Děda"][:players], server=server, game=game)
        arrange(devices[0].do("start"), moment.state)
        return devices

    return lay


def pytest_collection_finish():
    # Tests keep whole games in memory, which the collector would walk again and again.
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)


def _keep_clear_of_midnight() -> None:
    """A day's backup, or its sheet of sums, must not change in the middle of a test."""
    if (now := time.localtime()).tm_hour == 23 and hasattr(time, "tzset"):
        os.environ["TZ"] = f"WEST{3 - now.tm_gmtoff // 3600:+}"
        time.tzset()


def pytest_configure(config):
    # Here, before several test processes would all do it at once.
    browser_files.refresh()
    # No test, and no server that one starts, may ask the real desktop to stay awake.
    os.environ["WAKEPY_FAKE_SUCCESS"] = "yes"
    _keep_clear_of_midnight()
    config.addinivalue_line("markers", "both_databases: runs on SQLite and again on PostgreSQL")
    config.addinivalue_line("markers", "optional: may be left out even in CI")
    # Selenium's driver for WebKit warns of a call that it makes itself.
    config.addinivalue_line("filterwarnings", "ignore:setting remote_server_addr")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    optional = item.get_closest_marker("optional") or item.config.getoption("quick")
    if report.skipped and os.environ.get("CI") == "1" and not optional:
        report.outcome = "failed"
        report.longrepr = f"Nothing may be left out in CI. {report.longrepr}"
    return report


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    reasons = [report.longrepr[2].removeprefix("Skipped: ") for report in skipped]
    for reason in sorted(set(reasons)):
        terminalreporter.write_line(
            f"Left out {reasons.count(reason)} tests: {reason}", yellow=True
        )
