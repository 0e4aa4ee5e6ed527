"""Which token pays for a tile of one's own colour."""

import msgspec
import pytest

from app.games.chance import Chance
from app.games.ponozkozrouti import GAME
from app.games.ponozkozrouti.events import Searched
from app.games.ponozkozrouti.memory import Memory
from app.games.ponozkozrouti.state import Hunt
from app.games.protocol import Options
from app.rooms import options
from app.rooms.room import Room
from harness.hunt import Moment, hunt
from harness.luck import scripted

FIRST = Chance(lambda _bound: 0)


def on_a_red_trunk(rule, *left):
    return hunt(tokens=rule).lay(b2="red:trunk").give("red", tokens=left).do("move:b2")


def test_a_new_game_takes_any_token():
    chosen = options.in_force(Room(GAME.id))
    assert GAME.start(("red", "blue"), chosen, FIRST).tokens == "any"


def test_a_stored_game_and_a_logged_start_that_name_no_rule_keep_matching():
    stored = msgspec.to_builtins(hunt(tokens="any").state)
    del stored["tokens"]
    assert msgspec.convert(stored, Hunt).tokens == "matching"
    assert GAME.start(("red", "blue"), Options({}), FIRST).tokens == "matching"


def test_any_token_buys_two_socks():
    game = on_a_red_trunk("any", "wardrobe", "basket").draw("search", "dots", "stars")
    assert game.elf("red").odd == ("stripes", "dots", "stars")
    assert game.elf("red").tokens == ("basket",)


def test_the_token_that_looks_like_the_tile_goes_first():
    game = on_a_red_trunk("any", "dresser", "trunk").draw("search", "dots", "stars")
    assert game.elf("red").tokens == ("dresser",)


def test_no_token_pays_for_another_colour():
    game = hunt(tokens="any").lay(b2="blue:trunk").do("move:b2", "search")
    assert (game.elf("red").odd, len(game.elf("red").tokens)) == (("stripes",), 4)


@pytest.mark.parametrize(
    ("rule", "left"), [("any", ()), ("matching", ()), ("matching", ("basket",))]
)
def test_a_search_that_gives_nothing_says_whether_any_token_is_left(rule, left):
    searched = on_a_red_trunk(rule, *left).do("search").events[0]
    assert searched == Searched("red", "b2", "red:trunk", True, True, None, no_tokens=not left)


def paid_by_a_shut_drawer():
    game = hunt("drawers", "swap", tokens="any", violet="b1").lay(b2="red:trunk").do("move:b2")
    return game.draw("search", "dots", "stars").awake()


def test_a_tile_that_is_turned_back_pays_only_once():
    game = paid_by_a_shut_drawer()
    again = game.do("pass", "move:b2", "search")
    assert again.elf("red") == game.elf("red")
    assert again.events[0].emptied


def test_an_emptied_tile_stays_empty_when_it_is_swapped_and_the_other_still_pays():
    game = paid_by_a_shut_drawer().lay(c1="red:basket").do("swap:c1:b2")
    assert game.do("move:c1", "search").elf("red").tokens == game.elf("red").tokens
    assert len(game.do("move:b2").draw("search", "hearts", "zigzag").elf("red").tokens) == 2


def test_a_bot_leaves_a_tile_that_has_paid():
    game = paid_by_a_shut_drawer().do("pass")
    memory = Memory({"b2": "red:trunk"})
    assert GAME.bot(game.seen_by("red"), memory, "hard", FIRST) != "move:b2"


@pytest.mark.parametrize(("rule", "goes"), [("any", True), ("matching", False)])
def test_a_bot_goes_to_a_second_trunk_only_if_it_pays(rule, goes):
    game: Moment = hunt(tokens=rule).lay(e5="red:trunk").give("red", tokens=("basket",))
    action = GAME.bot(game.seen_by("red"), Memory({"e5": "red:trunk"}), "hard", scripted(0, 0))
    assert (action == "move:e5") == goes
