"""The six letters that lead to a room's link, for whoever cannot scan it."""

from msgspec.structs import replace

from app.games.chance import Chance
from app.rooms import claims
from app.rooms.room import Device, Room, Tap

# None that looks like a digit or like another, and no vowels, so that no code is a word.
LETTERS = "CDFHJKLMNPRSTVXZ"
LENGTH = 6


def as_code(typed: str) -> str | None:
    code = "".join(typed.upper().replace("-", "").split())
    return code if len(code) == LENGTH and set(code) <= set(LETTERS) else None


def lets_in(room: Room, device: Device) -> bool:
    """A house's link lasts for years, so a stranger with its code needs a yes first."""
    allowed = any(knock.device == device and knock.allowed for knock in room.knocks)
    return not room.house or allowed or device == room.host or bool(room.owned_by(device))


def is_waiting(room: Room, device: Device) -> bool:
    return any(knock.device == device and knock.player is None for knock in room.knocks)


def ask_in(room: Room, tap: Tap) -> Room:
    return room if lets_in(room, tap.device) else claims.knock(room, tap.device, None)


def renew(room: Room, chance: Chance) -> Room:
    """What was asked or allowed on one evening does not carry over to the next."""
    code = "".join(chance.choice(LETTERS) for _ in range(LENGTH))
    return replace(room, code=code, knocks=())
