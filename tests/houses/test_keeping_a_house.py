"""A house's elves, its games set aside, and what only its host may do."""

import pytest
from msgspec.structs import replace

from app import kinds
from app.houses.house import Entry
from app.rooms.refusals import Reason, RefusalError
from harness.house import LAST_TAP, about_to_win
from harness.hunt import TWO_PAIRS, hunt
from tests.support.evening import at_home


def seated(evening) -> dict[str, str]:
    return {colour: player.name for colour, player in evening.room.seats.items()}


def test_twelve_elves_live_in_a_house_and_four_of_them_sit():
    evening = at_home(*"ABCDEFGHIJK")
    assert list(seated(evening).values()) == ["Máma", "A", "B", "C"]
    with pytest.raises(RefusalError, match="HOUSE_FULL"):
        evening.join("L", "L")
    assert evening.refusal("K", "sit:12") is Reason.FULL
    assert seated(evening.do("A", "remove:blue").do("K", "sit:12"))["blue"] == "K"
    assert len(evening.do("Máma", "forget:2").join("L", "L").room.players) == 12


def test_a_game_set_aside_comes_back_with_its_own_players_after_other_games():
    evening = at_home("Pepa").do("Máma", "bot:hard").play(hunt(players=3).state)
    before, seats = evening.do("Máma", "move:c2").room.match, seated(evening)
    assert before.memories.keys() == {"green"}
    evening.join("Děda", "Děda").do("Máma", "shelve", "remove:blue", "remove:green", "sit:4")
    (shelved,) = evening.seen_by("Děda").house.shelved
    assert evening.refusal("Máma", "forget:2") is Reason.STILL_PLAYING
    evening.play(about_to_win())
    assert evening.refusal("Máma", f"resume:{shelved.id}") is Reason.BEGUN
    evening.do("Máma", LAST_TAP, "rematch", f"resume:{shelved.id}")
    assert (evening.room.match, seated(evening)) == (before, seats)
    assert evening.room.kind.shelved == ()
    assert evening.room.campaign.stickers == 2


def test_a_game_that_ends_as_it_is_resumed_on_one_new_phone_enters_the_chronicle():
    # Red has nothing left to do after the torch, and any sock that `gentle` gives makes a pair.
    moment = hunt("gentle", "torch").give("red", tokens=(), pairs=TWO_PAIRS, odd=("rainbow",))
    shining = replace(moment.do("move:c3", "torch").state, face_up=("c3",))
    evening = at_home("Pepa").play(shining).do("Máma", "shelve").leave("Máma", "Pepa")
    room = evening.do("tablet", "claim:1", "claim:2").room
    resume = f"resume:{room.kind.shelved[0].id}"
    change = kinds.act(room, evening.tap("tablet"), resume, room.version)
    assert (change.room.winners, change.room.campaign.stickers) == (("red",), 2)
    assert (change.effect(Entry),) == change.room.kind.latest


def test_four_games_can_wait_and_a_dropped_one_is_gone():
    evening = at_home("Pepa").do("Máma", *["start", "shelve"] * 4, "start")
    assert evening.refusal("Máma", "shelve") is Reason.SHELF_FULL
    first = evening.room.kind.shelved[0].id
    evening.do("Máma", f"discard:{first}", "shelve")
    assert evening.refusal("Máma", f"resume:{first}") is Reason.NOT_NOW


def test_a_parents_rights_do_not_pass_on_while_the_host_is_away():
    evening = at_home("Pepa", "Děda").do("Máma", "remove:green", "start", "shelve").leave("Máma")
    evening.do("Pepa", "start")
    shelved = evening.room.kind.shelved[0].id
    assert evening.refusal("Pepa", "remove:red") is Reason.HOST_ONLY
    for action in (f"discard:{shelved}", "forget:3", "erase:1", "delete"):
        assert evening.refusal("Pepa", action) is Reason.NEEDS_KEY, action
    for action in ("abandon", "shelve", f"discard:{shelved}", "forget:3", "remove:red", "delete"):
        assert evening.refusal("Máma", action) is None, action


def test_the_chronicle_keeps_an_elf_who_has_moved_out():
    evening = at_home("Pepa").play(about_to_win())
    evening.do("Máma", LAST_TAP, "rematch", "remove:blue", "forget:2")
    (line,) = evening.seen_by("Máma").house.latest
    assert (line.winner.name, [who.name for who in line.players]) == ("Máma", ["Máma", "Pepa"])
