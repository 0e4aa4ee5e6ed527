"""A game as one device may see it. Devices that know the same get equal values, and one HTML."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from app.games.protocol import Colour, Level
from app.rooms import meanwhile, sights
from app.rooms.meanwhile import SumView
from app.rooms.room import Room


class PublicSeat(Struct, frozen=True):
    """What everybody sees of a seat."""

    colour: Colour
    name: str
    away: bool
    bot: Level | None
    covered: bool
    lent: bool


class Play(Struct, frozen=True):
    """What a game's templates get: see docs/games.md."""

    turn: Colour | None
    actions: tuple[str, ...]
    shared: bool
    view: Any
    names: Mapping[Colour, str]
    own: Mapping[Colour, Any]
    scenery: Mapping[str, Any]
    meanwhile: SumView | None = None
    jar: Any = None
    """Beside a sum of one's own, and for everybody once the game is over."""


class Scene(Struct, frozen=True):
    """All that `#room` shows while a game is played."""

    version: int
    play: Play
    seats: tuple[PublicSeat, ...]
    marks: tuple[tuple[str, int], ...]
    badges: Mapping[Colour, int]
    """Of the players who have one."""


def play(room: Room, held: tuple[Colour, ...], names: Mapping[Colour, str]) -> Play:
    assert room.match
    turn = room.turn
    own = () if turn else [colour for colour in held if not room.seats[colour].stand_in]
    asked = meanwhile.view(room, held)
    return Play(
        turn=turn.seat if turn else None,
        actions=turn.actions if turn and turn.seat in held and not room.paused else (),
        shared=len(held) > 1,
        view=sights.view(room, _eyes(room, held)),
        names=names,
        own={colour: sights.view(room, colour) for colour in own},
        scenery=room.rules.scenery,
        meanwhile=asked,
        jar=meanwhile.jar(room) if asked or not turn else None,
    )


def moved_on(scene: Scene, room: Room, held: tuple[Colour, ...]) -> Scene:
    """The scene after a move, in a room where nothing but the game has changed."""
    return replace(scene, version=room.version, play=play(room, held, scene.play.names))


def witnessed(room: Room, held: tuple[Colour, ...], events: Sequence[Any]) -> Sequence[Any]:
    return room.rules.witnessed(events, _eyes(room, held)) if room.match else ()


def has_a_secret(room: Room, play: Play) -> bool:
    """Whether it shows anything that an onlooker may not see."""
    if play.meanwhile:
        return True
    recall = room.rules.recall
    if recall is None or play.view is (public := sights.view(room, None)):
        return False
    private = recall.of(play.view)
    return bool(private != room.rules.memory_type() and private != recall.of(public))


def _eyes(room: Room, held: tuple[Colour, ...]) -> Colour | None:
    """A shared device that is not on turn lies in front of several people: it is an onlooker.
    So is everybody during a pause, when no turn is anybody's to take."""
    if room.paused:
        return None
    turn = room.turn
    if turn and turn.seat in held:
        return turn.seat
    return held[0] if len(held) == 1 else None
