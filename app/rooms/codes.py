"""The six letters that lead to a room's link, for whoever cannot scan it."""

from msgspec.structs import replace

from app.games.chance import Chance
from app.rooms import claims, holding
from app.rooms.people import Device, Knock
from app.rooms.refusals import Reason, require
from app.rooms.room import Change, Room, Tap

# None that looks like a digit or like another, and no vowels, so that no code is a word.
LETTERS = "CDFHJKLMNPRSTVXZ"
LENGTH = 6
OUTLIVES_ITS_VISITORS = 15 * 60.0
"""Seconds. A host who has gone to a chat app to send the link has not left."""


def as_code(typed: str) -> str | None:
    code = "".join(typed.upper().replace("-", "").split())
    return code if len(code) == LENGTH and set(code) <= set(LETTERS) else None


def lets_in(room: Room, device: Device) -> bool:
    """A house's link lasts for years, and one that was replaced is meant to keep somebody out.
    So there the code alone is not enough."""
    if device == room.host or any(k.device == device and k.allowed for k in room.knocks):
        return True
    if room.shut_out is None and room.house is None:
        return True
    return bool(room.owned_by(device)) and device not in (room.shut_out or ())


def is_waiting(room: Room, device: Device) -> bool:
    return any(knock.device == device and knock.player is None for knock in room.knocks)


def ask_in(room: Room, tap: Tap) -> Room:
    return room if lets_in(room, tap.device) else claims.knock(room, tap.device, None)


def renew(room: Room, chance: Chance) -> Room:
    """What was asked or allowed on one evening does not carry over to the next.
    A class keeps its code, which is on its cards, and its tables have none."""
    if room.class_table or (room.classroom and room.code):
        return room
    code = "".join(chance.choice(LETTERS) for _ in range(LENGTH))
    return replace(room, code=code, knocks=(), notes=())


def after_a_pause(room: Room) -> Room:
    """The code stays, and so does whoever has typed it meanwhile. A wish for a seat lapses."""
    return replace(room, knocks=tuple(knock for knock in room.knocks if knock.player is None))


def relink(room: Room, tap: Tap, token: str) -> Change:
    """Those who are at the table may follow by the new code, and everybody else needs a yes."""
    require(tap.device == room.host, Reason.HOST_ONLY)
    room = renew(holding.confirm(room), tap.whim)
    for device in sorted(tap.present - {room.host})[: claims.MOST_KNOCKS]:
        room, number = room.with_new_id()
        room = replace(room, knocks=(*room.knocks, Knock(number, device, None, allowed=True)))
    known = {player.device for player in room.players if player.device}
    return Change(replace(room, shut_out=tuple(sorted(known - tap.present))), token=token)
