"""What an untidy family sees on its phones."""

from playwright.sync_api import expect

from harness.arrange import arrange
from harness.house import LAST_TAP, about_to_win


def test_the_host_goes_on_once_the_winner_has_had_time_for_the_sticker(house, phone):
    red, blue = house()
    arrange(red.do("start"), about_to_win())
    red.do(LAST_TAP, "host:2").connect()
    host = phone(blue)
    host.tap(host.page.locator('#calls [value="noted"]'))
    expect(host.page.locator("[data-note]")).to_have_count(0)
    way_on = host.button("rematch")
    expect(way_on).to_be_hidden()
    way_on.evaluate("button => button.getAnimations()[0].currentTime = 15001")
    host.tap(way_on)
    host.page.wait_for_selector("#room[data-status=lobby]")
    assert red.look().progress == (2, 0)
