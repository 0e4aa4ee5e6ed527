"""`ustolu demo`: a throwaway server with everything in it already."""

import os
import random
import tempfile
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import typer
from msgspec.structs import replace

from app import kinds
from app.commands import opening, serve
from app.commands.welcome import address_for_phones
from app.games.chance import Chance
from app.games.registry import GAMES
from app.houses import upkeep
from app.houses.house import Entry, house_of
from app.rooms import arrivals, bots, play, seating
from app.rooms.changes import Tap
from app.rooms.people import Cover
from app.rooms.room import Room
from app.server import signals
from app.store import rooms
from app.store.address import address_of
from app.store.database import Database

GAMES_IN_THE_HOUSE = 5
"""The next win opens a door."""
MOVES_PLAYED = 16
"""Few enough that no bot is about to win."""
HOUSE = "house"
_A_WEEK = 7 * 24 * 3600
_STAGEHAND = "demo"
"""The device that sets the demo up. It is never present, so a visitor needs no yes for a seat."""


def demo(host: serve.Host = "0.0.0.0", port: serve.Port = 8000) -> None:
    """Serve a game of each kind and a house, from a database that is thrown away."""
    signals.stop_as_on_ctrl_c()
    with suppress(KeyboardInterrupt), tempfile.TemporaryDirectory(prefix="ustolu-demo-") as folder:
        # The server reads its settings from the environment, so the real database is out of reach.
        os.environ["USTOLU_DATABASE_URL"] = address_of(Path(folder, "demo.sqlite"))
        os.environ["USTOLU_DAILY_BACKUPS"] = "false"
        settings = opening.settings()
        tokens = opening.on_database(settings.database_url, _furnish)

        def greet(host: str, port: int, _owner_key: str) -> None:
            _show(settings.public_url or address_for_phones(host, port).rstrip("/"), tokens)

        serve.run(settings, host, port, workers=1, greet=greet)


def _show(site: str, tokens: Mapping[str, str]) -> None:
    typer.echo(f"A demo of U stolu is running at {site}/")
    for name, token in tokens.items():
        about = "the next win opens a door" if name == HOUSE else "bots play until you join"
        typer.echo(f"\n{typer.style(name, bold=True)}: {about}")
        for use, page in (("Play", ""), ("TV", "/tv")):
            typer.echo(f"  {use:<5} {typer.style(f'{site}/r/{token}{page}', fg='cyan')}")
    typer.echo("\nOpen a Play link and tap Anička. A TV link shows a QR code for phones.")
    typer.echo("Press Ctrl+C to stop. Nothing is kept, and your own games are not touched.")


async def _furnish(database: Database) -> dict[str, str]:
    stage = _Stage()
    tokens = {game: await rooms.create(database, stage.in_play(game), seen=False) for game in GAMES}
    house, chronicle = stage.house()
    return tokens | {HOUSE: await rooms.create(database, house, chronicle, seen=False)}


class _Stage:
    """Prepares the demo's rooms by playing them, with a bot's choices for everybody."""

    def __init__(self) -> None:
        self._chance = Chance(random.Random(1).randrange)
        self._now = time.time() - GAMES_IN_THE_HOUSE * _A_WEEK

    def in_play(self, game: str) -> Room:
        """A bot covers the host's seat, so the game goes on for whoever only watches."""
        room = arrivals.open_room(game, _STAGEHAND, "Anička")
        room = self._act(room, "bot:easy", "bot:normal", "start")
        room = room.with_player(replace(room.seats["red"], played_by=Cover()))
        start, moves = room, 0
        # A newcomer has one bot's turn in which to take the seat, and then it is theirs.
        while room.turn and (moves < MOVES_PLAYED or room.turn.seat != "green"):
            room, moves = self._move(room), moves + 1
        # A short game is over by now, and is shown from its start.
        return room if room.turn else start

    def house(self) -> tuple[Room, list[Entry]]:
        room = upkeep.open_house("", _STAGEHAND, "U Nováků", "Anička")
        room = self._act(seating.add_player(room, _STAGEHAND, "Pepa", ""), "bot:easy")
        chronicle = []
        for _ in range(GAMES_IN_THE_HOUSE):
            room = self._act(room, "start")
            while room.turn:
                room = self._move(room)
            chronicle.append(house_of(room).latest[-1])
            room = self._act(room, "rematch")
            self._now += _A_WEEK
        # Pepa sits out, or a newcomer's game would wait for him.
        return self._act(room, "remove:blue"), chronicle

    def _move(self, room: Room) -> Room:
        assert room.turn
        if bots.to_move(room):
            return play.bot_move(room, self._tap(), room.version).room
        player = replace(room.seats[room.turn.seat], played_by=Cover())
        return self._act(room, bots.choose(room, player, self._chance))

    def _act(self, room: Room, *taps: str) -> Room:
        for action in taps:
            room = kinds.act(room, self._tap(), action, room.version).room
        return room

    def _tap(self) -> Tap:
        return Tap(_STAGEHAND, {_STAGEHAND}, self._chance, self._chance, self._now)
