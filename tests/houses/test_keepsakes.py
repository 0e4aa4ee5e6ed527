"""Something for everybody: what is offered, to whom, and where it goes."""

import json

import pytest
from msgspec.structs import replace

from app.houses import file as house_file
from app.houses.house import household_of
from app.houses.keepsakes.belongings import Belongings, Keepsake
from app.houses.keepsakes.catalogue import KINDS, PAINTS, RARE, SPOTS
from app.rooms.changes import Change
from app.rooms.refusals import Reason, RefusalError
from app.store import documents
from harness.house import LAST_TAP, NAMES, about_to_win, house_after
from tests.support.evening import Evening, at_home
from tests.support.keepsakes import after_choosing, choice, owed, with_things
from tests.support.two_seasons import file_with

MUM, PEPA = 1, 2
TEDDY, BOW, TOP_HAT = Keepsake("teddy", "red"), Keepsake("bow", "pink"), Keepsake("top-hat", "blue")


def home_after(games: int, players: int = 2) -> Evening:
    room, _chronicle, _records = house_file.read(
        json.dumps(house_after(games, players)).encode(), "Máma", 0
    )
    return Evening(room, *NAMES[:players])


def won(evening: Evening) -> Evening:
    if evening.room.match:
        evening.do("Máma", "rematch")
    return evening.play(about_to_win()).do("Máma", LAST_TAP)


def own(evening: Evening, person: int) -> Belongings:
    return household_of(evening.room).of(person)


def test_the_loser_chooses_too_and_a_second_tap_takes_nothing_more():
    evening = won(won(at_home("Pepa")))
    offer, action = own(evening, PEPA).offer, choice(evening.room, PEPA)
    assert len({each.thing for each in offer}) == len({each.paint for each in offer}) == 3
    assert evening.refusal("Máma", action) is Reason.NOT_YOURS
    evening.do("Pepa", action)
    assert evening.refusal("Pepa", action) is Reason.STALE
    assert own(evening, PEPA).worn == offer[:1]
    assert (own(evening, PEPA).owed, own(evening, MUM).owed) == (1, 2)


def test_choosing_makes_no_tap_stale_and_waits_through_the_next_games():
    evening = won(at_home("Pepa"))
    offer = own(evening, PEPA).offer
    won(evening).do("Máma", "rematch", "start")
    assert own(evening, PEPA).offer == offer
    before = evening.room
    evening.do("Pepa", choice(before, PEPA))
    assert (evening.room.version, evening.room.match) == (before.version, before.match)


def test_a_robot_and_an_abandoned_game_earn_nothing():
    evening = at_home().do("Máma", "bot:easy", "start", "abandon")
    assert evening.room.kind.keepsakes == {}
    assert won(evening).room.kind.keepsakes.keys() == {MUM}


def test_it_is_the_owners_and_not_the_stand_ins():
    evening = at_home("Pepa").play(about_to_win()).leave("Pepa")
    evening.do("Máma", "borrow:blue", LAST_TAP)
    assert evening.player("Pepa").lent_to == "Máma"
    assert evening.refusal("Máma", choice(evening.room, PEPA)) is Reason.NOT_YOURS
    assert own(evening.do("Pepa", choice(evening.room, PEPA)), PEPA).chosen == 1


def test_it_follows_a_child_to_a_new_phone():
    evening = won(at_home("Pepa")).leave("Pepa").do("tablet", f"claim:{PEPA}")
    assert evening.refusal("Pepa", choice(evening.room, PEPA)) is Reason.NOT_YOURS
    assert own(evening.do("tablet", choice(evening.room, PEPA)), PEPA).chosen == 1


def test_things_for_a_room_come_once_a_room_is_open():
    for now in range(30):
        shut, opened = (owed(home_after(games).room, now) for games in (2, 3))
        assert {each.is_worn for each in household_of(shut).of(PEPA).offer} == {True}
        assert {each.is_worn for each in household_of(opened).of(PEPA).offer} == {True, False}


def test_new_things_come_before_new_colours_and_no_rare_one_comes_early():
    room = after_choosing(home_after(12).room, 30)
    assert len(household_of(room).of(PEPA).paints) == 30
    assert not household_of(after_choosing(room, 30)).of(PEPA).paints.keys() & RARE


