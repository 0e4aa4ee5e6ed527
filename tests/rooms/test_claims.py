"""That is me."""

import json

import pytest

from app.houses import file as house_file
from app.rooms import arrivals, codes
from app.rooms.refusals import Reason, RefusalError
from app.rooms.room import Change
from tests.support.evening import Evening, at_home
from tests.support.house import house_after
from tests.support.hunt import hunt

PEEK = {"b1": "green:trunk"}


def peeking(evening: Evening) -> Evening:
    return evening.play(hunt().lay(**PEEK).awake().state).do("Máma", "peek:b1")


@pytest.fixture(params=["house", "single room"])
def evening(request) -> Evening:
    """Máma, the host, is in mid-peek."""
    if request.param == "house":
        return peeking(at_home("Pepa"))
    return peeking(Evening(arrivals.open_room("ponozkozrouti", "Máma", "Máma"), "Pepa"))


def test_with_nobody_there_a_new_device_gets_the_seat_the_peek_and_the_hosting(evening):
    evening.leave("Máma", "Pepa").do("new", "claim:1")
    new, old = evening.seen_by("new"), evening.seen_by("Máma")
    assert (new.held, new.hosts, new.play.view.peeked) == (("red",), True, PEEK)
    assert (old.held, old.hosts, old.play.view.peeked) == ((), False, {})


def test_with_somebody_there_it_waits_for_a_seated_persons_yes(evening):
    evening.leave("Máma").do("new", "claim:1", "claim:1")
    assert (evening.seen_by("new").held, evening.seen_by("new").play.view.peeked) == ((), {})
    (call,) = evening.seen_by("Pepa").calls
    assert evening.seen_by("onlooker").calls == []
    for device in ("new", "onlooker"):
        assert evening.refusal(device, f"allow:{call.id}") is Reason.NOT_YOURS
    new = evening.do("Pepa", f"allow:{call.id}").seen_by("new")
    assert (new.held, new.hosts, new.play.view.peeked, new.calls) == (("red",), True, PEEK, [])


def test_a_no_is_final(evening):
    (call,) = evening.do("new", "claim:2").seen_by("Máma").calls
    evening.do("Máma", f"deny:{call.id}")
    assert evening.refusal("Pepa", f"allow:{call.id}") is Reason.NOT_NOW
    assert evening.leave("Máma", "Pepa").player("Pepa").device == "Pepa"


def test_a_waiting_device_gets_the_seat_once_nobody_is_left_to_ask(evening):
    assert evening.do("new", "claim:2").leave("Pepa").player("Pepa").device == "Pepa"
    assert evening.leave("Máma").player("Pepa").device == "new"
    assert evening.room.host == "Máma"


def test_a_forgotten_request_does_not_take_the_seat_on_another_evening(evening):
    evening.do("new", "claim:2").leave("new", "Máma", "Pepa")
    evening.take(Change(codes.renew(evening.room, evening.tap("new").whim)))
    assert evening.leave().player("Pepa").device == "Pepa"


def test_another_player_gets_the_seat_but_neither_the_peek_nor_the_hosting(evening):
    pepa = evening.leave("Máma").do("Pepa", "claim:1").seen_by("Pepa")
    assert (set(pepa.held), pepa.hosts) == ({"red", "blue"}, False)
    assert (pepa.play.view.step, pepa.play.view.peeked) == ("move-elf", {})
    assert evening.leave("Pepa").do("new", "claim:1").room.host == "new"


@pytest.mark.parametrize(("taker", "peeked"), [("new", PEEK), ("Pepa", {})])
def test_the_same_goes_for_a_peek_in_a_game_that_was_set_aside(taker, peeked):
    evening = peeking(at_home("Pepa")).do("Máma", "shelve").leave("Máma", "Pepa")
    evening.do(taker, "claim:1", f"resume:{evening.room.house.shelved[0].id}")
    seen = evening.seen_by(taker)
    assert "red" in seen.held
    assert seen.play.view.peeked == peeked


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
    return Evening(house_file.read(json.dumps(house_after(1)).encode(), "parent")[0])


@pytest.mark.parametrize("first_taps", [("claim:2", "claim:1"), ("claim:1", "claim:2")])
def test_hosting_stays_with_a_parent_who_hands_a_childs_elf_on(first_taps):
    evening = imported().do("parent", *first_taps).do("child", "claim:2")
    evening.do("parent", f"allow:{evening.room.knocks[0].id}")
    assert (evening.player("Pepa").device, evening.room.host) == ("child", "parent")
    assert evening.leave("parent", "child").do("tablet", "claim:2").room.host == "parent"
    assert evening.leave("tablet").do("new", "claim:1").room.host == "new"


def test_a_child_who_takes_their_elf_from_a_sleeping_phone_does_not_become_the_host():
    evening = imported().do("parent", "claim:2", "claim:1").leave("parent").do("child", "claim:2")
    assert (evening.player("Pepa").device, evening.room.host) == ("child", "parent")


def test_hosting_follows_a_whole_family_to_its_new_tablet_even_if_the_child_is_first():
    evening = at_home().join("Máma", "Pepa").leave("Máma").do("new", "claim:2")
    assert evening.room.host == "Máma"
    assert evening.do("new", "claim:1").room.host == "new"


def test_a_player_who_takes_all_the_hosts_elves_does_not_become_the_host():
    evening = at_home("Pepa").join("Máma", "Žofie").leave("Máma")
    assert evening.do("Pepa", "claim:1", "claim:3").room.host == "Máma"
