"""A house file carries a waiting ceremony and the players' ages, and says what it lacks."""

import json
from dataclasses import replace as with_fields
from urllib.parse import unquote

import pytest
from msgspec.structs import replace

from app.games.registry import GAMES
from app.houses import file as house_file
from app.rooms.people import GivenAge
from app.rooms.refusals import Reason, RefusalError
from harness.arrange import arrange
from harness.house import LAST_TAP, about_to_win, house_after, win
from harness.hunt import hunt
from harness.screen import Screen
from tests.support.evening import Evening

YEAR = 365 * 24 * 3600
NOW = 57 * YEAR


def loaded(file: dict) -> Evening:
    """On a laptop that is nobody's own."""
    return Evening(house_file.read(json.dumps(file).encode(), "laptop", NOW)[0])


def at_the_ceremony(games: int, seasons: int = 1, **campaign) -> dict:
    file = house_after(games, seasons=seasons)
    return file | {"ceremony": True, "campaign": file["campaign"] | campaign}


def before_the_first_door() -> dict:
    return at_the_ceremony(3, doors=0, to_stick=2)


def step(screen: Screen) -> list[str]:
    return screen.values("#ceremony", "data-step")


@pytest.mark.parametrize("done", range(4))
def test_anybodys_file_carries_the_ceremony_from_the_step_that_it_had_reached(house, device, done):
    red, blue = house(games=11)
    win(red)
    rites = "stick:heart", "stick:fish", "door", "finale"
    red.do(*rites[:done])
    file, other = blue.get("export").content, device()
    assert other.upload(file).status_code == 303
    assert other.get("export").content == file
    for rite in rites[done:]:
        assert step(other.look()) == step(red.look()) != []
        assert ("torch" in other.look().html) == ("torch" in red.look().html)
        red.do(rite)
        other.do(rite)
    assert step(other.look()) == ["finale"]
    assert other.get("export").content == red.get("export").content
    assert other.do("rematch").look().has("#lobby #season")


def test_the_crown_waits_too():
    evening = loaded(at_the_ceremony(25, seasons=2))
    assert step(evening.screen("laptop")) == ["gift"]
    assert evening.do("laptop", "crown").room.campaign.crowned


def test_the_honour_is_the_winners_once_he_has_tapped_himself():
    evening = loaded(before_the_first_door())
    assert evening.refusal("Pepa", "stick") is Reason.NOT_YOURS
    assert evening.screen("Pepa").has('#calls [value="claim:2"]')
    evening.do("Pepa", "claim:2")
    assert evening.refusal("laptop", "stick") is Reason.NOT_YOURS
    assert evening.refusal("Pepa", "rematch") is Reason.HOST_ONLY
    evening.do("Pepa", "stick:apple", "stick", "door")
    assert evening.room.campaign.designs[4] == "apple"
    assert step(evening.screen("laptop")) == ["opened"]


def test_with_the_winner_away_the_hosts_player_is_named():
    evening = loaded(before_the_first_door()).do("laptop", "claim:1")
    assert "Máma picks them" in evening.screen("guest").text(".herald")


@pytest.mark.parametrize("action", ["rematch", "start", "game:raz-dva"])
def test_going_on_without_the_ceremony_loses_nothing(action):
    evening = loaded(before_the_first_door()).do("laptop", "claim:1", "claim:2", action)
    assert evening.room.marks["doors"] == 1
    assert step(evening.screen("laptop")) == []


def test_a_game_that_was_set_aside_goes_on_past_a_waiting_ceremony(house, device):
    red, _blue = house(games=2)
    win(red.do("start", "shelve"))
    other = device()
    other.upload(red.get("export?games=1").content)
    assert step(other.look()) == ["cheer"]
    playing = other.do("resume:1").look()
    assert (playing.status, playing.progress) == ("playing", (6, 1))


