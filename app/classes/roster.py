"""A class with its tables, as one value: whatever concerns both is decided on it, and stored in
one transaction."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from app.classes.document import Class
from app.rooms.changes import Change
from app.rooms.people import Device
from app.rooms.room import Room


class TableChanged(NamedTuple):
    """A new link opens a table."""

    link: str
    change: Change
    draws: Sequence[int]


class NameTapped(Struct, frozen=True):
    """The pupil's record is noted as it stands, so that it can be put back."""

    pupil: int


class TapTakenBack(Struct, frozen=True):
    pupil: int


class PupilErased(Struct, frozen=True):
    pupil: int


class ClassErased(Struct, frozen=True):
    pass


Effect = TableChanged | NameTapped | TapTakenBack | PupilErased | ClassErased


class Roster(Struct, frozen=True):
    id: int
    key: str
    class_: Class
    tables: Mapping[str, Room] = {}
    """By link: those of the running lesson."""
    seen: Mapping[Device, float] = {}
    """When each tablet was last in the class or at one of its tables."""
    moved: Mapping[str, float] = {}
    """When each table last changed."""
    effects: tuple[Effect, ...] = ()
    """What is to be stored beside the class's document."""

    def has(self, *kinds: type[Effect]) -> bool:
        return any(isinstance(effect, kinds) for effect in self.effects)

    def after(self, effect: Effect) -> "Roster":
        return replace(self, effects=(*self.effects, effect))

    def with_class(self, **changes: object) -> "Roster":
        return replace(self, class_=replace(self.class_, **changes))

    def with_pupil(self, pupil: int, **changes: object) -> "Roster":
        pupils = (replace(p, **changes) if p.id == pupil else p for p in self.class_.pupils)
        return self.with_class(pupils=tuple(pupils))

    def with_table(self, link: str, change: Change, draws: Sequence[int] = ()) -> "Roster":
        tables = {**self.tables, link: change.room}
        if not change.room.players:
            del tables[link]
        return replace(self.after(TableChanged(link, change, tuple(draws))), tables=tables)
