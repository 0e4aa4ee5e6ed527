"""A lesson: dealing the class to tables, and what the teacher does to all of them at once."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from app.classes import tables
from app.classes.document import Lesson, Pupil
from app.classes.roster import Roster
from app.games.protocol import COLOURS
from app.rooms import seating
from app.rooms.changes import Change, Tap
from app.rooms.people import Device
from app.rooms.refusals import Reason, require


def deal(roster: Roster, tap: Tap, size: int) -> Roster:
    """Seats the pupils at new tables. A tablet that is away is seated when it comes back."""
    tablets = defaultdict[Device, list[Pupil]](list)
    roster = _close_the_tables(roster).with_class(lesson=Lesson(size))
    for pupil in roster.class_.pupils:
        if pupil.tablet and pupil.tablet in tap.present:
            tablets[pupil.tablet].append(pupil)
    require(tablets, Reason.NOBODY_HAS_COME)
    for pupils in groups(tap.unlogged_chance.shuffled(tablets.values()), size):
        roster = tables.lay(roster, tap, pupils)
    return roster


def groups(tablets: Sequence[Sequence[Pupil]], size: int) -> list[list[Pupil]]:
    """As few tables as will do, and as even as can be: five by fours are three and two. A tablet
    is never split, even if it has more pupils than `size`."""
    largest_first = sorted(tablets, key=len, reverse=True)
    for count in range(1, len(tablets)):
        dealt: list[list[Pupil]] = [[] for _table in range(count)]
        for pupils in largest_first:
            emptiest = min(dealt, key=len)
            if emptiest and len(emptiest) + len(pupils) > size:
                break
            emptiest += pupils
        else:
            return dealt
    return [list(pupils) for pupils in largest_first]


def is_late(roster: Roster, tablet: Device) -> bool:
    """Whether the tablet has a pupil for whom the running lesson has no table yet."""
    return bool(roster.class_.lesson) and any(not p.table for p in roster.class_.on(tablet))


def seat_late(roster: Roster, tap: Tap) -> Roster:
    """Finds a place for the tapping tablet's pupils. No race is cut short for it."""
    lesson, pupils = roster.class_.lesson, roster.class_.on(tap.device)
    new = [pupil for pupil in pupils if not pupil.table]
    if not (lesson and new):
        return roster
    if own := next((pupil.table for pupil in pupils if pupil.table), None):
        room_for_them = len(seating.people(roster.tables[own])) + len(new) <= len(COLOURS)
        require(room_for_them, Reason.TABLE_FULL)
        return tables.seat(roster, tap, own, new)
    fits = [
        link
        for link, table in roster.tables.items()
        if len(new) <= min(len(tables.bots_seats(table)), lesson.size - len(seating.people(table)))
    ]
    # Whoever has changed tablets goes on with their own race.
    fits.sort(key=lambda link: not tables.seat_left_by(roster.tables[link], new[0].id))
    return tables.seat(roster, tap, fits[0], new) if fits else tables.lay(roster, tap, new)


def pause(roster: Roster, *, paused: bool) -> Roster:
    lesson = roster.class_.lesson
    if lesson is None or paused == lesson.paused:
        return roster
    for link, table in roster.tables.items():
        roster = roster.with_table(link, Change(replace(table, paused=paused)))
    return roster.with_class(lesson=replace(lesson, paused=paused))


def stop(roster: Roster) -> Roster:
    """Ends the lesson: closes the tables, and frees every tablet for its next pupil."""
    roster = _close_the_tables(roster).with_class(lesson=None)
    for pupil in roster.class_.pupils:
        if pupil.tablet:
            roster = roster.with_pupil(pupil.id, tablet=None, ended_on=pupil.tablet)
    return roster


def set_level(roster: Roster, tap: Tap, level: str) -> Roster:
    require(level in tables.levels(roster.class_).values, Reason.ILLEGAL)
    return set_option(roster, tap, tables.LEVEL, level)


def set_option(roster: Roster, tap: Tap, name: str, value: str) -> Roster:
    """For every pupil, also in the races that are running."""
    roster = roster.with_class(options=roster.class_.options | {name: value})
    for link, table in roster.tables.items():
        for player in seating.people(table):
            changed = replace(player, options=tables.options_of(roster.class_))
            roster = tables.put(roster, tap, link, roster.tables[link].with_player(changed))
    return roster


def _close_the_tables(roster: Roster) -> Roster:
    for link in roster.tables:
        roster = tables.close(roster, link)
    return roster
