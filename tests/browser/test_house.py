"""The campaign's best moment."""

from playwright.sync_api import expect

from app.games.protocol import COLOURS
from harness.arrange import arrange
from harness.house import LAST_TAP, about_to_win
from harness.hurry import hurry


def test_a_door_opens_on_three_phones_and_a_new_phone_gets_its_seat_back(house, phone):
    red, *_others = family = house(games=2, players=3)
    arrange(red.do("start"), about_to_win(players=3))
    winner, blue, _green = phones = [phone(each) for each in family]
    for each in phones:
        hurry(each.page)
    version = red.do(LAST_TAP).look().version

    hands = [(each, f"hand:{seat}") for each, seat in zip(phones, COLOURS, strict=False)]
    for taps in ([(winner, "stick")], [(winner, "ask:stick")], hands, hands):
        for each in phones:
            assert each.at(version).progress == (6, 0)
            assert "rainbow" not in each.page.content()
        for each, action in taps:
            each.tap(action)
        version += 1
    for each in phones:
        assert each.at(version).progress == (6, 1)
        expect(each.page.locator("#ceremony .rule-card")).to_be_visible()
        each.page.wait_for_selector("#stage #room-rainbow", state="attached")
    winner.tap("rematch")
    winner.tap("start")
    blue.at(version + 2)

    new = phone(path=red.link)
    new.connected()
    new.tap(new.page.locator('#calls button[value="claim:3"]'))
    winner.tap(winner.page.locator('#calls button[value^="allow:"]'))
    # The last game was red's to start, so this one is blue's, and the new phone's comes next.
    blue.tap("move:d3")
    blue.tap("pass")
    new.tap("roll")
    assert winner.at(version + 5).turn == "green"
    assert family[2].look().actions == []
