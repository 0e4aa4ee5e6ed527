"""At the end everybody is in sight, with what they did."""

from msgspec.structs import replace

from app.games.ponozkozrouti.state import Team
from app.houses.keepsakes.belongings import Keepsake
from harness.arrange import arrange
from harness.house import LAST_TAP, about_to_win
from harness.race import race
from tests.support.keepsakes import give
from tests.support.layout import ON_ITS_SIDE, PHONES, at_each_size, faults_at_every_size
from tests.support.thrift import bring_the_sprites_back

LONG_NAMES = [
    f"{name} Nováková-Dvořáková"[:24] for name in ("Alžběta", "Barbora", "Cecílie", "Dorota")
]
EVERYBODY = [".cheering .likeness", ".placard", ".feat", ".wish", "#finished .go"]
OVERLAPS = """([these, those]) => {
  const boxes = (selector) =>
    [...document.querySelectorAll(selector)].map((part) => part.getBoundingClientRect());
  return boxes(these).flatMap((a) => boxes(those).map((b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom));
}"""


def faults_of(phone, needed):
    """The board as it was left, and what goes with it, may lie below the fold."""
    found = faults_at_every_size(phone.page, needed, may_cover=[".wish", ".medal", ".likeness"])
    return [fault for fault in found if "the page scrolls" not in fault and "<summary" not in fault]


def sizes_where_they_touch(phone, these: str, those: str) -> list[tuple[int, int]]:
    found = []
    for width, height in at_each_size(phone.page, [*PHONES, ON_ITS_SIDE]):
        touching = phone.page.evaluate(OVERLAPS, [these, those])
        assert touching, "one of them is not there"
        found += [(width, height)] * any(touching)
    return found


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


def test_a_tall_hat_stays_clear_of_the_headline(house, phone):
    red, _blue = house(games=1)
    give(red, 1, Keepsake("wizard-hat", "blue"))
    lost = replace(about_to_win(), team=Team("easy", goal=9, limit=1))
    arrange(red.do("keepsake:1:wear:wizard-hat:blue", "start"), lost)
    child = phone(red.do("pass"))
    bring_the_sprites_back(child.page)
    child.until("document.querySelector('#outfit-red').getBBox().height")
    assert sizes_where_they_touch(child, ".cheering .who > use", ".party h1") == []


def test_no_corner_button_covers_the_surprise(house, phone):
    red, _blue = house(games=25, seasons=2)
    assert sizes_where_they_touch(phone(red), ".mix", "#react, #menu-button") == []
