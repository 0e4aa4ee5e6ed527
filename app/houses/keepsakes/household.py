"""Everybody's belongings in a house, and the space that its rooms have left for them."""

from msgspec.structs import replace

from app.games.registry import GAMES
from app.houses.keepsakes.belongings import Belongings, Keepsake, Placed
from app.houses.keepsakes.catalogue import SPOTS, Kind
from app.rooms.room import Room


def of(room: Room, person: int) -> Belongings:
    return everybodys(room).get(person) or Belongings()


def everybodys(room: Room) -> dict[int, Belongings]:
    return room.house.keepsakes if room.house else {}


def with_belongings(room: Room, person: int, belongings: Belongings) -> Room:
    return _keeping(room, {**everybodys(room), person: belongings})


def moved_out(room: Room, person: int) -> Room:
    """They take their things with them."""
    return _keeping(room, {who: own for who, own in everybodys(room).items() if who != person})


def open_rooms(room: Room) -> dict[str, str]:
    """Of any game, whichever is on the table. Each comes with its game's folder."""
    return {
        name: GAMES[game].folder
        for game, campaign in room.campaigns.items()
        if (legacy := GAMES[game].legacy)
        for name in legacy.rooms(campaign)
    }


def has_rarities(room: Room) -> bool:
    return any(
        legacy.rarities(campaign)
        for game, campaign in room.campaigns.items()
        if (legacy := GAMES[game].legacy)
    )


def free_spots(room: Room, name: str, kind: Kind) -> list[int]:
    placed = (each for own in everybodys(room).values() for each in own.placed)
    taken = {each.spot for each in placed if each.room == name and each.keepsake.kind == kind}
    return [spot for spot in range(SPOTS[kind]) if spot not in taken]


def spot_for(room: Room, person: int, keepsake: Keepsake, name: str) -> int | None:
    """A free one, or else that of their own oldest thing. Nobody else's is ever pushed out."""
    own = [
        each
        for each in of(room, person).placed
        if each.room == name and each.keepsake.kind == keepsake.kind
    ]
    same = [each.spot for each in own if each.keepsake.thing == keepsake.thing]
    spots = [*same, *free_spots(room, name, keepsake.kind), *(each.spot for each in own)]
    return next(iter(spots), None)


def put(room: Room, person: int, placed: Placed) -> Room:
    own = of(room, person).without(placed.keepsake.thing)
    where = placed.room, placed.keepsake.kind, placed.spot
    staying = (each for each in own.placed if (each.room, each.keepsake.kind, each.spot) != where)
    return with_belongings(room, person, replace(own, placed=(*staying, placed)))


def _keeping(room: Room, keepsakes: dict[int, Belongings]) -> Room:
    assert room.house
    return replace(room, kind=replace(room.house, keepsakes=keepsakes))
