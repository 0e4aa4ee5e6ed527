"""Who has come, and on which tablet."""

from collections.abc import Set

from app.classes import lessons, tables
from app.classes.document import BeforeTheTap, Pupil
from app.classes.roster import NameTapped, Roster, TapTakenBack
from app.games.protocol import COLOURS
from app.rooms.changes import Tap
from app.rooms.people import Device
from app.rooms.refusals import Reason, require

MOST_ON_A_TABLET = len(COLOURS)
LAPSES_AFTER = 30 * 60.0
"""Seconds. A school's tablet is in other hands by the next lesson, and what is answered on it then
must not go into this child's record."""


def is_taken(pupil: Pupil, present: Set[Device]) -> bool:
    """Whether another tablet may not take this pupil: theirs is in use, or they are playing."""
    return pupil.tablet in present or pupil.table is not None


def join(roster: Roster, tap: Tap, number: str) -> Roster:
    pupil = roster.class_.numbered(number)
    if pupil.tablet != tap.device:
        require(not is_taken(pupil, tap.present), Reason.PUPIL_TAKEN)
        require(len(roster.class_.on(tap.device)) < MOST_ON_A_TABLET, Reason.TABLET_FULL)
        roster = roster.after(NameTapped(pupil.id)).with_pupil(
            pupil.id, tablet=tap.device, before=BeforeTheTap(pupil.knows), ended_on=None
        )
    return lessons.seat_late(roster, tap)


def leave(roster: Roster, tap: Tap, number: str) -> Roster:
    """A tablet says "that is not me", which takes back its tap on that name."""
    pupil = roster.class_.numbered(number)
    require(pupil.tablet in (None, tap.device), Reason.NOT_YOURS)
    return take_back(roster, tap, number) if pupil.tablet else roster


def free(roster: Roster, tap: Tap, number: str) -> Roster:
    """The pupil is on no tablet any more, and keeps what they have answered."""
    pupil = roster.class_.numbered(number)
    return tables.unseat(roster, tap, pupil.id).with_pupil(pupil.id, tablet=None)


def take_back(roster: Roster, tap: Tap, number: str) -> Roster:
    """The latest tap on that name was somebody else's, so all that followed from it goes."""
    pupil = roster.class_.numbered(number)
    roster = tables.forget_answers(free(roster, tap, number), pupil.id)
    if pupil.before is None:
        return roster
    return roster.after(TapTakenBack(pupil.id)).with_pupil(
        pupil.id, knows=pupil.before.knows, before=None, ended_on=None
    )


def lapse(roster: Roster, tap: Tap) -> Roster:
    """Lets go of tablets that have long been idle. With the last of them, the lesson ends."""

    def is_idle(tablet: Device | None) -> bool:
        return tablet is not None and roster.seen.get(tablet, 0) < tap.now - LAPSES_AFTER

    come = [pupil for pupil in roster.class_.pupils if pupil.tablet]
    if come and all(is_idle(pupil.tablet) for pupil in come):
        roster = lessons.stop(roster)
    for pupil in roster.class_.pupils:
        if is_idle(pupil.tablet):
            roster = free(roster, tap, str(pupil.id))
        if is_idle(pupil.ended_on):
            roster = roster.with_pupil(pupil.id, ended_on=None)
    return roster
