"""Each person's keepsakes in a house file."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from app.houses.file.shapes import Kept, agrees, place
from app.houses.house import Entry, house_of, household_of, with_house
from app.houses.keepsakes.belongings import Belongings, Keepsake, Placed
from app.houses.keepsakes.catalogue import KINDS, RARE, Paint
from app.houses.keepsakes.household import Household
from app.houses.keepsakes.offers import TO_CHOOSE_FROM
from app.rooms.room import Room
from app.rooms.seating import people


def written(room: Room) -> dict[str, Any]:
    kept = [_kept(person, own) for person, own in house_of(room).keepsakes.items()]
    return {"keepsakes": kept} if kept else {}


def read(
    room: Room, given: Sequence[Kept], ids: Mapping[int, int], chronicle: Sequence[Entry]
) -> Room:
    """Adds a file's keepsakes to the house. Its campaigns must have been restored first."""
    played = Counter(who.id for entry in chronicle for who in entry.players.values())
    waiting, household = {player.id for player in people(room)}, household_of(room)
    for index, kept in enumerate(given):
        where, person = place("keepsakes", index), ids.get(kept.id, 0)
        agrees(person in waiting, f"{where}.id")
        agrees(kept.chosen + kept.owed <= played[person], f"{where}.chosen")
        waiting.remove(person)
        household = household.with_own(person, _belongings(household, kept, where))
        for thing, (paint, name, spot) in kept.placed.items():
            keepsake = Keepsake(thing, paint)
            fits = household.of(person).has(keepsake) and not keepsake.is_worn
            agrees(fits and name in household.open_rooms, f"{where}.placed")
            agrees(spot in household.free_spots(name, keepsake.kind), f"{where}.placed")
            household = household.put(person, Placed(keepsake, name, spot))
        for thing, corner in kept.moved.items():
            agrees(household.of(person).can_move(thing, corner), f"{where}.moved")
            household = household.with_own(person, household.of(person).moving(thing, corner))
    return with_house(room, keepsakes=household.belongings)


def _kept(person: int, own: Belongings) -> dict[str, Any]:
    owned = dict[str, list[Paint]]()
    for each in own.owned():
        owned.setdefault(each.thing, []).append(each.paint)
    moved = {each.keepsake.thing: each.moved for each in own.placed if each.moved}
    return {
        "id": person,
        "chosen": own.chosen,
        "owed": own.owed,
        "offer": _painted(own.offer),
        "owned": owned,
        "worn": _painted(own.worn),
        "placed": {p.keepsake.thing: (p.keepsake.paint, p.room, p.spot) for p in own.placed},
        **({"moved": moved} if moved else {}),
    }


def _painted(keepsakes: Iterable[Keepsake]) -> dict[str, Paint]:
    return {each.thing: each.paint for each in keepsakes}


def _belongings(household: Household, kept: Kept, where: str) -> Belongings:
    """One person's checked belongings, without the things that are placed in rooms."""
    known = KINDS.keys() - (() if household.has_rarities else RARE)
    own = Belongings(chosen=kept.chosen, owed=kept.owed)
    owned = [Keepsake(thing, paint) for thing, paints in kept.owned.items() for paint in paints]
    agrees(kept.owned.keys() <= known and len(owned) <= kept.chosen, f"{where}.owned")
    for keepsake in owned:
        own = own.given(keepsake)
    for thing, paint in kept.worn.items():
        keepsake = Keepsake(thing, paint)
        agrees(own.has(keepsake) and keepsake.is_worn, f"{where}.worn")
        own = own.wearing(keepsake)
    agrees(len(own.worn) == len(kept.worn), f"{where}.worn")
    due = TO_CHOOSE_FROM if kept.owed else 0
    agrees(kept.offer.keys() <= known and len(kept.offer) == due, f"{where}.offer")
    return replace(own, offer=tuple(Keepsake(*each) for each in kept.offer.items()))
