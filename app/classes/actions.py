"""Which change the text of a teacher's action asks for."""

from app.classes import attendance, lessons, pupils
from app.classes.roster import Roster
from app.rooms.changes import Tap
from app.rooms.refusals import Reason, RefusalError


def act(roster: Roster, tap: Tap, action: str) -> Roster:
    match action.split(":"):
        case ["deal", "2" | "3" | "4" as size]:
            return lessons.deal(roster, tap, int(size))
        case ["pause" | "resume" as switch]:
            return lessons.pause(roster, paused=switch == "pause")
        case ["stop"]:
            return lessons.stop(roster)
        case ["level", level]:
            return lessons.set_level(roster, tap, level)
        case ["meanwhile", "on" | "off" as switch]:
            return lessons.set_option(roster, tap, "meanwhile", switch)
        case ["undo", pupil]:
            return attendance.take_back(roster, tap, pupil)
        case ["free", pupil]:
            return attendance.free(roster, tap, pupil)
        case ["erase", pupil]:
            return pupils.erase(roster, tap, pupil)
        case ["delete"]:
            return pupils.delete(roster)
        case _:
            raise RefusalError(Reason.MALFORMED)
