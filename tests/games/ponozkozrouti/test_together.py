"""The elves against the monsters."""

import random

import pytest
from msgspec.structs import replace

from app.games.chance import Chance
from app.games.ponozkozrouti import GAME, strengths
from app.games.ponozkozrouti.campaign.progress import Campaign
from app.games.ponozkozrouti.events import Ate, Left, Lost, Won
from app.games.ponozkozrouti.memory import Memory
from app.games.protocol import Options
from app.rooms.replay import Logged, options_of
from benchmarks.campaign import PLAYERS, figures
from harness.hunt import TWO_PAIRS, Moment, hunt
from harness.luck import scripted

THREE_PAIRS = (*TWO_PAIRS, ("dots", "dots"))


def together(*rules, **places) -> Moment:
    return hunt(*rules, together="normal", **places)


def against_the_king(tries=0, **chosen):
    house = Campaign(48, 48, ("red",) * 48, doors=8, seasons_began=(12,), king_tries=tries)
    options = Options({"king": "on", "together": "off", **chosen}, campaign=house)
    return GAME.start(("red", "blue"), options, Chance(random.Random(0).randrange))


def test_a_monster_goes_where_its_footprints_showed_towards_the_nearest_odd_sock():
    game = together(red="a3", blue="e1").give("red", odd=()).to_roll()
    assert game.seen_by(None).plans["violet"] == ("b1", "c1")
    assert game.prowl("violet", wakes=False).state.monsters["violet"] == "c1"


def test_a_monster_next_to_an_odd_sock_stays_and_steals_it_even_from_the_player():
    game = together(red="b1").prowl("violet", wakes=True)
    assert (game.state.monsters["violet"], game.elf("red").odd) == ("a1", ())
    assert (game.state.lairs["violet"], game.state.hoard) == (("stripes",), 1)
    assert game.do("move:b1", "take:stripes").state.hoard == 0


def test_with_nobody_to_rob_it_eats_a_sock_from_the_bag_for_good():
    game = together(red="d3", blue="d4").prowl("violet", wakes=True, eats="dots")
    assert game.events[-1] == Ate("red", "violet", "dots")
    assert (game.state.hoard, game.state.lairs["violet"], game.step) == (1, (), "move-elf")


def test_a_gentle_monster_robs_nobody():
    game = together("gentle", red="b1").prowl("violet", wakes=True, eats="dots")
    assert (game.elf("red").odd, game.state.hoard) == (("stripes",), 1)


def test_everybody_sees_a_peek_beside_a_sleeping_monster_and_the_elf_may_run_at_once():
    game = together(red="b1", memory=("blue",)).lay(a2="blue:trunk").prowl("violet", wakes=False)
    assert game.actions == ("peek:b1", "peek:a2", "pass")
    game = game.do("peek:a2")
    for viewer in ("red", "blue", None):
        assert game.seen_by(viewer).peeked == {"a2": "blue:trunk"}
    assert game.do("move:c2").seen_by("blue").faint == {"a2": "blue:trunk"}


def test_a_cookie_puts_a_hungry_monster_back_to_sleep_and_without_it_the_monster_steals():
    game = together("cookies", red="b1").prowl("violet", wakes=True)
    assert game.actions == ("cookie", "pass")
    fed = game.do("cookie")
    assert (fed.step, fed.state.hoard, fed.elf("red").cookies) == ("dozing", 0, 0)
    assert game.do("pass").state.hoard == 1


def test_side_by_side_an_elf_hands_over_a_sock_that_makes_a_pair_and_may_still_search():
    game = together(blue="d3").give("red", odd=("stripes", "dots"))
    assert game.do("move:c2").offers("give") == []
    game = game.do("move:c3")
    assert game.offers("give") == ["blue:stripes"]
    game = game.do("give:blue:stripes")
    assert game.elf("blue").pairs == (("stripes", "stripes"),)
    assert game.actions == ("search", "pass")


def test_a_fourth_pair_counts_for_the_team():
    game = together(red="d3", blue="c3").give("blue", pairs=THREE_PAIRS)
    game = game.do("move:d3", "give:blue:stripes")
    assert (game.seen_by(None).pairs, game.elf("blue").odd) == (4, ())


