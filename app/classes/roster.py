"""A class with its tables, as one value: whatever concerns both is decided on it, and stored in
one transaction."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from app.classes.classroom import Classroom
from app.rooms.people import Device, Player
from app.rooms.room import Change, Room


class Step(NamedTuple):
    table: str
    change: Change
    draws: Sequence[int]


class Class(Struct, frozen=True):
    id: int
    room: Room
    tables: Mapping[str, Room] = {}
    """By link: those of the running lesson."""
    seen: Mapping[Device, float] = {}
    """When each device was last in the class or at one of those tables."""
    moved: Mapping[str, float] = {}
    """When each table last changed."""
    steps: tuple[Step, ...] = ()
    """What has been done to tables since the class was read. A new link opens a table."""
    erased: int | None = None
    """The pupil whose answers are to go."""
    key: str | None = None
    """A new key, in place of the old one."""
    deleted: bool = False

    @property
    def classroom(self) -> Classroom:
        assert self.room.classroom
        return self.room.classroom

    def with_classroom(self, **changes: object) -> "Class":
        return replace(self, room=replace(self.room, classroom=replace(self.classroom, **changes)))

    def with_pupil(self, pupil: Player) -> "Class":
        return replace(self, room=self.room.with_player(pupil))

    def with_table(self, link: str, change: Change, draws: Sequence[int] = ()) -> "Class":
        tables = {**self.tables, link: change.room}
        if not change.room.players:
            del tables[link]
        return replace(self, tables=tables, steps=(*self.steps, Step(link, change, tuple(draws))))
