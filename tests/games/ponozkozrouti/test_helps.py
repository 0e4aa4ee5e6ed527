"""A monster that moves by itself, and helps that change in play."""

import random

import pytest
from msgspec.structs import replace

from app.games.chance import Chance
from app.games.ponozkozrouti import GAME
from app.games.ponozkozrouti.events import Crept, Done, Peeked
from app.games.ponozkozrouti.rules import VARIANTS
from app.games.protocol import Options
from app.rooms import options
from app.rooms.people import Player
from harness.hunt import Moment, hunt

AUTO = {"memory": "off", "monsters": "auto"}


def luck(seed=0):
    return Chance(random.Random(seed).randrange)


def adjusted(game, seat="red", **chosen):
    state, events = GAME.adjust(game.state, seat, chosen, luck())
    return Moment(state, tuple(events))


def rolled(game, seed):
    state, events = GAME.apply(game.to_roll().state, "roll", luck(seed))
    return Moment(state, tuple(events))


def a_peek_by_itself():
    rolls = (rolled(adjusted(hunt(), **AUTO), seed) for seed in range(30))
    return next(game for game in rolls if game.step == "peeking")


@pytest.mark.parametrize(
    ("who", "value"), [({"age": 5}, "auto"), ({"age": 6}, "tap"), ({"marked_little": True}, "tap")]
)
def test_only_an_age_of_five_or_under_lets_the_monster_go_by_itself(who, value):
    [monsters] = [option for option in VARIANTS if option.name == "monsters"]
    assert options.of_seat(Player(0, "red", **who), monsters) == value


def test_a_seat_whose_options_do_not_say_moves_its_own_monster():
    chosen = Options({}, {"red": {"memory": "off"}, "blue": AUTO})
    assert GAME.start(("red", "blue"), chosen, luck()).auto == ("blue",)


def test_after_the_roll_a_child_has_only_to_run_and_search():
    for seed in range(30):
        game = rolled(adjusted(hunt("swap"), **AUTO), seed)
        assert any(isinstance(event, Crept) for event in game.events)
        assert game.do("move:c3").actions == ("search", "pass", "back")


def test_the_child_alone_sees_the_peek_until_the_elf_runs():
    game = a_peek_by_itself()
    [cell] = [event.cell for event in game.events if isinstance(event, Peeked)]
    assert game.seen_by("red").peeked == {cell: game.state.tiles[cell]}
    assert game.seen_by("blue").peeked == game.seen_by(None).peeked == {}
    ran = game.do("move:c3")
    assert ran.events[0] == Done("red", (cell,))
    assert ran.seen_by("red").peeked == ran.do("back").seen_by("red").peeked == {}


def test_such_a_peek_can_be_ended_for_a_seat_that_changes_hands():
    game = a_peek_by_itself()
    [away] = GAME.looks_away & set(game.actions)
    assert (game.do(away).step, game.do(away).seen_by("red").peeked) == ("move-elf", {})


def test_the_monster_peeks_at_nothing_remembered_and_gives_no_remembered_face_away():
    game = adjusted(hunt(), memory="on", monsters="auto")
    known = ("b1", "b2", "c1", "e1", "e2", "a5", "b5", "e5", "e6")
    game = Moment(replace(game.state, seen={"red": known}))
    for seed in range(40):
        events = rolled(game, seed).events
        assert not any(isinstance(event, Peeked) and event.cell in known for event in events)
        assert rolled(Moment(GAME.redraw(game.state, None, luck(seed))), seed).events == events


def test_a_monster_that_waits_for_a_tap_goes_as_soon_as_the_help_is_on():
    waiting = hunt().to_roll().roll("violet")
    assert adjusted(waiting, "blue", **AUTO).step == "move-monster"
    assert isinstance(adjusted(waiting, **AUTO).events[0], Crept)


def test_the_help_can_be_taken_away_again():
    game = adjusted(adjusted(hunt(), **AUTO), monsters="tap")
    assert game.to_roll().roll("violet").step == "move-monster"


def test_a_memory_switched_on_in_a_peek_keeps_that_tile_and_only_for_the_peeker():
    peek = hunt().lay(b1="green:trunk").awake().do("peek:b1")
    game = adjusted(adjusted(peek, memory="on"), "blue", memory="on").do("done")
    assert (game.seen_by("red").faint, game.seen_by("blue").faint) == ({"b1": "green:trunk"}, {})
    assert adjusted(game, memory="on").state == game.state
    assert adjusted(game, memory="off").seen_by("red").faint == {}


def test_a_seat_that_leaves_takes_its_help_along():
    assert adjusted(hunt(players=3), "blue", **AUTO).leave("blue").state.auto == ()
