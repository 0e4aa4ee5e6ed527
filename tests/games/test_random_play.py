"""What every game must hold to, shown by seeded random play through the protocol alone."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, product
from typing import Any, NamedTuple

import msgspec
import pytest

from app.games.chance import Chance
from app.games.protocol import (
    COLOURS,
    FEWEST_PLAYERS,
    LEVELS,
    AnyGame,
    Colour,
    IllegalActionError,
    Options,
)
from app.games.registry import GAMES
from tests.support.luck import scripted

MOST_MOVES = 20_000
SAMPLE = 40
"""Positions of each game that get the checks that are too slow for all of them."""
NONSENSE = {"", " ", ":", "start", "rematch", "\x00", "🐸"}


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

    def __repr__(self) -> str:
        return f"{self.seats} with {self.options}"

    def sample(self, size: int = SAMPLE) -> list[Any]:
        """The first positions, where games have rules of their own, and others at random."""
        states = [move.state for move in self.moves[:-1]]
        first, rest = states[: len(self.seats) + 1], states[len(self.seats) + 1 :]
        return first + random.Random(0).sample(rest, min(size, len(rest)))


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


@cache
def _played(game_id: str, players: int) -> list[Played]:
    game, luck = GAMES[game_id], random.Random(players)
    games = []
    for index in range(len(list(mixes(game, COLOURS[:players])))):
        seats = tuple(sorted(luck.sample(COLOURS, players), key=COLOURS.index))
        options = list(mixes(game, seats))[index]
        first = game.start(seats, options, Chance(luck.randrange))
        games.append(Played(seats, options, play_on(game, first, seats, luck)))
    return games


@pytest.fixture(params=GAMES)
def game(request) -> AnyGame:
    return GAMES[request.param]


@pytest.fixture(params=range(FEWEST_PLAYERS, len(COLOURS) + 1))
def players(request) -> int:
    return request.param


@pytest.fixture
def games(game, players) -> list[Played]:
    return _played(game.id, players)


def stored(value: Any, kind: Any) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value), type=kind)


def test_every_game_ends_with_a_winner_from_the_table(game, games):
    for played in games:
        order, turns = game.result(played.moves[-1].state)
        assert order, played
        assert len(set(order)) == len(order), played
        assert set(order) <= set(played.seats), played
        assert 0 < turns < len(played.moves), played


def test_the_offered_actions_are_exactly_the_legal_ones(game, games):
    turns = (game.actions(move.state) for played in games for move in played.moves[:-1])
    known = {action for turn in turns for action in turn.actions}
    tried = sorted(known | NONSENSE | {f"{action} " for action in known})
    chance = Chance(random.Random(0).randrange)

    def accepts(state: Any, action: str) -> bool:
        try:
            game.apply(state, action, chance)
        except IllegalActionError:
            return False
        return True

    for played in games:
        for state in played.sample():
            offered = sorted(game.actions(state).actions)
            assert [action for action in tried if accepts(state, action)] == offered, state
        assert not any(accepts(played.moves[-1].state, action) for action in tried), played


def test_a_stored_game_goes_on_as_if_it_had_never_been_put_away(game, games):
    for played in games:
        for before, move in pairwise(played.moves):
            loaded = stored(before.state, game.state_type)
            assert loaded == before.state
            state, events = game.apply(loaded, move.action, scripted(*move.draws))
            assert (state, list(events)) == (move.state, list(move.events))
            assert stored(events, list[game.event_type]) == list(events)
        assert stored(state, game.state_type) == state


def test_a_move_leaves_the_position_before_it_untouched(game, games):
    chance = Chance(random.Random(0).randrange)
    for played in games:
        for state in played.sample():
            snapshot = msgspec.json.encode(state)
            for action in game.actions(state).actions:
                game.apply(state, action, chance)
            assert msgspec.json.encode(state) == snapshot


def test_every_position_has_a_view_of_its_own_type_for_everybody(game, games):
    for played in games:
        for state in [*played.sample(), played.moves[-1].state]:
            for seat in (*played.seats, None):
                assert not isinstance(game.view(state, seat), game.state_type)


@pytest.mark.parametrize("players", range(FEWEST_PLAYERS + 1, len(COLOURS) + 1))
def test_the_others_can_play_to_the_end_whenever_somebody_leaves(game, games, players):
    luck = random.Random(players)
    for played in games:
        for state in played.sample(2):
            seats = list(played.seats)
            while len(seats) > FEWEST_PLAYERS and (turn := game.actions(state)):
                leaver = luck.choice([turn.seat, luck.choice(seats)])
                seats.remove(leaver)
                state, _events = game.leave(state, leaver, Chance(luck.randrange))
                assert stored(state, game.state_type) == state
                game.view(state, None)
                result = game.result(play_on(game, state, seats, luck)[-1].state)
                assert result.order, played
                assert set(result.order) <= set(seats), played
