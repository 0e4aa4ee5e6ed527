"""With `dice: pick`: three number dice are rolled, and the player picks two of them."""

from msgspec import Struct
from msgspec.structs import replace

from app.games.raz_dva import asking, walking
from app.games.raz_dva import events as told
from app.games.raz_dva.dice import Sum, Throw
from app.games.raz_dva.events import Event
from app.games.raz_dva.state import Pick, Race


class Way(Struct, frozen=True):
    """Where one pair of dice would lead."""

    action: str
    sum: Sum
    stone: int
    mark: int
    """From 0, the nearest first. Ways that end on one stone have one mark."""


def offer(race: Race, throw: Throw, events: list[Event]) -> Race:
    race = replace(race, roll=None, phase=Pick(throw))
    events.append(told.Offered(race.turn, shown(race)))
    return race


def pick(race: Race, the_sum: Sum, events: list[Event]) -> Race:
    """The turn goes on as if that sum had been rolled."""
    race = asking.thrown(race, the_sum, events)
    if isinstance(first := events[0], told.Rolled):
        events[0] = told.Picked(first.seat, first.faces)
    return race


def shown(race: Race) -> tuple[str, ...]:
    """The faces to pick from. They would give away the answer to any question but their own."""
    phase = race.phase
    return phase.throw.faces if isinstance(phase, Pick) and race.level(race.turn) == "box" else ()


def ways(race: Race) -> tuple[Way, ...]:
    picks = race.phase.throw.picks if isinstance(race.phase, Pick) else {}
    ends = {action: walking.route(race, each.result)[0].stone for action, each in picks.items()}
    marked = list(dict.fromkeys(ends.values()))
    return tuple(Way(action, picks[action], end, marked.index(end)) for action, end in ends.items())
