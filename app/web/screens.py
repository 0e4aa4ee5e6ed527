"""A room's HTML, in one language. The first page and every message come through here."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from jinja2 import Environment
from markupsafe import Markup

from app.games.protocol import COLOURS, AnyGame, Colour
from app.games.registry import GAMES
from app.live.table import Table
from app.rooms import view
from app.settings import Settings
from app.store.rooms import Stored
from app.web import addresses, assets
from app.web.visitors import Visitor


class _GameParts(NamedTuple):
    words: Any
    parts: Any
    legacy: Any
    scenery: Markup
    figures: dict[Colour, str]


class Screens:
    def __init__(self, env: Environment, settings: Settings) -> None:
        self._env = env
        self._public_url = settings.public_url
        self._prefix = settings.prefix
        self._games = {game.id: self._load(game) for game in GAMES.values()}

    def figures(self, game: str) -> dict[Colour, str]:
        return self._games[game].figures

    def summary(self, stored: Stored, visitor: Visitor) -> dict[str, Any]:
        """A room as a list of rooms shows it."""
        href = f"{self._prefix}/r/{stored.token}"
        room = view.view(stored.room, None, frozenset(), self.figures(stored.room.game))
        people = room.house.residents if room.house else list(room.seats.values())
        return {
            "href": href,
            "token": stored.token,
            "invite": addresses.invite(visitor.origin, href, self._public_url),
            "folder": room.folder,
            "status": room.status,
            "names": [person.name for person in people],
            "house": room.house,
            "marks": room.marks,
            "deleted": stored.room.deleted,
        }

    def context(self, table: Table, visitor: Visitor) -> dict[str, Any]:
        room, here = table.room, f"{self._prefix}/r/{table.stored.token}"
        game, device = self._games[room.game], None if visitor.tv else visitor.device
        return {
            "room": view.view(room, device, table.presence.devices, game.figures),
            "here": here,
            "tv": visitor.tv,
            "invite": addresses.invite(visitor.origin, here, self._public_url),
            "stage": f"{assets.release()} {room.game} {len(room.unsealed)}",
            "words": game.words,
            "parts": game.parts,
            "legacy": game.legacy,
            "scenery": game.scenery,
            "notice": "",
            "typed": "",
        }

    def message(
        self, table: Table, visitor: Visitor, events: Sequence[Any], notice: str, *, asides: bool
    ) -> str:
        """The whole present position, and what led to it. `asides` adds the parts outside it."""
        context = self.context(table, visitor)
        context["events"] = view.witnessed(table.room, context["room"], events)
        return self._env.get_template("room/message.html").render(
            context, notice=notice, asides=asides
        )

    def _load(self, game: AnyGame) -> _GameParts:
        words: Any = self._env.get_template(f"{game.folder}/words.html").module
        return _GameParts(
            words=words,
            parts=self._env.get_template(f"{game.folder}/play.html").module,
            legacy=game.legacy and self._env.get_template(f"{game.folder}/house.html").module,
            scenery=Markup(
                self._env.get_template(f"{game.folder}/stage.html").render(game.scenery)
            ),
            figures={colour: Markup(words.figure(colour)).unescape() for colour in COLOURS},
        )
