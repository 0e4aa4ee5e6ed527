"""Home Wi-Fi, sleeping phones and a laptop that dies."""

import pytest
from playwright.sync_api import expect

from harness.race import race

SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
  const state = hidden ? "hidden" : "visible";
  Object.defineProperty(document, "visibilityState", {value: state, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def finish_the_turn(device):
    while "roll" in device.look().actions:
        device.do("roll")
    return device.look().position


@pytest.mark.both_databases
def test_pages_go_on_without_a_reload_after_the_server_is_killed(start_server, table, phone):
    server = start_server()
    red, blue = map(phone, table(race(red=4, tap=("red",)).roll(3, "+", 2), server))
    red.may_lose_connection = blue.may_lose_connection = True
    version = red.look().version + 1
    red.tap("answer:5")
    seen = blue.at(version).position
    server.kill()
    for each in (red, blue):
        each.page.wait_for_selector("#offline")
    server.start()
    for each in (red, blue):
        each.page.wait_for_selector("#offline", state="hidden")
        assert each.look().position == seen
    blue.tap("roll")
    assert red.at(version + 1).position == blue.at(version + 1).position
    assert (red.loads, blue.loads) == (1, 1)


def test_silent_wifi_is_noticed_and_a_tap_made_meanwhile_never_counts(table, phone, wifi):
    red, blue = table(race())
    page = phone(red, wifi=wifi, clock_stopped=True)
    expect(page.page.locator("#offline")).to_be_hidden()
    wifi.drop()
    page.tap("roll")
    page.page.clock.run_for(10_000)
    expect(page.page.locator("html[data-offline] #offline")).to_be_visible()
    page.touch(*page.middle_of(page.button("roll")))
    page.page.clock.resume()

    finish_the_turn(red)
    now = finish_the_turn(blue)
    wifi.restore()
    assert page.at(now.version).position == now
    page.ready()
    assert red.look().position == now
    page.tap("roll")
    assert page.at(now.version + 1).position == red.look().position
    assert page.loads == 1


def test_a_page_comes_back_when_a_proxy_closes_its_socket(table, phone, wifi):
    red, blue = table(race())
    page = phone(blue, wifi=wifi)
    wifi.hang_up()
    now = finish_the_turn(red)
    assert page.at(now.version).position == now
    page.tap("roll")
    assert page.at(now.version + 1).position == red.look().position


def test_the_board_is_current_on_waking_with_no_time_lost(table, phone, wifi):
    child, parent = table(race(tap=("red",)).roll(3, "+", 2))
    page = phone(parent, wifi=wifi, motion=True, clock_stopped=True)
    wifi.drop()
    page.page.evaluate(SET_HIDDEN, True)
    version = child.do("answer:4").look().version
    wifi.restore()
    page.page.evaluate(SET_HIDDEN, False)
    page.at(version)
    assert page.loads == 1
