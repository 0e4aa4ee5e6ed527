"""Somebody is away, has left, or has been taken out, and the table goes on."""

import pytest

from app.rooms import arrivals, codes
from app.rooms.changes import Change
from app.rooms.refusals import Reason
from harness.house import LAST_TAP, about_to_win
from harness.hunt import hunt
from harness.race import race
from tests.support.evening import Evening, at_home


def single(*guests: str, game: str = "ponozkozrouti") -> Evening:
    return Evening(arrivals.open_room(game, "Máma", "Máma"), *guests)


@pytest.fixture(params=[at_home, single], ids=["house", "single room"])
def family(request):
    return request.param


@pytest.fixture
def peeked(family) -> Evening:
    """Pepa, a little one, has peeked under b1, and a monster is awake for him again."""
    moment = hunt(memory=("blue",)).awake(seat="blue").do("peek:b1", "done").awake(seat="blue")
    return family("Pepa").play(moment.state)


def tiles(evening: Evening, device: str) -> set[str]:
    return set(evening.screen(device).tiles)


def allow(evening: Evening, approver: str) -> Evening:
    return evening.do(approver, f"allow:{evening.room.knocks[-1].id}")


def test_what_a_person_saw_stays_with_that_person(peeked):
    assert tiles(peeked, "Pepa") == {"b1"}
    assert tiles(peeked.leave("Pepa").do("Máma", "borrow:blue"), "Máma") == set()
    assert tiles(peeked.do("Máma", "peek:a2", "done"), "Máma") == {"a2"}
    assert tiles(peeked.come("Pepa"), "Pepa") == {"b1"}
    assert tiles(peeked.leave("Pepa").do("Máma", "borrow:blue"), "Máma") == set()


def test_a_covering_bots_peeks_are_not_the_owners(peeked):
    peeked.leave("Pepa").do("Máma", "cover:blue").bot_moves()
    assert peeked.room.match.state.looked_at
    assert tiles(peeked.come("Pepa"), "Pepa") == {"b1"}


def test_a_borrower_is_not_shown_a_childs_mistakes():
    missed = race(tap=("red", "blue")).roll(3, "+", 2).answer(4).answer(6)
    evening = single("Pepa", game="raz-dva").play(missed.state).leave("Máma")
    assert evening.do("Pepa", "borrow:red").seen_by("Pepa").play.view.misses == 0
    assert evening.do("Pepa", "answer:7").seen_by("Pepa").play.view.misses == 1
    assert evening.come("Máma").seen_by("Máma").play.view.misses == 2


@pytest.mark.parametrize("returns", ["socket", "tap"])
def test_a_peek_ends_when_the_owner_returns(peeked, returns):
    peeked.leave("Pepa").do("Máma", "borrow:blue", "peek:a2")
    assert tiles(peeked, "Pepa") == {"b1"}
    peeked.come("Pepa") if returns == "socket" else peeked.do("Pepa", "claim:2")
    assert (tiles(peeked, "Pepa"), peeked.seen_by("Pepa").play.view.step) == ({"b1"}, "move-elf")


def test_a_seat_whose_borrower_has_gone_too_gets_the_card_for_an_absent_player(family):
    evening = family("Pepa", "Žofie").play(hunt(players=3).to_roll("blue").state)
    evening.leave("Pepa").do("Žofie", "borrow:blue")
    assert not evening.screen("Máma").has("#calls .absent")
    assert evening.leave("Žofie").screen("Máma").has('#calls .absent [value="cover:blue"]')


def test_after_a_relink_a_device_that_was_not_there_needs_a_yes(family):
    evening = family("Pepa", "Žofie").come("Děda").leave("Žofie").relink()
    let_in = [codes.lets_in(evening.room, d) for d in ("Máma", "Pepa", "Děda", "Žofie", "stranger")]
    assert let_in == [True, True, True, False, False]
    evening.take(Change(codes.ask_in(evening.room, evening.tap("Žofie")))).present.remove("Žofie")
    assert codes.lets_in(allow(evening, "Pepa").room, "Žofie")