def test_in_a_game_of_the_first_edition_a_dressed_elf_may_give_away_any_sock():
    game = together().give("red", pairs=THREE_PAIRS, odd=("stars",), for_the_team=False)
    assert game.do("move:c3").offers("give") == ["blue:stars"]


@pytest.mark.parametrize(("edition", "counts"), [(', "edition": 2', True), ("", False)])
def test_a_logged_game_replays_by_the_rule_of_its_edition(edition, counts):
    start = Logged(None, f'start ponozkozrouti {{"room": {{"together": "easy"}}{edition}}}', ())
    state = GAME.start(("red", "blue"), options_of(GAME, start), Chance(lambda _n: 0))
    assert state.elves["red"].for_the_team == counts


def test_enough_pairs_between_them_win_for_all():
    game = together().give("red", pairs=TWO_PAIRS).give("blue", pairs=TWO_PAIRS)
    game = game.do("move:c3", "give:blue:stripes")
    assert (game.events[-1], GAME.winners_of(game.state)) == (Won("red"), ("red", "blue"))


def test_the_monsters_last_sock_loses_for_all():
    game = together(red="b1")
    game = game.hoard(pink=("dots",) * (game.state.team.limit - 1)).prowl("violet", wakes=True)
    assert (game.events[-1], game.turn, GAME.winners_of(game.state)) == (Lost("red"), None, ())


def test_when_somebody_leaves_their_pairs_stay_and_the_table_is_told():
    game = together(players=3).give("blue", pairs=THREE_PAIRS)
    state, events = GAME.leave(game.state, "blue", scripted())
    assert (state.pairs, state.team.goal, events) == (3, 5, [Left("red", 3, 5)])
    assert state.bag == game.state.bag | {"stripes": game.state.bag["stripes"] + 1}


def test_when_somebody_leaves_fewer_pairs_are_needed_and_they_may_be_there_already():
    game = together(players=3).give("red", pairs=THREE_PAIRS).give("blue", pairs=TWO_PAIRS)
    assert GAME.winners_of(game.leave("red").state) == ("blue", "green")


def test_the_king_comes_on_two_faces_never_sleeps_and_eats_what_he_takes():
    game = Moment(against_the_king()).give("red", cell="c2", odd=("dots",)).to_roll()
    for face in (4, 5):
        state, events = GAME.apply(game.state, "roll", scripted(face))
        assert events[-1] == Ate("red", "king", "dots", "red")
        assert (state.hoard, any(state.lairs.values())) == (1, False)


def test_each_lost_try_makes_the_king_need_one_more_sock():
    first, second, third = (against_the_king(tries).team.limit for tries in range(3))
    assert (second, third) == (first + 1, first + 2)
    hopeless = against_the_king(1000, together="easy", tunnels="on")
    assert hopeless.team.limit <= strengths.HIGHEST_LIMIT


def test_a_file_cannot_bring_the_king_to_a_house_that_has_not_met_him():
    with pytest.raises(ValueError, match="team"):
        GAME.check(against_the_king(), ("red", "blue"), (), Campaign())


def test_a_little_ones_turn_is_still_three_taps():
    game = Moment(replace(together(red="b1").state, auto=("red",))).to_roll()
    for seed in range(20):
        state, _events = GAME.apply(game.state, "roll", Chance(random.Random(seed).randrange))
        assert "move:b1" in Moment(state).actions


def test_a_bot_walks_over_to_give_its_partner_the_last_pair():
    game = together(blue="f3").give("red", pairs=TWO_PAIRS).give("blue", pairs=TWO_PAIRS)
    for _step in range(2):
        game = game.do(GAME.bot(game.seen_by("red"), Memory(), "normal", Chance(lambda _n: 0)))
    assert GAME.winners_of(game.state) == ("red", "blue")


@pytest.mark.thorough
@pytest.mark.parametrize(("strength", "target"), [("easy", 90), ("normal", 65), ("hard", 40)])
def test_normal_bots_win_about_as_often_as_the_strength_says(strength, target):
    """Over all the tables at once: docs/rules.md has each by itself, from far more games."""
    won = [figures(50, players, together=strength).won for players in PLAYERS]
    assert sum(won) / len(won) == pytest.approx(target, abs=8)


@pytest.mark.thorough
def test_bots_that_remember_win_clearly_more_often():
    easy, hard = (figures(200, 2, together="normal", level=level).won for level in ("easy", "hard"))
    assert hard > easy + 20
