"""Sockets that hang, die unseen or are cut, and a computer that sleeps.

A relay stands in for the iPhones and Safaris that are reported to do this to their sockets.
The page's clock stands still but for what a test gives it, so a busy machine changes nothing.
"""

from functools import partial

import pytest
from playwright.sync_api import expect

from harness.ports import free_port
from harness.race import race
from harness.waiting import until
from tests.browser.test_connection import SET_HIDDEN

NOTE_THE_SOCKET = """
  const on = (type, note) => addEventListener(`htmx:ws:${type}`, note, true);
  on("before:connection", () => (window.opening = true));
  on("after:connection", () => (window.opening = false));
  on("close", () => (window.opening = false));
  on("after:message:incoming", () => (window.heard = true));
"""


@pytest.fixture
def timeless(phone):
    return partial(phone, script=NOTE_THE_SOCKET, clock_stopped=True)


def tick_until(phone, condition, *, step):
    """No time passes while a socket opens."""

    def ticked():
        if not phone.page.evaluate("window.opening"):
            phone.page.clock.run_for(step)
        return condition()

    until(ticked, "the page has got there")


def shows(phone, version):
    return lambda: phone.look().version == version


def asked(wifi, part):
    return [address for address in wifi.requests if part in address]


@pytest.mark.parametrize("fate", ["hang", "open dead"])
def test_after_waking_to_a_bad_socket_the_page_polls_in_a_second_and_a_tap_counts(
    table, timeless, wifi, fate
):
    red, _blue = table(race())
    child, version = timeless(red, wifi=wifi), red.look().version
    child.page.evaluate(SET_HIDDEN, True)
    wifi.sockets = fate
    wifi.requests.clear()
    child.page.evaluate(SET_HIDDEN, False)
    until(lambda: asked(wifi, "/ws"), "it asks for a socket")
    child.button("roll").dispatch_event("click")
    child.page.clock.run_for(1000)
    until(lambda: asked(wifi, "/poll"), "it polls")
    until(lambda: red.look().version == version + 1, "the tap has counted")
    child.page.clock.resume()
    child.at(version + 1)


@pytest.mark.parametrize("taps_arrive", [False, True], ids=["tap lost", "answer lost"])
def test_a_tap_into_a_dead_socket_counts_once(lobby, timeless, wifi, taps_arrive):
    [host] = lobby("Máma")
    mother = timeless(host, wifi=wifi)
    wifi.kill_sockets(taps_arrive=taps_arrive)
    mother.button("bot:normal").dispatch_event("click")
    if taps_arrive:
        until(lambda: host.look().has("#start:enabled"), "the robot sits")
    with mother.page.expect_response("**/act"):
        mother.page.clock.run_for(1000)
    assert mother.sent == ["bot:normal"]
    assert len(host.do("start").look().pieces) == 2
    tick_until(mother, lambda: mother.look().status == "playing", step=20)
    assert mother.page.text_content("#notice") == ""


def test_where_compressed_sockets_are_cut_the_page_asks_for_a_plain_one(table, timeless, wifi):
    red, _blue = table(race())
    child, version = timeless(red, wifi=wifi), red.look().version
    wifi.sockets = "are cut if compressed"
    wifi.hang_up()
    tick_until(child, lambda: asked(wifi, "&plain"), step=50)
    red.do("roll")
    tick_until(child, shows(child, version + 1), step=20)
    assert len(asked(wifi, "&plain")) == 1


def test_where_all_sockets_are_cut_the_page_polls_until_one_works(table, timeless, wifi):
    red, _blue = table(race())
    child, version = timeless(red, wifi=wifi), red.look().version
    wifi.sockets = "are cut"
    wifi.requests.clear()
    wifi.hang_up()
    tick_until(child, lambda: asked(wifi, "&plain")[1:] and asked(wifi, "/poll"), step=50)
    child.button("roll").dispatch_event("click")
    until(lambda: red.look().version == version + 1, "the tap has counted")
    assert len(asked(wifi, "/ws")) == 3
    tick_until(child, shows(child, version + 1), step=20)

    wifi.sockets = "work"
    child.page.evaluate("window.heard = false")
    child.page.clock.fast_forward(45_000)
    tick_until(child, lambda: child.page.evaluate("window.heard"), step=50)
    assert len(asked(wifi, "/ws")) == 4


@pytest.mark.parametrize(("host", "at_home"), [("laptop.local", True), ("hry.example", False)])
def test_a_picture_says_to_wake_a_computer_at_home(start_server, table, timeless, host, at_home):
    server = start_server(USTOLU_PUBLIC_URL=f"http://{host}:{free_port()}/")
    child = timeless(table(race(), server)[0])
    child.may_lose_connection = True
    sign, picture = child.page.locator("#offline"), child.page.locator("#asleep svg")
    server.kill()
    tick_until(child, sign.is_visible, step=200)
    expect(picture).to_be_hidden()
    child.page.clock.fast_forward(15_000)
    assert picture.is_visible() == at_home
    if at_home:
        server.start()
        tick_until(child, sign.is_hidden, step=500)
        expect(picture).to_be_hidden()
