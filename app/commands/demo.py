"""`ustolu demo`: a throwaway server with everything in it already."""

import os
import random
import tempfile
import time
from pathlib import Path

import typer
from msgspec.structs import replace

from app.commands import opening, serve
from app.commands.welcome import address_for_phones
from app.games.chance import Chance
from app.games.registry import GAMES
from app.rooms import actions, arrivals, bots, play, seating
from app.rooms.room import Entry, Room, Tap
from app.store import rooms
from app.store.database import Database

GAMES_IN_THE_HOUSE = 5
MOVES_PLAYED = 24
_A_WEEK = 7 * 24 * 3600
_STAGEHAND = "demo"


def demo(host: serve.Host = "0.0.0.0", port: serve.Port = 8000) -> None:
    """Serve a game of each kind and a house, from a database that is thrown away."""
    with tempfile.TemporaryDirectory(prefix="ustolu-demo-") as folder:
        # The server reads its settings from the environment, so the real database is out of reach.
        os.environ["USTOLU_DATABASE_URL"] = f"sqlite:///{Path(folder, 'demo.sqlite')}"
        settings = opening.settings()
        links = opening.on_database(settings.database_url, furnish)

        def show(host: str, port: int) -> None:
            site = settings.public_url or address_for_phones(host, port).rstrip("/")
            typer.echo("This is a demo: all of it goes when you stop it.")
            typer.echo('Open a link, and tap "That is me" to play. Add /tv for the shared screen.')
            for title, token in links.items():
                typer.echo(f"  {title:<14} {site}/r/{token}")

        serve.run(settings, host, port, workers=1, then=show)


async def furnish(database: Database) -> dict[str, str]:
    stage = _Stage()
    links = {game: await rooms.create(database, stage.in_play(game), seen=False) for game in GAMES}
    house, chronicle = stage.house()
    return links | {"house": await rooms.create(database, house, chronicle, seen=False)}


class _Stage:
    """Plays by the room's own rules, with a bot's choices for everybody."""

    def __init__(self) -> None:
        self._chance = Chance(random.Random(1).randrange)
        self._now = time.time() - GAMES_IN_THE_HOUSE * _A_WEEK

    def in_play(self, game: str) -> Room:
        room = arrivals.open_room(game, _STAGEHAND, "Anička")
        for action in ("bot:easy", "bot:normal", "start"):
            room = self._act(room, action)
        moves = 0
        while (turn := room.turn) and (moves < MOVES_PLAYED or room.seats[turn.seat].bot):
            room, moves = self._move(room), moves + 1
        return room

    def house(self) -> tuple[Room, list[Entry]]:
        room = arrivals.open_house("", _STAGEHAND, "U Nováků", "Anička")
        room = self._act(seating.add_player(room, _STAGEHAND, "Pepa", ""), "bot:easy")
        chronicle = []
        for _ in range(GAMES_IN_THE_HOUSE):
            room = self._act(room, "start")
            while room.turn:
                room = self._move(room)
            assert room.house
            chronicle.append(room.house.latest[-1])
            room = self._act(room, "rematch")
            self._now += _A_WEEK
        return room, chronicle

    def _move(self, room: Room) -> Room:
        assert room.turn
        player = room.seats[room.turn.seat]
        if player.bot:
            return play.bot_move(room, self._tap(), room.version).room
        return self._act(room, bots.choose(room, replace(player, bot="normal"), self._chance))

    def _act(self, room: Room, action: str) -> Room:
        return actions.act(room, self._tap(), action, room.version).room

    def _tap(self) -> Tap:
        return Tap(_STAGEHAND, {_STAGEHAND}, self._chance, self._chance, self._now)
