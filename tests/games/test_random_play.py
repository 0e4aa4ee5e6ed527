"""The shared suite: what every game must hold to, shown by seeded random play."""

import pytest

from app.games.protocol import COLOURS, FEWEST_PLAYERS
from app.games.registry import GAMES
from tests.support import fair_play, secrecy
from tests.support.random_play import played_games

LARGER_TABLES = [
    pytest.param(players, marks=pytest.mark.thorough)
    for players in range(FEWEST_PLAYERS + 1, len(COLOURS) + 1)
]


@pytest.mark.parametrize("check", fair_play.CHECKS + secrecy.CHECKS)
@pytest.mark.parametrize("players", [FEWEST_PLAYERS, *LARGER_TABLES])
@pytest.mark.parametrize("game_id", GAMES)
def test_in_random_play(game_id, players, check):
    check(GAMES[game_id], played_games(game_id, players))
