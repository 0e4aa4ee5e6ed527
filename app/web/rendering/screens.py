"""A room's HTML, in one language. The first page and every message come through here."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from jinja2 import Environment
from markupsafe import Markup

from app import kinds
from app.games.protocol import COLOURS, AnyGame, Colour
from app.games.registry import GAMES
from app.houses.house import House
from app.live import loudspeakers
from app.live.room import LiveRoom
from app.rooms.room import Room
from app.rooms.scene import Scene, has_a_secret
from app.server.tunnel import Tunnel
from app.settings import Settings
from app.store.rooms import Stored
from app.web import addresses
from app.web.guards.visitors import Visitor
from app.web.rendering import assets, company, far
from app.web.rendering.parts import Parts
from app.web.rendering.table import Painter, Setting


class Message(NamedTuple):
    html: str
    secret: bool


class _GameParts(NamedTuple):
    words: Any
    parts: Parts
    painter: Painter
    legacy: Any
    scenery: Callable[[tuple[str, ...]], Markup]
    """The game's `stage.html`, for the names that a room has unsealed."""
    figures: dict[Colour, str]


class Screens:
    def __init__(self, env: Environment, settings: Settings, tunnel: Tunnel) -> None:
        self.tunnel = tunnel
        self._env = env
        self._public_url = settings.public_url
        self._prefix = settings.prefix
        self._games = {game.id: self._load(game) for game in GAMES.values()}
        self._latest: deque[tuple[object, Message]] = deque(maxlen=2)

    def figures(self, game: str) -> dict[Colour, str]:
        return self._games[game].figures

    def summary(self, stored: Stored, visitor: Visitor) -> dict[str, Any]:
        """A room as a list of rooms shows it."""
        href = self._here(stored)
        room = kinds.view(stored.room, None, frozenset(), self.figures(stored.room.game))
        people = room.people if room.house else list(room.seats.values())
        return {
            "href": href,
            "token": stored.token,
            "invite": self.invite(visitor, href),
            "folder": room.folder,
            "status": room.status,
            "names": [person.name for person in people],
            "house": room.house,
            "marks": room.marks,
            "deleted": stored.room.deleted,
        }

    def context(self, live: LiveRoom, visitor: Visitor) -> dict[str, Any]:
        room, here, stage = live.room, self._here(live.stored), _stage(live.room)
        game, device = self._games[room.game], None if visitor.tv else visitor.device
        seen = kinds.view(room, device, live.presence.devices, game.figures)
        return {
            "room": seen,
            "company": company.of(seen, tv=visitor.tv),
            "here": here,
            "tv": visitor.tv,
            "loudspeaker": loudspeakers.heard_at(visitor.place, live.presence.devices),
            "invite": self.invite(visitor, here),
            "far": far.seen_by(visitor, self.tunnel.state, room, here),
            "stage": stage,
            "words": game.words,
            "parts": game.parts,
            "table": partial(game.painter.table, here, stage),
            "told": game.painter.told,
            "legacy": game.legacy,
            "scenery": game.scenery(room.unsealed),
            "art_apart": False,
            "notice": "",
            "typed": "",
            "typed_house": "",
        }

    def message(self, context: dict[str, Any], **more: Any) -> str:
        return self._env.get_template("room/message.html").render(context, **more)

    def setting(self, live: LiveRoom, scene: Scene) -> Setting:
        painter = self._games[live.room.game].painter
        return painter.setting(scene, self._here(live.stored), _stage(live.room))

    def move(
        self,
        live: LiveRoom,
        setting: Setting,
        scene: Scene,
        events: Sequence[Any],
        public: Sequence[Any] | None,
    ) -> Message:
        """For a change of the game alone. Those who wait for their turn mostly see the same, and
        are sent to one after another, so the last few messages are worth keeping."""
        stored = live.stored
        seen = (stored.token, scene, events, public)
        for other, message in self._latest:
            if other == seen:
                return message
        html = self._games[stored.room.game].painter.move(setting, scene, events, public)
        message = Message(html, has_a_secret(stored.room, scene.play))
        self._latest.appendleft((seen, message))
        return message

    def invite(self, visitor: Visitor, path: str) -> addresses.Invite:
        if visitor.far:
            return addresses.Invite(visitor.origin + path)
        return addresses.invite(visitor.origin, path, self._public_url, visitor.told)

    def _here(self, stored: Stored) -> str:
        return f"{self._prefix}/r/{stored.token}"

    def _load(self, game: AnyGame) -> _GameParts:
        words: Any = self._env.get_template(f"{game.folder}/words.html").module
        stage = self._env.get_template(f"{game.folder}/stage.html")
        parts = Parts(self._env, game)
        return _GameParts(
            words=words,
            parts=parts,
            painter=Painter(self._env, game, parts, words),
            legacy=game.legacy and self._env.get_template(f"{game.folder}/house.html").module,
            scenery=cache(lambda unsealed: Markup(stage.render(game.scenery, unsealed=unsealed))),
            figures={colour: Markup(words.figure(colour)).unescape() for colour in COLOURS},
        )


def _stage(room: Room) -> str:
    """Changes with anything that room/stage.html holds, which is more between a house's games."""
    stage = f"{assets.release()} {room.game}"
    if not isinstance(room.kind, House):
        return stage
    return f"{stage} {len(room.unsealed)}{'' if room.status == 'playing' else ' home'}"
