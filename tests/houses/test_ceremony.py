"""Stickers, doors and the finale."""

import pytest

from app import kinds
from app.rooms.refusals import Reason, RefusalError
from harness.house import LAST_TAP, about_to_win
from harness.hunt import ROOM_RULES
from tests.support.evening import Evening, at_home


def after(games: int) -> Evening:
    """Pepa has just won the last of them, as red."""
    evening = at_home().do("Máma", "colour:red:blue").join("Pepa", "Pepa")
    for _game in range(games):
        if evening.room.match:
            evening.do("Máma", "rematch")
        evening.play(about_to_win()).do("Pepa", LAST_TAP)
    return evening


def test_the_winner_sticks_two_stickers_and_then_opens_the_door():
    evening = after(3)
    for rite in ("stick", "stick", "door"):
        assert evening.room.unsealed == ()
        assert evening.refusal("Máma", rite) is Reason.NOT_YOURS
        assert evening.refusal("Pepa", "finale") is Reason.ILLEGAL
        evening.do("Pepa", rite)
    assert evening.seen_by("tv").house.campaign.just_opened == "rainbow"
    assert evening.refusal("Pepa", "door") is Reason.ILLEGAL


def test_the_honour_of_a_winner_who_has_left_falls_to_whoever_leads():
    evening = after(1).leave("Pepa")
    assert evening.refusal("onlooker", "stick") is Reason.NOT_YOURS
    assert evening.do("Máma", "stick").seen_by("Máma").house.campaign.trail == ("red",)


def test_a_skipped_ceremony_loses_nothing():
    assert after(3).do("Máma", "rematch", "start").room.match.state.rules == ("rainbow",)


def test_only_an_open_rooms_rule_has_a_switch_and_only_between_games():
    evening = after(6).do("Máma", "rematch")
    assert evening.refusal("Máma", "option:cookies:on") is Reason.ILLEGAL
    assert evening.refusal("Pepa", "option:rainbow:off") is Reason.HOST_ONLY
    assert evening.do("Máma", "option:rainbow:off", "start").room.match.state.rules == ("smelly",)
    assert evening.refusal("Máma", "option:rainbow:on") is Reason.BEGUN
    evening.do("Máma", "abandon", "option:rainbow:on", "start")
    assert evening.room.match.state.rules == ("rainbow", "smelly")


def test_the_finale_comes_once_and_the_family_plays_on():
    evening = after(12).do("Pepa", "stick", "stick", "door", "finale")
    assert evening.seen_by("Máma").house.campaign.finale
    evening.do("Máma", "rematch").play(about_to_win()).do("Pepa", LAST_TAP)
    house = evening.seen_by("Pepa").house
    assert (house.games, house.rite, house.campaign.opened) == (13, None, ROOM_RULES)
    assert (house.campaign.finale, house.campaign.just_opened) == (False, None)


def test_the_winner_chooses_among_the_stickers_on_offer():
    evening = after(1)
    assert evening.refusal("Pepa", "stick:snail") is Reason.ILLEGAL
    assert evening.refusal("Máma", "stick:heart") is Reason.NOT_YOURS
    evening.do("Pepa", "stick:heart", "stick")
    assert evening.seen_by("tv").house.campaign.designs == ("heart", "flower")
    assert evening.refusal("Pepa", "stick:apple") is Reason.ILLEGAL


def test_only_the_host_of_a_finished_house_begins_the_second_season_and_only_once():
    evening = after(12).do("Pepa", "stick", "stick", "door")
    assert evening.refusal("Máma", "season") is Reason.NO_NEXT_SEASON
    assert evening.do("Pepa", "finale").refusal("Pepa", "season") is Reason.HOST_ONLY
    finished = evening.room
    assert evening.do("Máma", "rematch", "start").refusal("Máma", "season") is Reason.BEGUN
    at_the_swamp = evening.do("Máma", "abandon", "game:raz-dva").room
    for room in (finished, at_the_swamp):
        evening = Evening(room).do("Máma", "season")
        assert (evening.room.status, evening.room.game) == ("lobby", "ponozkozrouti")
        assert evening.screen("Pepa").values("#room", "data-season") == ["2"]
        assert evening.refusal("Máma", "season") is Reason.NO_NEXT_SEASON
        with pytest.raises(RefusalError, match="STALE"):
            kinds.act(evening.room, evening.tap("Máma"), "season", room.version)
