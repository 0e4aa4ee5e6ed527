"""What a game must offer to be played in a room."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, NamedTuple, TypeVar, get_args

from app.games.chance import Chance
from app.games.regions import Regions
from app.learning.learner import Learner
from app.learning.record import FirstAnswer

Colour = Literal["red", "blue", "green", "yellow"]
COLOURS: tuple[Colour, ...] = get_args(Colour)
FEWEST_PLAYERS = 2

Level = Literal["easy", "normal", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)

State = TypeVar("State")
View = TypeVar("View")
Event = TypeVar("Event")
Memory = TypeVar("Memory")
Campaign = TypeVar("Campaign")


class IllegalActionError(ValueError):
    """The action is not one of those that `actions` offers."""


class UnknownFieldError(ValueError):
    """Names a field that data from outside should not have."""


class Turn(NamedTuple):
    seat: Colour
    actions: tuple[str, ...]


class Result(NamedTuple):
    order: tuple[Colour, ...]
    """Whoever the game ranks, the best first. `Game.winners_of` says who has won."""
    turns: int
    """All players' turns together."""


@dataclass(frozen=True)
class Option:
    """Something that the lobby offers. The first value is the default."""

    name: str
    values: tuple[str, ...]
    per_seat: bool = False
    for_little: str | None = None
    """The default where a small child plays."""
    for_bots: str | None = None
    """What a bot's seat always has."""
    for_age: Callable[[int], str] | None = None
    """For a seat: the default where the player's age is known. It comes before `for_little`."""
    for_first_race: Callable[[int], str] | None = None
    """For a game that asks sums: comes before `for_age` in a child's first game from six."""
    stored_as: str | None = None
    """A choice is kept from game to game by name. This keeps it apart from another game's."""
    ladder: tuple[str, ...] = ()
    """For a seat: the values that "easier" and "harder" step through, the easiest first."""

    @property
    def key(self) -> str:
        return self.stored_as or self.name

    def rungs(self, age: int | None) -> tuple[str, ...]:
        """The ladder for a player of that age. A little one's help makes one by itself."""
        return self.ladder or ((self.for_little, self.values[0]) if self.for_little else ())

    @property
    def shown(self) -> tuple[str, ...]:
        """The values in the lobby's order: a switch is the same whichever way it starts."""
        return ("off", "on") if self.values == ("on", "off") else self.values


@dataclass(frozen=True)
class Options:
    """A value for every option that the game offers."""

    room: Mapping[str, str]
    seats: Mapping[Colour, Mapping[str, str]] = field(default_factory=dict)
    campaign: Any = None
    """In a house."""
    learners: Mapping[Colour, Learner] = field(default_factory=dict)
    """For a game that asks sums: what is known of each child, by her answers or her age."""
    edition: int = 2
    """A start that release 0.1.0 logged has 1, so that a rule corrected since can replay it."""

    def seats_with(self, name: str, value: str) -> tuple[Colour, ...]:
        return tuple(seat for seat, chosen in self.seats.items() if chosen[name] == value)


@dataclass(frozen=True)
class Trophies(Generic[Campaign]):
    """For a campaign that shows wins in their winners' colours, which may change later."""

    wins: Callable[[Campaign], Sequence[int]]
    """The house's wins at this game, counted from 1, that are on show. They must be few."""
    painted: Callable[[Campaign, Mapping[int, Colour]], Campaign]
    """The campaign with each of those wins shown in that colour."""


@dataclass(frozen=True, kw_only=True)
class Legacy(Generic[State, Campaign]):
    """A campaign that a house keeps from game to game."""

    campaign_type: type[Campaign]
    """Called with no arguments, it gives a new campaign."""
    after: Callable[[Campaign, State], Campaign]
    """Credits a finished game."""
    rite: Callable[[Campaign], str | None]
    """The action that the ceremony after a game waits for, if any."""
    perform: Callable[[Campaign], Campaign]
    view: Callable[[Campaign], Any]
    marks: Callable[[Campaign], Mapping[str, int]]
    """Shown as data attributes of `#room`."""
    unsealed: Callable[[Campaign], tuple[str, ...]]
    """The folders under `static/<folder>/sealed/` that the house may load."""
    export: Callable[[Campaign], Any]
    restore: Callable[[Any, Sequence[Colour]], Campaign]
    """From an export and each game's winner. A ValueError names the field that disagrees."""
    choices: Callable[[Campaign], Mapping[str, Campaign]] = lambda _campaign: {}
    """Other actions that perform the waiting rite, each with what it leads to."""
    shared: Callable[[Campaign], bool] = lambda _campaign: False
    """Whether everybody at the table lends a hand with the waiting rite."""
    trophies: Trophies[Campaign] | None = None
    next_season: Callable[[Campaign], Campaign | None] = lambda _campaign: None
    """The campaign with its next season begun, if the host may begin one now."""
    rooms: Callable[[Campaign], tuple[str, ...]] = lambda _campaign: ()
    """The open rooms, in which the family may place keepsakes. None ever shuts again. Each is
    drawn by the symbol `room-NAME` in `sealed/NAME/room.svg`."""
    rarities: Callable[[Campaign], bool] = lambda _campaign: False
    """Whether the house has earned the rare keepsakes, for good."""
    milestones: Callable[[Campaign], Mapping[int, Sequence[Any]]] | None = None
    """What the chronicle tells after the house's first win at this game, its second, and so on.
    The game's `story.html` draws them."""


