"""Each refusal's HTTP status, and the sentence that says what to do next."""

from typing import NamedTuple

from app.rooms.refusals import Reason, RefusalError
from app.rooms.replay import Obstacle
from app.store.database import DatabaseError, DiskFullError


class Problem(NamedTuple):
    status: int
    sentence: str
    detail: str = ""
    """Stands in the sentence for `%(detail)s`."""


def _(sentence: str) -> str:
    """Marks a sentence for the catalogue. It is translated when it is shown."""
    return sentence


NO_DATABASE = Problem(503, _("That did not go through. Try again in a moment."))
NO_SUCH_PAGE = Problem(404, _("There is nothing here. Check the address, or go to the home page."))
NO_ADDRESS = Problem(422, _("Phones cannot use that. It should look like 192.168.1.20."))
OTHER_SITE = Problem(403, _("That came from another site. Open the room by its link."))
TOO_FAST = Problem(429, _("That was too fast for us. Wait a moment."))
TOO_MANY_ASKS = Problem(429, _("The bell has rung too often. Scan the house's QR code instead."))
NOT_ANSWERED = Problem(403, _("Nobody has let you in. Ring again, or scan the house's QR code."))
NOT_A_BACKUP = Problem(
    422, _("That file is damaged, from a newer U stolu, or no backup at all. Nothing has changed.")
)
BACKUP_TOO_LARGE = Problem(413, _("This page takes backups of up to %(detail)s MB."))
DISK_FAILED = Problem(507, _("That did not work. Check that the computer's disk is not full."))
NO_SUCH_MATCH = Problem(404, _("The chronicle has no such game."))
NO_SHARING = Problem(409, _("Sharing works with one worker only. Start U stolu without --workers."))
NO_SUCH_MOVE = Problem(422, _("Moves are counted in whole numbers, from 0."))
NO_REPLAY = {
    Obstacle.RULES_CHANGED: Problem(
        410, _("The rules have changed since this game, so we cannot show it again.")
    ),
    Obstacle.BEGUN_ELSEWHERE: Problem(
        410, _("This game came in the house's file, which keeps no moves. We cannot show it again.")
    ),
    Obstacle.ERASED: Problem(
        410, _("A child's sums were erased during this game, so we cannot show it again.")
    ),
}

