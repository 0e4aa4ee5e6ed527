"""The class's list, and what the teacher does to it."""

from collections.abc import Sequence

from msgspec.structs import replace

from app.classes import attendance, lessons, tables
from app.classes.document import MOST_PUPILS, Class, Pupil
from app.classes.roster import ClassErased, PupilErased, Roster
from app.games.chance import Chance
from app.games.registry import IN_A_CLASS
from app.rooms import codes, names, seating
from app.rooms.changes import Change, Tap
from app.rooms.people import Device
from app.rooms.refusals import Reason, require


def open_class(teacher: Device, name: str, pupils: Sequence[str], chance: Chance) -> Class:
    entrance, code = codes.new_secret(chance), codes.new_code(chance)
    return _enrol(Class(names.tidy_house(name), IN_A_CLASS, entrance, code, (teacher,)), pupils)


def add(roster: Roster, listed: Sequence[str]) -> Roster:
    """Adds the names that the class lacks, so a form that is sent twice adds them once."""
    here = [pupil.name for pupil in roster.class_.pupils]
    new = [name for name in listed if not any(names.same(name, other) for other in here)]
    return replace(roster, class_=_enrol(roster.class_, new))


def rename(roster: Roster, number: str, typed: str) -> Roster:
    pupil, name = roster.class_.numbered(number), names.tidy(typed)
    require(name, Reason.NAME_UNREADABLE)
    others = [other for other in roster.class_.pupils if other != pupil]
    require(not any(names.same(other.name, name) for other in others), Reason.NAME_TAKEN)
    if pupil.table:
        table = roster.tables[pupil.table]
        renamed = replace(seating.numbered(table, pupil.id), name=name)
        roster = roster.with_table(pupil.table, Change(table.with_player(renamed)))
    return roster.with_pupil(pupil.id, name=name)


def rename_class(roster: Roster, typed: str) -> Roster:
    return roster.with_class(name=names.tidy_house(typed))


def erase(roster: Roster, tap: Tap, number: str) -> Roster:
    erased = roster.class_.numbered(number).id
    roster = tables.forget_answers(attendance.free(roster, tap, number), erased)
    others = tuple(pupil for pupil in roster.class_.pupils if pupil.id != erased)
    return roster.with_class(pupils=others).after(PupilErased(erased))


def delete(roster: Roster) -> Roster:
    return lessons.stop(roster).after(ClassErased())


def _enrol(class_: Class, new: Sequence[str]) -> Class:
    require(len(class_.pupils) + len(new) <= MOST_PUPILS, Reason.LIST_TOO_MANY, str(MOST_PUPILS))
    badges = sorted(set(range(MOST_PUPILS)) - {pupil.badge for pupil in class_.pupils})
    added = [Pupil(class_.last_id + n + 1, name, badges[n]) for n, name in enumerate(new)]
    return replace(class_, pupils=(*class_.pupils, *added), last_id=class_.last_id + len(new))
