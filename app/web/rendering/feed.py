"""What one page has been sent so far, and so what its next message holds."""

from collections.abc import Sequence
from typing import Any

from app.games.protocol import Colour
from app.live.room import LiveRoom
from app.rooms import scene
from app.rooms.absence import is_away
from app.rooms.scene import Scene
from app.web.guards.visitors import Visitor
from app.web.rendering.screens import Screens
from app.web.rendering.table import Setting


class Feed:
    def __init__(self, live: LiveRoom, screens: Screens, visitor: Visitor) -> None:
        self._live = live
        self._screens = screens
        self._visitor = visitor
        self._revision: int | None = None
        self._surroundings: object = None
        self._scene: Scene | None = None
        self._setting: Setting | None = None
        self._held: tuple[Colour, ...] = ()
        self._hears_a_tv = False
        self.secret = False
        """Whether the last message held one."""

    def next(self, notice: str = "") -> str | None:
        """The newest position, if the page lacks it or there is a notice to go with it.
        A first message has no past events."""
        live = self._live
        room, revision = live.stored.room, live.stored.revision
        present, turn = live.presence.devices, room.turn
        # The parts outside #room depend on the game only through an absent player's turn.
        awaited = turn and is_away(room.seats[turn.seat], present) and turn.seat
        apart, sharing = room.apart_from_the_game, self._screens.tunnel.state
        surroundings = (apart, room.status, present, awaited, sharing)
        asides = surroundings != self._surroundings
        if not (asides or notice or revision != self._revision):
            return None
        events = () if self._revision is None else live.events_since(self._revision)
        self._revision = revision
        if self._scene and self._setting and not (asides or notice):
            # The surroundings say who holds which seat, so that is as it was.
            now = scene.moved_on(self._scene, room, self._held)
            if now == self._scene:
                # Somebody has answered a sum of their own, which is nothing to this page.
                return None
            self._scene = now
            told, public = scene.witnessed(room, self._held, events), self._public(events)
            html, self.secret = self._screens.move(live, self._setting, now, told, public)
            return html
        context = self._screens.context(live, self._visitor)
        self._surroundings = surroundings
        self._hears_a_tv = bool(context["loudspeaker"] or self._visitor.tv)
        self._scene, self._held = context["room"].scene, context["room"].held
        self._setting = self._scene and self._screens.setting(live, self._scene)
        self.secret = bool(self._scene and scene.has_a_secret(room, self._scene.play))
        told = scene.witnessed(room, self._held, events)
        return self._screens.message(
            context, events=told, public=self._public(events), notice=notice, asides=asides
        )

    def _public(self, events: Sequence[Any]) -> Sequence[Any] | None:
        return scene.witnessed(self._live.room, (), events) if self._hears_a_tv else None
