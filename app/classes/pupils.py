"""The class's list, and what the teacher does to it."""

from collections.abc import Sequence

from msgspec.structs import replace

from app.classes import lessons, lists, tables
from app.classes.classroom import Classroom
from app.classes.roster import Class
from app.games.protocol import COLOURS
from app.games.registry import IN_A_CLASS
from app.rooms import names, seating
from app.rooms.people import Device, Host, Player
from app.rooms.refusals import Reason, require
from app.rooms.room import Change, Room, Tap


def open_class(teacher: Device, name: str, pupils: Sequence[str], entrance: str) -> Room:
    classroom = Classroom(names.tidy_house(name), entrance)
    return _enrol(Room(IN_A_CLASS, (Host(teacher),), classroom=classroom), pupils)


def add(class_: Class, listed: Sequence[str]) -> Class:
    """Those who are here already are left out, so a form that is sent twice adds them once."""
    new = [name for name in listed if not seating.named(class_.room, name)]
    fits = len(class_.room.players) + len(new) <= lists.MOST_PUPILS
    require(fits, Reason.LIST_TOO_MANY, str(lists.MOST_PUPILS))
    return replace(class_, room=_enrol(class_.room, new))


def rename(class_: Class, number: str, typed: str) -> Class:
    pupil, name = seating.numbered(class_.room, number), names.tidy(typed)
    require(name, Reason.NAME_UNREADABLE)
    require(seating.named(class_.room, name) in (None, pupil), Reason.NAME_TAKEN)
    if link := class_.classroom.places.get(pupil.id):
        table = class_.tables[link]
        renamed = replace(seating.numbered(table, number), name=name)
        class_ = class_.with_table(link, Change(table.with_player(renamed)))
    return class_.with_pupil(replace(pupil, name=name))


def rename_class(class_: Class, typed: str) -> Class:
    return class_.with_classroom(name=names.tidy_house(typed))


def erase(class_: Class, tap: Tap, number: str) -> Class:
    pupil = seating.numbered(class_.room, number)
    class_ = tables.unseat(class_, tap, pupil.id)
    badges = {each: badge for each, badge in class_.classroom.badges.items() if each != pupil.id}
    class_ = class_.with_classroom(badges=badges)
    return replace(class_, room=class_.room.without_player(pupil), erased=pupil.id)


def delete(class_: Class) -> Class:
    return replace(lessons.stop(class_), deleted=True)


def replace_key(class_: Class, teacher: Device, key: str) -> Class:
    return replace(class_, room=replace(class_.room, hosts=(Host(teacher),)), key=key)


def _enrol(room: Room, new: Sequence[str]) -> Room:
    assert room.classroom
    classroom, badges = room.classroom, dict(room.classroom.badges)
    free = (badge for badge in range(lists.MOST_PUPILS) if badge not in classroom.badges.values())
    for name in new:
        room, number = room.with_new_id()
        room = room.with_player(Player(number, COLOURS[0], name, seated=False))
        badges[number] = next(free)
    return replace(room, classroom=replace(classroom, badges=badges))
