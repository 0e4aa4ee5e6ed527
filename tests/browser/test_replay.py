"""Watching a finished game again, with a finger."""

from playwright.sync_api import expect

from tests.support import layout
from tests.support.audit import Audit


def test_a_child_plays_pauses_steps_and_slides(house, phone, node_tools):
    red, blue = house()
    red.do("game:raz-dva", "option:counting:auto:red", "option:counting:auto:blue", "start")
    while (screen := red.look()).turn:
        (red if screen.turn == "red" else blue).act("roll", screen.version)
    child, audit, sockets = phone(path=None, motion=True), Audit(node_tools), []
    page = child.page
    page.on("websocket", lambda socket: sockets.append(socket.url))
    page.goto(f"{child.origin}{red.link}/games/1")
    slider, play = page.locator("[type=range]"), page.locator("#replay-play")
    last = int(slider.get_attribute("max"))
    first = screen.version - last
    expect(play).to_be_visible()
    audit("the end", page)
    assert page.locator("[role=alert]").bounding_box()["height"] == 0

    child.tap(play)
    child.shows("#dice.thrown")
    child.tap(play)
    expect(page.locator("#replay-play.glow")).to_be_visible()
    paused = int(slider.input_value())
    assert 0 < paused < last
    assert child.at(first + paused).status == "playing"

    slider.fill("6")
    child.press("#replay-previous")
    assert child.at(first + 5).actions == []
    page.wait_for_url("**/games/1?step=5")
    audit("in play", page)
    expect(page.locator("#offline")).to_be_hidden()
    sizes = (320, 568), (568, 320), layout.TV, (360, 640)
    needed = ["[type=range]", ".tray > *", ".prompt p"]
    assert layout.faults_at_every_size(page, needed, sizes=sizes) == []
    page.set_viewport_size({"width": 360, "height": 640})

    slider.fill(str(last - 1))
    child.press("#replay-next")
    slider.fill(str(last))
    assert child.at(screen.version).pieces == screen.pieces
    child.press("#replay-back")
    page.wait_for_url("**/chronicle")
    assert (audit.faults, sockets) == ([], [])
