"""What every game must hold to, shown by seeded random play through the protocol alone."""

import random
from itertools import pairwise
from typing import Any

import msgspec
import pytest

from app.games.chance import Chance
from app.games.protocol import COLOURS, FEWEST_PLAYERS, AnyGame, IllegalActionError
from app.games.registry import GAMES
from tests.support.hunt import played_hunts
from tests.support.luck import scripted
from tests.support.random_play import Played, play_on, played_games, stored

NONSENSE = {"", " ", ":", "start", "rematch", "\x00", "🐸"}


@pytest.fixture(params=GAMES)
def game(request) -> AnyGame:
    return GAMES[request.param]


@pytest.fixture(params=range(FEWEST_PLAYERS, len(COLOURS) + 1))
def players(request) -> int:
    return request.param


@pytest.fixture
def games(game, players) -> list[Played]:
    return played_hunts(players) if game.id == "ponozkozrouti" else played_games(game.id, players)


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
        for state in luck.sample(played.sample(2), played.depth):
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
