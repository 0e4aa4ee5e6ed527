import json

import pytest
from typer.testing import CliRunner

from app.cli import ustolu as commands
from app.commands import simulate as simulation
from app.commands.errors import CommandError
from app.games.registry import GAMES
from app.learning.questions import LEVELS
from harness.server import ustolu


def simulate(arguments: str) -> str:
    result = CliRunner().invoke(commands, f"simulate {arguments}", catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def figures(arguments: str) -> dict:
    return json.loads(simulate(f"{arguments} --json"))


@pytest.mark.parametrize("game", GAMES)
def test_bots_of_every_level_finish_every_game(game):
    summary = figures(f"{game} --players 3 --games 20 --seed 1 --bots easy,normal,hard")
    assert (summary["games"], summary["unfinished"]) == (20, 0)
    assert list(summary["wins"]) == ["red", "blue", "green"]
    if GAMES[game].winners is None:
        assert sum(summary["wins"].values()) == 20


def test_games_won_together_are_counted_and_a_usual_game_has_none():
    summary = figures("ponozkozrouti --games 20 --seed 1 --option together=normal")
    assert 0 < summary["won"] < 20
    assert summary["wins"] == {"red": summary["won"], "blue": summary["won"]}
    assert figures("ponozkozrouti --games 5 --seed 1")["won"] == 0


def test_a_race_has_the_same_figures_at_every_level_and_by_hand():
    race = "raz-dva --games 10 --seed 3"
    printed = figures(race)
    for helps in (*(f"sums={level}" for level in LEVELS), "hands=on"):
        assert figures(f"{race} --option counting=tap --option {helps}") == printed, helps


def test_the_same_seed_plays_the_same_games():
    first, again, other = (figures(f"raz-dva --games 30 --seed {seed}") for seed in (0, 0, 1))
    assert first == again != other


def test_the_gentler_loops_make_shorter_races():
    full, short, kind = (
        figures(f"raz-dva --games 200 --seed 1 --option loop={loop}")["mean_turns"]
        for loop in ("full", "short", "kind")
    )
    assert full > short
    assert full > kind


def test_answering_sums_adds_no_turns():
    tap, auto = (
        figures(f"raz-dva --games 20 --seed 1 --option counting={way}") for way in ("tap", "auto")
    )
    assert tap == auto


def test_a_game_that_goes_on_too_long_is_counted_as_unfinished(monkeypatch):
    monkeypatch.setattr(simulation, "MOST_MOVES", 3)
    assert figures("raz-dva --games 2") == {
        "games": 2,
        "unfinished": 2,
        "mean_turns": None,
        "wins": {"red": 0, "blue": 0},
        "won": 0,
    }


def test_without_json_the_same_figures_come_in_words():
    arguments = "raz-dva --games 10 --seed 1 --bots easy,hard"
    assert f"Wins for blue (hard): {figures(arguments)['wins']['blue']}," in simulate(arguments)


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ("chess", "Choose from: raz-dva"),
        ("raz-dva --option loop", "NAME=VALUE"),
        ("raz-dva --option hoop=short", "Choose from: loop, finish, dice, counting"),
        ("raz-dva --option loop=long", "Choose from: full, short, kind"),
        ("raz-dva --bots easy,wise", "Choose from: easy, normal, hard"),
        ("raz-dva --players 3 --bots easy,hard", "2 levels, for 3 players"),
    ],
)
def test_a_wrong_argument_is_answered_with_what_would_be_right(arguments, advice):
    with pytest.raises(CommandError, match=advice):
        simulate(arguments)


@pytest.mark.parametrize("arguments", ["--players 1", "--players 5", "--games 0"])
def test_a_number_out_of_range_is_refused(arguments):
    result = CliRunner().invoke(commands, f"simulate raz-dva {arguments}")
    assert result.exit_code == 2
    assert f"Invalid value for '{arguments.split()[0]}'" in result.output


def test_the_real_command_prints_nothing_but_the_json():
    done = ustolu("simulate", "raz-dva", "--players", "4", "--games", "5", "--json")
    assert (done.returncode, done.stderr) == (0, "")
    assert set(json.loads(done.stdout)) == {"games", "unfinished", "mean_turns", "wins", "won"}
