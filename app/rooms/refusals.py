"""Why a room says no. A refusal changes nothing, and carries nothing but its reason."""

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
    NOT_YOUR_TURN = auto()
    NOT_YOURS = auto()
    HOST_ONLY = auto()
    ILLEGAL = auto()
    MALFORMED = auto()


class RefusalError(Exception):
    def __init__(self, reason: Reason) -> None:
        super().__init__(reason.name)
        self.reason = reason


def require(condition: object, otherwise: Reason) -> None:
    if not condition:
        raise RefusalError(otherwise)
