"""A room becomes the family's home, on every phone at once."""

from playwright.sync_api import expect

from harness.race import LAST_ANSWER, race
from tests.support.audit import Audit


def test_a_race_is_kept_as_a_house_and_the_other_game_is_one_tap_away(table, phone, node_tools):
    host, guest = table(race(red=38, tap=("red",)).roll(1, "+", 1))
    mum, pepa = phone(host.do(LAST_ANSWER)), phone(guest)
    loads, audit = (mum.loads, pepa.loads), Audit(node_tools)
    mum.press("#keep summary")
    mum.page.fill("#keep-name", "U Nováků")
    mum.press("#keep button")
    for each in (mum, pepa):
        expect(each.page.locator(".family-sign")).to_have_text("U Nováků")
        for part in (".wildlife", ".good-news", ".onward"):
            expect(each.page.locator(part)).to_be_in_viewport(ratio=1)
    audit("the creature arrives", mum.page)

    mum.tap("rematch")
    expect(mum.button("game:ponozkozrouti")).to_be_in_viewport(ratio=1)
    mum.tap("game:ponozkozrouti")
    for each in (mum, pepa):
        for part in (".chosen .dollhouse", ".neighbour", ".doors"):
            expect(each.page.locator(part)).to_be_in_viewport(ratio=1)
    assert ((mum.loads, pepa.loads), audit.faults) == (loads, [])
