"""At the end everybody is in sight, with what they did."""

from harness.arrange import arrange
from harness.house import LAST_TAP, about_to_win
from harness.race import race
from tests.support.layout import faults_at_every_size

LONG_NAMES = [
    f"{name} Nováková-Dvořáková"[:24] for name in ("Alžběta", "Barbora", "Cecílie", "Dorota")
]
EVERYBODY = [".cheering .likeness", ".placard", ".feat", ".wish", "#finished .go"]


def faults_of(phone, needed):
    """The board as it was left, and what goes with it, may lie below the fold."""
    found = faults_at_every_size(phone.page, needed, may_cover=[".wish", ".medal", ".likeness"])
    return [fault for fault in found if "the page scrolls" not in fault and "<summary" not in fault]


def test_four_with_long_names_cheer_after_a_race(lobby, phone):
    red, blue, green, _yellow = lobby(*LONG_NAMES)
    arrange(red.do("start"), race(tap=("red",), red=38, green=0, yellow=0).roll(4, "+", 3).state)
    red.do("answer:7")
    blue.do("again")
    assert faults_of(phone(green), [*EVERYBODY, ".champion", "#finished h1"]) == []


def test_four_cheer_in_a_house_and_a_child_asks_for_more(house, phone):
    red, blue, green, _yellow = house(games=1, players=4)
    arrange(red.do("start"), about_to_win(players=4))
    red.do(LAST_TAP, "stick", "stick")
    child, other = phone(blue), phone(green)
    child.tap("again")
    other.page.wait_for_selector("[data-colour=blue] .wish")
    assert faults_of(other, [*EVERYBODY, ".herald p"]) == []
