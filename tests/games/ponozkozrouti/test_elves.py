"""The second half of a turn."""

from app.games.ponozkozrouti.floor import CELLS
from harness.hunt import hunt


def test_red_sets_out_from_the_middle():
    out_of_reach = {"a1", "f1", "f6", "a6", "d3", "d4", "c4", "e5", "e6", "f5"}
    game = hunt(players=4)
    assert len(game.actions) == 26
    assert set(game.offers("move")) == set(CELLS) - out_of_reach


def test_a_boxed_in_elf_may_cross_figures():
    game = hunt(red="b1", violet="c1", orange="a2", pink="b2", blue="c2")
    assert " ".join(game.offers("move")) == "b1 d1 e1 d2 e2 a3 b3 c3 d3 e3 a4 b4 c4 d4 e4"


def test_an_elf_with_one_free_neighbour_may_not_cross_even_if_it_leads_nowhere():
    wall = {"violet": "c1", "orange": "c2", "pink": "b2", "teal": "a3", "blue": "b3"}
    assert hunt(red="b1", **wall).offers("move") == ["b1", "a2"]


def test_an_elf_slips_diagonally_between_two_figures():
    game = hunt(red="b1", violet="c1", orange="a2", pink="b2")
    assert game.do("move:c2").events[0].path == ("c2",)


def test_an_elf_does_not_enter_even_an_empty_lair():
    assert "a1" not in hunt(red="b1", violet="f3").offers("move")


def test_a_move_can_be_taken_back_and_the_next_counts_from_where_the_elf_began():
    game = hunt()
    assert game.do("move:a2").actions == ("search", "pass", "back")
    assert game.do("move:a2", "back").state == game.state


def test_another_colour_is_shown_to_all_until_the_next_action():
    game = hunt().lay(b2="blue:trunk").do("move:b2", "search")
    assert (game.turn, game.elf("red").odd) == ("blue", ("stripes",))
    assert len(game.elf("blue").tokens) == 4
    for seat in ("red", "blue", None):
        assert game.seen_by(seat).shown == {"b2": "blue:trunk"}
        later = game.roll("pink").seen_by(seat)
        assert later.shown == later.face_up == later.faint == {}


def test_ones_own_colour_stays_up_and_its_token_buys_two_socks():
    before = hunt().lay(b2="red:trunk").do("move:b2")
    game = before.draw("search", "dots", "stars")
    assert game.elf("red").odd == ("stripes", "dots", "stars")
    assert game.elf("red").tokens == ("dresser", "wardrobe", "basket")
    assert game.seen_by(None).bag == before.seen_by(None).bag - 2
    assert game.roll("pink").seen_by(None).face_up == {"b2": "red:trunk"}


def test_the_second_trunk_stays_up_but_has_no_socks():
    game = hunt().lay(b2="red:trunk").give("red", tokens=("basket",)).do("move:b2", "search")
    assert (game.elf("red").odd, game.elf("red").tokens) == (("stripes",), ("basket",))
    assert game.seen_by(None).face_up == {"b2": "red:trunk"}


def test_with_nothing_to_do_after_the_move_the_turn_ends_by_itself():
    game = hunt().lay(b2="red:trunk").do("move:b2").draw("search", "dots", "stars")
    assert game.awake().do("pass", "move:b2").turn == "blue"


def test_a_lair_is_reached_from_its_sides_and_not_across_its_corner():
    game = hunt().hoard(violet=("dots",))
    assert game.do("move:b2").offers("take") == []
    assert game.do("move:b1").offers("take") == game.do("move:a2").offers("take") == ["dots"]


def test_an_elf_takes_one_sock_of_its_choice_from_under_the_monster_and_the_turn_ends():
    game = hunt().hoard(violet=("dots", "stars", "dots")).do("move:b1")
    assert game.offers("take") == ["dots", "stars"]
    game = game.do("take:dots")
    assert game.elf("red").odd == ("stripes", "dots")
    assert sorted(game.state.lairs["violet"]) == ["dots", "stars"]
    assert game.turn == "blue"
