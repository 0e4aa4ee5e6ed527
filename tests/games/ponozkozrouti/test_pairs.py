"""Socks become pairs, and three pairs win."""

from app.games.protocol import Result
from harness.hunt import TWO_PAIRS, Moment, hunt


def about_to_find(*rules: str, **things: object) -> Moment:
    return hunt(*rules).lay(b2="red:trunk").give("red", **things).do("move:b2")


def test_three_of_a_kind_are_a_pair_and_an_odd_sock():
    elf = about_to_find(odd=("dots",)).draw("search", "dots", "dots").elf("red")
    assert (elf.pairs, elf.odd) == ((("dots", "dots"),), ("dots",))


def test_the_oldest_sock_is_paired_first_and_goes_on_the_feet():
    game = about_to_find(odd=("dots", "stars")).draw("search", "stars", "dots")
    assert game.elf("red").pairs == (("dots", "dots"), ("stars", "stars"))
    assert [event.place for event in game.events if hasattr(event, "place")] == [0, 1]


def test_two_pairs_may_be_of_one_kind():
    game = about_to_find(odd=(), pairs=(("dots", "dots"),)).draw("search", "dots", "dots")
    assert game.elf("red").pairs == (("dots", "dots"),) * 2
    assert game.result is None


def test_the_third_pair_wins_at_once_and_a_fourth_stays_beside_the_winner():
    game = about_to_find(odd=("dots", "stars"), pairs=TWO_PAIRS).draw("search", "dots", "stars")
    assert game.elf("red").pairs == (*TWO_PAIRS, ("dots", "dots"))
    assert game.elf("red").odd == ("stars", "stars")
    assert (game.result, game.actions) == (Result(("red",), turns=1), ())


def test_an_elf_with_no_tokens_can_still_win_from_a_lair():
    game = hunt().give("red", tokens=(), pairs=TWO_PAIRS).hoard(violet=("stripes",))
    assert game.do("move:b1", "take:stripes").result.order == ("red",)


def test_ordinary_pairs_are_made_before_a_rainbow_is_used():
    game = about_to_find("rainbow", odd=("dots", "stars")).draw("search", "rainbow", "dots")
    assert game.elf("red").pairs == (("dots", "dots"), ("rainbow", "stars"))


def test_a_rainbow_pairs_with_the_sock_held_longest():
    game = about_to_find("rainbow", odd=("stars", "dots")).draw("search", "hearts", "rainbow")
    assert game.elf("red").pairs == (("rainbow", "stars"),)
    assert game.elf("red").odd == ("dots", "hearts")


def test_two_rainbows_pair_with_each_other_only_for_want_of_anything_else():
    alone = about_to_find("rainbow", odd=()).draw("search", "rainbow", "rainbow").elf("red")
    assert alone.pairs == (("rainbow", "rainbow"),)
    elf = about_to_find("rainbow", odd=("dots",)).draw("search", "rainbow", "rainbow").elf("red")
    assert (elf.pairs, elf.odd) == ((("rainbow", "dots"),), ("rainbow",))
