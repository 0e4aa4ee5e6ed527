"""A phone that has forgotten the family finds its house."""

from harness.phone import AT_HOME
from tests.support.audit import Audit


def test_the_laptop_and_the_table_see_the_phones_picture(start_server, house, phone, node_tools):
    server, audit = start_server(), Audit(node_tools)
    mum, child = house(games=1, server=server)
    table, laptop, lost = phone(mum), phone(child, size=(1280, 720)), phone(child)
    laptop.page.goto(laptop.origin + server.owners_page)
    # Another address has no cookie, as when the router has given the laptop a new one.
    lost.page.goto(f"http://{AT_HOME}:{server.port}/")
    audit("the offer", lost.page)

    lost.page.click("#our-house button")
    picture = lost.page.get_attribute("[data-picture]", "data-picture")
    laptop.page.click("#parents-key summary")
    for name, each in {"waiting": lost, "the table": table, "the laptop": laptop}.items():
        each.page.wait_for_selector(f'[data-picture="{picture}"]')
        audit(name, each.page)

    laptop.page.click(".ask .glow")
    lost.page.wait_for_url(f"**{mum.link}")
    table.page.wait_for_selector(".call", state="detached")
    assert audit.faults == []
