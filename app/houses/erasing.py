"""Erasing what a house knows of a person, or the whole house. This is the document's part, and
`app/store/erasing.py` does the same to the other tables."""

from collections.abc import Mapping
from typing import Literal

from msgspec.structs import replace

from app.games.protocol import Colour
from app.games.registry import GAMES
from app.houses import upkeep
from app.houses.house import House, house_of, with_house
from app.rooms import bots, clearing, hosts, meanwhile, seating
from app.rooms.changes import Change, Erased, RoomErased, Tap
from app.rooms.match import Match
from app.rooms.people import Who
from app.rooms.refusals import Reason, require
from app.rooms.room import Room


def erase_sums(room: Room, tap: Tap, person: int) -> Change:
    hosts.require_host(room, tap.device)
    player = seating.numbered(room, person)
    return _erase(room.with_player(replace(player, knows=None)), Erased(person))


def forget(room: Room, tap: Tap, person: int, also: Literal["name"] | None = None) -> Change:
    """Moves them out, with their answers. The chronicle keeps their name unless it is to go too,
    which may also be asked for later."""
    hosts.require_host(room, tap.device)
    if not (also and _has_moved_out(room, person)):
        room = upkeep.move_out(room, person)
    return _erase(room, Erased(person, name=bool(also)))


def forget_name(room: Room, tap: Tap, person: int) -> Change:
    """Erases from the chronicle the name of somebody who has already moved out."""
    hosts.require_host(room, tap.device)
    require(_has_moved_out(room, person), Reason.ILLEGAL)
    return _erase(room, Erased(person, name=True))


def erase_house(room: Room, tap: Tap) -> Change:
    hosts.require_host(room, tap.device)
    require(room.deleted, Reason.NOT_NOW)
    return Change(room, (RoomErased(),))


def moved_out(room: Room, names: Mapping[int, str]) -> list[Who]:
    """Those who have moved out, but are still named in a finished or an unfinished game."""
    matches = [room.match, *(each.match for each in house_of(room).shelved)]
    left = {who.id: who.name for match in matches if match for who in match.gone.values()}
    return [
        Who(person, name)
        for person, name in sorted({**names, **left}.items())
        if name and not bots.could_be_called(name) and _has_moved_out(room, person)
    ]


def unnamed(people: Mapping[Colour, Who], person: int) -> dict[Colour, Who]:
    return {seat: Who(person, "") if who.id == person else who for seat, who in people.items()}


def _has_moved_out(room: Room, person: int) -> bool:
    waiting = [player for each in house_of(room).shelved for player in each.players]
    return 0 <= person <= room.last_id and all(p.id != person for p in (*room.players, *waiting))


def _erase(room: Room, erased: Erased) -> Change:
    others = clearing.others_than(room, erased.person)
    room = meanwhile.only_of(room, others)
    room = replace(clearing.from_the_table(room, others), erasures=room.erasures + 1)
    if isinstance(room.kind, House):
        shelved = tuple(
            replace(s, match=clearing.from_match(GAMES[s.game], s.match, s.players, others))
            for s in room.kind.shelved
        )
        room = with_house(room, shelved=shelved)
    return Change(_without_name(room, erased.person) if erased.name else room, (erased,))


def _without_name(room: Room, person: int) -> Room:
    def without(match: Match) -> Match:
        return replace(match, gone=unnamed(match.gone, person))

    house = house_of(room)
    room = with_house(
        room,
        latest=tuple(replace(e, players=unnamed(e.players, person)) for e in house.latest),
        shelved=tuple(replace(s, match=without(s.match)) for s in house.shelved),
    )
    # A note has no id, and may hold a name that they had earlier.
    living = {player.name for player in room.players}
    notes = tuple(note if note.name in living else replace(note, name="") for note in room.notes)
    return replace(room, notes=notes, match=room.match and without(room.match))
