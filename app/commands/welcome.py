"""What a parent sees once the server is up: where to point the phones."""

import ipaddress
import sys
from itertools import repeat, zip_longest

import segno
import typer

from app.commands import browser
from app.web.addresses import home_addresses, in_a_container

HALF_BLOCKS = {(0, 0): "█", (0, 1): "▀", (1, 0): "▄", (1, 1): " "}
"""A character for two rows of modules. The ink draws the light ones, as on a dark console."""


def welcome(host: str, port: int, *, public_url: str | None, owner_key: str, house: str) -> None:
    announce(host, port, public_url, owner_key, house)
    if sys.stdout.isatty() and browser.has_desktop():
        browser.show(public_url or _here(host, port))


def announce(host: str, port: int, public_url: str | None, owner_key: str, house: str) -> None:
    """`house` is the link of the server's only house, if it has just one. The QR code leads there
    on a terminal at home, and never in a log."""
    address = ipaddress.ip_address(host)
    typer.echo(f"U stolu is running at {_here(host, port)}")
    if public_url:
        _invite("Phones can open", public_url)
    elif in_a_container():
        typer.echo("Phones need this computer's address on the Wi-Fi. The invitation asks for it.")
    elif address.is_loopback:
        typer.echo("Only this computer can open it. For phones, leave out --host.")
    elif reachable := home_addresses() if address.is_unspecified else [host]:
        best, *others = (_url(ip, port) for ip in reachable)
        at_home = sys.stdout.isatty() and ipaddress.ip_address(reachable[0]).is_private
        _invite("Phones on the same Wi-Fi can open", best, house if at_home else "")
        if others:
            typer.echo(f"If a phone cannot open that, try {' or '.join(others)}")
    else:
        typer.echo("This computer is on no network, so phones cannot open it. Join the Wi-Fi.")
    page = owners_page(host, port, public_url, owner_key)
    typer.echo(f"The owner's page lists all houses. Keep it to yourself: {page}")
    typer.echo("Press Ctrl+C to stop. Games are kept.")


def owners_page(host: str, port: int, public_url: str | None, owner_key: str) -> str:
    site = f"{public_url}/" if public_url else _here(host, port)
    return f"{site}owner/{owner_key}"


def address_for_phones(host: str, port: int) -> str:
    if ipaddress.ip_address(host).is_unspecified:
        host = next(iter(home_addresses()), "localhost")
    return _url(host, port)


def _here(host: str, port: int) -> str:
    return _url("localhost" if ipaddress.ip_address(host).is_unspecified else host, port)


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _invite(words: str, url: str, house: str = "") -> None:
    typer.echo(f"\n{words} {url}{' or scan this to enter your house.' if house else ''}\n")
    for line in _qr_lines(f"{url}r/{house}" if house else url):
        typer.echo(f"  {line}")
    typer.echo()


def _qr_lines(url: str) -> list[str]:
    """The QR code as text. Both colours are set, or a light console would show it in negative."""
    rows = list(segno.make_qr(url).matrix_iter(border=3))
    try:
        "".join(HALF_BLOCKS.values()).encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        light = typer.style("##", fg="bright_white", bg="bright_white")
        dark = typer.style("  ", bg="black")
        return ["".join(dark if module else light for module in row) for row in rows]
    lines = (
        "".join(HALF_BLOCKS[pair] for pair in zip(upper, lower, strict=False))
        for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue=repeat(0))
    )
    return [typer.style(line, fg="bright_white", bg="black") for line in lines]
