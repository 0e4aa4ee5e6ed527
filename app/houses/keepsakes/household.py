"""Everybody's belongings in a house, and the space that its rooms have left for them."""

from msgspec import Struct
from msgspec.structs import replace

from app.houses.keepsakes.belongings import Belongings, Keepsake, Placed
from app.houses.keepsakes.catalogue import SPOTS, Kind


class Household(Struct, frozen=True):
    belongings: dict[int, Belongings]
    """By person."""
    open_rooms: dict[str, str]
    """Of any game, whichever is on the table. Each comes with its game's folder."""
    has_rarities: bool

    def of(self, person: int) -> Belongings:
        return self.belongings.get(person) or Belongings()

    def with_own(self, person: int, own: Belongings) -> "Household":
        return replace(self, belongings={**self.belongings, person: own})

    def free_spots(self, room: str, kind: Kind) -> list[int]:
        placed = (each for own in self.belongings.values() for each in own.placed)
        taken = {each.spot for each in placed if each.room == room and each.keepsake.kind == kind}
        return [spot for spot in range(SPOTS[kind]) if spot not in taken]

    def spot_for(self, person: int, keepsake: Keepsake, room: str) -> int | None:
        """A free spot, or else that of the person's oldest thing. Others' things never move."""
        kind = keepsake.kind
        own = [p for p in self.of(person).placed if p.room == room and p.keepsake.kind == kind]
        same = [each.spot for each in own if each.keepsake.thing == keepsake.thing]
        return next(iter([*same, *self.free_spots(room, kind), *(p.spot for p in own)]), None)

    def put(self, person: int, placed: Placed) -> "Household":
        own = self.of(person).without(placed.keepsake.thing)
        where = placed.room, placed.keepsake.kind, placed.spot
        staying = (p for p in own.placed if (p.room, p.keepsake.kind, p.spot) != where)
        return self.with_own(person, replace(own, placed=(*staying, placed)))
