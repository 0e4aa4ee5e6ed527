"""A class as its teacher, its projector and a pupil's tablet may each see it."""

from collections.abc import Sequence, Set
from typing import Any

from msgspec import Struct

from app.classes import attendance, tables
from app.classes.roster import Class
from app.games.protocol import Colour
from app.rooms import options, sights
from app.rooms.people import Device, Player
from app.rooms.room import Room

STUCK_AFTER_MISSES = 2
STUCK_AFTER = 45.0
"""Seconds of one's own turn in which nothing happens."""


class Pupil(Struct, frozen=True):
    id: int
    name: str
    badge: int
    come: bool
    table: int | None = None
    away: bool = False
    stuck: bool = False
    question: str | None = None
    """The sum that they are stuck on."""


class Runner(Struct, frozen=True):
    colour: Colour
    name: str
    pupil: Pupil | None
    """None for a bot."""


class Race(Struct, frozen=True):
    number: int
    runners: Sequence[Runner]
    turn: Colour | None
    winners: tuple[Colour, ...]
    view: Any
    """The game's, for an onlooker."""


class Overview(Struct, frozen=True):
    name: str
    code: str | None
    folder: str
    pupils: Sequence[Pupil]
    races: Sequence[Race]
    size: int | None
    """While a lesson runs."""
    paused: bool
    level: str
    levels: tuple[str, ...]


class Door(Struct, frozen=True):
    """What a tablet shows until it is dealt."""

    name: str
    mine: Sequence[Pupil]
    others: Sequence[Pupil]
    """Those who have `come` cannot be tapped. Empty unless the tablet is choosing."""
    has_room: bool
    """For one more pupil."""
    running: bool
    table: str | None
    """The link to go on to."""
    card: bool = False
    """`others` is the one pupil whose card was scanned."""


def listed(room: Room, pupil: Player, *, come: bool = False, **more: Any) -> Pupil:
    assert room.classroom
    return Pupil(pupil.id, pupil.name, room.classroom.badges[pupil.id], come, **more)


def overview(class_: Class, present: Set[Device], now: float, *, teacher: bool) -> Overview:
    """Only the `teacher` learns who is stuck or away."""
    room, level = class_.room, tables.levels(class_.room)
    pupils = {}
    for pupil in room.players:
        link, told = class_.classroom.places.get(pupil.id), dict[str, Any]()
        away = pupil.device is not None and pupil.device not in present
        if teacher:
            told = _stuck(class_, link, pupil, now) if link and not away else {"away": away}
        table = _number(class_.tables[link]) if link else None
        pupils[pupil.id] = listed(room, pupil, come=bool(pupil.device), table=table, **told)
    races = [
        Race(
            _number(table),
            [Runner(colour, p.name, pupils.get(p.id)) for colour, p in table.seats.items()],
            table.turn.seat if table.turn else None,
            table.winners,
            sights.view(table, None),
        )
        for table in sorted(class_.tables.values(), key=_number)
    ]
    return Overview(
        name=class_.classroom.name,
        code=room.code,
        folder=room.rules.folder,
        pupils=list(pupils.values()),
        races=races,
        size=class_.classroom.size,
        paused=class_.classroom.paused,
        level=options.of_seat(Player(0, "red", options=room.options), level),
        levels=level.shown,
    )


def door(
    room: Room, device: Device, present: Set[Device], *, choosing: bool, card: str = ""
) -> Door:
    """A tablet with nobody on it is always `choosing`. `card` is the id on a scanned card, and
    one that names nobody in the class gives the whole list."""
    assert room.classroom
    mine = room.owned_by(device)
    has_room = len(mine) < attendance.MOST_ON_A_TABLET
    others = [p for p in room.players if p.device != device]
    scanned = [p for p in others if str(p.id) == card]
    choosing = choosing or (bool(card) and all(str(p.id) != card for p in mine))
    others = scanned or (others if not mine or (choosing and has_room) else [])
    return Door(
        name=room.classroom.name,
        mine=[listed(room, pupil, come=True) for pupil in mine],
        others=[listed(room, p, come=attendance.is_taken(room, p, present)) for p in others],
        has_room=has_room,
        running=room.classroom.size is not None,
        table=room.classroom.places.get(mine[0].id) if mine else None,
        card=bool(scanned),
    )


def _number(table: Room) -> int:
    assert table.class_table
    return table.class_table.number


def _stuck(class_: Class, link: str, pupil: Player, now: float) -> dict[str, Any]:
    table = class_.tables[link]
    if table.turn is None or table.seats[table.turn.seat].id != pupil.id:
        return {}
    own = sights.view(table, table.turn.seat)
    waits = not table.paused and now - class_.moved.get(link, now) > STUCK_AFTER
    if not (waits or own.misses >= STUCK_AFTER_MISSES):
        return {}
    return {"stuck": True, "question": own.question and own.question.text}
