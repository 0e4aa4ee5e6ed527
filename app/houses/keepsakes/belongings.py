"""What one person has. It has an entry for each thing at most, so years of play do not grow it."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from app.houses.keepsakes.catalogue import (
    CORNERS,
    FARTHEST,
    KINDS,
    PAINTS,
    WORN,
    Corner,
    Kind,
    Paint,
)


class Keepsake(Struct, frozen=True, array_like=True):
    thing: str
    paint: Paint

    @property
    def kind(self) -> Kind:
        return KINDS[self.thing]

    @property
    def is_worn(self) -> bool:
        """Whether a figure wears it. Any other keepsake is placed in a room."""
        return self.kind in WORN


class Placed(Struct, frozen=True, array_like=True, omit_defaults=True):
    keepsake: Keepsake
    room: str
    spot: int
    """Among the room's spots for its kind. Nothing shifts when a neighbour comes or goes."""
    moved: Corner | None = None

    @property
    def corner(self) -> Corner:
        return self.moved or CORNERS[self.keepsake.kind][self.spot]


class Belongings(Struct, frozen=True, omit_defaults=True):
    paints: dict[str, int] = {}
    """For each thing that they have, a bit for each of `PAINTS` in which they have it."""
    worn: tuple[Keepsake, ...] = ()
    placed: tuple[Placed, ...] = ()
    """The one that has stood longest first."""
    chosen: int = 0
    """How many choices they have made. A tap names this, so that it counts once."""
    owed: int = 0
    offer: tuple[Keepsake, ...] = ()
    """For the first of the choices that they are owed."""
    newest: Keepsake | None = None

    def owned(self) -> Iterator[Keepsake]:
        every = (Keepsake(thing, paint) for thing in self.paints for paint in PAINTS)
        return filter(self.has, every)

    def has(self, keepsake: Keepsake) -> bool:
        return bool(self.paints.get(keepsake.thing, 0) & _bit(keepsake))

    def given(self, keepsake: Keepsake) -> "Belongings":
        paints = self.paints.get(keepsake.thing, 0) | _bit(keepsake)
        return replace(self, paints={**self.paints, keepsake.thing: paints})

    def without(self, thing: str) -> "Belongings":
        """Takes the thing off the figure or out of its room. The person still owns it."""
        return replace(
            self,
            worn=tuple(each for each in self.worn if each.thing != thing),
            placed=tuple(each for each in self.placed if each.keepsake.thing != thing),
        )

    def can_move(self, thing: str, to: Corner) -> bool:
        is_inside = all(0 <= at <= most for at, most in zip(to, FARTHEST, strict=True))
        return is_inside and any(each.keepsake.thing == thing for each in self.placed)

    def moving(self, thing: str, to: Corner) -> "Belongings":
        placed = (replace(p, moved=to) if p.keepsake.thing == thing else p for p in self.placed)
        return replace(self, placed=tuple(placed))

    def wearing(self, keepsake: Keepsake) -> "Belongings":
        worn = [*(each for each in self.worn if each.kind != keepsake.kind), keepsake]
        return replace(self, worn=tuple(sorted(worn, key=lambda each: WORN.index(each.kind))))


def _bit(keepsake: Keepsake) -> int:
    return 1 << PAINTS.index(keepsake.paint)
