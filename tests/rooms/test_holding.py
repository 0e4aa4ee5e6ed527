"""People own seats, memories and hosting, and devices act for people."""

import pytest

from app.rooms import arrivals, codes
from app.rooms.refusals import Reason
from app.rooms.room import Change
from tests.support.evening import Evening, at_home
from tests.support.house import LAST_TAP, about_to_win
from tests.support.hunt import hunt
from tests.support.race import race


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


@pytest.mark.parametrize("takes_over", ["borrow:blue", "claim:2"])
def test_what_a_person_saw_stays_with_that_person(peeked, takes_over):
    assert tiles(peeked, "Pepa") == {"b1"}
    assert tiles(peeked.leave("Pepa").do("Máma", takes_over), "Máma") == set()
    assert tiles(peeked.do("Máma", "peek:a2", "done"), "Máma") == {"a2"}
    assert tiles(peeked.come("Pepa"), "Pepa") == {"b1"}
    assert tiles(peeked.leave("Pepa").do("Máma", takes_over), "Máma") == set()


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
    allow(evening.leave("Pepa").do("Žofie", "borrow:blue"), "Máma")
    assert not evening.screen("Máma").has("#calls .absent")
    assert evening.leave("Žofie").screen("Máma").has('#calls .absent [value="cover:blue"]')


@pytest.mark.parametrize("taker", ["Pepa", "new"])
def test_a_claim_that_nobody_approved_is_undone_when_the_owner_returns(family, taker):
    evening = family("Pepa").play(hunt().state).leave("Máma", "Pepa").do(taker, "claim:1")
    assert "red" in evening.seen_by(taker).held
    seen = evening.come("Máma").seen_by("Máma")
    assert (seen.held, seen.hosts, evening.seen_by(taker).hosts) == (("red",), True, False)
    assert evening.screen(taker).has("[data-note=returned]")


def test_a_claim_that_was_approved_stands(family):
    evening = allow(family("Pepa").leave("Máma").do("new", "claim:1"), "Pepa").come("Máma")
    assert (evening.seen_by("Máma").held, evening.room.host) == ((), "new")
    assert evening.screen("Máma").has("[data-note=moved]")


def test_a_relink_keeps_a_lost_phone_from_taking_anybody_back():
    evening = at_home("Pepa").leave("Máma", "Pepa").do("new", "claim:1").relink().come("Máma")
    assert (evening.player("Máma").device, evening.room.host) == ("new", "new")


@pytest.mark.parametrize("asks", ["claim:2", "borrow:blue"])
def test_a_no_is_shown_until_the_next_tap(family, asks):
    evening = family("Pepa").play(hunt().state).leave("Pepa").do("Děda", asks)
    evening.do("Máma", f"deny:{evening.room.knocks[0].id}")
    assert "says no" in evening.screen("Děda").text("#calls")
    assert not evening.screen("Máma").has("[data-note]")
    assert not evening.do("Děda", "noted").screen("Děda").has("[data-note]")


@pytest.mark.parametrize("phone", ["Máma", "new"])
@pytest.mark.parametrize("child_stays", [True, False])
def test_hosting_goes_back_with_an_elf_that_a_child_tapped_by_mistake(phone, child_stays):
    evening = at_home("Pepa").leave("Máma", "Pepa").do("tablet", "claim:1", "claim:2")
    evening.leave(*[] if child_stays else ["tablet"]).do(phone, "claim:1")
    if evening.room.knocks:
        allow(evening, "tablet")
    assert evening.refusal("tablet", "delete") is Reason.HOST_ONLY
    assert evening.refusal(phone, "delete") is None


def test_hosting_leaves_a_lost_phone_with_the_parent_and_not_with_the_child():
    evening = at_home().join("Máma", "Pepa").leave("Máma").do("new", "claim:1")
    assert evening.room.host == "new"
    assert allow(evening.do("tablet", "claim:2"), "new").room.host == "new"


def test_a_host_who_does_not_play_finds_hosting_again_on_a_new_phone(family):
    evening = family("Pepa", "Žofie").do("Máma", "remove:red", "start").leave("Máma")
    assert evening.screen("new").has('[value="claim:1"]')
    assert allow(evening.do("new", "claim:1"), "Pepa").refusal("new", "abandon") is None


def test_the_host_hands_hosting_on_and_it_follows_the_new_host(family):
    evening = family("Pepa").do("Máma", "bot:easy")
    assert evening.screen("Máma").values('[value^="host:"]', "value") == ["host:2"]
    assert evening.refusal("Pepa", "host:2") is Reason.HOST_ONLY
    assert {evening.refusal("Máma", f"host:{other}") for other in (3, 9, "x")} == {Reason.ILLEGAL}
    assert evening.do("Máma", "host:2").screen("Pepa").has("[data-note=hosts]")
    assert evening.refusal("Máma", "host:1") is Reason.HOST_ONLY
    assert evening.leave("Máma", "Pepa").do("new", "claim:2").room.host == "new"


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
    assert evening.room.host == "Máma"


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