@pytest.mark.parametrize(("who", "told"), [("Máma", "removed"), ("Pepa", "left")])
def test_whoever_is_out_is_told_and_is_not_invited_to_be_somebody_else(family, who, told):
    evening = family("Pepa", "Žofie").play(hunt(players=3).state).do(who, "remove:blue")
    assert evening.screen("Pepa").values("#calls *", "data-note") == [told]
    assert not evening.do("Pepa", "noted").screen("Pepa").has("#calls button, .glow[value^=claim]")


def test_a_seat_that_somebody_plays_never_glows_for_a_stranger(family):
    evening = family("Pepa", "Žofie", "Děda")
    for _status in ("lobby", "playing"):
        assert evening.screen("stranger").has("[value^=claim]")
        assert not evening.screen("stranger").has(".glow[value^=claim]")
        evening = evening if evening.room.match else evening.do("Máma", "start")


def test_going_on_without_somebody_says_that_it_is_final_in_a_game_of_two(family):
    evening = family("Pepa").play(hunt().to_roll("blue").state).leave("Pepa")
    assert "no way back" in evening.screen("Máma").text("#go-on-blue")


def test_whoever_leads_frees_an_absent_players_seat_in_the_lobby(family):
    evening = family("Pepa", "Žofie", "Děda").leave("Máma", "Žofie")
    assert {"remove:red", "remove:green"} <= set(evening.screen("Pepa").actions)
    assert evening.refusal("Pepa", "remove:yellow") is Reason.HOST_ONLY
    assert evening.do("Pepa", "remove:red", "remove:green").room.free == ("red", "green")
    assert evening.seen_by("Máma").hosts


def test_a_claim_is_no_way_to_throw_an_absent_sibling_out(family):
    evening = family("Pepa", "Žofie").play(hunt(players=3).state).leave("Máma", "Žofie")
    assert evening.do("Pepa", "claim:3").refusal("Pepa", "remove:green") is Reason.HOST_ONLY


def test_the_host_has_a_way_on_past_a_winner_who_does_not_tap():
    evening = at_home().do("Máma", "colour:red:blue").join("Pepa", "Pepa")
    evening.play(about_to_win()).do("Pepa", LAST_TAP)
    assert evening.screen("Máma").actions == ["rematch"]
    assert evening.screen("Pepa").actions == ["stick", "stick:star", "stick:heart"]


@pytest.mark.parametrize("guests", [["Pepa"], ["Pepa", "Žofie"]])
def test_the_first_one_home_keeps_the_place_after_leaving(guests):
    behind = dict.fromkeys(["blue", "green"][: len(guests)], 38)
    moment = race(finish="all", red=38, **behind).roll(1, "+", 1)
    evening = single(*guests, game="raz-dva").play(moment.state).do("Máma", "remove:red")
    assert evening.seen_by("Máma").held == ()
    while turn := evening.room.turn:
        evening.do(evening.room.seats[turn.seat].device, "roll")
    assert evening.screen("Pepa").text("#finished h1") == "Máma wins!"
    assert "red" in evening.do("Máma", "rematch").room.free


def test_the_second_of_two_who_tap_one_animal_is_told(family):
    evening = family().join("Pepa", "", "green").join("Žofie", "", "green")
    assert not evening.screen("Pepa").has("[data-note]")
    assert evening.screen("Žofie").values("[data-note=taken]", "data-colour") == ["blue"]


@pytest.mark.parametrize("way_out", ["abandon", "shelve"])
def test_while_no_host_is_there_any_player_can_end_a_game_or_set_it_aside(way_out):
    evening = at_home("Pepa").play(hunt().state).come("Děda")
    assert evening.refusal("Pepa", way_out) is Reason.HOST_ONLY
    assert evening.leave("Máma").refusal("Děda", way_out) is Reason.HOST_ONLY
    assert evening.screen("Pepa").has(f'[value="{way_out}"]')
    assert evening.do("Pepa", way_out).room.status == "lobby"
