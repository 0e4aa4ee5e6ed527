"""The pictures of the sealed rooms: each has its symbols, and comes only where it is drawn."""

import re

import pytest

from app.web.rendering import assets, templating
from harness.arrange import arrange
from harness.house import LAST_TAP, about_to_win
from harness.hunt import ROOM_RULES

SEALED = (*ROOM_RULES[:4], "washer", "boomerang", "tunnels", "line", "king")
WAYS = ({}, {"gentle": True}, {"together": True}, {"gentle": True, "together": True})


@pytest.fixture(scope="module")
def card():
    env = templating.environment("en", templating.translations("en"), "")
    return env.get_template("ponozkozrouti/rooms.html").module.rule_in_pictures


def ids(markup: str) -> list[str]:
    return re.findall(r' id="([^"]+)"', markup)


def used(markup: str) -> set[str]:
    return set(re.findall(r'(?:href="|url\()#([\w-]+)', markup))


def art(*paths: str) -> str:
    return "".join(assets.sprite(f"ponozkozrouti/{path}.svg") for path in paths)


@pytest.mark.parametrize("rule", SEALED)
def test_a_room_and_its_card_need_nothing_of_a_later_room(device, card, rule):
    anybody = device()
    anybody.open_room("Máma", "ponozkozrouti")
    page = anybody.http.get(anybody.link).text
    in_play = art(*(f"sealed/{each}/art" for each in SEALED[: SEALED.index(rule) + 1]))
    room = art(f"sealed/{rule}/room")
    cards = "".join(card(rule, **way) for way in WAYS)
    assert used(in_play + cards) <= set(ids(page + in_play))
    assert used(room) | {f"room-{rule}"} <= set(ids(page + in_play + room))
    assert len(set(ids(page + in_play + room))) == len(set(ids(page))) + len(ids(in_play + room))


def test_a_card_changes_only_where_the_table_changes_the_rule(card):
    versions = {rule: len({card(rule, **way) for way in WAYS}) for rule in SEALED}
    changing = {"smelly": 3, "cookies": 2, "washer": 2, "boomerang": 2}
    assert versions == dict.fromkeys(SEALED, 1) | changing


def test_the_house_is_on_the_stage_before_and_after_a_game_but_not_in_it(house):
    red, _blue = house(games=3)
    everything = {*ids(art("house/art")), "room-rainbow", "sock-rainbow"}

    def staged() -> set[str]:
        return set(ids(red.get("stage").text)) & everything

    assert staged() == everything
    arrange(red.do("start"), about_to_win("rainbow"))
    assert staged() == {"sock-rainbow"}
    red.do(LAST_TAP)
    assert staged() == everything
