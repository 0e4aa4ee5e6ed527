"""Erasing what a house knows of a person, or the whole house. This is the document's part, and
`app/store/erasing.py` does the same to the other tables."""

from collections.abc import Mapping

from msgspec.structs import replace

from app.games.protocol import Colour
from app.games.registry import GAMES
from app.houses import upkeep
from app.rooms import bots, clearing, hosts, seating
from app.rooms.match import Match
from app.rooms.people import Device, Who
from app.rooms.refusals import Reason, require
from app.rooms.room import Change, Erased, Room, Tap


def erase_sums(room: Room, tap: Tap, number: str) -> Change:
    hosts.require_host(room, tap.device)
    player = seating.numbered(room, number)
    return _erase(room.with_player(replace(player, knows=None)), Erased(player.id))


def forget(room: Room, device: Device, number: str, *, name: bool) -> Change:
    """Moves them out, with their answers. The chronicle keeps their name unless it is to go."""
    if name and _has_moved_out(room, number):
        return forget_name(room, device, number)
    return _erase(upkeep.move_out(room, device, number), Erased(int(number), name))


def forget_name(room: Room, device: Device, number: str) -> Change:
    """Of somebody who has moved out earlier."""
    upkeep.hosted(room, device)
    require(_has_moved_out(room, number), Reason.ILLEGAL)
    return _erase(room, Erased(int(number), name=True))


def erase_house(room: Room, tap: Tap) -> Change:
    require(upkeep.hosted(room, tap.device).deleted, Reason.NOT_NOW)
    return Change(room, room_erased=True)


def moved_out(room: Room, names: Mapping[int, str]) -> list[Who]:
    """Of the people that finished games name, and of those who have left an unfinished one."""
    matches = [room.match, *(each.match for each in (room.house.shelved if room.house else ()))]
    left = {who.id: who.name for match in matches if match for who in match.gone.values()}
    return [
        Who(person, name)
        for person, name in sorted({**names, **left}.items())
        if name and not bots.could_be_called(name) and _has_moved_out(room, str(person))
    ]


def unnamed(people: Mapping[Colour, Who], person: int) -> dict[Colour, Who]:
    return {seat: Who(person, "") if who.id == person else who for seat, who in people.items()}


def _has_moved_out(room: Room, number: str) -> bool:
    if not (number.isascii() and number.isdecimal() and len(number) <= len(str(room.last_id))):
        return False
    waiting = [p for each in (room.house.shelved if room.house else ()) for p in each.players]
    here = {player.id for player in (*room.players, *waiting)}
    return int(number) <= room.last_id and int(number) not in here


def _erase(room: Room, erased: Erased) -> Change:
    others = clearing.others_than(room, erased.person)
    room = replace(clearing.from_the_table(room, others), erasures=room.erasures + 1)
    if room.house:
        shelved = tuple(
            replace(s, match=clearing.from_match(GAMES[s.game], s.match, s.players, others))
            for s in room.house.shelved
        )
        room = replace(room, kind=replace(room.house, shelved=shelved))
    return Change(_without_name(room, erased.person) if erased.name else room, erased=erased)


def _without_name(room: Room, person: int) -> Room:
    def without(match: Match) -> Match:
        return replace(match, gone=unnamed(match.gone, person))

    assert room.house
    house = replace(
        room.house,
        latest=tuple(replace(e, players=unnamed(e.players, person)) for e in room.house.latest),
        shelved=tuple(replace(s, match=without(s.match)) for s in room.house.shelved),
    )
    # A note has no id, and may hold a name that they had earlier.
    living = {player.name for player in room.players}
    notes = tuple(note if note.name in living else replace(note, name="") for note in room.notes)
    return replace(room, kind=house, notes=notes, match=room.match and without(room.match))
