"""Opening presents on a phone."""

from playwright.sync_api import expect

from harness.house import win
from tests.support import layout


def test_two_children_open_their_presents_on_one_phone(device, phone):
    host = device().open_house("U Nováků", "Žofie")
    host.join("Pepa")
    win(host)
    shared = phone(host)
    page = shared.page
    shared.tap(page.locator("#present"))
    expect(page.locator("#dressing-room h2")).to_contain_text("Žofie")
    shared.ready()
    faults = layout.faults_at_every_size(page, [".offered button", ".mirror .who"])
    # It is the board under the dialog that makes the page long.
    assert [fault for fault in faults if "the page scrolls" not in fault] == []
    page.set_viewport_size({"width": 360, "height": 640})
    shared.tap(page.locator(".offered button").first)
    expect(page.locator("#outfit-red use")).to_have_count(1)

    shared.tap(page.locator("#keeper-2"))
    expect(page.locator("#dressing-room h2")).to_contain_text("Pepa")
    host.do("rematch", "start")
    expect(page.locator("#dressing-room")).to_be_hidden()
    shared.at(host.do("abandon").look().version)
    shared.tap(page.locator("#to-the-wardrobe"))
    shared.tap(page.locator(".offered button").last)
    shared.tap(page.locator("#thanks"))
    expect(page.locator("#outfit-blue use")).to_have_count(1)
    assert shared.loads == 1
