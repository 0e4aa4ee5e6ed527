"""A game in play, and the events that led to it. All that is remembered here is drawn without the
names and the room's link, which fill their slots last."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from jinja2 import Environment
from markupsafe import Markup, escape
from msgspec import Struct
from msgspec.structs import replace

from app.games.protocol import AnyGame, Colour
from app.rooms.scene import PublicSeat, Scene
from app.web.rendering import shortcuts
from app.web.rendering.parts import Parts
from app.web.rendering.shortcuts import Slotted, name_of


class Table(Struct, frozen=True, cache_hash=True):
    """What stays the same from move to move."""

    stage: str
    seats: tuple[PublicSeat, ...]
    """Each has a slot for its name."""
    marks: tuple[tuple[str, int], ...]
    badges: tuple[tuple[Colour, int], ...]


class Frame(Struct, frozen=True):
    """All that the HTML around the game's parts depends on."""

    table: Table
    turn: Colour | None
    mine: bool
    shared: bool
    score: bool
    offer: str
    uses: str
    """Like `offer`, it is HTML already."""


class Setting(NamedTuple):
    """What a page keeps between moves."""

    table: Table
    own: Mapping[str, str]
    """For the slots that only this room can fill."""


class Painter:
    """For one game, in one language."""

    def __init__(self, env: Environment, game: AnyGame, parts: Parts, words: Any) -> None:
        self._env, self._parts, self._words = env, parts, words
        macros: Any = env.get_template("room/table.html").module
        self._macros: Any = macros
        self._list = Slotted(macros.events())
        self._frame = lru_cache(shortcuts.KEPT_OF_A_MACRO)(self._draw_frame)
        self._line = lru_cache(shortcuts.KEPT_OF_A_GAME)(self._draw_unnamed_line)
        self._has_regions = bool(game.regions)

    def setting(self, scene: Scene, here: str, stage: str) -> Setting:
        seats = tuple(replace(seat, name=name_of(seat.colour)) for seat in scene.seats)
        own = shortcuts.for_name_slots(self._env, scene.play.names) | {"here": str(escape(here))}
        return Setting(Table(stage, seats, scene.marks, tuple(scene.badges.items())), own)

    def move(
        self, setting: Setting, scene: Scene, events: Sequence[Any], public: Sequence[Any] | None
    ) -> str:
        """`public` is the events that a TV tells, if the device can hear one."""
        html = self._table(setting, scene, public is not None)
        if events:
            html += self._told(events, scene.play.names, public)
        return Slotted(html).filled(setting.own)

    def table(self, here: str, stage: str, scene: Scene, loudspeaker: object = False) -> Markup:
        """For a template."""
        return Markup(
            self.move(self.setting(scene, here, stage), scene, (), () if loudspeaker else None)
        )

    def told(
        self,
        events: Sequence[Any],
        names: Mapping[Colour, str],
        public: Sequence[Any] | None = None,
    ) -> Markup:
        """For a template."""
        slotted = Slotted(self._told(events, names, public))
        return Markup(slotted.filled(shortcuts.for_name_slots(self._env, names)))

    def _table(self, setting: Setting, scene: Scene, loudspeaker: bool) -> str:
        play, draw = scene.play, self._parts.draw
        slots = {
            **setting.own,
            "version": str(scene.version),
            "announcement": self._announcement(setting, scene) if loudspeaker else "",
            "prompt": draw("prompt", play),
            "score": draw("score", play),
            "board": draw("board", play),
            "meanwhile": draw("meanwhile", play) if play.meanwhile else "",
            "tray": draw("tray", play),
        }
        for seat in scene.seats:
            slots[seat.colour] = draw("seat", play, seat.colour)
        mine, score = bool(play.actions), bool(slots["score"])
        offer, uses = draw("offer", play) if mine else "", draw("uses", play) if scene.marks else ""
        frame = self._frame(Frame(setting.table, play.turn, mine, play.shared, score, offer, uses))
        return frame.filled(slots)

    def _told(
        self, events: Sequence[Any], names: Mapping[Colour, str], public: Sequence[Any] | None
    ) -> str:
        lines, seats = [], tuple(names)
        for event in events:
            unless = None if public is None or event in public else tuple(public)
            if self._has_regions:
                lines.append(self._line(event, seats, unless))
            else:
                lines.append(self._macros.line(event, names, self._words, unless))
        return self._list.filled({"lines": "".join(lines)})

    def _draw_frame(self, frame: Frame) -> Slotted:
        return Slotted(self._macros.frame(frame, self._parts))

    def _draw_unnamed_line(self, event: Any, seats: tuple[Colour, ...], unless: Any) -> str:
        return str(self._macros.line(event, {s: name_of(s) for s in seats}, self._words, unless))

    def _announcement(self, setting: Setting, scene: Scene) -> str:
        if any(seat.colour == scene.play.turn and (seat.bot or seat.away) for seat in scene.seats):
            return ""
        words = Slotted(self._parts.draw("announce", scene.play)).filled(setting.own)
        return str(self._macros.announcement(Markup(words))) if words else ""
