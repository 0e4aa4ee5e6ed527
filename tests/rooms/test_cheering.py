"""What the screens say of somebody who is away, and of everybody once a game is over."""

from harness.house import LAST_TAP, about_to_win
from harness.hunt import hunt
from tests.support.evening import at_home


def test_nobody_who_is_away_is_said_to_be_rolling():
    evening = at_home("Pepa", "Děda").play(hunt(players=3).to_roll().state)
    assert evening.screen("Pepa").text(".prompt p") == "Máma is rolling"
    assert evening.leave("Máma").screen("Pepa").text(".prompt p") == "Máma is away"
    evening.do("Pepa", "cover:red")
    assert evening.screen("Děda").text(".prompt p") == "Máma: a robot is playing"


def test_whoever_stands_in_is_told_what_to_do():
    evening = at_home("Pepa").play(hunt().to_roll().state)
    own = evening.screen("Máma").text(".prompt p")
    evening.leave("Máma").do("Pepa", "borrow:red")
    assert evening.screen("Pepa").text(".prompt p") == own
    assert evening.screen("onlooker").text(".prompt p") == "Máma: somebody else is playing"


def test_everybody_is_in_a_ceremony_and_sees_who_asks_for_another_game():
    evening = at_home("Pepa", "Děda").play(about_to_win(players=3)).do("Máma", LAST_TAP)
    evening.do("Máma", "stick", "stick")
    assert evening.screen("Děda").values(".cheering li", "data-colour") == ["red", "blue", "green"]
    assert [evening.screen(who).actions for who in ("Máma", "Pepa", "onlooker")] == [
        ["rematch"],
        ["again"],
        [],
    ]
    evening.do("Pepa", "again")
    for who in ("Máma", "Pepa", "onlooker"):
        assert evening.screen(who).values(".cheering li:has(.wish)", "data-colour") == ["blue"]
    assert [evening.screen(who).actions for who in ("Pepa", "Děda")] == [[], ["again"]]
