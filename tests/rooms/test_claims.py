"""That is me."""

import json

import pytest
from msgspec.structs import replace

from app import kinds
from app.games.raz_dva.dice import Sum
from app.games.raz_dva.state import AnswerSum
from app.houses import file as house_file
from app.rooms import arrivals, codes
from app.rooms.changes import Answered, Change, Move
from app.rooms.refusals import Reason, RefusalError
from harness.house import LAST_TAP, about_to_win, house_after
from harness.hunt import hunt
from harness.race import race
from tests.support.evening import Evening, at_home
from tests.support.keepsakes import choice

PEEK = {"b1": "green:trunk"}


def peeking(evening: Evening) -> Evening:
    return evening.play(hunt().lay(**PEEK).awake().state).do("Máma", "peek:b1")


@pytest.fixture(params=["house", "single room"])
def evening(request) -> Evening:
    """Máma, the host, is in mid-peek."""
    if request.param == "house":
        return peeking(at_home("Pepa"))
    return peeking(Evening(arrivals.open_room("ponozkozrouti", "Máma", "Máma"), "Pepa"))


def allow(evening: Evening, approver: str) -> Evening:
    return evening.do(approver, f"allow:{evening.room.knocks[-1].id}")


def test_somebody_who_is_away_moves_at_once_with_the_seat_and_the_peek_but_no_hosting(evening):
    evening.leave("Máma").do("new", "claim:1")
    new, old = evening.seen_by("new"), evening.seen_by("Máma")
    assert (new.held, new.hosts, new.play.view.peeked) == (("red",), False, PEEK)
    assert (old.held, old.hosts, old.play.view.peeked) == ((), True, {})


def test_nothing_is_undone_when_the_old_device_comes_back(evening):
    evening.leave("Pepa").do("tablet", "claim:2").come("Pepa")
    assert (evening.seen_by("tablet").held, evening.seen_by("Pepa").held) == (("blue",), ())
    assert evening.screen("Pepa").has("[data-note=moved]")


def test_the_last_tap_wins(evening):
    evening.leave("Pepa").do("tablet", "claim:2").leave("tablet").do("Pepa", "claim:2")
    assert evening.come("tablet").player("Pepa").device == "Pepa"


def test_a_child_stays_on_her_new_tablet_when_the_phone_that_she_shared_opens_the_house():
    evening = at_home().join("Máma", "Žofie").leave("Máma").do("tablet", "claim:2").come("Máma")
    assert [player.device for player in evening.room.players] == ["Máma", "tablet"]
    assert not evening.screen("tablet").has("#who-else")


@pytest.mark.parametrize("approver", ["Máma", "Pepa"])
def test_somebody_at_the_table_moves_only_with_a_yes_of_their_own_or_a_hosts(approver):
    evening = at_home("Pepa", "Žofie").do("new", "claim:2", "claim:2")
    assert evening.seen_by("new").held == ()
    (call,) = evening.seen_by(approver).calls
    for device in ("new", "onlooker", "Žofie"):
        assert evening.refusal(device, f"allow:{call.id}") is Reason.NOT_YOURS
    assert evening.seen_by("Žofie").calls == []
    new = allow(evening, approver).seen_by("new")
    assert (new.held, new.calls) == (("blue",), [])


def test_the_question_shows_whose_phone_is_asking():
    evening = at_home("Pepa", "Žofie").do("Žofie", "claim:2")
    card = evening.screen("Pepa")
    assert card.values(".moving use", "href") == ["#player-blue", "#i-pass", "#player-green"]
    assert "Playing on it now: Žofie" in card.text(".call")


def test_a_hosts_device_needs_no_yes():
    evening = at_home("Pepa").play(hunt().state).do("Máma", "claim:2")
    assert (evening.seen_by("Máma").held, evening.room.knocks) == (("red", "blue"), ())
    assert evening.screen("Pepa").has("[data-note=moved]")


def test_a_no_is_final_and_is_shown_until_the_next_tap(evening):
    (call,) = evening.do("new", "claim:2").seen_by("Máma").calls
    evening.do("Máma", f"deny:{call.id}")
    assert evening.refusal("Pepa", f"allow:{call.id}") is Reason.NOT_NOW
    assert evening.leave("Máma", "Pepa").player("Pepa").device == "Pepa"
    assert "says no" in evening.screen("new").text("#calls")
    assert not evening.do("new", "noted").screen("new").has("[data-note]")


def test_a_waiting_device_gets_the_person_once_they_have_left_the_table(evening):
    assert evening.do("new", "claim:2").come().player("Pepa").device == "Pepa"
    assert evening.leave("Pepa").player("Pepa").device == "new"


def test_a_forgotten_request_does_not_take_the_seat_on_another_evening(evening):
    evening.do("new", "claim:2").leave("new", "Máma", "Pepa")
    evening.take(Change(codes.renew(evening.room, evening.tap("new").unlogged_chance)))
    assert evening.leave().player("Pepa").device == "Pepa"


