"""The first half of a turn."""

from collections import Counter

import pytest

from app.games.ponozkozrouti import GAME
from harness.hunt import TWO_PAIRS, hunt
from harness.luck import scripted

VIOLET_WALLED_IN = {"red": "b1", "blue": "a2"}


def test_the_die_has_a_face_for_each_monster_and_two_for_a_free_choice():
    before = hunt().to_roll().state
    faces = Counter(GAME.apply(before, "roll", scripted(side))[0].die for side in range(6))
    assert faces == {"violet": 1, "orange": 1, "pink": 1, "teal": 1, "any": 2}


def test_violet_sets_out_from_its_lair():
    game = hunt(players=4).to_roll().roll("violet")
    assert game.offers("move") == ["b1", "c1", "d1", "a2", "b2", "c2", "a3", "b3", "a4"]
    assert len(game.actions) == 9


def test_a_monster_goes_round_elves_and_other_monsters():
    game = hunt(red="b1", orange="a3").to_roll().roll("violet")
    assert game.offers("move") == ["a2", "b2", "c2", "b3"]
    assert game.creep("b3", wakes=False).events[0].path == ("a2", "b2", "b3")


def test_a_monster_may_cross_or_stop_on_any_empty_lair():
    game = hunt(violet="e1", orange="f4", red="e2", blue="d1").to_roll().roll("violet")
    assert game.offers("move") == ["f1", "f2", "f3"]


def test_a_monster_that_cannot_move_leaves_the_turn_to_the_elf():
    game = hunt(**VIOLET_WALLED_IN).to_roll().roll("violet")
    assert (game.turn, game.step) == ("red", "move-elf")


def test_a_free_choice_is_among_the_monsters_that_can_move():
    game = hunt(**VIOLET_WALLED_IN).to_roll().roll("any")
    assert game.actions == ("monster:orange", "monster:pink", "monster:teal")
    assert game.do("monster:pink").creep("f4", wakes=False).state.monsters["pink"] == "f4"


def test_a_free_choice_with_every_monster_walled_in_leaves_the_turn_to_the_elf():
    huddle = {"orange": "b1", "pink": "a2", "teal": "b2"}
    game = hunt(players=4, red="c1", blue="c2", green="a3", yellow="b3", **huddle)
    assert game.to_roll().roll("any").step == "move-elf"


def test_a_monster_with_its_eye_shut_does_nothing():
    game = hunt().to_roll().roll("violet").creep("b2", wakes=False)
    assert (game.turn, game.step, game.offers("peek")) == ("red", "move-elf", [])


def test_an_awake_monster_may_move_again_and_again_until_it_sleeps():
    game = hunt().to_roll().roll("violet").creep("d1", wakes=True)
    assert "d1" not in game.offers("move")
    game = game.creep("a1", wakes=True).creep("a4", wakes=False)
    assert (game.state.monsters["violet"], game.step) == ("a4", "move-elf")


def test_an_awake_monster_may_do_nothing():
    game = hunt().awake().do("pass")
    assert (game.turn, game.step) == ("red", "move-elf")


def test_a_monster_peeks_next_to_itself_even_under_a_figure_but_not_at_a_lair():
    assert hunt(violet="b1", blue="b2").awake().offers("peek") == ["c1", "b2"]


def test_a_face_up_tile_is_not_there_to_peek_at():
    game = hunt(red="b1").lay(b1="red:trunk").do("move:b1").draw("search", "dots", "stars")
    assert game.awake(seat="blue").offers("peek") == ["a2"]


def test_only_the_peeker_sees_the_tile_and_only_until_done():
    game = hunt().lay(b1="green:trunk").awake().do("peek:b1")
    assert game.actions == ("done",)
    assert game.seen_by("red").peeked == {"b1": "green:trunk"}
    for other in ("blue", None):
        assert (game.seen_by(other).looked_at, game.seen_by(other).peeked) == (("b1",), {})
    after = game.do("done")
    assert (after.step, after.seen_by("red").peeked) == ("move-elf", {})
    assert after.seen_by("red").faint == {}


def test_a_stolen_sock_goes_to_the_thiefs_own_lair_wherever_it_stands():
    game = hunt(pink="b1", blue="b2").give("blue", odd=("dots", "stars")).awake("pink")
    assert game.offers("steal") == ["blue:dots", "blue:stars"]
    game = game.do("steal:blue:stars")
    assert game.elf("blue").odd == ("dots",)
    assert game.state.lairs == {"violet": (), "orange": (), "pink": ("stars",), "teal": ()}
    assert game.step == "move-elf"


@pytest.mark.parametrize(
    "game",
    [
        pytest.param(hunt(red="b1"), id="its own player"),
        pytest.param(hunt(blue="b2"), id="across a corner"),
        pytest.param(hunt(blue="b1").give("blue", odd=(), pairs=TWO_PAIRS), id="worn pairs"),
    ],
)
def test_what_a_monster_cannot_steal(game):
    assert game.awake().offers("steal") == []