@pytest.mark.parametrize(
    ("file", "place"),
    [
        (at_the_ceremony(0), "ceremony"),
        (at_the_ceremony(3) | {"on_the_table": "raz-dva"}, "ceremony"),
        (at_the_ceremony(3) | {"ceremony": "yes"}, "ceremony"),
        (at_the_ceremony(3, doors=0, to_stick=3), "to_stick"),
        (at_the_ceremony(3, doors=0, to_stick=-1), "to_stick"),
        (at_the_ceremony(3, doors=1, to_stick=1), "to_stick"),
        (at_the_ceremony(13, to_stick=1), "to_stick"),
        (at_the_ceremony(1, to_stick=2, designs=["star"]), "designs"),
    ],
)
def test_a_ceremony_that_cannot_be_is_refused(file, place):
    with pytest.raises(RefusalError) as refused:
        loaded(file)
    assert (refused.value.reason, refused.value.detail) == (Reason.FILE_INCONSISTENT, place)


def saved_again(evening: Evening, **pepa) -> Evening:
    room = evening.room.with_player(replace(evening.player("Pepa"), **pepa))
    return loaded(json.loads(house_file.write(room, [])))


def test_an_age_goes_on_going_up_in_the_new_house():
    given = GivenAge(4, NOW - 2 * YEAR)
    pepa = saved_again(loaded(house_after(0)), age=4, given_age=given).player("Pepa")
    assert (pepa.age, pepa.given_age, pepa.little) == (6, given, False)


@pytest.mark.parametrize("more", [{}, {"age_given": "2999-01-01T00:00:00Z"}])
def test_an_age_with_no_date_in_the_past_counts_from_the_import(more):
    file = house_after(0)
    file["elves"][1] |= {"age": 4, "little": True, **more}
    pepa = loaded(file).player("Pepa")
    assert (pepa.age, pepa.given_age, pepa.marked_little) == (4, GivenAge(4, NOW), False)


def test_a_little_one_of_no_age_stays_little_until_an_age_is_given():
    evening = saved_again(loaded(house_after(0)), marked_little=True)
    assert evening.player("Pepa").little
    assert not replace(evening.player("Pepa"), age=8).little


def test_only_a_game_that_replays_has_a_button_for_it(house, device):
    red, _blue = house(games=1)
    arrange(red.do("start"), hunt().state)
    other = device()
    other.upload(red.get("export?games=1").content)
    arrange(other.do("claim:1", "claim:2"), about_to_win())
    win(other.do(LAST_TAP, "rematch"))
    other.do("rematch")
    for page in (other.look(), Screen(other.get("chronicle").text)):
        assert page.values(".chronicle li", "value") == ["3", "2", "1"]
        assert page.values(".watch", "href") == [f"{other.link}/games/3"]
    assert [other.get(f"games/{number}").status_code for number in (1, 2)] == [410, 410]


def test_a_game_of_older_rules_has_no_button(monkeypatch):
    evening = loaded(house_after(0)).do("laptop", "claim:1", "claim:2")
    evening.play(about_to_win()).do("laptop", LAST_TAP, "rematch")
    assert evening.screen("laptop").has(".watch")
    monkeypatch.setitem(GAMES, evening.room.game, with_fields(evening.room.rules, version=2))
    assert not evening.screen("laptop").has(".watch")


def test_a_file_without_the_sums_says_so_even_where_there_are_none(house):
    def name(device) -> str:
        return unquote(device.get("export?lang=en").headers["content-disposition"]).split("'")[-1]

    def button(device) -> str:
        return Screen(device.http.get(f"{device.link}?lang=en").text).text("#menu [download]")

    red, blue = house()
    assert (name(red), button(red)) == ("U-Nováků.json", "Save to a file")
    assert name(blue) == "U-Nováků (without sums).json"
    assert button(blue) == "Save to a file, without sums"
    red.do("start")
    assert name(blue) == "U-Nováků (without sums and unfinished games).json"
