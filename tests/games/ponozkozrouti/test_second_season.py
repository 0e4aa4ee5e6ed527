"""The rules behind doors five to eight, and the smelly sock where nobody is robbed."""

import random

import pytest
from msgspec.structs import replace

from app.games.chance import Chance
from app.games.ponozkozrouti import GAME
from app.games.ponozkozrouti.campaign.progress import ALL_ROOMS
from app.games.ponozkozrouti.events import Again, Flew, Walked, Whiffed
from app.games.ponozkozrouti.memory import Memory
from app.games.protocol import Options
from benchmarks.campaign import figures
from harness.hunt import TWO_PAIRS, Moment, deal, hunt
from harness.luck import scripted


def with_(game: Moment, **parts) -> Moment:
    return Moment(replace(game.state, **parts))


def test_only_a_monster_on_or_next_to_the_middle_can_start_the_washing_machine():
    assert "wash" in hunt("washer", violet="c2").awake().actions
    assert "wash" not in hunt("washer", violet="b2").awake().actions
    assert "wash" not in hunt(violet="c2").awake().actions


def test_the_middle_goes_round_with_its_riders_and_with_all_that_is_known_of_it():
    game = hunt("washer", violet="d4", memory=("red",)).lay(c3="blue:trunk", d3="red:basket")
    game = with_(game, face_up=("d3",), seen={"red": ("c3",)}).awake().do("wash")
    view = game.seen_by("red")
    assert (view.faint, view.face_up) == ({"d3": "blue:trunk"}, {"d4": "red:basket"})
    assert (game.elf("red").cell, game.elf("blue").cell) == ("d3", "d4")
    assert view.monsters["violet"] == "c4"
    memory = Memory({"c4": "red:trunk", "b1": "blue:basket"})
    memory = GAME.remember(memory, "hard", view, game.events, scripted())
    assert memory.tiles == {"c3": "red:trunk", "b1": "blue:basket"}


def test_the_sock_that_tumbles_out_makes_a_pair_if_one_can_and_may_win_the_game():
    game = with_(hunt("washer", violet="c2"), drum=("dots", "stripes"))
    game = game.give("red", pairs=TWO_PAIRS).awake().do("wash")
    assert (game.state.drum, GAME.winners_of(game.state)) == (("dots",), ("red",))


def test_an_empty_machine_still_turns():
    game = with_(hunt("washer", violet="c2"), drum=()).awake().do("wash")
    assert (game.elf("red").cell, game.elf("red").odd) == ("d3", ("stripes",))


def robbed_of_a_boomerang() -> Moment:
    game = hunt("boomerang", blue="b1").give("blue", odd=("boomerang", "stars"))
    return game.hoard(violet=("dots", "stars")).awake().do("steal:blue:boomerang")


def test_a_stolen_boomerang_flies_home_at_its_owners_turn_with_the_best_friend():
    game = robbed_of_a_boomerang().do("move:c3", "pass").roll("pink")
    assert game.events[0] == Flew("blue", "violet", ("boomerang", "stars"))
    assert (game.elf("blue").pairs, game.state.flying) == ((("stars", "stars"),), ())
    assert game.state.lairs["violet"] == ("dots",)


def test_a_boomerang_that_is_taken_from_the_lair_first_stays_with_the_taker():
    game = robbed_of_a_boomerang().do("move:a2", "take:boomerang").roll("pink")
    assert (game.elf("blue").odd, game.state.flying) == (("stars",), ())


def test_a_boomerang_that_brings_the_third_pair_wins_before_the_die_falls():
    game = robbed_of_a_boomerang().give("blue", pairs=TWO_PAIRS).do("move:c3", "pass", "roll")
    assert GAME.winners_of(game.state) == ("blue",)


@pytest.mark.parametrize("table", [(), ("gentle",)])
def test_a_boomerang_from_the_bag_lets_the_elf_go_again(table):
    game = hunt("boomerang", *table).lay(c3="red:trunk").do("move:c3")
    again = game.draw("search", "dots", "boomerang")
    assert (again.events[-1], again.turn, again.step) == (Again("red"), "red", "move-elf")
    assert game.draw("search", "dots", "stars").turn == "blue"


def test_with_tunnels_each_lair_has_a_sock_and_is_one_step_from_the_others():
    assert [len(lair) for lair in deal("tunnels").lairs.values()] == [1, 1, 1, 1]
    game = hunt("tunnels", pink="e4").to_roll().roll("violet")
    assert {"f6", "d6"} <= set(game.offers("move"))
    assert not {"f1", "c6"} & set(game.offers("move"))
    assert "f6" not in hunt(pink="e4").to_roll().roll("violet").offers("move")


def test_an_elf_crawls_from_beside_one_lair_to_beside_another():
    assert hunt("tunnels", red="b1").do("move:f5").events == (Walked("red", ("f5",), crawls=True),)
    assert "f5" not in hunt(red="b1").offers("move")


def test_an_elf_hangs_up_an_odd_sock_only_for_one_that_makes_a_pair():
    game = with_(hunt("line"), line=("hearts", "dots", "stripes"))
    assert game.do("move:c3").offers("hang") == []
    game = game.give("red", odd=("stars", "dots")).do("move:c3")
    assert game.offers("hang") == ["stars"]
    game = game.do("hang:stars")
    assert (game.elf("red").pairs, game.elf("red").odd) == ((("dots", "dots"),), ())
    assert (game.state.line, game.turn) == (("hearts", "stars", "stripes"), "blue")


def finds_nothing(*rules, **table) -> Moment:
    return (
        hunt("smelly", *rules, **table)
        .lay(c3="green:trunk", d3="green:basket")
        .do("move:c3", "search")
    )


def test_among_gentle_monsters_an_empty_search_finds_the_smelly_sock_which_wakes_one():
    game = finds_nothing("gentle").roll("pink").creep("f5", wakes=False).do("move:d3", "search")
    assert game.state.smelly == "red"
    game = game.roll("violet").do("move:b1")
    assert (Whiffed("red", "violet") in game.events, game.step) == (True, "awake")
    assert game.state.smelly is None


def test_together_the_smelly_sock_knocks_a_monster_asleep():
    assert finds_nothing(together="normal").to_roll("red").roll("violet").step == "dozing"


def test_a_gentle_game_that_was_begun_before_the_sock_could_whiff_goes_on_without():
    options = Options({"gentle": "on", "smelly": "on"})
    assert not GAME.start(("red", "blue"), options, Chance(random.Random(0).randrange)).whiffs


@pytest.mark.parametrize(
    "table", [(), pytest.param(("gentle",), marks=pytest.mark.thorough)], ids=["usual", "gentle"]
)
@pytest.mark.parametrize("rule", ALL_ROOMS)
@pytest.mark.thorough
def test_bots_bring_each_rooms_rule_into_most_games(rule, table):
    assert figures(12, 2, rule, *table).used[rule] > 50
