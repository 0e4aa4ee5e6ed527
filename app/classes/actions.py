"""Which change the text of a teacher's action asks for."""

from app.classes import attendance, lessons, pupils
from app.classes.roster import Class
from app.rooms.refusals import Reason, RefusalError
from app.rooms.room import Tap


def act(class_: Class, tap: Tap, action: str) -> Class:
    match action.split(":"):
        case ["deal", "2" | "3" | "4" as size]:
            return lessons.deal(class_, tap, int(size))
        case ["pause" | "resume" as switch]:
            return lessons.pause(class_, paused=switch == "pause")
        case ["stop"]:
            return lessons.stop(class_)
        case ["level", level]:
            return lessons.set_level(class_, tap, level)
        case ["undo", pupil]:
            return attendance.release(class_, tap, pupil)
        case ["erase", pupil]:
            return pupils.erase(class_, tap, pupil)
        case ["delete"]:
            return pupils.delete(class_)
        case _:
            raise RefusalError(Reason.MALFORMED)
