import dataclasses
import json

import pytest

from app.commands.simulate import simulate
from app.games.raz_dva import GAME
from app.games.registry import GAMES
from harness.race import race
from tests.support.random_play import played_games


def test_unless_a_game_says_otherwise_the_first_in_its_order_wins_once_it_is_over():
    assert GAME.winners_of(race().state) == ()
    for played in played_games(GAME.id, 2):
        end = played.moves[-1].state
        assert GAME.winners_of(end) == (end.home[0],)


@pytest.mark.parametrize(("winners", "wins"), [((), [0, 0, 0]), (("red", "green"), [2, 0, 2])])
def test_a_simulation_counts_every_winner(monkeypatch, capsys, winners, wins):
    monkeypatch.setitem(GAMES, GAME.id, dataclasses.replace(GAME, winners=lambda _race: winners))
    simulate(GAME.id, players=3, games=2, seed=1, as_json=True)
    summary = json.loads(capsys.readouterr().out)
    assert (list(summary["wins"].values()), summary["unfinished"]) == (wins, 0)
