"""`ustolu serve`: from nothing to an address that the family can scan."""

import asyncio
import contextlib
import errno
import socket
from collections.abc import Callable, Iterator
from functools import partial
from typing import Annotated

import typer
from starlette.types import ASGIApp

from app.commands import browser, launch, opening, sharing
from app.commands.errors import CommandError
from app.commands.welcome import address_for_phones, announce, owners_page, welcome
from app.server import running, signals
from app.server.lasting_name import LastingName, new_name
from app.server.tunnel import Tunnel
from app.settings import Settings, load_settings
from app.store import houses
from app.store.daily_backups import DailyBackups
from app.store.database import Database
from app.web.addresses import home_addresses, in_a_container, listening_on, listens_on_loopback

Host = Annotated[str, typer.Option(help="The address to listen on.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")]


def serve(
    host: Host = "0.0.0.0",
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="8000 by default. 0 picks a free one.")
    ] = None,
    workers: Annotated[int, typer.Option(min=1, help="More than one needs PostgreSQL.")] = 1,
    open_page: Annotated[
        bool,
        typer.Option(
            "--open",
            help="Open the owner's page, also if U stolu is running already."
            " Without --port, find a free port and keep it.",
        ),
    ] = False,
    share: Annotated[
        bool,
        typer.Option(
            "--share",
            help="Make the game reachable from the internet too, through Cloudflare."
            " Needs cloudflared.",
        ),
    ] = False,
) -> None:
    """Serve the games, and show the address for the phones."""
    settings = opening.settings()
    if share and workers > 1:
        raise CommandError("--share works with one worker only: leave out --workers.")
    if open_page:
        _run_and_open(settings, host, port, workers, share)
    else:
        run(settings, host, launch.USUAL_PORT if port is None else port, workers, share=share)


def _run_and_open(
    settings: Settings, host: str, port: int | None, workers: int, share: bool
) -> None:
    with launch.my_turn(settings) as let_the_next_in:
        if page := launch.running_page(settings):
            let_the_next_in()
            typer.echo(f"U stolu is already running. The owner's page: {page}")
            if share:
                typer.echo("--share has changed nothing. Switch sharing on at that page.")
            browser.show(page, wait=10)
            return

        def greet(host: str, served_port: int, owner_key: str) -> None:
            if port is None:
                keep = partial(launch.keep_port, port=served_port)
                opening.on_database(settings.database_url, keep, as_it_is=True)
            let_the_next_in()
            announce(host, served_port, settings.public_url, owner_key, _only_house(settings))
            browser.show(owners_page(host, served_port, settings.public_url, owner_key))

        chosen = launch.choose_port(settings, host) if port is None else port
        run(settings, host, chosen, workers, greet, share=share)


def run(
    settings: Settings,
    host: str,
    port: int,
    workers: int,
    greet: Callable[[str, int, str], None] | None = None,
    *,
    share: bool = False,
) -> None:
    """Serves until it is stopped. `greet` replaces the usual welcome, and is given the host, the
    port and the owner's key."""
    if workers > 1 and settings.sqlite_file:
        raise CommandError(
            "Several workers need PostgreSQL: set USTOLU_DATABASE_URL, or leave out --workers."
        )
    signals.stop_as_on_ctrl_c()
    _check_the_games()
    # Listening comes first, so that a second copy started by mistake touches no database.
    with _listen(host, port) as listener, contextlib.suppress(KeyboardInterrupt):
        host, port = listener.getsockname()[:2]

        async def prepare(database: Database) -> str:
            await houses.note(database, "listening", f"{host} {port}")
            return await houses.owner_key(database)

        with opening.served(settings.database_url, address_for_phones(host, port)):
            owner_key = opening.on_database(settings.database_url, prepare)
            if greet:
                greet(host, port, owner_key)
            else:
                house = _only_house(settings)
                welcome(
                    host, port, public_url=settings.public_url, owner_key=owner_key, house=house
                )
            tunnel = sharing.tunnel(settings, workers, share=share)
            sockets = [listener, tunnel.listener] if tunnel.listener else [listener]
            listening_on(host)
            with _lasting_name(settings, port) as name:
                running.run(partial(_application, tunnel, name), settings, sockets, workers)
            # So that a proxy turns to another server at once.
            listener.close()
            # The last backup is made here, and not in a worker, so that it follows every worker's
            # last move.
            asyncio.run(_last_backup(settings))


def _only_house(settings: Settings) -> str:
    return opening.on_database(settings.database_url, houses.only_link, as_it_is=True)


@contextlib.contextmanager
def _lasting_name(settings: Settings, port: int) -> Iterator[LastingName | None]:
    """Only a server that phones reach by its own address has one."""
    if settings.public_url or in_a_container() or listens_on_loopback():
        yield None
        return
    stored = partial(houses.noted_once, name="lasting_name", first=new_name())
    name = LastingName(opening.on_database(settings.database_url, stored, as_it_is=True))
    with name.announced(port, home_addresses, typer.echo):
        yield name


def _application(tunnel: Tunnel, name: LastingName | None, stop: Callable[[], None]) -> ASGIApp:
    # Only now, as it is slow to import and the other commands have no need of it.
    from app.web.application import assemble

    return assemble(load_settings(), tunnel, name, stop)


async def _last_backup(settings: Settings) -> None:
    if folder := settings.daily_backups_in:
        database = Database(settings.database_url)
        try:
            await DailyBackups(database, folder).finish()
        finally:
            await database.close()


def _check_the_games() -> None:
    # Only now, as it is slow to import and the other commands have no need of it.
    from app.web.rendering import game_files

    try:
        game_files.check()
    except game_files.BrokenGameError as error:
        raise CommandError(str(error)) from error


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port),
            family=socket.AF_INET6 if ":" in host else socket.AF_INET,
            # Open pages reconnect while the application is still loading.
            backlog=running.BACKLOG,
            dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6(),
        )
    except (OSError, TypeError) as error:  # TypeError: a host that cannot be a name at all
        raise CommandError(_why_not(host, port, getattr(error, "errno", None))) from error
    # Connections inherit this. asyncio sets it only on sockets of its own making.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _why_not(host: str, port: int, code: int | None) -> str:
    another = "Choose another with --port, or let --port 0 find a free one."
    match code:
        case errno.EADDRINUSE:
            return f"Port {port} is in use: is U stolu already running? {another}"
        case errno.EACCES:
            return f"This user may not listen on port {port}. {another}"
        case _:
            return f"Cannot listen on {host!r}: --host must be an address of this computer."
