"""The fields of a house file, and its limits."""

from datetime import datetime
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    Strict,
    TypeAdapter,
    ValidationError,
)

from app.games.protocol import COLOURS, FEWEST_PLAYERS, Colour, Level
from app.houses.keepsakes.catalogue import KINDS, PAINTS, Paint
from app.houses.shelf import MOST_SHELVED
from app.rooms.ages import OLDEST
from app.rooms.refusals import Reason, RefusalError, require
from app.rooms.seating import MOST_IN_A_HOUSE

FORMAT = 2
LARGEST = 1024 * 1024
MOST_GAMES = 30_000
"""Eight a day for ten years."""
LARGEST_CHRONICLE = 16 * LARGEST
LARGEST_GAMES = LARGEST // 8
"""Both once unpacked."""
_LONGEST_PLACE = 80

T = TypeVar("T")


def _moment(given: object) -> object:
    # Pydantic alone takes either no text for a time, or any number too.
    return msgspec.convert(given, Annotated[datetime, msgspec.Meta(tz=True)])


Id = Annotated[int, Strict(), Field(ge=1, le=2**53)]
Moment = Annotated[datetime, BeforeValidator(_moment)]


class _Shape(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", defer_build=True)


class Elf(_Shape):
    id: Id
    name: str
    colour: Colour
    little: bool
    age: Annotated[int, Field(ge=1, le=OLDEST)] | None = None
    age_given: Moment | None = None
    options: dict[str, str]


class Finished(_Shape):
    at: Moment
    winner: Colour | None
    game: str = ""
    """Where it is not the file's `game`."""
    also_won: Annotated[list[Colour], Field(max_length=len(COLOURS))] = []
    players: Annotated[
        dict[Colour, Annotated[tuple[Id, str], Strict(False)]], Field(min_length=FEWEST_PLAYERS)
    ]


class Bot(_Shape):
    name: str
    level: Level
    memory: Any


class Seat(_Shape):
    id: Id
    bot: Bot | None = None
    saw: Any = None
    """Where somebody has stood in: what the player saw for themselves."""


class Unfinished(_Shape):
    running: bool
    set_aside: Moment | None = None
    game: str = ""
    seats: Annotated[dict[Colour, Seat], Field(min_length=FEWEST_PLAYERS, max_length=len(COLOURS))]
    state: Any


_Things = Field(max_length=len(KINDS))


class Kept(_Shape):
    """One person's keepsakes."""

    id: Id
    chosen: Annotated[int, Field(ge=0)]
    owed: Annotated[int, Field(ge=0)]
    offer: Annotated[dict[str, Paint], _Things]
    owned: Annotated[dict[str, Annotated[list[Paint], Field(max_length=len(PAINTS))]], _Things]
    worn: Annotated[dict[str, Paint], _Things]
    placed: Annotated[dict[str, Annotated[tuple[Paint, str, int], Strict(False)]], _Things]
    moved: Annotated[dict[str, Annotated[tuple[int, int], Strict(False)]], _Things] = {}


Chronicle = Annotated[list[Finished], Field(max_length=MOST_GAMES, fail_fast=True)]
Games = Annotated[list[Unfinished], Field(max_length=MOST_SHELVED + 1, fail_fast=True)]


class File(_Shape):
    format: Literal[1, 2]
    game: str
    name: str
    elves: Annotated[list[Elf], Field(max_length=MOST_IN_A_HOUSE, fail_fast=True)]
    options: dict[str, str]
    campaign: Any
    campaigns: dict[str, Any] = {}
    """The lasting parts of games other than `game`."""
    on_the_table: str = ""
    ceremony: bool = False
    """The ceremony after the chronicle's last game is not over."""
    earlier: str = ""
    """A packed `Chronicle`: what came before `chronicle`, where all of it would not fit."""
    chronicle: Chronicle
    games: str = ""
    """Packed `Games`."""
    keepsakes: Annotated[list[Kept], Field(max_length=MOST_IN_A_HOUSE, fail_fast=True)] = []
    sums: str = ""
    """The children's records, packed."""
    reactions: bool = True
    jar: Annotated[int, Field(ge=0, lt=2**20)] = 0


def shaped(given: object, shape: TypeAdapter[T], *within: str) -> T:
    try:
        return shape.validate_python(given)
    except ValidationError as invalid:
        faults = invalid.errors(include_url=False, include_context=False, include_input=False)
    # A misspelt field is also a missing one, and it is the misspelling that can be found.
    fault = next((each for each in faults if each["type"] == "extra_forbidden"), faults[0])
    reasons = {"extra_forbidden": Reason.FILE_UNKNOWN_FIELD, "missing": Reason.FILE_MISSING_FIELD}
    reason = reasons.get(fault["type"], Reason.FILE_INCONSISTENT)
    raise RefusalError(reason, place(*within, *fault["loc"]) or "format")


def agrees(condition: object, part: str) -> None:
    """Refuses the file as inconsistent at `part`, unless the condition holds."""
    require(condition, Reason.FILE_INCONSISTENT, part)


def place(*steps: str | int) -> str:
    """Writes a path such as `elves[1].colour`, safely: a step may be any text from the file."""
    path = "".join(f"[{s}]" if isinstance(s, int) else f".{s}" for s in steps if s != "[key]")
    return "".join(c if c.isprintable() else "?" for c in path[1 : _LONGEST_PLACE + 1])
