"""A house has people, and a lasting part for each game."""

import dataclasses
import json

import pytest
from msgspec.structs import replace

from app.games import raz_dva
from app.games.registry import GAMES
from app.houses import file as house_file
from app.rooms.refusals import RefusalError
from harness.house import LAST_TAP, about_to_win
from harness.race import race
from tests.support.evening import Evening, at_home

LAST_SUM = race(red=38, tap=("red",)).roll(1, "+", 1).state


def after_one_of_each() -> Evening:
    evening = at_home("Pepa").play(about_to_win()).do("Máma", LAST_TAP, "rematch", "game:raz-dva")
    return evening.play(LAST_SUM).do("Máma", "answer:2")


def saved(evening: Evening) -> bytes:
    house = evening.room.kind
    return house_file.write(evening.room, house.latest, games=True)


def test_a_race_is_in_the_chronicle_and_leaves_the_campaign_as_it_was():
    evening = after_one_of_each()
    assert evening.screen("Pepa").progress == (2, 0)
    assert [entry.game for entry in evening.room.kind.latest] == ["ponozkozrouti", "raz-dva"]
    evening.do("Máma", "rematch", "game:ponozkozrouti")
    assert evening.seen_by("Pepa").house.campaign.trail == ("red", "red")


def test_a_game_set_aside_brings_its_own_rules_back_to_the_table():
    evening = at_home("Pepa").do("Máma", "start", "shelve", "game:raz-dva", "start", "shelve")
    hunt, race_ = evening.room.kind.shelved
    assert evening.do("Máma", f"resume:{hunt.id}").screen("Pepa").has("[data-cell]")
    assert evening.do("Máma", "abandon", f"resume:{race_.id}").room.game == "raz-dva"


def test_the_file_carries_both_games_finished_set_aside_and_running():
    evening = after_one_of_each().do("Máma", "rematch", "game:ponozkozrouti", "start", "shelve")
    room = evening.do("Máma", "game:raz-dva", "start").room
    copy, chronicle, _records = house_file.read(saved(evening), "elsewhere", 0)
    assert (copy.game, copy.campaigns) == (room.game, room.campaigns)
    assert copy.match == replace(room.match, unlogged=True)
    assert chronicle == [replace(entry, unlogged=True) for entry in room.kind.latest]
    assert [(s.game, s.match) for s in copy.kind.shelved] == [
        (s.game, replace(s.match, unlogged=True)) for s in room.kind.shelved
    ]


def test_what_a_stand_in_saw_does_not_reach_the_owner_through_a_file():
    evening = at_home("Pepa").do("Máma", "age:blue:5", "start").leave("Pepa")
    evening.do("Máma", "borrow:blue")
    while not (evening.room.turn.seat == "blue" and evening.room.match.state.looked_at):
        offered = evening.room.turn.actions
        evening.do("Máma", next((a for a in offered if a.startswith(("peek", "pass"))), offered[0]))
    moved = Evening(house_file.read(saved(evening), "elsewhere", 0)[0]).do("Pepa", "claim:2")
    assert moved.screen("Pepa").tiles == {}


@pytest.mark.parametrize(
    "wrong",
    [
        {"game": "chess"},
        {"also_won": ["red"]},
        {"also_won": ["green"]},
        {"winner": None},
        {"winner": None, "also_won": ["red"]},
    ],
)
def test_a_file_whose_chronicle_cannot_be_is_refused(wrong):
    file = json.loads(saved(after_one_of_each()))
    file["chronicle"][1] |= wrong
    with pytest.raises(RefusalError, match="FILE_INCONSISTENT"):
        house_file.read(json.dumps(file).encode(), "elsewhere", 0)


@pytest.mark.parametrize(
    ("winners", "said"), [(("red", "blue"), "Máma and Pepa win!"), ((), "Nobody wins this time.")]
)
def test_a_game_may_have_any_number_of_winners(monkeypatch, winners, said):
    drawn = dataclasses.replace(raz_dva.GAME, winners=lambda _race: winners, legacy=None)
    monkeypatch.setitem(GAMES, drawn.id, drawn)
    evening = at_home("Pepa").do("Máma", "game:raz-dva").play(LAST_SUM).do("Máma", "answer:2")
    assert evening.screen("Pepa").text("#finished h1") == said
    assert said in evening.do("Máma", "rematch").screen("Pepa").text(".chronicle")
    copy, (entry,), _records = house_file.read(saved(evening), "elsewhere", 0)
    assert entry.winners == winners
    for room in (evening.room, copy):
        assert [player.wins for player in room.players] == [bool(winners)] * 2
