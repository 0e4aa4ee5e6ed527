"""Nobody is taken for somebody else, on a seat or in the chronicle."""

import json

import pytest

from app.houses import file as house_file
from app.houses import upkeep
from app.rooms import arrivals
from harness.house import LAST_TAP, about_to_win, house_after
from tests.support.evening import Evening, at_home


@pytest.mark.parametrize("typed", ["Frog", "fROG"])
def test_a_player_called_frog_is_told_from_an_unnamed_frog(typed):
    evening = Evening(arrivals.open_room("raz-dva", "Máma", typed)).join("Pepa", "", "green")
    assert evening.do("Máma", "start").screen("Pepa").text(".seat b") == f"{typed} Frog 2"


@pytest.mark.parametrize("newcomer", ["", "Žofie"])
def test_history_follows_an_unnamed_elf_who_changes_colour(newcomer):
    evening = Evening(upkeep.open_house("", "Máma", "", ""), "Pepa").play(about_to_win())
    evening.do("Máma", LAST_TAP, "rematch", "colour:red:green").join("new", newcomer, "red")
    seen = evening.seen_by("new")
    (line,) = seen.house.latest
    assert (line.winner.name, line.winner.colour) == (seen.seats["green"].name, "green")


def test_a_winner_who_has_moved_out_is_not_taken_for_whoever_has_their_name_now():
    evening = at_home().do("Máma", "colour:red:blue").join("Pepa", "Pepa").play(about_to_win())
    evening.do("Pepa", LAST_TAP).do("Máma", "rematch", "remove:red", "forget:2").join("new", "Pepa")
    assert evening.seen_by("new").house.latest[0].winner.name == "Pepa 2"


def test_in_a_loaded_house_only_the_familys_own_elves_have_faces_to_tap():
    screen = Evening(house_file.read(json.dumps(house_after(1)).encode(), "Máma", 0)[0]).screen(
        "Máma"
    )
    assert screen.values("#room .glow", "value") == ["claim:1", "claim:2"]
    assert screen.has("#room [name=colour]")
    assert not screen.has("#room [name=colour] .who")
