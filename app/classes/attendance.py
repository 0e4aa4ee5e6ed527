"""Who has come, and on which tablet."""

from collections.abc import Set

from msgspec.structs import replace

from app.classes import lessons, tables
from app.classes.roster import Class
from app.games.protocol import COLOURS
from app.rooms import seating
from app.rooms.people import Device, Player
from app.rooms.refusals import Reason, require
from app.rooms.room import Room, Tap

MOST_ON_A_TABLET = len(COLOURS)
LAPSES_AFTER = 30 * 60.0
"""Seconds. A school's tablet is in other hands by the next lesson, and what is answered on it then
must not go into this child's record."""


def is_taken(room: Room, pupil: Player, present: Set[Device]) -> bool:
    """Between lessons, a tablet that has been put down holds on to nobody."""
    assert room.classroom
    return pupil.device in present or pupil.id in room.classroom.places


def join(class_: Class, tap: Tap, number: str) -> Class:
    pupil = seating.numbered(class_.room, number)
    if pupil.device == tap.device:
        return class_
    require(not is_taken(class_.room, pupil, tap.present), Reason.PUPIL_TAKEN)
    require(len(class_.room.owned_by(tap.device)) < MOST_ON_A_TABLET, Reason.TABLET_FULL)
    class_ = class_.with_pupil(replace(pupil, device=tap.device))
    return lessons.seat_late(class_, tap, tap.device) if class_.classroom.size else class_


def leave(class_: Class, tap: Tap, number: str) -> Class:
    """That is not me. Once they are dealt, only the teacher undoes it."""
    pupil = seating.numbered(class_.room, number)
    require(pupil.device in (None, tap.device), Reason.NOT_YOURS)
    require(pupil.id not in class_.classroom.places, Reason.TEACHER_ONLY)
    return release(class_, tap, number)


def release(class_: Class, tap: Tap, number: str) -> Class:
    class_ = tables.unseat(class_, tap, seating.numbered(class_.room, number).id)
    return class_.with_pupil(replace(seating.numbered(class_.room, number), device=None))


def lapse(class_: Class, tap: Tap) -> Class:
    """Lets go of tablets that have long been idle. With the last of them, the lesson ends."""
    come = [pupil for pupil in class_.room.players if pupil.device]
    idle = [p for p in come if class_.seen.get(p.device or "", 0) < tap.now - LAPSES_AFTER]
    if idle and idle == come:
        class_ = lessons.stop(class_)
    for pupil in idle:
        class_ = release(class_, tap, str(pupil.id))
    return class_
