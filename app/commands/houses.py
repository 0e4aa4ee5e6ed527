"""`ustolu houses`: every house and class, with a link that works at today's address."""

from datetime import UTC, datetime
from typing import Annotated

import typer

from app.commands import opening
from app.commands.welcome import address_for_phones
from app.houses.house import house_of
from app.store import classes
from app.store import houses as stored_houses
from app.store.database import Database


def houses(
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="By default, the one last served on.")
    ] = None,
) -> None:
    """List the houses and classes with their links."""
    settings = opening.settings()

    async def show(database: Database) -> None:
        last = await stored_houses.recall(database, "listening") or "0.0.0.0 8000"
        host, last_port = last.split()
        site = settings.public_url or address_for_phones(host, port or int(last_port)).rstrip("/")
        listed = await stored_houses.all_houses(database)
        for stored, touched_at in listed:
            house = house_of(stored.room)
            day = datetime.fromtimestamp(touched_at, UTC).astimezone().date()
            facts = f"games: {house.games}, {'deleted' if house.deleted else 'last used'} {day}"
            typer.echo(f"{house.name or 'No name'} ({facts})\n  {site}/r/{stored.token}")
        if not listed:
            typer.echo("There are no houses yet.")
        for each in await classes.listed(database):
            day = datetime.fromtimestamp(each.touched_at, UTC).astimezone().date()
            facts = f"class, pupils: {len(each.class_.pupils)}, last used {day}"
            typer.echo(f"{each.class_.name or 'No name'} ({facts})\n  {site}/c/{each.key}")
        typer.echo(f"The owner's page: {site}/owner/{await stored_houses.owner_key(database)}")

    opening.on_database(settings.database_url, show)
