"""The six letters that lead to a room's link, for whoever cannot scan it."""

from msgspec.structs import replace

from app.games.chance import Chance
from app.rooms import hosts, knocks, notes
from app.rooms.changes import Change, Relinked, Tap
from app.rooms.people import Device, Knock
from app.rooms.room import Room

# None that looks like a digit or like another, and no vowels, so that no code is a word.
LETTERS = "CDFHJKLMNPRSTVXZ"
LENGTH = 6
OUTLIVES_ITS_VISITORS = 15 * 60.0
"""Seconds. A host who has gone to a chat app to send the link has not left."""


def new_secret(chance: Chance) -> str:
    """A random secret of 128 bits, in hex."""
    return f"{chance.below(2**128):032x}"


def as_code(typed: str) -> str | None:
    code = "".join(typed.upper().replace("-", "").split())
    return code if len(code) == LENGTH and set(code) <= set(LETTERS) else None


def lets_in(room: Room, device: Device) -> bool:
    """A house's link lasts for years, and one that was replaced is meant to keep somebody out.
    So there the code alone is not enough."""
    if any(knock.device == device and knock.allowed for knock in room.knocks):
        return True
    if room.shut_out is None and not room.kind.has_residents:
        return True
    return device in _known(room) and device not in (room.shut_out or ())


def is_waiting(room: Room, device: Device) -> bool:
    return any(knock.device == device and knock.player is None for knock in room.knocks)


def ask_in(room: Room, tap: Tap) -> Room:
    return room if lets_in(room, tap.device) else knocks.add(room, tap.device, None)


def new_code(chance: Chance) -> str:
    return "".join(chance.choice(LETTERS) for _ in range(LENGTH))


def renew(room: Room, chance: Chance) -> Room:
    """Gives the room a new code, and drops the knocks and notes of the last evening."""
    return replace(room, code=new_code(chance), knocks=(), notes=()) if room.kind.is_open else room


def after_a_pause(room: Room) -> Room:
    """Drops the requests for seats. The code stays, and so do the knocks at the door."""
    return replace(room, knocks=tuple(knock for knock in room.knocks if knock.player is None))


def relink(room: Room, tap: Tap, old: str, new: str) -> Change:
    """Hosts and players who are at the table follow by themselves. An onlooker may be the reason
    for the new link, and so needs the new code. Everybody else needs the link, or a yes."""
    hosts.require_host(room, tap.device)
    here, room = {*tap.present, tap.device}, renew(room, tap.unlogged_chance)
    for device in sorted(here - _known(room))[: knocks.MOST_KNOCKS]:
        room, number = room.with_new_id()
        room = replace(room, knocks=(*room.knocks, Knock(number, device, None, allowed=True)))
    room = replace(
        notes.tell(room, tap.device, "relinked"),
        shut_out=tuple(sorted(_known(room) - here)),
        former_link=old,
        kind=room.kind.relinked(tap.unlogged_chance),
    )
    return Change(room, (Relinked(new, frozenset(_known(room) & here)),))


def _known(room: Room) -> set[Device]:
    devices = (device for player in room.players for device in (player.device, player.lent_to))
    return {*filter(None, devices), *(host.device for host in room.hosts)}
