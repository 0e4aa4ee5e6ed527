"""A family that had one phone loses it, and follows the steps of the manual."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from harness.house import win
from tests.support.absence import everybody_leaves


def from_the_menu(phone, *selectors: str) -> None:
    for selector in ("#menu-button", "#menu-parents > summary", *selectors):
        phone.press(selector)


def test_the_steps_for_a_lost_phone(start_server, device, phone):
    server = start_server()
    lost = device(server).open_house("U Nováků", "Táta")
    lost.join("Žofie")
    win(lost)
    lost.do("rematch")
    everybody_leaves(server)

    laptop = phone(server=server, path=server.owners_page, size=(1024, 768))
    laptop.page.get_by_role("button", name="Být hostitelem na tomhle zařízení").click()
    laptop.connected()
    laptop.press("[value=noted]")
    from_the_menu(laptop, "#to-the-key")
    key = urlsplit(laptop.page.get_attribute("[data-key]", "href")).path

    new = phone(server=server, path=key)
    new.connected()
    assert new.page.url == new.origin + lost.link
    new.press("[value=noted]")
    new.tap("claim:1")
    new.press('#who-else [value="claim:2"]')
    expect(new.page.locator(".place[data-mine]")).to_have_count(2)
    expect(new.page.locator("#to-the-wardrobe.wrapped")).to_be_visible()

    from_the_menu(new, "#to-the-key", "#unhost-0 summary", "#unhost-0 button")
    expect(new.page.locator("[data-host]")).to_have_count(2)
    new.open(new.origin + lost.link)
    from_the_menu(new, "#menu-keeping > summary", "#relink summary", "#relink button")
    expect(new.page.locator("[data-note=relinked] .scan")).to_be_visible()
    assert lost.http.get(lost.link).status_code == 404
    assert lost.visit(urlsplit(new.page.url).path).get("sums").status_code == 403


@pytest.mark.parametrize("sockets", [True, False])
def test_a_child_at_the_table_follows_the_new_link(house, phone, sockets):
    mother, child = house()
    tablet = phone(child)
    tablet.may_lose_connection = True
    if not sockets:
        tablet.page.route_web_socket("**/ws*", lambda socket: socket.close())
        with tablet.page.expect_response("**/poll*"):
            tablet.page.reload()
    new = mother.post("relink").headers["location"]
    tablet.page.wait_for_url(tablet.origin + new)
    expect(tablet.page.locator("#place-blue[data-mine]")).to_be_visible()
    # A poll of the old link is refused, and Chromium says so.
    tablet.errors[:] = [error for error in tablet.errors if "404" not in error]
