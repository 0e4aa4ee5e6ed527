"""Pages and messages with no server and no database."""

from functools import cache

from app.games.registry import GAMES
from app.live.room import LiveRoom
from app.rooms.changes import Change, Move
from app.rooms.room import Room
from app.server.tunnel import Tunnel
from app.settings import Settings
from app.store.rooms import Stored
from app.web.guards.visitors import Visitor
from app.web.rendering.pages import Pages

ORIGIN = "http://ustolu.test"


class UnstoredTable(LiveRoom):
    """Takes a change straight from the test."""

    def __init__(self, room: Room) -> None:
        super().__init__(None, None, Stored(1, "token", 0, room), lambda _table: None, None)

    def take(self, change: Change) -> None:
        self.stored = self.stored._replace(revision=self.stored.revision + 1, room=change.room)
        self._recent.append((self.stored.revision, change.effect(Move).events))


def pages() -> Pages:
    return _pages(tuple(GAMES))


@cache
def _pages(_games: tuple[str, ...]) -> Pages:
    """Anew when a test registers a game."""
    return Pages(Settings(database_url="sqlite:///unused", public_url=ORIGIN), Tunnel())


def visitor(device: str, language: str = "cs") -> Visitor:
    return Visitor(
        device, known=True, language=language, origin=ORIGIN, address="", tv=False, seed=b""
    )