@dataclass(frozen=True)
class Recall(Generic[View, Memory]):
    """For a view that shows a seat what happened to it earlier, which a stand-in must not see.
    The room keeps a memory for each of the two with `remember`, at the level `hard`."""

    of: Callable[[View], Memory]
    """All that is private in the view."""
    only: Callable[[View, Memory], View]
    """The view, without whatever is private and not in that memory."""


@dataclass(frozen=True, kw_only=True)
class Meanwhile(Generic[State, Campaign]):
    """For a game that lets a child do a sum of her own during each other player's turn. The room
    asks and records the sums, for seats whose option `meanwhile` is `on`. It counts the right
    answers in a jar. The game's state never knows of them."""

    turn: Callable[[State], int | None]
    """A number that is new for each turn. None at a moment when no sum should come."""
    jar: Callable[[Campaign | None, int], Any]
    """What templates show of a jar with that many right answers in it."""
    spend: Callable[[Campaign, int], tuple[Campaign, int]]
    """As a house's game ends, before `Legacy.after`: the campaign, and what stays in the jar."""


AnyLegacy = Legacy[Any, Any]


@dataclass(frozen=True, kw_only=True)
class Game(Generic[State, View, Event, Memory]):
    """A game is these functions over immutable values. Rooms never look inside the values."""

    id: str
    folder: str
    """The name of its folders in `templates/` and `static/`."""
    version: int = 1
    """Of the rules. Raised when a change makes old logs replay differently."""
    scenery: Mapping[str, Any] = field(default_factory=dict)
    """Public constants for its templates, such as the board."""
    regions: Regions = field(default_factory=dict)
    """For a game that is drawn from small values, so that less is drawn on each move."""

    state_type: type[State]
    event_type: Any
    memory_type: type[Memory]
    """A bot's memory. Called with no arguments, it gives one that has seen nothing."""

    options: Callable[[Any], tuple[Option, ...]]
    """Takes the campaign, or None outside a house."""
    start: Callable[[tuple[Colour, ...], Options, Chance], State]
    played_with: Callable[[State], Mapping[str, str]] = lambda _state: {}
    """The room's options that a position is played with. The lobby's may have changed since."""
    actions: Callable[[State], Turn | None]
    aids: Callable[[State], tuple[str, ...]] = lambda _state: ()
    """What the seat on turn may also ask of `apply`: help that leaves its actions as they are."""
    apply: Callable[[State, str, Chance], tuple[State, Sequence[Event]]]
    leave: Callable[[State, Colour, Chance], tuple[State, Sequence[Event]]]
    """The game without that seat. At least two seats remain."""
    adjust: (
        Callable[[State, Colour, Mapping[str, str], Chance], tuple[State, Sequence[Event]]] | None
    ) = None
    """The game with new values for that seat's options. Without it, they wait for a lobby."""
    result: Callable[[State], Result | None]
    winners: Callable[[State], Sequence[Colour]] | None = None
    """Of a finished game: any number, also none. By default, the first of the result's order."""

    view: Callable[[State, Colour | None], View]
    witnessed: Callable[[Sequence[Event], Colour | None], Sequence[Event]]
    """The events as that seat, or an onlooker, may know them."""
    redraw: Callable[[State, Colour | None, Chance], State] | None = None
    """For a game with secrets: the same position, with all that this seat, or an onlooker, may
    not know drawn anew. Only the tests call it, to show that nothing sent depends on a secret."""

    first_answer: Callable[[State, str], FirstAnswer | None] | None = None
    """For a game that asks sums: the first try at a question, if that action is one here."""
    without_answers: Callable[[State, Colour], State] | None = None
    """For a game that asks sums: the same position, without what it has learnt of that seat.
    Its log must still replay without the seat's learner and the moves that no onlooker sees."""
    meanwhile: Meanwhile[State, Any] | None = None

    looks_away: frozenset[str] = frozenset()
    """The actions that end a secret look."""
    recall: Recall[View, Memory] | None = None
    placed: Callable[[State], Sequence[Colour]] = lambda _state: ()
    """The seats that have earned their place while the game goes on. Leaving does not lose it."""
    legacy: Legacy[State, Any] | None = None
    check: Callable[[State, Sequence[Colour], Sequence[Memory], Any], None] | None = None
    """Takes an unfinished game from outside, its seats, its bots' memories and the campaign. A
    ValueError names the field that is wrong. With no check, no game travels in a house's file."""

    remember: Callable[[Memory, Level, View, Sequence[Event], Chance], Memory]
    bot: Callable[[View, Memory, Level, Chance], str]
    bot_levels: tuple[Level, ...] = LEVELS
    """Those that the lobby offers: one, where there is nothing to decide."""
    beats: Callable[[Sequence[Event]], float]
    """About how long the screens take to show these events, in bots' pauses."""

    def winners_of(self, state: State) -> tuple[Colour, ...]:
        """Nobody, while the game goes on."""
        result = self.result(state)
        if result is None:
            return ()
        return tuple(self.winners(state)) if self.winners else result.order[:1]


AnyGame = Game[Any, Any, Any, Any]


def insist(condition: object, part: str) -> None:
    """For data from outside: `part` is the field that is wrong otherwise."""
    if not condition:
        raise ValueError(part)


def seat_after(seat: Colour, seats: Sequence[Colour]) -> Colour:
    """The next of `seats` round the table. `seat` need not be among them."""
    return next((other for other in seats if COLOURS.index(other) > COLOURS.index(seat)), seats[0])
