"""The variant sheet."""

from harness.hunt import TWO_PAIRS, hunt


def test_gentle_monsters_never_steal():
    assert hunt(blue="b1").awake().offers("steal") == ["blue:stripes"]
    assert hunt("gentle", blue="b1").awake().offers("steal") == []


def test_gentle_gives_an_elf_with_no_tokens_a_sock_however_its_turn_ends():
    game = hunt("gentle").give("red", tokens=()).hoard(violet=("stars",)).do("move:b1")
    assert game.draw("pass", "dots").elf("red").odd == ("stripes", "dots")
    assert game.draw("search", "dots").elf("red").odd == ("stripes", "dots")
    assert game.draw("take:stars", "dots").elf("red").odd == ("stripes", "stars", "dots")


def test_gentle_gives_nothing_extra_in_the_turn_that_spends_the_last_token():
    game = hunt("gentle").give("red", tokens=("trunk",)).lay(b2="red:trunk").do("move:b2")
    assert game.draw("search", "dots", "stars").elf("red").odd == ("stripes", "dots", "stars")


def test_the_gentle_sock_can_win_the_game():
    game = hunt("gentle").give("red", tokens=(), pairs=TWO_PAIRS).do("move:b2")
    assert game.draw("pass", "stripes").result.order == ("red",)


def test_without_gentle_an_elf_with_no_tokens_gets_nothing():
    assert hunt().give("red", tokens=()).do("move:b2", "pass").elf("red").odd == ("stripes",)


def test_memory_keeps_what_anybody_searched_for_the_seat_that_has_it():
    game = hunt(memory=("blue",)).lay(b2="green:trunk").do("move:b2", "search").roll("pink")
    assert game.seen_by("blue").faint == {"b2": "green:trunk"}
    assert game.seen_by("red").faint == game.seen_by(None).faint == {}


def test_memory_keeps_ones_own_peek_and_nobody_elses():
    game = hunt(memory=("red", "blue")).lay(b1="green:trunk").awake().do("peek:b1", "done")
    assert game.seen_by("red").faint == {"b1": "green:trunk"}
    assert game.seen_by("blue").faint == {}


def test_memory_follows_a_tile_through_somebody_elses_swap():
    game = hunt("swap", memory=("red",)).lay(b1="green:trunk").awake().do("peek:b1", "done")
    game = game.awake(seat="blue").do("swap:b1:a2")
    assert game.seen_by("red").faint == {"a2": "green:trunk"}


def test_with_drawers_ones_own_tile_pays_once_and_is_turned_back():
    game = hunt("drawers").lay(b2="red:trunk").do("move:b2").draw("search", "dots", "stars")
    assert (game.seen_by(None).shown, game.seen_by(None).face_up) == ({"b2": "red:trunk"}, {})
    again = game.awake().do("pass", "move:b2", "search")
    assert again.elf("red") == game.elf("red")


def test_a_monster_swaps_any_two_tiles_next_to_it_also_under_figures():
    assert hunt(violet="a2", blue="b2").awake().offers("swap") == []
    assert hunt("swap", violet="a2", blue="b2").awake().offers("swap") == ["b2:a3"]
    assert len(hunt("swap", violet="b2").awake().offers("swap")) == 6


def test_a_swap_moves_the_tiles_and_shows_nobody_their_faces():
    game = hunt("swap").lay(b1="green:trunk", a2="blue:basket").awake().do("swap:b1:a2")
    assert (game.state.tiles["b1"], game.state.tiles["a2"]) == ("blue:basket", "green:trunk")
    assert game.events[0].cells == ("b1", "a2")
    assert game.seen_by("red").peeked == game.seen_by("red").shown == {}
    assert game.step == "move-elf"


def test_a_face_up_tile_cannot_be_swapped():
    game = hunt("swap").lay(b1="red:trunk").do("move:b1").draw("search", "dots", "stars")
    assert game.awake(seat="blue").offers("swap") == []
