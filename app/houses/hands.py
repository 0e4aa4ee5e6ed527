"""The rites that everybody does together. The winner chooses, and each player lends a hand."""

from collections.abc import Mapping, Sequence, Set

from msgspec import Struct
from msgspec.structs import replace

from app.games.protocol import Colour
from app.houses import campaigns
from app.houses.house import Hands, house_of, with_house
from app.rooms import hosts, play, seating
from app.rooms.changes import Tap
from app.rooms.people import Device, Player
from app.rooms.refusals import Reason, RefusalError, require
from app.rooms.room import Room

EVERYBODY = "all"


class Helper(Struct, frozen=True):
    colour: Colour
    name: str
    done: bool
    """They have lent a hand. A robot always has."""
    mine: bool


class HandsView(Struct, frozen=True):
    task: str | None
    """The action that all are helping with. None while the winner has yet to choose it."""
    helpers: Sequence[Helper]
    """Whoever is at the table, the winners first."""
    way_on: str | None
    """The action by which this device may go on without the others."""

    @property
    def awaited(self) -> list[Helper]:
        return [helper for helper in self.helpers if not helper.done]


def ask(room: Room, tap: Tap, *words: str) -> Room:
    """The winner chooses one of the rite's actions, and asks everybody to help with it."""
    play.require_this_position(room, tap)
    action = ":".join(words)
    has_choice = _is_shared(room) and _task(room) is None
    require(has_choice and action in campaigns.outcomes(room), Reason.ILLEGAL)
    require(campaigns.may_perform(room, tap.device, tap.present), Reason.NOT_YOURS)
    return with_house(room, hands=Hands(action)).with_match(room.match)


def lend(room: Room, tap: Tap, whose: str) -> Room:
    """The last hand performs the rite. The others leave the version alone, so that taps made at
    the same moment all count."""
    play.require_this_position(room, tap)
    task = _task(room)
    if task is None:
        raise RefusalError(Reason.ILLEGAL)
    if whose == EVERYBODY:
        hosts.require_leader(room, tap)
        return campaigns.performed(room, task)
    player, hands = seating.seated(room, whose), house_of(room).hands
    require(player.holder == tap.device, Reason.NOT_YOURS)
    lent = tuple(seat for seat in room.seats if seat in (*hands.lent, player.colour))
    room = with_house(room, hands=replace(hands, lent=lent))
    waits = any(not _is_done(room, each) for each in _helpers(room, {*tap.present, tap.device}))
    return room if waits else campaigns.performed(room, task)


def view(
    room: Room, device: Device | None, present: Set[Device], called: Mapping[int, str]
) -> HandsView | None:
    if not _is_shared(room):
        return None
    task, way_on, held = _task(room), None, room.held_by(device)
    if campaigns.may_perform(room, device, present):
        way_on = task or campaigns.rite(room)
    elif task and room.is_led_by(device, present):
        way_on = f"hand:{EVERYBODY}"
    helpers = [
        Helper(each.colour, called[each.id], _is_done(room, each), each.colour in held)
        for each in _helpers(room, present)
    ]
    return HandsView(task, helpers, way_on)


def _is_shared(room: Room) -> bool:
    legacy = room.rules.legacy
    return bool(legacy and campaigns.rite(room) and legacy.shared(room.campaign))


def _task(room: Room) -> str | None:
    if not _is_shared(room):
        return None
    only, *others = campaigns.outcomes(room)
    return house_of(room).hands.chosen or (None if others else only)


def _helpers(room: Room, present: Set[Device]) -> list[Player]:
    """Nobody waits for a player who is away."""
    winners = campaigns.winners(room)
    here = (p for p in room.seats.values() if p.holder in present or _is_done(room, p))
    return sorted(here, key=lambda player: player not in winners)


def _is_done(room: Room, player: Player) -> bool:
    return player.level is not None or player.colour in house_of(room).hands.lent
