"""Who holds what. People own seats, memories and hosting; devices act for people.

A person moves to another device with all three. A move that nobody approved can be undone by the
device that they came from. If the new device was somebody else's already, it only stands in, as a
borrower or a bot does: it plays the seat, and gets neither the memories nor the hosting.
"""

from collections.abc import Set

from msgspec.structs import replace

from app.rooms import notes, play, seating, sights
from app.rooms.people import Device, Player
from app.rooms.refusals import Reason, require
from app.rooms.room import Change, Room, Tap


def move(room: Room, tap: Tap, player: Player, device: Device, *, approved: bool) -> Change:
    """The person acts through that device from now on."""
    origin = player.came_from or player.device
    sure = approved or origin in (None, device)
    # People who come from one device are a family on its way to a new one.
    others = [p for p in room.players if p.id != player.id and device in (p.device, p.lent_to)]
    shared = origin is not None and any(p.lent_to or p.came_from != origin for p in others)
    moved = replace(
        player.on_their_own(),
        device=device,
        came_from=None if sure else origin,
        doubted=shared and not sure,
    )
    undone = player.came_from == device
    room = _hosting_follows(notes.drop(room, device), moved)
    room = replace(room, knocks=tuple(k for k in room.knocks if k.player != player.id))
    if undone or (approved and player.device not in (device, tap.device)):
        room = notes.tell(room, player.device, "returned" if undone else "moved", player)
    if player.seated and (undone or shared or player.stand_in):
        return play.hand_seat_on(room, tap, moved)
    return Change(seating.take_up(room, moved))


def welcome_back(room: Room, present: Set[Device]) -> Room:
    """Stand-ins give way to whoever is here, and nobody waits to borrow from them any more."""
    for player in room.players:
        if player.own_device in present and player.stand_in:
            room = sights.change_hands(room, player.colour) if player.seated else room
            if player.doubted:
                room = notes.tell(room, player.device, "returned", player)
                player = replace(player, device=player.came_from, came_from=None, doubted=False)
                room = _hosting_follows(room, player)
            room = room.with_player(player.on_their_own())
        elif player.device in present and (player.covered or player.lent_to):
            room = sights.change_hands(room, player.colour).with_player(player.on_their_own())
        if room.knocks and player.device in present:
            knocks = tuple(k for k in room.knocks if not (k.borrows and k.player == player.id))
            room = replace(room, knocks=knocks)
    return room


def come_back(room: Room, tap: Tap) -> Change:
    """One step of giving those who are at the table what is theirs."""
    for player in room.players:
        if player.came_from and player.came_from in tap.present and not player.doubted:
            return move(room, tap, player, player.came_from, approved=False)
    return play.look_away(room, Change(welcome_back(room, tap.present)), tap)


def hand_hosting_on(room: Room, tap: Tap, number: str) -> Room:
    require(tap.device == room.host, Reason.HOST_ONLY)
    player = seating.numbered(room, number)
    require(can_host(player), Reason.ILLEGAL)
    before = room.host
    room = _hosting_follows(replace(room, host_player=player.id), player)
    return seating.tidy(
        room if room.host == before else notes.tell(room, room.host, "hosts", player)
    )


def can_host(player: Player) -> bool:
    return player.device is not None and not player.doubted and not player.left


def confirm(room: Room) -> Room:
    """The host has replaced the link, so no device that was left behind takes anybody back."""
    players = tuple(p if p.doubted else replace(p, came_from=None) for p in room.players)
    return replace(room, players=players)


def _hosting_follows(room: Room, player: Player) -> Room:
    if player.id != room.host_person or player.device is None:
        return room
    return replace(room, host=room.host if player.doubted else player.device, host_player=player.id)