PROBLEMS = {
    Reason.NO_SUCH_ROOM: Problem(404, _("We cannot find this room. Ask for its link again.")),
    Reason.NO_SUCH_GAME: Problem(422, _("We do not have that game. Pick one of the pictures.")),
    Reason.NAME_TOO_LONG: Problem(
        422, _("That name is too long. It can have %(detail)s characters.")
    ),
    Reason.NAME_UNREADABLE: Problem(422, _("We cannot show that name. Try typing it again.")),
    Reason.NAME_TAKEN: Problem(409, _("Somebody here has that name already. Try another.")),
    Reason.FULL: Problem(409, _("All four seats are taken. You can watch.")),
    Reason.BEGUN: Problem(409, _("This game has already begun. Wait for the next one.")),
    Reason.TOO_FEW: Problem(422, _("A game needs at least two players. Invite somebody.")),
    Reason.STALE: Problem(409, _("The game has moved on. This is how it stands now.")),
    Reason.NOT_NOW: Problem(422, _("The game has moved on. This is how it stands now.")),
    Reason.NOT_YOUR_TURN: Problem(403, _("It is somebody else's turn. Wait a moment.")),
    Reason.NOT_YOURS: Problem(403, _("That is for another player to do.")),
    Reason.HOST_ONLY: Problem(403, _("Ask whoever opened the room to do that.")),
    Reason.NEEDS_KEY: Problem(
        403, _("That is for a host. A parent makes this device one with the parents' key.")
    ),
    Reason.LAST_HOST: Problem(422, _("This is the only host. Add another one first.")),
    Reason.WRONG_KEY: Problem(404, _("That key does not fit. It may have been replaced.")),
    Reason.ILLEGAL: Problem(422, _("That cannot be done now. Tap something that glows.")),
    Reason.MALFORMED: Problem(422, _("We did not understand that. Try again.")),
    Reason.NO_SUCH_LEVEL: Problem(422, _("We have no such robot. Pick one of the three.")),
    Reason.NOT_AWAY: Problem(409, _("That player is here, and can play for themselves.")),
    Reason.NO_SUCH_CODE: Problem(
        404, _("No open room has that code. A letter is wrong, or everybody has left the room.")
    ),
    Reason.NOT_LET_IN: Problem(403, _("Nobody has let you in. Ask the family for the link.")),
    Reason.NEEDS_COOKIE: Problem(
        403, _("The game needs a cookie to know your seat. Allow cookies here, and try again.")
    ),
    Reason.TOO_MANY_GUESSES: Problem(429, _("That was a lot of tries. Wait a little, then go on.")),
    Reason.TOO_MANY_ROOMS: Problem(429, _("That is a lot of new rooms. Try again a bit later.")),
    Reason.TOO_MANY_SOCKETS: Problem(429, _("Too many pages are open. Close one and try again.")),
    Reason.TOO_MANY_REACTIONS: TOO_FAST,
    Reason.NO_SUCH_REACTION: Problem(422, _("We have no such picture. Pick another one.")),
    Reason.REACTIONS_OFF: Problem(422, _("Sending pictures is switched off here.")),
    Reason.NO_SUCH_CLASS: Problem(
        404, _("We cannot find this class. Its link was replaced, or the class was erased.")
    ),
    Reason.NOBODY_HAS_COME: Problem(409, _("Nobody has come yet. Show the class its code first.")),
    Reason.PUPIL_TAKEN: Problem(
        409, _("That name is on another tablet. If it is yours, tell your teacher.")
    ),
    Reason.TABLET_FULL: Problem(409, _("One tablet has room for four. Use another one.")),
    Reason.TEACHER_ONLY: Problem(403, _("Ask your teacher to do that.")),
    Reason.OTHER_TABLE: Problem(403, _("This is not your table. Come in by your class's code.")),
    Reason.BACK_TO_CLASS: Problem(
        410, _("Your game at this table is over. Go back to your class.")
    ),
    Reason.PAUSED: Problem(409, _("The game is paused. Look at your teacher.")),
    Reason.NO_MOVE_IN_A_PAUSE: Problem(422, _("The game is paused. Look at your teacher.")),
    Reason.TABLE_FULL: Problem(409, _("This tablet's table is full. Use another tablet.")),
    Reason.LOCKED: Problem(
        404, _("This page is locked in this browser, or is no longer here. Open it with its key.")
    ),
    Reason.TOO_LARGE: Problem(413, _("That is too large to send.")),
    Reason.NOT_A_HOUSE: Problem(404, _("Only a house has that, and this is a single room.")),
    Reason.HOUSE_FULL: Problem(409, _("Twelve people live here already. You can watch.")),
    Reason.SHELF_FULL: Problem(409, _("Four games are set aside already. Finish or drop one.")),
    Reason.NO_NEXT_SEASON: Problem(
        409, _("No new season is waiting. One follows the first finale.")
    ),
    Reason.STILL_PLAYING: Problem(409, _("That player has a seat, or a game that is set aside.")),
    Reason.DELETED: Problem(410, _("This house is deleted. Its host can restore it for 30 days.")),
    Reason.FILE_TOO_LARGE: Problem(413, _("That file is too large: a house has at most 1 MB.")),
    Reason.FILE_CUT_SHORT: Problem(422, _("That file is empty or cut short. Download it again.")),
    Reason.FILE_ENCODING: Problem(422, _("That file has an encoding we cannot read. Use UTF-8.")),
    Reason.FILE_DAMAGED: Problem(
        422, _("That file is not valid JSON at %(detail)s (line:column).")
    ),
    Reason.FILE_UNKNOWN_FIELD: Problem(
        422, _("That file has a field we do not know: “%(detail)s”.")
    ),
    Reason.FILE_MISSING_FIELD: Problem(422, _("That file lacks the field “%(detail)s”.")),
    Reason.FILE_NOT_A_HOUSE: Problem(422, _("That is not a house file. Pick the downloaded one.")),
    Reason.FILE_NEWER: Problem(422, _("That file is from a newer U stolu. Update this one first.")),
    Reason.FILE_INCONSISTENT: Problem(422, _("That file is inconsistent at “%(detail)s”.")),
    Reason.LIST_EMPTY: Problem(422, _("The list has no names. Type one pupil on each line.")),
    Reason.LIST_TOO_MANY: Problem(
        422, _("A class can have %(detail)s pupils. Shorten the list, or make two classes.")
    ),
    Reason.LIST_TOO_LARGE: Problem(
        422, _("That list is too large. Copy only the names of one class, and paste them here.")
    ),
    Reason.LIST_NAMESAKES: Problem(
        422, _("Two pupils would be called “%(detail)s”. Add a surname or a number to one.")
    ),
    Reason.LIST_NO_NAME: Problem(422, _("A ticked row has no name. Type it, or untick the row.")),
    Reason.LIST_NOBODY: Problem(422, _("Nobody is ticked, so there is nobody to add.")),
    Reason.LIST_UNSEEN: Problem(
        422, _("Nothing is saved yet. Check these names, and confirm them.")
    ),
    Reason.LIST_QUOTES: Problem(
        422, _("A quotation mark in line %(detail)s or above it is out of place. Remove it.")
    ),
    Reason.LIST_LOCKED: Problem(
        422, _("That file has a password. Save it without one, or paste the names.")
    ),
    Reason.LIST_DAMAGED: Problem(
        422,
        _(
            "That file is damaged, or is no table. "
            "Save it again as XLSX or CSV, or paste the names."
        ),
    ),
}


# The names of downloads. `detail` is the name of the house or the class.
GAMES_LEFT_OUT = _("%(detail)s (without unfinished games)")
SUMS_LEFT_OUT = _("%(detail)s (without sums)")
SUMS_AND_GAMES_LEFT_OUT = _("%(detail)s (without sums and unfinished games)")
KEY_FILE = _("%(detail)s (parents' key)")
TEACHERS_KEY_FILE = _("%(detail)s (teacher's key)")


def problem_for(refusal: RefusalError) -> Problem:
    return PROBLEMS[refusal.reason]._replace(detail=refusal.detail)


def problem_for_a_failure(failure: DatabaseError) -> Problem:
    return DISK_FAILED._replace(status=503) if isinstance(failure, DiskFullError) else NO_DATABASE


def answer_to_an_action(refusal: RefusalError) -> Problem:
    """For an action, 409 means a stale version or a pause, and nothing else."""
    problem = problem_for(refusal)
    is_conflict = problem.status == 409 and refusal.reason not in (Reason.STALE, Reason.PAUSED)
    return problem._replace(status=422) if is_conflict else problem
