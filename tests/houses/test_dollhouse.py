"""What the family sees of its house: stickers, the second season, the King and the finales."""

import re

import pytest

from app.houses import file as house_file
from harness.house import LAST_TAP, about_to_win
from harness.hunt import ROOM_RULES
from tests.support.evening import Evening
from tests.support.two_seasons import about_to_win_together, file_with


def after(wins: int, **more: int) -> Evening:
    room, _chronicle, _records = house_file.read(file_with(wins, **more), "Máma", 0)
    return Evening(room, "Máma", "Pepa")


def test_the_winner_picks_one_of_three_stickers_while_the_others_look_on():
    evening = after(0).play(about_to_win()).do("Máma", LAST_TAP)
    offer = ["#sticker-sock", "#sticker-star", "#sticker-heart"]
    for each in ("Máma", "Pepa"):
        assert evening.screen(each).values("[data-offered] > svg use:first-child", "href") == offer
    assert evening.screen("Máma").values(".sticker button", "value") == [
        "stick",
        "stick:star",
        "stick:heart",
    ]
    assert not evening.screen("Pepa").has(".sticker button")
    stuck = evening.do("Máma", "stick:heart").screen("Pepa")
    assert stuck.values(".sticker[data-door] use", "href") == ["#sticker-heart", "#shape-red"]


def test_a_win_together_has_the_family_for_its_herald_and_on_its_stickers():
    evening = after(0).play(about_to_win_together()).do("Máma", LAST_TAP)
    screen = evening.screen("Pepa")
    assert screen.text(".herald") == "You won together! Pick a sticker!"
    assert len(screen.values(".herald .figure", "class")) == 2
    stuck = evening.do("Pepa", "stick:star").screen("Máma")
    assert stuck.values(".sticker[data-door] use", "href") == ["#sticker-star", "#shape-family"]


def test_only_the_host_is_offered_the_next_season_and_the_first_house_stays():
    assert not after(11).screen("Máma").has("#season")
    evening = after(12)
    assert evening.screen("Máma").actions.count("season") == 1
    assert not evening.screen("Pepa").has("#season")
    lobby = evening.do("Máma", "season").screen("Máma")
    assert "season" not in lobby.actions
    assert not lobby.has(".chosen :is(.sticker, [data-lit])")
    assert len(lobby.values(".visited .sticker", "class")) == 24
    assert lobby.values(".visited .revisit", "value") == list(ROOM_RULES)


def test_the_king_arrives_with_the_last_door_and_no_sooner():
    evening = after(23).play(about_to_win()).do("Máma", LAST_TAP, "stick", "stick")
    assert not re.search(r"\bking\b", evening.screen("Pepa").html, re.IGNORECASE)
    assert evening.do("Máma", "door").screen("Pepa").has(".king-arriving")


@pytest.mark.parametrize(("tries", "said"), [(0, "The King is waiting."), (2, "Try again")])
def test_the_king_waits_in_the_lobby_and_dozes_when_he_is_switched_off(tries, said):
    evening = after(24, king_tries=tries)
    assert said in evening.screen("Pepa").text(".king-waiting")
    lobby = evening.do("Máma", "option:king:off").screen("Pepa")
    assert lobby.values(".king-waiting use", "href")[0] == "#monster-king-asleep"
    assert not lobby.has(".king-waiting p")


def test_the_crown_ends_the_story_and_a_surprise_follows():
    evening = after(24).play(about_to_win_together(king=True)).do("Máma", LAST_TAP)
    assert evening.screen("Pepa").values("#ceremony button", "value") == ["crown"]
    finale = evening.do("Pepa", "crown").screen("Máma")
    assert finale.text(".story") == "25 games together 8 rooms opened 50 stickers"
    assert len(finale.values(".dancers .figure", "class")) == 2
    shown = evening.do("Máma", "rematch").screen("Pepa").values(".glimpse use", "href")
    assert not evening.do("Máma", "option:surprise:off").screen("Pepa").has(".mix")
    played = evening.do("Máma", "option:surprise:on", "start").room.match.state.rules
    assert shown == [f"#room-{rule}" for rule in played]
    assert len(shown) == 2
