"""A lesson: dealing the class to tables, and what the teacher does to all of them at once."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from app.classes import tables
from app.classes.roster import Class
from app.games.protocol import COLOURS
from app.rooms import seating
from app.rooms.people import Device, Player
from app.rooms.refusals import Reason, require
from app.rooms.room import Change, Tap


def deal(class_: Class, tap: Tap, size: int) -> Class:
    """During a lesson it deals anew."""
    class_, tablets = stop(class_), defaultdict[Device, list[Player]](list)
    for pupil in class_.room.players:
        if pupil.device:
            tablets[pupil.device].append(pupil)
    require(tablets, Reason.NOBODY_HAS_COME)
    class_ = class_.with_classroom(size=size)
    for pupils in groups(tap.whim.shuffled(tablets.values()), size):
        class_ = tables.lay(class_, tap, pupils)
    return class_


def groups(tablets: Sequence[Sequence[Player]], size: int) -> list[list[Player]]:
    """As few tables as will do, and as even as can be: five by fours are three and two. A tablet
    is never split, even if it has more pupils than `size`."""
    largest_first = sorted(tablets, key=len, reverse=True)
    for count in range(1, len(tablets)):
        dealt: list[list[Player]] = [[] for _table in range(count)]
        for pupils in largest_first:
            emptiest = min(dealt, key=len)
            if emptiest and len(emptiest) + len(pupils) > size:
                break
            emptiest += pupils
        else:
            return dealt
    return [list(pupils) for pupils in largest_first]


def seat_late(class_: Class, tap: Tap, tablet: Device) -> Class:
    """In bots' seats if there are enough, or else at a new table. No race is cut short for it."""
    pupils, places = class_.room.owned_by(tablet), class_.classroom.places
    new = [pupil for pupil in pupils if pupil.id not in places]
    for link in {places[pupil.id] for pupil in pupils if pupil.id in places}:
        if seats := tables.seats_for(class_.tables[link], new):
            return tables.seat(class_, tap, link, seats)
    for pupil in pupils:
        class_ = tables.unseat(class_, tap, pupil.id)
    pupils = class_.room.owned_by(tablet)
    fits = [
        (link, seats)
        for link, table in class_.tables.items()
        if len(seating.people(table)) + len(pupils) <= (class_.classroom.size or len(COLOURS))
        and (seats := tables.seats_for(table, pupils))
    ]
    # Whoever has changed tablets goes on with their own race.
    fits.sort(key=lambda fit: not tables.has_left(class_.tables[fit[0]], pupils[0]))
    return tables.seat(class_, tap, *fits[0]) if fits else tables.lay(class_, tap, pupils)


def pause(class_: Class, *, paused: bool) -> Class:
    if class_.classroom.size is None or paused == class_.classroom.paused:
        return class_
    for link, table in class_.tables.items():
        class_ = class_.with_table(link, Change(tables.marked(table, paused=paused)))
    return class_.with_classroom(paused=paused)


def stop(class_: Class) -> Class:
    """The pupils stay on their tablets."""
    for link in class_.tables:
        class_ = tables.close(class_, link)
    return class_.with_classroom(size=None, paused=False, places={})


def set_level(class_: Class, tap: Tap, level: str) -> Class:
    require(level in tables.levels(class_.room).values, Reason.ILLEGAL)
    class_ = replace(class_, room=replace(class_.room, options={tables.LEVEL: level}))
    for link, table in class_.tables.items():
        for pupil in seating.people(table):
            class_ = tables.put(class_, tap, link, replace(pupil, options=class_.room.options))
    return class_
