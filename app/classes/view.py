"""A class as its teacher, its projector and a pupil's tablet may each see it."""

from collections.abc import Sequence, Set
from typing import Any

from msgspec import Struct

from app.classes import attendance, tables
from app.classes.document import Class, Pupil
from app.classes.roster import Roster
from app.games.protocol import Colour
from app.rooms import seating, sights
from app.rooms.people import Device
from app.rooms.room import Room

STUCK_AFTER_MISSES = 2
STUCK_AFTER = 45.0
"""Seconds of one's own turn in which nothing happens."""


class Listed(Struct, frozen=True):
    id: int
    name: str
    badge: int
    come: bool
    table: int | None = None
    away: bool = False
    stuck: bool = False
    question: str | None = None
    """The sum that they are stuck on."""
    can_take_back: bool = False
    """Something was answered since their name was last tapped."""


class Runner(Struct, frozen=True):
    colour: Colour
    name: str
    pupil: Listed | None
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
    code: str
    folder: str
    pupils: Sequence[Listed]
    races: Sequence[Race]
    size: int | None
    """While a lesson runs."""
    paused: bool
    level: str
    levels: tuple[str, ...]
    meanwhile: bool


class Door(Struct, frozen=True):
    """What a tablet shows until it is dealt."""

    name: str
    mine: Sequence[Listed]
    others: Sequence[Listed]
    """Those who have `come` cannot be tapped. Empty unless the tablet is choosing."""
    has_room: bool
    """For one more pupil."""
    running: bool
    table: str | None
    """The link to go on to."""
    card: bool = False
    """`others` is the one pupil whose card was scanned."""
    ended: bool = False
    """A lesson has ended on this tablet, and nobody has taken it since."""


def listed(pupil: Pupil, *, come: bool = False, **more: Any) -> Listed:
    return Listed(pupil.id, pupil.name, pupil.badge, come, **more)


def overview(roster: Roster, present: Set[Device], now: float, *, teacher: bool) -> Overview:
    """Only the `teacher` learns who is stuck or away."""
    class_, pupils = roster.class_, {}
    for pupil in class_.pupils:
        told = _for_the_teacher(roster, pupil, present, now) if teacher else {}
        table = _number(roster.tables[pupil.table]) if pupil.table else None
        pupils[pupil.id] = listed(pupil, come=bool(pupil.tablet), table=table, **told)
    races = [
        Race(
            _number(table),
            [Runner(colour, p.name, pupils.get(p.id)) for colour, p in table.seats.items()],
            table.turn.seat if table.turn else None,
            table.winners,
            sights.view(table, None),
        )
        for table in sorted(roster.tables.values(), key=_number)
    ]
    return Overview(
        name=class_.name,
        code=class_.code,
        folder=class_.rules.folder,
        pupils=list(pupils.values()),
        races=races,
        size=class_.lesson.size if class_.lesson else None,
        paused=bool(class_.lesson and class_.lesson.paused),
        level=tables.level_of(class_),
        levels=tables.levels(class_).shown,
        meanwhile=tables.options_of(class_)["meanwhile"] == "on",
    )


def door(
    class_: Class, device: Device, present: Set[Device], *, choosing: bool, card: str = ""
) -> Door:
    """A tablet with nobody on it is always `choosing`. `card` is the id on a scanned card, and
    one that names nobody in the class gives the whole list."""
    mine = class_.on(device)
    has_room = len(mine) < attendance.MOST_ON_A_TABLET
    others = [pupil for pupil in class_.pupils if pupil.tablet != device]
    scanned = [pupil for pupil in others if str(pupil.id) == card]
    choosing = choosing or (bool(card) and all(str(pupil.id) != card for pupil in mine))
    others = scanned or (others if not mine or (choosing and has_room) else [])
    return Door(
        name=class_.name,
        mine=[listed(pupil, come=True) for pupil in mine],
        others=[listed(pupil, come=attendance.is_taken(pupil, present)) for pupil in others],
        has_room=has_room,
        running=class_.lesson is not None,
        table=mine[0].table if mine else None,
        card=bool(scanned),
        ended=not mine and any(pupil.ended_on == device for pupil in others),
    )


def _number(table: Room) -> int:
    return tables.kind_of(table).number


def _for_the_teacher(
    roster: Roster, pupil: Pupil, present: Set[Device], now: float
) -> dict[str, Any]:
    table = roster.tables[pupil.table] if pupil.table else None
    knows = seating.numbered(table, pupil.id).knows if table else pupil.knows
    away = pupil.tablet is not None and pupil.tablet not in present
    told = {"away": away, "can_take_back": bool(pupil.before and pupil.before.knows != knows)}
    if away or not (table and table.turn) or table.seats[table.turn.seat].id != pupil.id:
        return told
    own = sights.view(table, table.turn.seat)
    waits = not table.paused and now - roster.moved.get(pupil.table or "", now) > STUCK_AFTER
    if not (waits or own.misses >= STUCK_AFTER_MISSES):
        return told
    return told | {"stuck": True, "question": own.question and own.question.text}
