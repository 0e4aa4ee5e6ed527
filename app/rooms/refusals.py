"""Why a room says no. A refusal changes nothing, and depends on no secret."""

from enum import Enum, auto


class Reason(Enum):
    NO_SUCH_ROOM = auto()
    NO_SUCH_GAME = auto()
    NAME_TOO_LONG = auto()
    NAME_UNREADABLE = auto()
    NAME_TAKEN = auto()
    FULL = auto()
    BEGUN = auto()
    TOO_FEW = auto()
    STALE = auto()
    NOT_NOW = auto()
    NOT_YOUR_TURN = auto()
    NOT_YOURS = auto()
    HOST_ONLY = auto()
    NEEDS_KEY = auto()
    LAST_HOST = auto()
    WRONG_KEY = auto()
    ILLEGAL = auto()
    MALFORMED = auto()
    NO_SUCH_LEVEL = auto()
    NOT_AWAY = auto()
    NO_SUCH_CODE = auto()
    NOT_LET_IN = auto()
    NEEDS_COOKIE = auto()
    TOO_MANY_GUESSES = auto()
    TOO_MANY_ROOMS = auto()
    TOO_MANY_SOCKETS = auto()
    TOO_MANY_REACTIONS = auto()
    NO_SUCH_REACTION = auto()
    REACTIONS_OFF = auto()
    NO_SUCH_CLASS = auto()
    NOBODY_HAS_COME = auto()
    PUPIL_TAKEN = auto()
    TABLET_FULL = auto()
    TEACHER_ONLY = auto()
    OTHER_TABLE = auto()
    BACK_TO_CLASS = auto()
    PAUSED = auto()
    NO_MOVE_IN_A_PAUSE = auto()
    TABLE_FULL = auto()
    LOCKED = auto()
    TOO_LARGE = auto()
    NOT_A_HOUSE = auto()
    HOUSE_FULL = auto()
    SHELF_FULL = auto()
    NO_NEXT_SEASON = auto()
    STILL_PLAYING = auto()
    DELETED = auto()
    FILE_TOO_LARGE = auto()
    FILE_CUT_SHORT = auto()
    FILE_ENCODING = auto()
    FILE_DAMAGED = auto()
    FILE_UNKNOWN_FIELD = auto()
    FILE_MISSING_FIELD = auto()
    FILE_NOT_A_HOUSE = auto()
    FILE_NEWER = auto()
    FILE_INCONSISTENT = auto()
    LIST_EMPTY = auto()
    LIST_TOO_MANY = auto()
    LIST_TOO_LARGE = auto()
    LIST_NAMESAKES = auto()
    LIST_NO_NAME = auto()
    LIST_NOBODY = auto()
    LIST_UNSEEN = auto()
    LIST_QUOTES = auto()
    LIST_LOCKED = auto()
    LIST_DAMAGED = auto()


class RefusalError(Exception):
    def __init__(self, reason: Reason, detail: str = "") -> None:
        super().__init__(reason.name)
        self.reason = reason
        self.detail = detail
        """A limit or a field's name, for the sentence that explains the refusal."""


def require(condition: object, otherwise: Reason, detail: str = "") -> None:
    if not condition:
        raise RefusalError(otherwise, detail)
