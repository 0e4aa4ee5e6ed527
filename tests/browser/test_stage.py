"""A page that is opened in the middle of a game lacks the picture of the house until the end."""

from playwright.sync_api import expect

from harness.arrange import arrange
from harness.house import LAST_TAP, about_to_win


def test_the_house_is_fetched_once_and_kept_through_the_next_game(house, phone):
    red, _blue = house(games=3)
    arrange(red.do("start"), about_to_win("rainbow"))
    winner, asked = phone(red), []
    winner.page.on("request", lambda request: asked.append(request.url))
    nursery = winner.page.locator("#stage #room-rainbow")
    expect(nursery).to_have_count(0)

    winner.at(red.do(LAST_TAP).look().version)
    expect(nursery).to_have_count(1)
    for action in ("stick", "stick", "rematch", "start"):
        red.do(action)
    winner.at(red.look().version)
    expect(nursery).to_have_count(1)
    assert sum("/stage?" in url for url in asked) == 1
