"""Somebody has gone to have a bath."""

import pytest

from app.rooms import arrivals, bots, play
from app.rooms.refusals import Reason, RefusalError
from harness.hunt import hunt
from harness.race import race
from tests.support.evening import Evening, at_home

PEEK = {"b1": "green:trunk"}


def single(*guests: str, game: str = "ponozkozrouti") -> Evening:
    return Evening(arrivals.open_room(game, "Máma", "Máma"), *guests)


@pytest.fixture(params=[at_home, single], ids=["house", "single room"])
def evening(request) -> Evening:
    """Pepa, blue, is in mid-peek. Máma is the host, and Žofie green."""
    awake = hunt(players=3).lay(**PEEK).awake(seat="blue")
    return request.param("Pepa", "Žofie").play(awake.state).do("Pepa", "peek:b1")


def test_everybody_sees_who_is_away_and_the_seat_waits(evening):
    match = evening.room.match
    evening.leave("Pepa")
    for device in ("Máma", "Žofie", "onlooker", None):
        assert [seat.away for seat in evening.seen_by(device).seats.values()] == [0, 1, 0]
    assert (evening.room.match, bots.to_move(evening.room)) == (match, None)
    assert evening.come("Pepa").seen_by("Pepa").play.view.peeked == PEEK


@pytest.mark.parametrize("action", ["cover:blue", "borrow:blue"])
def test_nobody_takes_over_from_a_player_who_is_there(evening, action):
    assert evening.refusal("Máma", action) is Reason.NOT_AWAY


@pytest.mark.parametrize("action", ["cover:blue", "borrow:blue"])
def test_a_takeover_ends_the_open_peek_and_counts_once(evening, action):
    room = evening.leave("Pepa").do("Máma", action).room
    seen = evening.seen_by("Máma").play.view
    assert (seen.turn, seen.step, seen.peeked) == ("blue", "move-elf", {})
    assert not any(memory.tiles for memory in room.match.memories.values())
    assert evening.do("Máma", action).room == room


def test_a_takeover_ends_the_light_of_the_torch_too():
    evening = at_home("Pepa").play(hunt("torch").do("move:c2", "torch").state)
    assert evening.seen_by("Máma").play.view.peeked
    seen = evening.leave("Máma").do("Pepa", "borrow:red").seen_by("Pepa").play.view
    assert (seen.step, seen.peeked) == ("has-looked", {})


def test_covering_another_seat_leaves_the_peek_open(evening):
    assert evening.leave("Žofie").do("Máma", "cover:green").seen_by("Pepa").play.view.peeked == PEEK


def test_a_bot_plays_the_covered_seat_and_no_other(evening):
    evening.leave("Pepa").do("Máma", "cover:blue")
    assert evening.seen_by("Žofie").seats["blue"].covered
    while bots.to_move(evening.room):
        evening.bot_moves()
    assert evening.room.turn.seat == "green"


@pytest.mark.parametrize("action", ["cover:blue", "borrow:blue"])
def test_the_owner_gets_the_seat_back_by_returning(evening, action):
    version = evening.leave("Pepa").do("Máma", action).room.version
    evening.come("Pepa")
    assert (evening.seen_by("Pepa").held, evening.seen_by("Máma").held) == (("blue",), ("red",))
    with pytest.raises(RefusalError, match="STALE"):
        play.bot_move(evening.room, evening.tap(""), version)


@pytest.mark.parametrize("action", ["cover:blue", "borrow:blue"])
def test_an_owner_with_only_plain_forms_returns_by_tapping(evening, action):
    offered = evening.leave("Pepa").do("Máma", action).seen_by("Pepa").play.actions
    assert evening.do("Pepa", offered[0]).room.held_by("Pepa") == ("blue",)


@pytest.mark.parametrize("action", ["cover:blue", "borrow:blue"])
def test_the_table_can_go_back_to_waiting(evening, action):
    evening.leave("Pepa").do("Máma", action)
    assert evening.refusal("Žofie", "wait:blue") is Reason.HOST_ONLY
    room = evening.do("Máma", "wait:blue").room
    assert (bots.to_move(room), room.held_by("Máma")) == (None, ("red",))


def test_anybody_may_borrow_an_absent_seat_and_can_give_it_back(evening):
    seen = evening.leave("Pepa").do("Děda", "borrow:blue").seen_by("Děda")
    assert (seen.held, seen.play.view.peeked) == (("blue",), {})
    assert evening.refusal("Děda", seen.play.actions[0]) is None
    assert evening.refusal("Děda", "remove:blue") is Reason.HOST_ONLY
    assert evening.do("Děda", "wait:blue").seen_by("Děda").held == ()


def test_a_bot_covers_for_a_borrower_who_has_gone_as_well(evening):
    evening.leave("Pepa", "Máma").do("Žofie", "borrow:blue").leave("Žofie")
    assert bots.to_move(evening.do("Máma", "cover:blue").room).name == "Pepa"


@pytest.mark.parametrize("who", ["Máma", "Pepa"])
def test_the_game_goes_on_without_a_player_who_is_removed_or_leaves(evening, who):
    seen = evening.do(who, "remove:blue").come("Pepa").seen_by("Pepa")
    assert (seen.held, list(seen.seats), seen.play.turn) == ((), ["red", "green"], "green")
    assert (list(seen.play.view.elves), seen.play.view.peeked) == (["red", "green"], {})


def test_in_a_game_of_two_a_bot_takes_the_seat_and_a_second_tap_ends_nothing(evening):
    evening.do("Žofie", "remove:green").do("Máma", "remove:blue")
    assert bots.to_move(evening.room).bot == "normal"
    assert evening.room.match.memories["blue"].tiles == {}
    assert evening.refusal("Máma", "remove:blue") is Reason.TOO_FEW


def test_while_the_host_is_away_players_start_cover_and_call_a_rematch():
    evening = single("Pepa", game="raz-dva")
    assert evening.refusal("Pepa", "start") is Reason.HOST_ONLY
    assert evening.leave("Máma").refusal("onlooker", "start") is Reason.HOST_ONLY
    assert evening.do("Pepa", "start").refusal("onlooker", "cover:red") is Reason.HOST_ONLY
    evening.do("Pepa", "cover:red")
    while turn := evening.room.turn:
        if turn.seat == "red":
            evening.bot_moves()
        else:
            evening.do("Pepa", right(evening))
    assert evening.refusal("onlooker", "rematch") is Reason.HOST_ONLY
    assert evening.do("Pepa", "rematch").room.status == "lobby"
    assert evening.come("Máma").refusal("Pepa", "start") is Reason.HOST_ONLY


def right(evening: Evening) -> str:
    view = evening.seen_by("Pepa").play.view
    return evening.room.rules.bot(view, None, "hard", evening.tap("Pepa").unlogged_chance)


@pytest.mark.parametrize("action", ["remove:red", "remove:green", "delete"])
def test_while_the_host_is_away_nobody_can_throw_anybody_out_or_delete(evening, action):
    evening.leave("Máma", "Žofie").do("Pepa", "borrow:red", "cover:green")
    assert evening.refusal("Pepa", action) in (Reason.HOST_ONLY, Reason.NEEDS_KEY)


def test_claiming_the_hosts_seat_is_no_way_to_throw_the_host_out():
    evening = single("Pepa", "Žofie", game="raz-dva").play(race(red=38, green=1).state)
    evening.leave("Máma", "Žofie").do("Pepa", "claim:1")
    assert evening.refusal("Pepa", "remove:red") is Reason.HOST_ONLY
