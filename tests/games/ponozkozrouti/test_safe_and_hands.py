"""An elf that cannot be robbed, and a child who lifts the monster and draws the socks."""

import random
from itertools import pairwise

import pytest
from msgspec.structs import replace

from app.games.chance import Chance
from app.games.ponozkozrouti import GAME
from app.games.ponozkozrouti.events import Again, Ate, Crept, Drew, Slept, Stole, Woke
from app.games.ponozkozrouti.state import Draw, Lift
from app.games.protocol import Options
from app.rooms import bots, play
from app.rooms.changes import Tap
from app.rooms.people import NOBODY
from harness.hunt import TWO_PAIRS, Moment, hunt, together
from harness.luck import scripted
from tests.support.evening import at_home
from tests.support.random_play import played_games

RED = ("red",)


def games():
    return [played for players in (2, 3) for played in played_games(GAME.id, players)]


def at_the_bag(*rules):
    return hunt(*rules).helped(hands=RED).lay(b2="red:trunk").do("move:b2", "search")


def at_the_monster():
    return hunt().helped(hands=RED).to_roll().roll("violet").do("move:b1")


def test_a_monster_robs_everybody_but_the_safe_elf():
    game = hunt(players=3, violet="b2", blue="b1", green="a2").helped(safe=("blue",))
    assert game.awake().offers("steal") == ["green:stripes"]


def test_a_safe_elfs_own_monster_steals():
    assert hunt(blue="b1").helped(safe=RED).awake().offers("steal") == ["blue:stripes"]


@pytest.mark.parametrize(("monster", "king"), [("violet", ""), ("king", "c1")])
def test_together_a_monster_beside_a_safe_elf_eats_from_the_bag(monster, king):
    game = together(red="b1", king=king).helped(safe=RED, hands=RED).at(Lift(monster))
    state, events = GAME.apply(game.state, "lift", Chance(lambda bound: bound - 1))
    assert [(type(event), event.victim) for event in events[1:]] == [(Ate, None)]
    assert state.elves["red"].odd == ("stripes",)


def test_together_the_monsters_go_for_whoever_is_not_safe():
    game = together(red="c1", blue="a4").to_roll()
    assert game.seen_by(None).plans["violet"] == ("b1",)
    assert game.helped(safe=RED).seen_by(None).plans["violet"] == ("a2", "a3")


@pytest.mark.thorough
def test_in_random_play_no_safe_elf_ever_loses_a_sock_and_the_others_do():
    robbed = {
        event.victim in move.state.safe
        for played in games()
        for move in played.moves
        for event in move.events
        if isinstance(event, Stole | Ate) and event.victim and move.state.safe
    }
    assert robbed == {False}


def test_an_elf_with_no_tokens_and_nobody_to_rob_draws_a_sock_so_that_the_game_can_end():
    def spent(players):
        return hunt(players=players).helped(safe=("blue",)).give("red", tokens=()).do("move:b2")

    assert spent(2).draw("pass", "dots").elf("red").odd == ("stripes", "dots")
    assert spent(3).do("pass").elf("red").odd == ("stripes",)


@pytest.mark.parametrize(("blue", "whiffs"), [("on", True), ("off", False)])
def test_where_everybody_is_safe_the_smelly_sock_still_has_a_use(blue, whiffs):
    seats = {"red": {"memory": "off", "safe": "on"}, "blue": {"memory": "off", "safe": blue}}
    chosen = Options({"smelly": "on", "together": "off"}, seats)
    assert GAME.start(("red", "blue"), chosen, Chance(lambda _bound: 0)).whiffs == whiffs


def test_the_eye_is_decided_only_when_the_monster_is_lifted():
    game = at_the_monster()
    assert (game.actions, [type(event) for event in game.events]) == (("lift",), [Crept])
    assert game.lift(wakes=True).events == (Woke("red", "violet"),)
    assert game.lift(wakes=False).events == (Slept("red", "violet"),)


