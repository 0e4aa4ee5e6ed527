"""The house and the swamp are one home, and any room can become one."""

import json

import pytest

from app.games.raz_dva.creatures import KINDS
from app.houses import file as house_file
from app.rooms.refusals import RefusalError
from harness.house import LAST_TAP, about_to_win, house_after
from harness.race import LAST_ANSWER, about_to_finish, race
from harness.screen import Screen
from tests.support.evening import Evening, at_home

SUMS = "a[href$='/sums']"


def file_after(*, hunts: int = 0, races: int = 0) -> dict:
    """Pepa has won them all."""
    file = house_after(hunts)
    file["chronicle"] += [house_after(1)["chronicle"][0] | {"game": "raz-dva"}] * races
    return file | {"campaigns": {"raz-dva": {"creatures": races}}}


def living_in(file: dict) -> Evening:
    room, _chronicle, _records = house_file.read(json.dumps(file).encode(), "Máma", 0)
    return Evening(room, "Máma", "Pepa")


def raced(evening: Evening) -> Evening:
    return evening.do("Máma", "game:raz-dva").play(about_to_finish()).do("Máma", LAST_ANSWER)


def creatures(screen: Screen, within: str) -> list[str]:
    files = screen.values(f"{within} image[href*='/creatures/']", "href")
    return [file.rpartition("/")[2].removesuffix(".svg") for file in files]


@pytest.mark.parametrize(
    ("before", "kind", "said", "in_sight"),
    [
        (0, "duck", "The duck moves into your swamp!", 1),
        (11, "goblin", "The water goblin moves into your swamp!", 12),
        (12, "duck", "The duck has a baby!", 13),
        (100, "otter", "The otter has a baby!", 24),
    ],
)
def test_each_race_brings_a_creature_and_no_sticker(before, kind, said, in_sight):
    end = raced(living_in(file_after(hunts=1, races=before))).screen("Pepa")
    assert (end.values("#room", "data-creatures"), end.progress) == ([str(before + 1)], (2, 0))
    assert end.text("[data-prompt]") == f"Máma wins! {said}"
    assert creatures(end, ".arriving") == [kind]
    assert len(creatures(end, ".wildlife")) == in_sight


def test_a_race_that_is_given_up_brings_nobody():
    evening = at_home("Pepa").do("Máma", "game:raz-dva", "start", "abandon")
    assert evening.screen("Pepa").values("#room", "data-creatures") == ["0"]


def test_every_creature_has_a_picture_of_its_own(device):
    anybody = device()
    asked = [anybody.http.get(f"/static/any/raz_dva/house/creatures/{k}.svg") for k in KINDS]
    assert len({answer.text for answer in asked if answer.status_code == 200}) == 12


def test_the_whole_home_shows_whichever_game_is_on_the_table_and_the_leader_switches():
    evening = living_in(file_after(hunts=4, races=2))
    host, guest = evening.screen("Máma"), evening.screen("Pepa")
    assert host.has(".chosen .dollhouse")
    assert creatures(guest, ".neighbour") == ["duck", "fish"]
    assert [a for a in host.actions if a.startswith("game:")] == ["game:raz-dva"]
    assert [a for a in guest.actions if a.startswith("game:")] == []
    host = evening.do("Máma", "game:raz-dva").screen("Máma")
    assert creatures(host, ".chosen") == ["duck", "fish"]
    assert len(host.values("[value='game:ponozkozrouti'] > svg > circle", "fill")) == 8


@pytest.mark.parametrize(
    "swamp", [{"creatures": 1}, {"creatures": 3}, {"creatures": "2"}, {}, [], None]
)
def test_a_file_whose_swamp_disagrees_with_its_chronicle_is_refused(swamp):
    with pytest.raises(RefusalError, match="FILE_INCONSISTENT"):
        living_in(file_after(races=2) | {"campaigns": {"raz-dva": swamp}})


def test_a_house_that_never_raced_has_no_swamp_in_its_file():
    file = house_after(3)
    room, chronicle, _records = house_file.read(json.dumps(file).encode(), "Máma", 0)
    room = Evening(room).do("Máma", "game:raz-dva", "game:ponozkozrouti").room
    assert json.loads(house_file.write(room, chronicle)) == file


@pytest.mark.parametrize("races", [0, 5])
def test_the_finale_counts_a_race_as_a_game_and_not_as_stickers(races):
    evening = living_in(file_after(hunts=11, races=races)).play(about_to_win())
    finale = evening.do("Máma", LAST_TAP, "stick", "stick", "door", "finale").screen("Pepa")
    assert finale.text(".story") == f"{12 + races} games together 4 rooms opened 24 stickers"


def test_the_chronicle_and_the_shelf_say_which_game():
    evening = raced(living_in(file_after(hunts=1))).do("Máma", "rematch", "start", "shelve")
    lobby = evening.do("Máma", "game:ponozkozrouti").screen("Pepa")
    assert "Raz dva" in lobby.text(".chronicle li[value='2']")
    assert "Ponožkožrouti" in lobby.text(".chronicle li[value='1']")
    assert lobby.values(".chronicle a", "href") == ["/r/token/games/2"], "the first came in a file"
    assert "Raz dva" in lobby.text(".shelved")


def test_only_a_houses_host_is_shown_the_way_to_the_sums():
    evening = at_home("Pepa")
    assert evening.screen("Máma").has(f"#parents {SUMS}")
    assert not evening.screen("Pepa").has(SUMS)
    assert not evening.play(about_to_win()).do("Máma", LAST_TAP).screen("Máma").has(f"#room {SUMS}")
    raced(evening.do("Máma", "rematch"))
    assert evening.screen("Máma").has(f"#finished {SUMS}:not(.glow)")
    assert not evening.screen("Pepa").has(SUMS)


def test_the_host_keeps_a_finished_room_once_and_its_game_counts(table):
    mum, pepa = table(race(red=38, tap=("red",)).roll(1, "+", 1))
    end = mum.do(LAST_ANSWER).look()
    assert end.values("#finished .keep form", "action") == [f"{mum.link}/keep"]
    assert end.has("#menu .keep")
    assert not end.has(SUMS)
    assert not pepa.look().has(".keep")
    assert pepa.post("keep", house="U Pepy").status_code == 403
    for name in ("U Nováků", "Jinak"):
        kept = mum.post("keep", house=name)
        assert (kept.status_code, kept.headers["location"]) == (303, mum.link)
    for each in (mum, pepa):
        now = each.look()
        assert (now.position, now.values("#room", "data-creatures")) == (end.position, ["1"])
        assert not now.has(".keep")
    file = mum.get("export").json()
    assert (file["name"], len(file["chronicle"])) == ("U Nováků", 1)
    assert [elf["name"] for elf in file["elves"]] == ["Máma", "Pepa"]


def test_a_bad_name_loses_nothing_and_a_game_in_play_goes_on_in_the_house(table):
    mum, pepa = table(race(red=20))
    before, too_long = pepa.look(), "U Nováků " * 20
    refused = mum.post("keep", house=too_long)
    assert refused.status_code == 422
    assert Screen(refused.text).values(".keep[open] input", "value") == [too_long]
    assert not pepa.look().has("#room[data-creatures]")
    assert mum.post("keep", house="").status_code == 303
    after = pepa.look()
    assert (after.position, after.values("#room", "data-creatures")) == (before.position, ["0"])
    assert "roll" in mum.look().actions