def test_after_the_last_finale_each_offer_opens_with_a_rare_thing_until_they_have_all():
    room, _chronicle, _records = house_file.read(file_with(25), "Máma", 0)
    room = after_choosing(Evening(room, *NAMES[:2]).room, len(RARE))
    assert household_of(room).of(PEPA).paints.keys() == RARE.keys()


def test_years_of_play_do_not_grow_the_house():
    most = len(KINDS) * len(PAINTS)
    full = after_choosing(home_after(12).room, most)
    assert len(list(household_of(full).of(PEPA).owned())) == most - len(RARE) * len(PAINTS)
    later = after_choosing(full, 50)
    assert len(documents.dump(later)) - len(documents.dump(home_after(12).room)) < 4000


def test_a_figure_wears_one_hat_and_only_its_own():
    evening = home_after(3)
    evening.take(Change(with_things(evening.room, PEPA, BOW, TOP_HAT, TEDDY)))
    evening.do("Pepa", "keepsake:2:wear:bow:pink", "keepsake:2:wear:top-hat:blue")
    assert evening.seen_by("tv").house.keepsakes.worn == {PEPA: (TOP_HAT,)}
    for words in ("wear:bow:red", "wear:teddy:red", "wear:x:y", "store:drum", "wear"):
        assert evening.refusal("Pepa", f"keepsake:2:{words}") is Reason.ILLEGAL
    assert own(evening.do("Pepa", "keepsake:2:store:top-hat"), PEPA).worn == ()


def test_a_thing_moves_between_open_rooms_and_pushes_out_nobody_elses():
    evening = home_after(6)
    toys = [Keepsake(thing, "red") for thing in ("train", "drum", "cactus", "lamp", "tent")]
    evening.take(Change(with_things(with_things(evening.room, PEPA, TEDDY), MUM, *toys)))
    evening.do("Pepa", "keepsake:2:place:teddy:red:rainbow", "keepsake:2:place:teddy:red:smelly")
    evening.do("Máma", *(f"keepsake:1:place:{toy.thing}:red:rainbow" for toy in toys))
    placed = evening.seen_by("tv").house.keepsakes.placed
    assert [each.keepsake for each in placed["smelly"]] == [TEDDY]
    assert [each.keepsake for each in placed["rainbow"]] == toys[-SPOTS["floor"] :]
    assert evening.refusal("Pepa", "keepsake:2:place:teddy:red:rainbow") is Reason.NOT_NOW
    assert evening.refusal("Pepa", "keepsake:2:place:teddy:red:torch") is Reason.ILLEGAL


def test_who_moves_out_takes_their_things_along():
    evening = won(at_home("Pepa")).do("Máma", "rematch", "remove:blue", f"forget:{PEPA}")
    assert evening.room.kind.keepsakes.keys() == {MUM}


def saved() -> tuple[dict, dict[int, Belongings]]:
    _room, chronicle, _records = house_file.read(json.dumps(house_after(12)).encode(), "Máma", 0)
    room = owed(after_choosing(home_after(12).room, 11), 0)
    return json.loads(house_file.write(room, chronicle)), room.kind.keepsakes


def test_keepsakes_travel_in_the_file_with_the_choice_that_waits():
    file, before = saved()
    room, _chronicle, _records = house_file.read(json.dumps(file).encode(), "new host", 0)
    assert before[PEPA].placed
    assert room.kind.keepsakes == {n: replace(b, newest=None) for n, b in before.items()}


@pytest.mark.parametrize(
    "fields",
    [
        {"id": 7},
        {"id": MUM},
        {"chosen": 12},
        {"owned": {"sofa": ["red"]}},
        {"owned": {"dragon": ["red"]}},
        {"offer": {}},
        {"worn": {"sofa": "red"}},
        {"worn": {"bow": "pink", "top-hat": "blue"}},
        {"placed": {"teddy": ["red", "nowhere", 0]}},
        {"placed": {"teddy": ["red", "rainbow", 4]}},
        {"placed": {"bow": ["pink", "rainbow", 0]}},
    ],
    ids=str,
)
def test_a_file_with_impossible_keepsakes_is_refused_by_place(fields):
    file, _before = saved()
    owned = {each.thing: [each.paint] for each in (TEDDY, BOW, TOP_HAT)}
    file["keepsakes"][1] |= {"owned": owned, "worn": {}, "placed": {}} | fields
    with pytest.raises(RefusalError) as refusal:
        house_file.read(json.dumps(file).encode(), "new host", 0)
    assert refusal.value.detail == f"keepsakes[1].{next(iter(fields))}"
