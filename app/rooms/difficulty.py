"""Easier and harder: one scale for a seat, made of the ladders of the game's options."""

from typing import NamedTuple

from msgspec import Struct

from app.rooms import options, seating
from app.rooms.changes import Tap
from app.rooms.people import Player
from app.rooms.refusals import Reason, require
from app.rooms.room import Room


class Difficulty(Struct, frozen=True):
    step: int
    """From 0, the easiest, to `hardest`."""
    hardest: int
    option: str
    """The option that tells this step best: the next to get harder, or else the last."""


class _Ladder(NamedTuple):
    option: str
    rungs: tuple[str, ...]
    at: int

    @property
    def left(self) -> int:
        return len(self.rungs) - 1 - self.at


def of(room: Room, player: Player) -> Difficulty | None:
    ladders = _ladders(room, player)
    if not ladders:
        return None
    step = sum(ladder.at for ladder in ladders)
    telling = next((ladder for ladder in ladders if ladder.left), ladders[-1])
    return Difficulty(step, step + sum(ladder.left for ladder in ladders), telling.option)


def harder(room: Room, tap: Tap, colour: str) -> Room:
    """Climbs the first ladder that goes any higher."""
    ladders = [each for each in _ladders(room, seating.seated(room, colour)) if each.left]
    return _step(room, tap, colour, ladders[:1], +1)


def easier(room: Room, tap: Tap, colour: str) -> Room:
    """Goes down the last ladder that goes any lower."""
    ladders = [each for each in _ladders(room, seating.seated(room, colour)) if each.at]
    return _step(room, tap, colour, ladders[-1:], -1)


def _step(room: Room, tap: Tap, colour: str, ladders: list[_Ladder], by: int) -> Room:
    require(ladders, Reason.ILLEGAL)
    (ladder,) = ladders
    return options.choose(room, tap, ladder.option, ladder.rungs[ladder.at + by], colour)


def _ladders(room: Room, player: Player) -> list[_Ladder]:
    ladders = []
    for option in options.offered(room, per_seat=True):
        rungs, chosen = option.rungs(player.age), options.of_seat(player, option)
        if chosen in rungs:
            ladders.append(_Ladder(option.name, rungs, rungs.index(chosen)))
    return ladders
