"""A game together in a browser: its steps fit, and a gift can win it."""

from app.games.ponozkozrouti.state import Dozing, Hungry
from harness.arrange import arrange
from harness.hunt import TWO_PAIRS, together
from tests.support.layout import faults_at_every_size

SMALLEST = ((320, 568), (568, 320))


def test_a_peek_a_bite_and_a_gift_that_wins(table, phone):
    game = together("cookies", goal=3, limit=25, players=4, violet="b3", red="d2", blue="d3")
    game = game.give("red", pairs=TWO_PAIRS)
    red, *_others = table(game.at(Dozing("violet")))
    child = phone(red)
    child.ready()
    child.page.keyboard.press("Escape")
    assert faults_at_every_size(child.page, [".lane", ".seat .socks"], sizes=SMALLEST) == []
    child.tap("peek:b2")
    child.page.wait_for_selector('[data-cell="b2"][data-tile]')

    arrange(red, game.at(Hungry("violet")).state)
    child.at(red.look().version)
    child.tap("pass")
    child.page.wait_for_selector('.theirs output:text-is("1")')
    child.tap("move:d2")
    child.tap(child.page.locator(".floor .gift"))
    child.page.wait_for_selector('#room[data-outcome="won"]')
    assert child.sent == ["peek:b2", "pass", "move:d2", "give:blue:stripes"]
