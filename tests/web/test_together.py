"""Ponožkožrouti played together, as its pages show it."""

import pytest

from app.games.ponozkozrouti.state import Dozing, Hungry
from harness.arrange import arrange
from harness.hunt import TWO_PAIRS, Moment, hunt, together
from harness.screen import Screen

GIFT = "give:blue:stripes"


def one_gift_from_winning() -> Moment:
    game = together(goal=3, red="d2", blue="d3").give("red", pairs=TWO_PAIRS)
    return game.do("move:d2")


def one_bite_from_losing() -> Moment:
    game = together("cookies", goal=3, limit=2).give("red", pairs=TWO_PAIRS)
    return game.hoard(pink=("dots",)).at(Hungry("violet"))


def test_the_picture_by_the_start_shows_everybody_how_they_will_play(lobby):
    red, blue = lobby("Máma", "Pepa", game="ponozkozrouti")
    assert red.look().values("#featured summary use", "href") == ["#option-together-off"]
    assert red.look().actions.count("option:together:easy") == 1
    red.do("option:together:easy")
    assert blue.look().values("#featured summary use", "href") == ["#option-together-easy"]
    assert not blue.look().has("#featured [name=action]:not([disabled])")
    assert red.do("start").look().has(".score")
    assert not lobby("Máma")[0].look().has("#featured")


def test_both_counts_are_on_every_screen_and_nobody_leads(table):
    game = together(goal=5, limit=9).give("blue", pairs=TWO_PAIRS).hoard(pink=("dots",) * 3)
    red, blue = table(game)
    for screen in (red.look(), blue.look(), Screen(red.get("tv").text)):
        assert [screen.text(".ours small"), screen.text(".theirs small")] == ["2 /5", "3 /9"]
        assert screen.values(".ours [data-of]", "data-of") == ["blue", "blue"]
        assert screen.has(".ours span > svg:nth-child(5):last-child")
        assert screen.has(".theirs svg:nth-child(4):nth-last-child(7)")
        assert not screen.has(".crown")


def test_footprints_lead_from_each_monster_towards_the_socks(table):
    red, _blue = table(together(red="d1", blue="d6").to_roll())
    trail = red.look().values('.footprints [data-monster="violet"] use', "transform")
    assert trail == ["translate(142 42)rotate(90)", "translate(242 42)rotate(90)"]


def test_a_peek_is_one_tap_and_a_shared_phone_does_not_cover_it(lobby):
    (family,) = lobby("Máma", game="ponozkozrouti")
    family.join("Pepa")
    game = together(violet="b3", memory=("red",)).lay(b2="blue:trunk")
    arrange(family.do("start"), game.at(Dozing("violet")).state)
    assert family.look().has('.glow:not(.to-peek)[value="peek:b2"]')
    family.do("peek:b2")
    for screen in (family.look(), Screen(family.get("tv").text)):
        assert screen.tiles == {"b2": "blue:trunk"}
        assert screen.has(".close-up")
        assert not screen.has(".cover")
    assert any(action.startswith("move:") for action in family.look().actions)


@pytest.mark.parametrize(
    ("moment", "action", "outcome", "headline"),
    [
        (one_gift_from_winning(), GIFT, "won", "Spolu jsme to dokázali!"),
        (one_bite_from_losing(), "pass", "lost", "To bylo o fous! Chyběl jen 1 pár."),
    ],
)
def test_all_win_or_lose_as_one_in_a_room_and_in_a_house(
    table, house, moment, action, outcome, headline
):
    in_a_room, at_home = table(moment)[0], house()[0]
    arrange(at_home.do("start"), moment.state)
    for red in (in_a_room, at_home):
        screen = red.do(action).look()
        assert screen.values("#room", "data-outcome") == [outcome]
        assert screen.text(".party h1") == headline
        assert screen.has(".confetti") == (outcome == "won")
        assert screen.has(".gluttons") == (outcome == "lost")
        assert not screen.has(".medal")
        assert len(screen.values(".feat", "class")) == len(
            screen.values(".cheering li", "data-colour")
        )
        assert not any(map(str.isdigit, screen.text(".feat")))
    assert not in_a_room.do("rematch").look().has("[data-outcome]")


def test_a_usual_game_has_none_of_it(table):
    red, _blue = table(hunt(red="b1").hoard(violet=("stripes",)).give("red", pairs=TWO_PAIRS))
    assert not red.look().has(".score, .footprints")
    screen = red.do("move:b1", "take:stripes").look()
    assert (screen.status, screen.has("[data-outcome]")) == ("finished", False)


def test_the_king_is_awake_while_the_others_sleep(house):
    red, _blue = house(24, seasons=2)
    assert red.look().values("#featured summary use", "href") == ["#option-king-on"]
    assert red.look().values('#featured .picks [aria-pressed="true"]', "value") == [
        "option:together:normal"
    ]
    assert "option:together:off" not in red.look().actions
    poses = red.do("start").look().values('[data-piece] [href^="#monster"]', "href")
    assert [pose for pose in poses if "asleep" not in pose] == ["#monster-king-awake"]


def test_a_table_that_plays_together_reads_its_own_rules(lobby):
    (red,) = lobby("Máma", game="ponozkozrouti")

    def rules() -> str:
        page = red.http.get(
            "/rules/ponozkozrouti",
            params={"room": red.link[3:], "lang": "en"},
            follow_redirects=True,
        )
        return Screen(page.text).text()

    assert "Pick one trick" in rules()
    assert "If you like: Fill your row" in rules()
    red.do("option:together:hard")
    assert "Pick one trick" not in rules()
    assert "At this table: Fill your row" in rules()