def test_each_sock_is_decided_only_when_it_is_pulled_and_pairs_wait_for_the_last():
    first = at_the_bag().draw("draw", "stripes")
    assert (first.events, first.actions) == ((Drew("red", ("stripes",)),), ("draw",))
    second = first.draw("draw", "dots")
    assert second.elf("red").pairs == (("stripes", "stripes"),)
    assert (second.elf("red").odd, second.turn) == (("dots",), "blue")


def test_a_boomerang_that_comes_first_still_lets_the_elf_go_again():
    game = at_the_bag("boomerang").draw("draw", "boomerang").draw("draw", "dots")
    assert (game.events[-1], game.turn) == (Again("red"), "red")


def test_the_gentle_sock_is_drawn_by_hand_too_and_can_win():
    game = hunt("gentle").helped(hands=RED).give("red", tokens=(), pairs=TWO_PAIRS)
    assert game.do("move:b2", "pass").draw("draw", "stripes").result.order == RED


def test_in_random_play_no_eye_or_sock_comes_before_the_childs_tap():
    tapped = set()
    for played in games():
        for before, move in pairwise(played.moves):
            if before.state.turn not in before.state.hands:
                assert move.action not in ("lift", "draw")
                continue
            eyes = [e for e in move.events if isinstance(e, Woke | Slept) and e.monster != "king"]
            socks = [sock for e in move.events if isinstance(e, Drew) for sock in e.socks]
            # A cookie decides the eye, with no luck.
            assert not eyes or move.action in ("lift", "cookie"), move
            assert len(socks) == (move.action == "draw"), move
            tapped.add(move.action)
    assert {"lift", "draw"} <= tapped


@pytest.mark.thorough
def test_hands_change_no_odds():
    """Each game is played again without hands. The same luck is asked for, and ends the same."""
    by_hand = [played for played in games() if played.moves[0].state.hands]
    assert by_hand
    for played in by_hand:
        luck = [draw for move in played.moves for draw in move.draws]
        moves = [move.action for move in played.moves[1:]]
        first, last = played.moves[0].state, played.moves[-1].state
        without = [action for action in moves if action not in ("lift", "draw")]
        end, asked = replayed(replace(first, hands=()), without, luck)
        assert asked == replayed(first, moves, luck)[1]
        # A searched tile shows until the next tap, which may be a `draw`.
        assert replace(end, shown=None) == replace(last, hands=(), shown=None)


def replayed(state, actions, luck):
    """The last position, and how many outcomes each draw of chance had."""
    draws, bounds = iter(luck), []
    chance = Chance(lambda bound: bounds.append(bound) or next(draws))
    for action in actions:
        state, _events = GAME.apply(state, action, chance)
    return state, bounds


@pytest.mark.parametrize("waiting", [at_the_monster(), at_the_bag().draw("draw", "dots")])
def test_a_gesture_that_waits_is_made_as_soon_as_hands_are_switched_off(waiting):
    assert GAME.adjust(waiting.state, "blue", {}, scripted())[0] == waiting.state
    state, _events = GAME.adjust(waiting.state, "red", {}, scripted(0))
    assert not isinstance(state.phase, Lift | Draw)
    assert state.elves["red"].drawn == ()


def test_an_elf_can_be_made_safe_while_a_monster_is_awake_beside_it():
    game = hunt(blue="b1").awake()
    state, _events = GAME.adjust(game.state, "blue", {"safe": "on"}, scripted())
    assert Moment(state).offers("steal") == []


@pytest.mark.parametrize("waiting", [at_the_monster(), at_the_bag().draw("draw", "dots")])
@pytest.mark.parametrize("stand_in", ["cover", "borrow"])
def test_a_child_who_goes_away_in_a_gesture_holds_nobody_up(waiting, stand_in):
    [gesture] = waiting.actions
    evening = at_home("Pepa").play(waiting.state).leave("Máma").do("Pepa", f"{stand_in}:red")
    if stand_in == "borrow":
        room = evening.do("Pepa", gesture).room
    else:
        assert bots.to_move(evening.room)
        luck = Chance(random.Random(0).randrange)
        tap = Tap(NOBODY, frozenset(), luck, luck, 0)
        room = play.bot_move(evening.room, tap, evening.room.version).room
    assert gesture not in room.turn.actions
