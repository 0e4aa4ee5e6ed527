"""A tap counts once. One phone plays both seats, so a new button appears under the finger."""

import pytest

TAP_AGAIN_WHEN_THE_ROOM_CHANGES = """() => {
  window.tappedAgain = new Promise((done) => {
    const tap = () => document.querySelector("#room button[value=roll]").click();
    new MutationObserver((_changes, observer) => {
      observer.disconnect();
      tap();
      setTimeout(() => done(tap()), 300);
    }).observe(document.getElementById("room"), {attributeFilter: ["data-version"]});
  });
}"""


@pytest.fixture
def shared(lobby):
    [host] = lobby("Máma")
    host.join("Pepík")
    return host.do("start")


def test_a_real_double_tap_makes_one_move(shared, phone):
    page = phone(shared, motion=True, clock_stopped=True)
    version = page.look().version
    page.ready()
    finger = page.middle_of(page.button("roll"))
    page.touch(*finger)
    page.touch(*finger)
    page.page.clock.resume()
    page.at(version + 1)
    page.ready()
    assert page.sent == ["roll"]
    assert shared.look().version == version + 1


def test_a_new_button_ignores_the_second_half_of_a_slow_double_tap(shared, phone):
    page = phone(shared)
    version = page.look().version
    page.page.evaluate(TAP_AGAIN_WHEN_THE_ROOM_CHANGES)
    page.tap("roll")
    page.page.evaluate("tappedAgain")
    page.ready()
    assert page.sent == ["roll"]
    assert shared.look().version == version + 1
    page.tap("roll")
    assert page.at(version + 2).position == shared.look().position