@pytest.mark.parametrize("waits", [False, True])
def test_a_rival_only_borrows_the_seat_and_gets_no_peek(evening, waits):
    if waits:
        evening.do("Pepa", "claim:1").leave("Máma")
    else:
        evening.leave("Máma").do("Pepa", "claim:1", "claim:1")
    pepa = evening.seen_by("Pepa")
    assert (set(pepa.held), pepa.hosts) == ({"red", "blue"}, False)
    assert (pepa.play.view.step, pepa.play.view.peeked) == ("move-elf", {})
    assert evening.come("Máma").seen_by("Máma").held == ("red",)
    assert evening.screen("Pepa").has("[data-note=returned]")


def test_a_rival_who_has_a_yes_gets_the_peek(evening):
    assert allow(evening.do("Pepa", "claim:1"), "Máma").seen_by("Pepa").play.view.peeked == PEEK


def test_a_brothers_misses_in_his_sisters_seat_are_in_nobodys_record():
    evening = at_home("Žofie", "Pepa").do("Máma", "game:raz-dva")
    asked = race(players=3, tap=("blue",)).state
    evening.play(replace(asked, turn="blue", phase=AnswerSum(Sum(3, "+", 2)))).leave("Žofie")
    evening.do("Pepa", "claim:2")
    missed = kinds.act(evening.room, evening.tap("Pepa"), "answer:4", evening.room.version)
    assert missed.effect(Move)
    assert (missed.effect(Answered), [p.knows for p in missed.room.players]) == (None, [None] * 3)


def test_after_the_game_a_device_that_only_borrowed_is_offered_the_person():
    evening = at_home("Pepa", "Žofie").play(about_to_win(players=3)).leave("Žofie")
    assert not evening.do("Pepa", "claim:3").screen("Pepa").has("#who-else")
    offered = evening.do("Máma", LAST_TAP).screen("Pepa").values("#who-else button", "value")
    assert offered == ["claim:3", "nobody"]
    assert evening.refusal("Pepa", choice(evening.room, 3)) is Reason.NOT_YOURS
    assert evening.do("Pepa", "claim:3").refusal("Pepa", choice(evening.room, 3)) is None


@pytest.mark.parametrize("lost_in_a_game", [False, True])
def test_father_and_daughter_lose_their_phone_and_have_all_that_is_theirs(lost_in_a_game):
    evening = at_home().join("Máma", "Žofie")
    if lost_in_a_game:
        evening.play(about_to_win())
    evening.leave("Máma").do("new", "claim:1")
    assert evening.screen("new").values("#who-else .face", "value") == ["claim:2"]
    evening.do("new", "claim:2")
    assert not evening.screen("new").has("#who-else")
    if not lost_in_a_game:
        evening.host = "new"
        evening.play(about_to_win())
    assert evening.player("Žofie").stand_in is None
    assert evening.do("new", LAST_TAP).refusal("new", choice(evening.room, 2)) is None


def test_the_offer_of_the_others_can_be_put_away_for_good():
    evening = at_home().join("Máma", "Žofie").leave("Máma").do("new", "claim:2", "nobody")
    assert not evening.screen("new").has("#who-else")


def test_a_child_who_moves_to_the_hosts_phone_opens_her_present():
    evening = at_home("Žofie").play(about_to_win()).leave("Žofie").do("Máma", "claim:2", LAST_TAP)
    assert evening.refusal("Máma", choice(evening.room, 2)) is None


@pytest.mark.parametrize(("taker", "peeked"), [("new", PEEK), ("Pepa", {})])
def test_a_rival_gets_no_peek_from_a_game_that_was_set_aside(taker, peeked):
    evening = peeking(at_home("Pepa")).do("Máma", "shelve").leave("Máma", "Pepa")
    evening.do(taker, "claim:1", f"resume:{evening.room.kind.shelved[0].id}")
    seen = evening.seen_by(taker)
    assert "red" in seen.held
    assert (seen.play.view.peeked, evening.screen(taker).tiles) == (peeked, peeked)


def test_nor_by_way_of_somebody_who_shares_a_phone_and_sits_out():
    evening = at_home("Pepa").join("Máma", "Děda").do("Máma", "remove:green")
    peeking(evening).leave("Máma").do("Pepa", "claim:3", "claim:1")
    assert evening.screen("Pepa").tiles == {}


@pytest.mark.parametrize("typed", ["žofie ", " ŽOFIE", "Z\u030cofie"])
def test_typing_an_elfs_name_in_any_way_is_a_claim(typed):
    evening = at_home("Žofie").leave("Máma", "Žofie").join("new", typed)
    assert [(p.name, p.device) for p in evening.room.players] == [
        ("Máma", "Máma"),
        ("Žofie", "new"),
    ]


def test_nobody_is_a_bot():
    evening = at_home().do("Máma", "bot:easy")
    assert evening.refusal("new", "claim:2") is Reason.NAME_TAKEN
    with pytest.raises(RefusalError, match="NAME_TAKEN"):
        evening.join("new", evening.room.seats["blue"].name)


def imported() -> Evening:
    """Máma is elf 1, and Pepa elf 2. Neither is anybody's yet."""
    return Evening(house_file.read(json.dumps(house_after(1)).encode(), "parent", 0)[0])


def test_the_importer_stays_the_host_whoever_is_tapped_first():
    evening = allow(imported().do("parent", "claim:2").do("tablet", "claim:2"), "parent")
    assert evening.player("Pepa").device == "tablet"
    assert (evening.seen_by("parent").hosts, evening.seen_by("tablet").hosts) == (True, False)
