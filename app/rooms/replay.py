"""Playing a finished match again, from what its log says."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import Any, NamedTuple

import msgspec

from app.games.chance import Chance
from app.games.protocol import AnyGame, Colour, Options
from app.games.registry import GAMES
from app.rooms.changes import Finished

ERASED = "erased"
"""Takes the place of the start line of a game whose moves were erased before it ended."""


class Logged(NamedTuple):
    seat: Colour | None
    action: str
    draws: Sequence[int]
    version: int = 0
    """The room's, once the move was made."""


class Position(NamedTuple):
    state: Any
    events: Sequence[Any]
    """What led to it."""
    move: Logged


class Obstacle(Enum):
    RULES_CHANGED = auto()
    BEGUN_ELSEWHERE = auto()
    """It came in a house file, which carries no moves."""
    ERASED = auto()
    """A child's answers were erased while it was running or set aside."""


class CannotReplayError(Exception):
    def __init__(self, why: Obstacle) -> None:
        super().__init__(why.name)
        self.why = why


def positions(finished: Finished, log: Sequence[Logged]) -> list[Position]:
    """Every position of a finished match. Refuses a log that does not end as the match did."""
    if log and log[0].action == ERASED:
        raise CannotReplayError(Obstacle.ERASED)
    if not (log and log[0].action.startswith("start ")):
        raise CannotReplayError(Obstacle.BEGUN_ELSEWHERE)
    try:
        rules = GAMES[finished.game]
        played = play_through(rules, log) if finished.rules == rules.version else []
        if played and _is_the_end(rules, played[-1].state, finished):
            return played
    except (ValueError, LookupError, msgspec.ValidationError):
        pass
    raise CannotReplayError(Obstacle.RULES_CHANGED)


def options_of(rules: AnyGame, start: Logged) -> Options:
    logged = msgspec.json.decode(start.action.split(" ", 2)[2], type=dict)
    options = msgspec.convert({"edition": 1} | logged, Options)
    if rules.legacy is None or options.campaign is None:
        return options
    campaign = msgspec.convert(options.campaign, rules.legacy.campaign_type)
    return replace(options, campaign=campaign)


def without_learners(start: Logged, seats: Sequence[Colour]) -> str:
    """The start line, as if nothing had been known of those seats."""
    verb, game, text = start.action.split(" ", 2)
    options = msgspec.json.decode(text)
    known = {seat: each for seat, each in options.get("learners", {}).items() if seat not in seats}
    return f"{verb} {game} {msgspec.json.encode(options | {'learners': known}).decode()}"


def play_through(rules: AnyGame, log: Sequence[Logged]) -> list[Position]:
    """Replays a log as far as it goes, whether the match has ended or not."""
    options = options_of(rules, log[0])
    played = [Position(rules.start(tuple(options.seats), options, _as_drawn(log[0])), (), log[0])]
    for move in log[1:]:
        state, chance = played[-1].state, _as_drawn(move)
        if move.seat and move.action == "leave":
            played.append(Position(*rules.leave(state, move.seat, chance), move))
        elif move.seat and move.action.startswith("option ") and rules.adjust:
            chosen = msgspec.json.decode(move.action.removeprefix("option "))
            played.append(Position(*rules.adjust(state, move.seat, chosen, chance), move))
        elif move.seat:
            played.append(Position(*rules.apply(state, move.action, chance), move))
        # Resuming a game may have ended a secret look.
        elif ended := move.action.partition(" ")[2]:
            played.append(Position(*rules.apply(state, ended, chance), move))
    return played


def _as_drawn(move: Logged) -> Chance:
    left = list(reversed(move.draws))
    return Chance(lambda _bound: left.pop())


def _is_the_end(rules: AnyGame, state: Any, finished: Finished) -> bool:
    if rules.result(state) is None or rules.winners_of(state) != finished.winners:
        return False
    return finished.state is None or state == msgspec.convert(finished.state, rules.state_type)
