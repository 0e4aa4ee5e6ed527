"""The owner's page, from the start of an evening to its end."""

from playwright.sync_api import expect

from harness.waiting import PATIENCE
from tests.support.audit import Audit


def test_an_evening_at_the_front_desk(start_server, device, phone, node_tools):
    server, audit = start_server(USTOLU_TRUSTED_PROXIES="127.0.0.1"), Audit(node_tools)
    laptop = phone(device(server).open_room(), size=(1280, 720))
    page = laptop.page
    page.clock.install()
    page.goto(laptop.origin + server.owners_page)
    loads = laptop.loads
    assert page.inner_text("[data-address]") == f"{laptop.origin}/"
    assert page.is_visible('[data-phone="waiting"]')
    assert page.is_hidden("#advice ol")

    page.clock.fast_forward("01:00")
    page.wait_for_selector("#advice ol")
    child = device(server).open_house("U Nováků", "Anička")
    page.wait_for_selector(f'#houses a[href="{child.link}"]')
    page.click("#rescue summary")
    page.click("#stop summary")
    audit("everything open", page)
    page.click("#stop [type=reset]")
    assert page.is_hidden("#stop form")

    child.http.get("/", headers={"host": "ustolu.test", "x-forwarded-for": "192.0.2.7"})
    page.wait_for_selector('[data-phone="through"]')
    assert page.is_hidden("#advice ol")
    expect(page.locator("#heard")).to_contain_text("Telefon se připojil")

    laptop.may_lose_connection = True
    page.click("#stop summary")
    page.click("#stop button:not([type=reset])")
    page.wait_for_selector("[data-stopped]")
    assert server.process.wait(PATIENCE) == 0
    audit("switched off", page)
    assert (audit.faults, laptop.loads) == ([], loads)
