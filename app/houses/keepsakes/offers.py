"""The three keepsakes from which a person chooses."""

import hashlib
from collections.abc import Iterable

from msgspec.structs import replace

from app.houses.keepsakes.belongings import Keepsake
from app.houses.keepsakes.catalogue import KINDS, PAINTS, RARE, SPOTS, WORN, Kind
from app.houses.keepsakes.household import Household

TO_CHOOSE_FROM = 3


def owe(household: Household, people: Iterable[int], now: float) -> Household:
    """Owes each of these people a present, for the game that has just ended."""
    for person in people:
        own = household.of(person)
        household = renew(household.with_own(person, replace(own, owed=own.owed + 1)), person, now)
    return household


def renew(household: Household, person: int, now: float) -> Household:
    """Makes an offer if a present is owed. An offer that has been made never changes."""
    own = household.of(person)
    if own.offer or not own.owed:
        return household
    return household.with_own(person, replace(own, offer=_offer(household, person, now)))


def _offer(household: Household, person: int, now: float) -> tuple[Keepsake, ...]:
    own, offer = household.of(person), list[Keepsake]()
    kinds = (*WORN, *SPOTS) if household.open_rooms else WORN
    crowded = [kind for kind in SPOTS if _space(household, kind) < 1]
    rarities = household.has_rarities
    things = [t for t, kind in KINDS.items() if kind in kinds and (rarities or t not in RARE)]

    def luck(name: str) -> bytes:
        # The game's own chance is logged for replays, which know of no keepsakes.
        return hashlib.sha256(f"{now} {person} {own.chosen} {name}".encode()).digest()

    def rank(thing: str) -> tuple[object, ...]:
        """The lowest is offered next."""
        kind, paints = KINDS[thing], own.paints.get(thing, 0).bit_count()
        return (
            paints == len(PAINTS),
            kind in crowded,
            paints,
            # An offer opens with a rare thing, for as long as one is missing.
            (thing in RARE) != (not offer and not paints),
            bool(offer) and all(each.is_worn == (kind in WORN) for each in offer),
            any(each.kind == kind for each in offer),
            luck(thing),
        )

    def painted(thing: str) -> Keepsake:
        used = {each.paint for each in offer}
        return min(
            (Keepsake(thing, paint) for paint in PAINTS),
            key=lambda each: (own.has(each), each.paint in used, luck(f"{thing} {each.paint}")),
        )

    while len(offer) < TO_CHOOSE_FROM:
        things.remove(thing := min(things, key=rank))
        offer.append(painted(thing))
    return tuple(offer)


def _space(household: Household, kind: Kind) -> int:
    """Free spots, less one for each offer that may yet take one."""
    free = sum(len(household.free_spots(name, kind)) for name in household.open_rooms)
    offers = (own.offer for own in household.belongings.values())
    return free - sum(any(each.kind == kind for each in offer) for offer in offers)
