"""Whole games, played from a seed through the protocol alone."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Any, NamedTuple

import msgspec

from app.games.chance import Chance
from app.games.protocol import COLOURS, LEVELS, AnyGame, Colour, Options
from app.games.registry import GAMES

MOST_MOVES = 20_000
SAMPLE = 14
"""For each unit of a game's depth, the positions that get the checks too slow for all of them."""


class Move(NamedTuple):
    """A position, and how it came about. The first of a game has no action."""

    state: Any
    action: str = ""
    draws: Sequence[int] = ()
    events: Sequence[Any] = ()


@dataclass(frozen=True)
class Played:
    seats: tuple[Colour, ...]
    options: Options
    moves: list[Move]
    depth: int = 3

    def __repr__(self) -> str:
        return f"{self.seats} with {self.options}"

    def sample(self, size: int = 0) -> list[Any]:
        """The first positions, where games have rules of their own, and others at random."""
        states = [move.state for move in self.moves[:-1]]
        first, rest = states[: len(self.seats) + 1], states[len(self.seats) + 1 :]
        return first + random.Random(0).sample(rest, min(size or SAMPLE * self.depth, len(rest)))


def mixes(game: AnyGame, seats: tuple[Colour, ...]) -> Iterator[Options]:
    """Every mix of the room's options, with all seats alike in every way, and with them unlike."""

    def choices(*, per_seat: bool) -> list[dict[str, str]]:
        offered = {o.name: o.values for o in game.options(None) if o.per_seat == per_seat}
        return [dict(zip(offered, values, strict=True)) for values in product(*offered.values())]

    own = choices(per_seat=True)
    seatings = [dict.fromkeys(seats, choice) for choice in own]
    if len(own) > 1:
        seatings.append({seat: own[index % len(own)] for index, seat in enumerate(seats)})
    for room, seating in product(choices(per_seat=False), seatings):
        yield Options(room, seating)


def play_on(game: AnyGame, state: Any, seats: Sequence[Colour], luck: random.Random) -> list[Move]:
    """To the end. Half the taps are blind and half a bot's, so that the game gets somewhere."""
    moves, whim = [Move(state)], Chance(luck.randrange)
    levels = {seat: luck.choice(LEVELS) for seat in seats}
    memories = dict.fromkeys(seats, game.memory_type())
    while turn := game.actions(state):
        assert len(moves) < MOST_MOVES, "the game does not end"
        assert turn.seat in seats
        assert game.result(state) is None
        for seat in seats:
            seen = game.view(state, seat), game.witnessed(moves[-1].events, seat)
            memories[seat] = game.remember(memories[seat], levels[seat], *seen, whim)
        advice = game.bot(game.view(state, turn.seat), memories[turn.seat], levels[turn.seat], whim)
        assert advice in turn.actions
        action, chance = luck.choice([advice, luck.choice(turn.actions)]), Chance(luck.randrange)
        state, events = game.apply(state, action, chance)
        moves.append(Move(state, action, chance.draws, events))
    for memory in memories.values():
        assert stored(memory, game.memory_type) == memory
    return moves


def play(game: AnyGame, seats: tuple[Colour, ...], options: Options, luck: random.Random) -> Played:
    first = game.start(seats, options, Chance(luck.randrange))
    return Played(seats, options, play_on(game, first, seats, luck))


@cache
def played_games(game_id: str, players: int) -> list[Played]:
    """One for each mix of the options."""
    game, luck = GAMES[game_id], random.Random(players)
    games = []
    for index in range(len(list(mixes(game, COLOURS[:players])))):
        seats = tuple(sorted(luck.sample(COLOURS, players), key=COLOURS.index))
        games.append(play(game, seats, list(mixes(game, seats))[index], luck))
    return games


def stored(value: Any, kind: Any) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value), type=kind)
