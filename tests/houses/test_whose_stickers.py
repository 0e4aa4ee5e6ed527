"""A sticker belongs to the person who won it, whatever colour they play now."""

import json
import shutil
from pathlib import Path

from app.houses import file as house_file
from harness.house import LAST_TAP, about_to_win, house_after
from harness.screen import Screen
from harness.store import opened
from tests.support.evening import Evening, at_home
from tests.support.two_seasons import house_with

SAVED = Path(__file__).parents[1] / "saved/1-seasons"


def stickers(evening: Evening, house: str = ".chosen") -> list[str]:
    return evening.screen("tv").values(f"{house} .sticker > svg", "data-colour")


def test_stickers_follow_a_child_and_not_whoever_takes_her_old_colour():
    evening = at_home("Pepa").play(about_to_win()).do("Máma", LAST_TAP, "rematch")
    evening.do("Máma", "colour:red:green").do("Pepa", "colour:blue:red")
    evening.do("Máma", "colour:green:blue").play(about_to_win()).do("Pepa", LAST_TAP)
    assert stickers(evening.do("Máma", "rematch")) == ["blue", "blue", "red", "red"]
    evening.do("Pepa", "colour:red:yellow")
    assert stickers(evening) == ["blue", "blue", "yellow", "yellow"]


def test_in_a_house_from_a_file_they_follow_her_through_both_seasons():
    file = house_after(15, seasons=2)
    file["campaign"] |= {"seasons_began": [14], "doors": 4}
    file["chronicle"][14] = file["chronicle"][14] | {"winner": "red"}
    file["elves"][0]["colour"], file["elves"][1]["colour"] = "green", "yellow"
    evening = Evening(house_file.read(json.dumps(file).encode(), "Máma", 0)[0], "Máma", "Pepa")
    assert stickers(evening) == ["green"] * 2
    assert stickers(evening, ".visited") == ["yellow"] * 24


def test_a_released_database_learns_whose_they_are_from_its_chronicle(database_url, start_server):
    shutil.copy(SAVED / "database.sqlite", database_url.removeprefix("sqlite:///"))
    start_server()
    link = json.loads((SAVED / "notes.json").read_bytes())["rooms"]["house"]["link"]
    with opened(database_url) as store:
        house = store.find(link).room.kind
    assert (
        house.earners == house_file.read((SAVED / "house.json").read_bytes(), "", 0)[0].kind.earners
    )
    assert (
        len(house.earners["ponozkozrouti"]) == len(house.campaign("ponozkozrouti").trail) // 2 > 12
    )


def test_the_stickers_of_somebody_who_has_moved_out_keep_their_colour():
    evening = Evening(house_file.read(json.dumps(house_after(1)).encode(), "Máma", 0)[0], "Máma")
    assert stickers(evening.do("Máma", "forget:2")) == ["blue", "blue"]


def test_the_last_finale_counts_the_stickers_as_the_chronicle_does(device):
    host = device(language="en")
    host.upload(json.dumps(house_with(25) | {"ceremony": True}).encode())
    assert host.do("crown").look().text(".story").endswith(" 50 stickers")
    assert "50 stickers" in Screen(host.get("chronicle").text).text(".chips")
