"""Opening a room, and taking, changing and giving up its seats."""

from msgspec.structs import replace

from app.games.protocol import COLOURS, Colour
from app.games.registry import GAMES
from app.rooms import names
from app.rooms.refusals import Reason, RefusalError, require
from app.rooms.room import Device, Player, Room


def open_room(game: str, host: Device, name: str) -> Room:
    require(game in GAMES, Reason.NO_SUCH_GAME)
    return join(Room(game, host), host, name, "")


def join(room: Room, device: Device, typed: str, colour: str) -> Room:
    """A seat for the device: the colour that it asks for, or else the next free one."""
    name = names.tidy(typed)
    require(not colour or colour in COLOURS, Reason.MALFORMED)
    for player in room.players:
        if player.device == device and _asks_again(player, name, colour):
            return room
    require(room.match is None, Reason.BEGUN)
    require(room.free, Reason.FULL)
    _require_unused(room, name)
    seat = next((free for free in room.free if free == colour), room.free[0])
    number = max((player.id for player in room.players), default=0) + 1
    return room.with_player(Player(number, seat, name, device))


def rename(room: Room, device: Device, colour: str, typed: str) -> Room:
    player, name = seated(room, colour), names.tidy(typed)
    require(device in (player.device, room.host), Reason.NOT_YOURS)
    if not names.same(player.name, name):
        _require_unused(room, name)
    return room.with_player(replace(player, name=name))


def recolour(room: Room, device: Device, colour: str, wanted: str) -> Room:
    player = seated(room, colour)
    require(player.device == device, Reason.NOT_YOURS)
    require(room.match is None, Reason.BEGUN)
    for free in room.free:
        if free == wanted:
            return room.with_player(replace(player, colour=free))
    raise RefusalError(Reason.STALE if wanted in COLOURS else Reason.ILLEGAL)


def unseat(room: Room, colour: Colour) -> Room:
    return replace(room, players=tuple(p for p in room.players if p.colour != colour))


def seated(room: Room, colour: str) -> Player:
    for seat, player in room.seats.items():
        if seat == colour:
            return player
    raise RefusalError(Reason.ILLEGAL)


def _asks_again(player: Player, name: str, colour: str) -> bool:
    if name:
        return names.same(player.name, name)
    return player.colour == colour if colour else not player.name


def _require_unused(room: Room, name: str) -> None:
    taken = name and any(names.same(player.name, name) for player in room.players)
    require(not taken, Reason.NAME_TAKEN)
