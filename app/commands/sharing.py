"""`serve --share`, and what the terminal is told of the tunnel."""

import socket
from contextlib import suppress

import typer

from app.server import cloudflared_install
from app.server.cloudflared import LOOPBACK
from app.server.tunnel import State, Tunnel
from app.settings import Settings


def tunnel(settings: Settings, workers: int, *, share: bool) -> Tunnel:
    """Prepares a tunnel even without --share, because the owner's page can switch it on."""
    if workers > 1:
        return Tunnel()
    listener = socket.create_server((LOOPBACK, 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    made = Tunnel(listener, settings.cloudflared, at_once=share)

    def announce(state: State) -> None:
        # The terminal may be gone.
        with suppress(OSError):
            typer.echo(_news(state, settings))

    made.on_change.append(announce)
    return made


def _news(state: State, settings: Settings) -> str:
    match state.status:
        case "starting":
            return "Starting cloudflared, so that somebody far away can join."
        case "open":
            return (
                "The game is now reachable from the internet, through Cloudflare, at "
                f"{state.origin}{settings.prefix}/\n"
                "Each invitation has the link to send. The owner's page switches this off."
            )
        case "broken" if state.host:
            return "The tunnel has lost its connection. Waiting for it to come back."
        case "broken":
            why = f" cloudflared said: {state.complaint}" if state.complaint else ""
            return f"The tunnel is down. Starting it again, with a new address.{why}"
        case "missing":
            command = (
                f" with `{cloudflared_install.INSTALL}`, or" if cloudflared_install.INSTALL else ""
            )
            where = "where USTOLU_CLOUDFLARED says" if settings.cloudflared else "installed"
            return (
                f"Not sharing: cloudflared is not {where}. Phones at home can play.\n"
                f"Get it{command} from {cloudflared_install.DOWNLOADS}\n"
                "Then switch sharing on at the owner's page."
            )
        case _:
            return "Sharing is off: the game is no longer reachable through Cloudflare."
